"""What a statement says that a value is made of: letters, one of some words, or decimals."""

import re
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from judge.shape.rules.values import MOST_DECIMALS, RUNS, expanded
from judge.shape.statement.marking import ANY_NAME
from judge.shape.statement.unnamed import ADJECTIVES, LETTERS, NUMBER_WORDS

VISIBLE = "".join(map(chr, range(33, 127)))
CLASSES = {
    r"lower[ -]?case|small (?:latin|english|letters)": ascii_lowercase,
    r"upper[ -]?case|capital|upper(?= (?:and|or) lower)": ascii_uppercase,
    r"lower(?= (?:and|or) upper)": ascii_lowercase,
    r"(?<!binary )\bdigits\b(?! (?:after|[`'\"]?0[`'\"]? (?:and|or)))|\bis a digit": digits,
    r"alphanumeric": ascii_letters + digits,
    r"binary|zero(?:e?s)? and ones?": "01",
    r"\bspaces\b(?<!no spaces)(?<!without spaces)(?<!by spaces)": " ",
    r"printable|ascii char": VISIBLE,
}
SIGN_NAMES = {
    "question mark": "?",
    "asterisk": "*",
    "dot": ".",
    "period": ".",
    "comma": ",",
    "hyphen": "-",
    "underscore": "_",
    "parenthese": "()",
}
ANY_CASE = re.compile(r"(?i)(?:english|latin|alphabetic(?:al)?) (?:letters?|characters?|alphabet)")
LEAD = re.compile(
    r"(?:consist\w*|formed|made up|made|composed)(?: only| solely)? of|one of|either|contain\w*"
    r"|characters|letters|\bis\b|\bare\b|∈|(?<![<>!])="
)
LETTER = re.compile(r"""[`'"]+(\S)[`'"]+|(?<![^ ⟨{,])([^\s,])(?![^ ,.⟩}])""")
RANGE = re.compile(
    r"""(?<!\w)[`'"]?(\w)[`'"]?(?: ?-|,? ?\.\.\.,?| to| through) ?[`'"]?(\w)(?!\w)"""
)
SOME_OF_A_CLASS = re.compile(r"(?:letter|digit)s?(?: each)?[ ,:(]+((?:\w, )*\w,? (?:or|and) \w)\b")
RUN_OF_A_CLASS = re.compile(
    r"""(?:letter|digit|character)s? \(?(?:from|between|in the range) [`'"[]?(\w)[`'"]?"""
    r"""(?: ?- ?| to | through | and )[`'"]?(\w)\b"""
)
WORD = r"""[`'"][^`'"\s]+[`'"]|[A-Z][A-Za-z0-9+-]*"""
WORDS = re.compile(rf"(?:{WORD})(?:(?:, |,? or |,? and )(?:{WORD}))+")
PLACES = re.compile(
    rf"(?i)([0-9]|{'|'.join(NUMBER_WORDS[:9])}) (?:decimals|decimal (?:places?|digits?)"
    r"|(?:digits?|places?) after)"
)


def letters_in(sentence: str) -> str:
    sentence = re.sub(rf"({ANY_NAME})\.$", r"\1", sentence)
    lower = re.sub(r"\b(?:no|not|without)\b[^,;]*", "", sentence.lower())
    letters = "".join(run for words, run in CLASSES.items() if re.search(words, lower))
    if ANY_CASE.search(lower) and not set(letters) & set(ascii_letters):
        letters += ascii_letters
    if part := _part_of_a_class(re.sub(r" @\w+\[i\]|@", "", sentence)):
        whole = next((run for run in RUNS.values() if set(part) <= set(run)), "")
        letters = letters.replace(whole, "") + part
    if letters:
        letters += "".join(
            sign for name, sign in SIGN_NAMES.items() if re.search(rf"\b{name}s?\b", lower)
        )
    for tail in LEAD.split(sentence)[1:]:
        listed = listed_letters(tail)
        is_quoted = re.search(r"[`'\"]\S[`'\"]", tail)
        if len(listed) > 1 or is_quoted or (letters and not listed.isalnum()):
            letters += listed
    return letters


def _part_of_a_class(sentence: str) -> str:
    """As in "capital letters from A to D", which are not all the capitals."""
    if run := RUN_OF_A_CLASS.search(sentence):
        return expanded(f"{run[1]}-{run[2]}")
    some = SOME_OF_A_CLASS.search(re.sub("[`'\"]", "", sentence))
    return "".join(re.findall(r"\b\w\b", some[1])) if some else ""


def listed_letters(text: str) -> str:
    """As in "`.` or `#`", "A, B and C" or "a-z"."""
    text = re.sub(rf"^(?: {ANY_NAME})?[:)]|{ANY_NAME} ?[-+*] ?[0-9]+", " ", text)
    text = re.sub(
        r"@\w+\[[^][]*\]|@Unnamed\w+|(?:length|of|and so is) @\w+(?= [a-z]{4}|$)", " ", text
    )
    text = text.replace("@", "").replace("\uff20", "@").partition("—")[0]
    text = re.sub(r"\([^()]{3,}\)|^\.|^ an? (?!or |and |to )", " ", text)
    text = re.sub(r"(?:at most|at least|than|up to|exceeds?) \S+|\^\{[^{}]*\}", " ", text)
    text = re.sub(r"(?:length )?between [0-9]+ and \S+|length \S+", " ", text)
    text = re.sub(r"(?<=\w), \w(?=, \.\.\.)|\ba(?= [a-z]{3}| [`'\"])(?! and| thr)", "", text)
    text = re.sub(rf"\b[0-9]+(?= {ADJECTIVES}(?:{LETTERS}|lines|rows))", "", text)
    runs = "".join(f"{first}-{last}" for first, last in RANGE.findall(text))
    runs += "".join(re.findall("a-z|A-Z|0-9", text))
    singles = "".join(map("".join, LETTER.findall(RANGE.sub("__", text))))
    return expanded(runs) + singles


def words_in(sentence: str) -> list[list[str]]:
    """Each list such as `"push" or "pull"`, or `SPR, SUM or WIN`."""
    lists = WORDS.findall(re.sub(r"@(?!\w+\[)", "", sentence))
    return [[word.strip("`'\"") for word in re.findall(WORD, each)] for each in lists]


def places_in_words(sentence: str) -> int:
    if not (match := PLACES.search(sentence)):
        return 0
    word = match[1].lower()
    return min(MOST_DECIMALS, int(word) if word.isdecimal() else NUMBER_WORDS.index(word) + 1)


def is_huge(name: str, sentence: str) -> bool:
    """Whether its bound has hundreds of digits, as 10^{1000} and 10^{10^5} have."""
    power = r"10\^\{(?:[2-9][0-9]{2}|[0-9]{4,}|10[3-9]\}|.{0,6}10\^)"
    in_words = r" (?:with|of|has) [a-z ]*(?:[1-9][0-9]{2,}|10\^\S+) digits"
    if re.search(rf"(?:integer|number) @{name}\b{in_words}", sentence):
        return True
    return bool(re.search(rf"@{name}\b(?:\[\w\])?(?:, ?{ANY_NAME})* ?<=? ?{power}", sentence))
