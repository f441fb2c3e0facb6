"""Prose often gives a value no name, as in "n integers between 0 and 99". Here it gets one."""

import re
from collections.abc import Iterator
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
    rf"(?:[0-9]+ ?\*? ?)?\(?{ANY_NAME}(?: ?[-+*/^] ?(?:[0-9]+|{ANY_NAME}|\{{\w+\}}))?\)?"
    rf"|2\^\{{{ANY_NAME}\}}|[0-9]+|(?i:{'|'.join(NUMBER_WORDS[1:])})"
)
NO_ADJECTIVE = "|".join(["of", "lines?", "and", "with", "the", *NUMBER_WORDS[1:]])
ADJECTIVES = rf"(?:(?!(?:{NO_ADJECTIVE})[ ,])[A-Za-z-]+,? ){{0,4}}?"
LETTERS = "characters|letters|digits|symbols"
NOUN = (
    rf"integers?|numbers?(?! of)|[Ss]trings?|words?|reals?|floats?|values|elements|{LETTERS}"
    rf"|[a-z]+s(?= @{UNNAMED})"
)
VALUES = re.compile(
    rf"(?<![\w@\]^{{<=*])(?P<amount>{AMOUNT}|(?i:{SINGLE}|a pair of)) "
    rf"{ADJECTIVES}(?P<noun>{NOUN})\b(?: (?:numbers?|values?)\b(?! of))?"
)
DESCRIPTION = r"—| - (?![0-9@])|--|\b(?:where|denot|represent|indicat|describ(?!es)|meaning|which)"
TELLS_LAYOUT = re.compile(
    r"(?i)^an? |contain|consist|follow|given|there (is|are)|\bhas\b|start|line|then"
)
CLOSING_LINE = re.compile(
    r"(?i)terminat|end(?:s|ed)? (?:with|by) a line|end of (?:the )?input"
    r"|\b(?:last|final) (?:\w+ ){1,4}followed by"
)
MOST_SINGLES = 6
# A value may be called by what it stands for: "The next line has the heights".
A_LINE_HAS = re.compile(
    r"(?i)\blines?\b(?:,(?= each))?[^,:(]{0,30}?"
    r"\b(?:contain(?:s|ing)?|ha(?:s|ve)|holds?|gives?|with|consists? of)"
    r" (?=the |an? |@)|\binput (?:starts|begins) with (?=the )"
)
THING = re.compile(
    r"(?:the|an?)(?: @\w+)?"
    r"(?: (?!(?:and|which|where|that|in|on|at|separated|followed|then|\w+ing)\b)"
    r"(?:[a-z'-]+|ID))+"
    r"|@\w+ [a-z]{3,}s\b"
)
AND_ANOTHER = re.compile(
    r"(?: \([^()]*\))?"
    r"(?:,? (?:and then|and|then|followed by)|,(?= (?:the|an?) \w+(?:,| and))) "
)
NO_VALUE = re.compile(
    r"\b(?:lines?|rows?|description|following|(?<!of )(?<!of test )(?:case|test)s?)$"
)
CALLED = re.compile(rf"\b([a-z]+?)s?(?: of [a-z ]+)?( @{UNNAMED}[0-9]+)\b(?! @)")
GENERAL = {"number", "integer", "value", "character", "letter", "digit"}
SUBJECT = re.compile(
    r"(?i)(?:^|\b(?:the|each|every|all|an?) )([a-z]+?)s?"
    r"(?= (?:is|are|has|have|will|must|does|do)\b)"
)
HAS_BOUND = r"\((?=[^()]*(?:at most|at least|between|up to|than|from [0-9]|(?<=\()[<>]))[^()]*\)"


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
    called: dict[str, str] = {}  # The names that were given, by the noun that they follow.
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
        sentence = _with_subjects_named(sentence, called)
        if TELLS_LAYOUT.search(sentence) and not re.search("guarantee|sum of", sentence):
            added = 0
            for end, amount in _places_to_name(sentence, _said_next(following), known):
                names = " ".join(f"@{UNNAMED}{next(numbers)}" for _ in range(amount))
                sentence = f"{sentence[: end + added]} {names}{sentence[end + added :]}"
                sentence = re.sub(
                    r"(?<=[<=] )[a-z]+(?: [a-z]+)*(?= <)", names.replace(" ", ", "), sentence
                )
                added += len(names) + 1
        called |= {noun: name for noun, name in CALLED.findall(sentence) if noun not in GENERAL}
        known |= _names(sentence)
        result.append(sentence)
    return result


def _with_subjects_named(sentence: str, called: dict[str, str]) -> str:
    """In "The score is at most 9", the noun stands for a value that has been given a name."""
    return SUBJECT.sub(lambda match: match[0] + called.get(match[1].lower(), ""), sentence)


def _said_next(following: str) -> str:
    """The names may come in the next sentence: "The i-th of them is a_i"."""
    is_of_more_lines = re.search(r"(?i)\b(?:lines?|next|then|follow\w*)\b", following)
    return "" if is_of_more_lines and not following.startswith("The @j-th") else following


def _places_to_name(sentence: str, following: str, known: set[str]) -> list[tuple[int, int]]:
    """Where each phrase for nameless values ends, and how many names it needs."""
    outside = re.sub(r"\([^()@]*\)", lambda match: f"({'_' * (len(match[0]) - 2)})", sentence)
    values = VALUES.search(outside)
    if CLOSING_LINE.search(sentence[: values.start() if values else None]):
        return []
    has_new_names = bool(_names(sentence) - known)
    brackets = [match.start() - 1 for match in re.finditer(HAS_BOUND, sentence)]
    if len(brackets) > 1 and not has_new_names and not (values and values.start() < brackets[0]):
        return [(end, 1) for end in brackets]
    if values and _is_unnamed(values, following, known):
        return list(_values_from(values))
    if values or _names(f"{sentence} {following}") - known:
        return []
    return [(end, 1) for end in _things(outside)]


def _values_from(first: re.Match[str]) -> Iterator[tuple[int, int]]:
    """As in "a word followed by two integers"."""
    values: re.Match[str] | None = first
    while values:
        amount = amount_in_words(values["amount"]) or 1
        is_one = amount > MOST_SINGLES or re.match(LETTERS, values["noun"])
        yield values.end(), 1 if is_one else amount
        joint = AND_ANOTHER.match(first.string, values.end())
        values = joint and VALUES.match(first.string, joint.end())


def _things(sentence: str) -> Iterator[int]:
    """The end of each, in "The line has the width and the height"."""
    lead = A_LINE_HAS.search(sentence)
    while lead and (thing := THING.match(sentence, lead.end())) and not NO_VALUE.search(thing[0]):
        yield thing.end()
        lead = AND_ANOTHER.match(sentence, thing.end())


def _names(text: str) -> set[str]:
    """A list that was only spoken of is new when its values are, so `a[i]` is kept apart."""
    found = re.findall(NAME, text)
    return {name for name, _ in found} | {f"{name}[]" for name, index in found if index}


def _is_unnamed(match: re.Match[str], following: str, known: set[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_about_a_name = re.search(
        rf"(?<!line ){ANY_NAME} (?:is|are|will be|consists|contains|has)\b", before
    )
    has_string = re.search(r"(?:string|word)s?,? (?:@|.*\bof $)", before) or _names(before) - known
    is_known = match["amount"].lower() == "the" and (not before or before.endswith(" of "))
    if re.search(DESCRIPTION, before) or is_about_a_name or is_known:
        return False
    if re.match(r"[:,]? @", after):
        return False
    if re.match(LETTERS, match["noun"]):
        return not (has_string or "[" in after)
    if before.endswith(("at most ", "at least ", "than ")):
        return False
    after = re.sub(r"(?:consisting of|either|one of) .*|\blength @\w+", "", f"{after} {following}")
    return not _names(after) - known - _names(match[0])
