"""The names that a statement gives to the input's values, in the order that they are read."""

import re
from dataclasses import dataclass, field

from judge.shape.statement.formulas import NAME

LONGEST_SENTENCE = 1000
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
TEXT_WORDS = r"\b(strings?|characters?|letters?|words?|binary representation)\b"
# A line of a format block has only names, dots, numbers and words such as `case`.
BLOCK_LINE = re.compile(
    rf"(?i)(?:{NAME}|[\s.:,`'0-9+?!-]|test|case|query|event|operation|op|\[[^][]*\])+"
)
ASIDE = re.compile(
    r"\([^()]*(?:\([^()]*\)[^()]*)*[<>=][^()]*(?:\([^()]*\)[^()]*)*\)"
    r"|(?:—| - |--|\b(?:where|denot|represent|indicat|describ|meaning|which)).*"
)


@dataclass
class Slot:
    name: str
    indexes: int = 0  # The most subscripts that it is seen with.
    sizes: set[str] = field(default_factory=set)  # Such as "N-1": lengths that it is said to have.
    is_text: bool = False
    is_list: bool | None = None  # Whether its values share a line, if that is said.
    is_bounded: bool = False
    is_count: bool = False  # Something else is said to be this long.
    is_in_form: bool = False  # It comes after a query's first word, as x does in `1 x`.


def sentences(text: str) -> list[str]:
    parts = re.split(r"\n|(?<!\.\.)(?<!i\.e)(?<!e\.g)\. +(?=[A-Z@])|。", text)
    return [" ".join(part.split()) for part in parts if 0 < len(part.strip()) < LONGEST_SENTENCE]


def with_numbered_names(constraints: str, given: str) -> tuple[str, str, dict[str, list[str]]]:
    """Where `x_1 y_1 x_2 y_2` is all there is, x1 and x2 are names, and x stands for both."""
    families: dict[str, list[str]] = {}
    for base in dict.fromkeys(name for name, _ in re.findall(NAME, given)):
        indexes = list(dict.fromkeys(re.findall(rf"@{base}\[([^][]*)\]", given)))
        numbers = [index for index in indexes if index.isdecimal()]
        goes_on = any("..." in line and f"@{base}[" in line for line in given.split("\n"))
        if (
            1 < len(numbers) == len(indexes)
            and not goes_on
            and "..." not in given.split(f"@{base}[")[-2]
        ):
            families[base] = [base + number for number in numbers]
            pattern, name = rf"@{base}\[([0-9]+)\]", rf"@{base}\1"
            constraints, given = re.sub(pattern, name, constraints), re.sub(pattern, name, given)
    return constraints, given, families


def find_slots(constraints: str, given: str) -> list[Slot]:
    everything = f"{constraints}\n{given}"
    lines = sentences(given)
    block = [line for line in lines if BLOCK_LINE.fullmatch(line) and "@" in line]
    has_block = bool(block) and "format" in given.lower()
    slots: dict[str, Slot] = {}
    if has_block:
        for line in block:
            for name, _ in re.findall(NAME, line):
                slots.setdefault(
                    name, Slot(name, is_in_form=line[0] != "@" and not line[0].isalpha())
                )
    else:
        _from_prose(lines, slots)
    bounded = set(
        re.findall(r"[<>=] ?\|?@(\w+)|@(\w+)(?:\[[^][]*\])?\|?(?:, ?@[^ <>]+)* ?[<>]", everything)
    )
    bounded_names = {name for pair in bounded for name in pair}
    if not slots:  # Constraints alone. They mostly come in the input's order too.
        slots = {name: Slot(name) for name, _ in re.findall(NAME, everything)}
    for name in () if has_block else ("i", "j"):
        slots.pop(name, None)
    for slot in slots.values():
        _describe(slot, everything, block if has_block else [])
        slot.is_bounded = has_block or slot.is_text or slot.name in bounded_names
    sizes = " ".join(
        [
            *re.findall(r"\[([^][]*)\]", " ".join(block)),
            *(size for slot in slots.values() for size in slot.sizes),
        ]
    )
    for name in set(re.findall("[A-Za-z]+", sizes)).intersection(slots):
        slots[name].is_count = True
    for line in lines[:3] if not has_block else ():
        if re.search(r"number of (test ?cases|tests|queries|games)", line) and "@" in line:
            next(iter(slots.values())).is_count |= line.count("test") > 0
    return list(slots.values())


def _from_prose(lines: list[str], slots: dict[str, Slot]) -> None:
    rows = ""  # The count of the lines that are being described.
    for line in lines:
        if counted := re.search(r"(@\w+ ?[-+] ?[0-9]|[0-9]?@\w+) (?:\w+ )?(?:lines|rows)", line):
            rows = _plain(counted[1])
        elif re.search(r"\b(first|second|third|next|last|only|following) line\b", line):
            rows = ""
        introduced = re.findall(NAME, ASIDE.sub("", line))
        in_bounds = [
            each
            for aside in re.findall(r"\([^()]*[<>][^()]*\)", line)
            for each in re.findall(NAME, aside)
        ]
        is_about_input = re.search(
            r"contain|consist|follow|given|there is|\bhas\b|starts|line", line
        )
        for name, _ in (*introduced, *in_bounds) if is_about_input else in_bounds:
            if name not in slots:
                slots[name] = slot = Slot(name, sizes={rows} - {""})
                slot.is_in_form = bool(re.search(r"\b(type|kind)\b.{0,6}[0-9]|\b[0-9] @", line))
                amount = r"([0-9]?@\w+(?: ?[-+] ?[0-9])?) (?:[a-z-]+ ){0,3}(?:integers|numbers)"
                if listed := re.search(rf"{amount}[^@]*(?:@[ijk](?:th)?\b[^@]*)?@{name}\b", line):
                    slot.sizes.add(_plain(listed[1]))
                    slot.is_list = True
                elif rows:
                    slot.is_list = False


def _describe(slot: Slot, everything: str, block: list[str]) -> None:
    name = re.escape(slot.name)
    indexes = [
        each.rstrip("'").split(",") for each in re.findall(rf"@{name}\[([^][]*)\]", everything)
    ]
    slot.indexes = max(map(len, indexes), default=0)
    in_block = re.findall(rf"@{name}\[([^][]*)\]", " ".join(block))
    if in_block:
        starts = in_block[0].rstrip("'").split(",")
        for first, last in zip(starts, in_block[-1].rstrip("'").split(","), strict=False):
            slot.sizes.add(_span(first, last))
        if len(starts) == 1:
            tokens = re.findall(r"@(\w+)", " ".join(block))
            at = tokens.index(slot.name)
            if slot.name not in tokens[at + 1 : at + 2]:
                slot.is_list = False
    length = rf"\|@{name}\b|@{name}(?:\[[^][]*\])? (?:is|are) `"
    subject = rf"@{name}\b[^.<>=\n]*\b(?:is|are|consists?)\b[^.@\n]*{TEXT_WORDS}"
    named = rf"{TEXT_WORDS} (?:of an integer )?(?:@\w+ and )?@{name}\b"
    is_absolute = re.search(rf"\|@{name}\b", everything) and not re.search(TEXT_WORDS, everything)
    found = (re.search(pattern, everything) for pattern in (length, subject, named))
    slot.is_text = not is_absolute and any(
        match and not re.search(r"(number|length) of", match[0]) for match in found
    )


def _span(first: str, last: str) -> str:
    """How many indexes run from the first to the last."""
    match = re.fullmatch(r"(.*?)([-+][0-9]+)?", last)
    assert match
    extra = int(match[2] or 0) + 1 - (int(first) if first.isdecimal() else 1)
    return match[1] + (f"{extra:+}" if extra else "")


def _plain(size: str) -> str:
    return size.replace("@", "").replace(" ", "")


def names_of_form(start: str, count: int, text: str, taken: set[str]) -> list[str]:
    """The names after a query's first word, such as x and v in `1 x v`, if they are given."""
    word = rf"(?<![\w@\[<>=^{{-])[`'\"]?{re.escape(start)}[`'\"]?"
    spelt = rf"{word}((?: @\w+(?:\[[^][]*\])?){{{count}}})(?! ?[@<>=])"
    candidates = [match[1] for match in re.finditer(spelt, text)]
    number = int(start) if start.isdecimal() and len(start) == 1 else 0
    kind = rf"(type|kind)\b.{{0,6}}\b{re.escape(start)}\b"
    kind += rf"|{ORDINALS[number - 1]} (type|kind|format)" if 0 < number <= len(ORDINALS) else ""
    candidates += [line for line in sentences(text) if re.search(kind, line)]
    for candidate in candidates:
        names = [name for name, _ in re.findall(NAME, candidate) if name not in taken | {"i"}]
        if len(set(names)) == count:
            return list(dict.fromkeys(names))
    return []
