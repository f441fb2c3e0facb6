"""Reword loose prose into the few forms that the rest of the reading knows."""

import re

from judge.shape.statement.unnamed import AMOUNT, CLOSING_LINE

IN_WORDS = {"<=": "at most", "<": "less than", ">=": "at least", ">": "greater than"}
# As in: '.' (an empty square)
GLOSS = re.compile(r"""(?<=[`'"]\S[`'"]) \([A-Za-z -]+\)""")
# As in: t [the number of tests]
REMARK_IN_BRACKETS = re.compile(r"(?m)^([^][\n]{1,40}) \[([a-z]{2}[^][\n]* [^][\n]*)\]$")
# A relation with nothing on its left, or only prose: (<= 9), or the number of tests <= 9.
BARE_RELATION = re.compile(
    r"(?P<before>\(|\b(?:number of(?: [a-z]{3,}){1,2}|each|absolute values?)) ?"
    r"(?P<sign>[<>]=?) ?(?=-?[0-9])"
)
PHRASE_IN_A_CHAIN = re.compile(r"(?<=[<=]) ?((?!length)[a-z]{2,}(?: [a-z]+){1,4}) ?(?=<)")
NEXT_LINE = re.compile(
    rf",? (?:followed by|(?:and )?then(?: follows?)?) (?=(?:an?|one|{AMOUNT}) (?:\w+ )?lines?\b)"
    r"|(?:,|;|,? and) (?=(?:the )?(?i:second|third|next) (?:@\w+ )?lines? (?:contain|ha[sv]))"
)


def plainer(text: str) -> str:
    """For text whose names are not yet marked."""
    text = REMARK_IN_BRACKETS.sub(r"The next line has \1 (\2)", GLOSS.sub("", text))
    text = re.sub(r"\bascii_\{(\w-\w)\}", r"\1", text)  # HackerRank's ascii[a-z]
    return BARE_RELATION.sub(_in_words, text)


def _in_words(match: re.Match[str]) -> str:
    before = match["before"]
    if re.search(r"[<>]=? ?(?:the )?$", match.string[: match.start()]):  # It is inside a chain.
        return match[0]
    if before != "(":
        before += ", " if before.startswith("number") else " "
    return f"{before}{IN_WORDS[match['sign']]} "


def with_phrases_joined(constraints: str) -> str:
    """In `1 <= size of the list <= 9`, the words are one name."""

    def joined(match: re.Match[str]) -> str:
        first, *others = match[1].split()
        return match[0] if {"and", "or"} & {*others} else first + "".join(map(str.title, others))

    return PHRASE_IN_A_CHAIN.sub(joined, constraints)


def line_by_line(sentence: str) -> list[str]:
    """A sentence that goes on to the next lines of the input is cut there."""
    if CLOSING_LINE.search(sentence):
        return [sentence]
    first, *others = NEXT_LINE.split(sentence)
    return [first, *(f"Then {other}" for other in others)]
