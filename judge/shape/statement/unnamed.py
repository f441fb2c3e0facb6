"""Prose often gives a value no name, as in "n integers between 0 and 99". Here it gets one."""

import re
from itertools import count

from judge.shape.statement.marking import ANY_NAME, NAME

UNNAMED = "Unnamed"
NUMBER_WORDS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
SINGLE = r"an?(?: single)?|single|one|the(?= (?:word|string)\b)"
# n, 2n, n - 1, 2(n-1), n * m, 8, three
AMOUNT = (
    rf"(?:[0-9]+ ?\*? ?)?\(?{ANY_NAME}(?: ?[-+*^] ?(?:[0-9]+|{ANY_NAME}|\{{\w+\}}))?\)?"
    rf"|2\^\{{{ANY_NAME}\}}|[0-9]+|(?i:{'|'.join(NUMBER_WORDS[1:])})"
)
ADJECTIVES = r"(?:(?!of |lines? |and |with |the )[A-Za-z-]+,? ){0,4}?"
LETTERS = "characters|letters|digits|symbols"
NOUN = rf"integers?|numbers?(?! of)|[Ss]trings?|words?|reals?|floats?|values|elements|{LETTERS}"
VALUES = re.compile(
    rf"(?<![\w@\]^{{<=*])(?P<amount>{AMOUNT}|(?i:{SINGLE}|a pair of)) "
    rf"{ADJECTIVES}(?P<noun>{NOUN})\b(?: (?:numbers?|values?)\b(?! of))?"
)
DESCRIPTION = r"—| - |--|\b(?:where|denot|represent|indicat|describ(?!es)|meaning|which)"
TELLS_LAYOUT = re.compile(
    r"(?i)contain|consist|follow|given|there (is|are)|\bhas\b|start|line|then"
)
MOST_SINGLES = 6


def amount_in_words(amount: str) -> int | None:
    if amount.lower() in NUMBER_WORDS:
        return NUMBER_WORDS.index(amount.lower()) + 1
    if amount.lower() == "a pair of":
        return 2
    if amount.isdecimal():
        return int(amount[:9])
    return 1 if re.fullmatch(f"{SINGLE}|the", amount.lower()) else None


def with_unnamed_values(sentences: list[str]) -> list[str]:
    numbers, known = count(1), {"i", "j"}
    result = []
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
        if TELLS_LAYOUT.search(sentence) and not re.search("guarantee|sum of", sentence):
            if match := _unnamed_in(sentence, following, known):
                amount = amount_in_words(match["amount"]) or 1
                if amount > MOST_SINGLES or re.match(LETTERS, match["noun"]):
                    amount = 1
                names = ", ".join(f"@{UNNAMED}{next(numbers)}" for _ in range(amount))
                sentence = f"{sentence[: match.end()]} {names}{sentence[match.end() :]}"
                sentence = re.sub(r"(?<=[<=] )[a-z]+(?: [a-z]+)*(?= <)", names, sentence)
        known |= _names(sentence)
        result.append(sentence)
    return result


def _names(text: str) -> set[str]:
    """A list that was only spoken of is new when its values are, so `a[i]` is kept apart."""
    found = re.findall(NAME, text)
    return {name for name, _ in found} | {f"{name}[]" for name, index in found if index}


def _unnamed_in(sentence: str, following: str, known: set[str]) -> re.Match[str] | None:
    if not (match := VALUES.search(sentence)):
        return None
    before, after = sentence[: match.start()], sentence[match.end() :]
    is_about_a_name = re.search(rf"{ANY_NAME} (?:is|are|will be|consists|contains|has)\b", before)
    has_string = re.search(r"(?:string|word)s?,? (?:@|.*\bof $)", before) or _names(before) - known
    if re.search(DESCRIPTION, before) or is_about_a_name or re.match(r"[:,]? @", after):
        return None
    if re.match(LETTERS, match["noun"]):
        return None if has_string or "[" in after else match
    # The names may come in the next sentence: "The i-th of them is a_i."
    if not re.search(r"(?i)\b(?:lines?|next|then|follow\w*)\b", following):
        after += f" {following}"
    after = re.sub(r"(?:consisting of|either|one of) .*|\blength @\w+", "", after)
    return None if _names(after) - known - _names(match[0]) else match
