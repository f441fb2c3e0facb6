"""Which fields hold text or decimals, and which letters a string may have."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from judge.shape.reading import DECIMAL, WHOLE
from judge.shape.tokens import quoted

RUNS = {"a-z": ascii_lowercase, "A-Z": ascii_uppercase, "0-9": digits}
SAID = {
    r"lower[ -]?case|small (latin|english)": ascii_lowercase,
    r"upper[ -]?case|capital": ascii_uppercase,
    r"\bdigits\b": digits,
    r"question mark": "?",
    r"binary|zero(e?s) and ones": "01",
}
MADE_OF = r"(?:consist\w*|formed|made up|composed)(?: only)? of"
LISTED = rf"{MADE_OF}|one of|either|contain\w*|characters|\bis\b"
MOST_LETTERS_MEANT = 5  # If the inputs show more letters of a run, the whole run is meant.


def is_text(words: Sequence[str], is_said_to_be: bool, has_statement: bool) -> bool:
    if not all(map(DECIMAL.fullmatch, words)):
        return True
    if any("." in word for word in words):
        return False
    if is_said_to_be or not all(map(WHOLE.fullmatch, words)):
        return True
    is_binary = set("".join(words)) == {"0", "1"} and any(w.count("1") > 1 for w in words)
    return is_binary and max(map(len, words)) > 2 and not has_statement


def decimals(words: Iterable[str]) -> int:
    return min(9, max(len(word.partition(".")[2]) for word in words))


def type_rule(name: str, words: Sequence[str], sentences: Sequence[str]) -> str:
    """`sentences` are those of the statement that speak of this string."""
    seen, said = set("".join(words)), set("".join(map(letters_in, sentences)))
    kinds = sorted(set(words))
    is_keyword = len(kinds) <= 6 and len(words) >= 2 * len(kinds) and min(map(len, kinds)) > 2
    if is_keyword and not said and all(map(str.isalpha, kinds)) and len({*map(len, kinds)}) > 1:
        return f"{name} in {{{', '.join(map(quoted, kinds))}}}"
    letters = seen | said
    if not seen <= said:
        for run in RUNS.values():
            letters |= {*run} if len(seen & {*run}) > MOST_LETTERS_MEANT else set()
    written = ""
    for short, run in RUNS.items():
        if letters >= {*run}:
            written, letters = written + short, letters - {*run}
    rest = "".join(sorted(letters - {"-"})) + "-" * ("-" in letters)  # Last, a dash is no run.
    return f"letters({name}, {quoted(written + rest)})"


def letters_in(sentence: str) -> str:
    letters = "".join(run for words, run in SAID.items() if re.search(words, sentence.lower()))
    if "01" in letters and digits in letters and "binary" in sentence:
        letters = letters.replace(digits, "")
    one = r"""[`'"«]+([^\s@])[`'"»]+|(?<![^ ])([^\s@,])(?![^ ,.])"""
    for tail in re.split(LISTED, sentence)[1:]:
        tail = re.sub(
            r"\([^()]{3,}\)|(?<=\S) s\b\.?|^ an? (?!or |and )|length \S+|between \S+ and \S+",
            " ",
            tail,
        )
        listed = "".join(map("".join, re.findall(one, tail.partition("—")[0])))
        is_range = "..." in tail or re.search(r" (to|through) ", tail)
        if len(listed) > 1 and is_range and listed[0].isalnum():
            letters += "".join(map(chr, range(ord(listed[0]), min(ord(listed[-1]), ord("z")) + 1)))
        elif len(listed) > 1 or (listed and letters and not listed.isalnum()):
            letters += listed
    return letters
