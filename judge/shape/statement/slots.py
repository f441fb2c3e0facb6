"""The names that a statement gives to the input's values, in the order that they are read."""

import re
from dataclasses import dataclass, field

from judge.shape.expressions import Expr, names_in, op
from judge.shape.inequalities import simplified
from judge.shape.statement.formulas import size_in
from judge.shape.statement.marking import ANY_NAME, NAME, PLACEHOLDER
from judge.shape.statement.queries import Forms, stated_forms
from judge.shape.statement.statement import Statement
from judge.shape.statement.unnamed import (
    AMOUNT,
    CLOSING_LINE,
    DESCRIPTION,
    LETTERS,
    MOST_SINGLES,
    TELLS_LAYOUT,
    UNNAMED,
    VALUES,
    amount_in_words,
)

MOST_SLOTS = 40
TEXT_WORDS = r"\b(?:[Ss]trings?|characters?|letters?|words?|binary representation)\b"
BRACKETED_BOUND = r"\((?:[^()]|\([^()]*\))*?[<>=](?:[^()]|\([^()]*\))*\)"
ROWS = re.compile(rf"(?<![\w@\]])({AMOUNT}) (?:[a-z-]+ ){{0,2}}?(?:[Ll]ines|rows)\b")
UNCOUNTED_ROWS = re.compile(r"\b(?:next|following|subsequent) lines\b")
NEW_LINE = re.compile(
    r"(?i)\b(?:first|second|third|fourth|next|last|final|only|following)(?: input)? line\b"
    r"(?! of (?:each|these))|^line [0-9]"
)
INDEXES_AS_NAMES = re.compile(
    r"(?:integers,?|indices|contains?) (?:[01] ?<=? ?)?@i(?:,| and|) ?@j\b"
)
EACH_TEST = re.compile(r"(?i)\b(?:each|every) (?:(?:test ?)?case|test)\b")
COUNTS_TESTS = re.compile(
    r"(?<!a )number of (?:\w+ )?(?:test ?cases|tests|cases|data ?sets|scenarios)\b"
)
CALLED_A_LIST = re.compile(
    r"(?<!of )\b(?:the|an?) (?:permutation|array|sequence|list|[a-z]+[^s\W]s) [^@]*$"
)
ON_A_LINE = re.compile(
    rf"\bline\b[^@]* (?:has|contains) (?:the integers )?(?:{ANY_NAME}(?:,| and|, and) )*$"
)
OPEN_END = re.compile(
    r"(?i)end.of.(?:file|input)|\bEOF\b|(?:or more|several|a number of) (?:test ?)?cases"
    r"|input \w+ (?:consists? )?of (?:a series of|several|multiple) (?:pairs|lines|data ?sets)"
)
BOUNDED = re.compile(
    rf"[<>=] ?\|?@(\w+)|@(\w+)(?:\[[^][]*\])?\|?(?=(?:, ?\|?{ANY_NAME}\|?)* ?[<>])"
)


@dataclass
class Slot:
    name: str
    indexes: int = 0  # The most subscripts that it is seen with.
    sizes: set[Expr] = field(default_factory=set)  # The lengths that it is said to have.
    is_text: bool = False
    is_list: bool | None = None  # Whether its values share a line, if that is said.
    is_firm: bool = False  # It is surely a value of the input, and not just a name in a remark.
    last_size: Expr | None = None  # That of its last subscript.
    stands_apart: bool = False  # Its rows start only when those of the name before have ended.
    is_count: bool = False  # Something else is said to be this long.
    is_in_form: bool = False  # It comes after a query's first word, as x does in `1 x`.

    @property
    def has_name(self) -> bool:
        return not self.name.startswith(UNNAMED)


@dataclass
class Outline:
    """What a statement tells of the layout."""

    slots: list[Slot] = field(default_factory=list)
    sizes: list[Expr] = field(default_factory=list)  # Of lists and repeats, in its own names.
    forms: Forms = field(default_factory=dict)
    orphans: list[Slot] = field(default_factory=list)  # They have bounds, but no stated place.
    has_open_end: bool = False  # Tests go on until the input ends.
    has_tests: bool = False  # The first value counts them, and nothing follows the last.
    rows: list[Expr] = field(default_factory=list)  # The count of each run of like lines.
    lines: int = 0  # It describes at least this many lines, counting a repeated one once.
    has_closing_line: bool = False
    has_uncounted_rows: bool = False  # As in "the next lines", where a formula has vanished.
    bounded: list[str] = field(default_factory=list)  # The names that some formula bounds.

    def tells_each_of(self, lines: int) -> bool:
        """Whether it describes just so many lines, none of which repeats."""
        counted = any(not isinstance(rows, int) for rows in self.rows)
        return lines == self.lines and not (counted or self.has_tests or self.has_uncounted_rows)


def outline_of(statement: Statement) -> Outline:
    everything = "\n".join(statement.own + statement.block)
    forms = stated_forms(statement)
    sizes: list[Expr] = []
    slots = _from_block(statement.block) if statement.block else _from_prose(statement.given, sizes)
    bounded = _bounded_in("\n".join(statement.own))
    if not slots:  # Constraints alone. They mostly come in the input's order too.
        slots = {name: Slot(name) for name in bounded}
    in_forms = {name for names in forms.values() for name in names}
    for slot in slots.values():
        slot.is_in_form = slot.name in in_forms
    _describe_all(slots, statement, sizes)
    counts_tests = COUNTS_TESTS.search(" ".join(statement.given[:3]))
    counter = _counter_of_placeholders(statement.block)
    starts_with_t = next(iter(slots), "") in ("t", "T")
    has_tests = bool(slots and (counts_tests or (starts_with_t and EACH_TEST.search(everything))))
    if has_tests:
        next(iter(slots.values())).is_count = True
    elif counter in slots:
        slots[counter].is_count = True
    placed = {*slots, *in_forms, *statement.families}
    orphans = [Slot(name) for name in bounded if name not in placed]
    for slot in orphans:
        _describe(slot, everything)
    is_open = not counts_tests and bool(OPEN_END.search(everything))
    return Outline(
        [*slots.values()][:MOST_SLOTS],
        [*dict.fromkeys(sizes)],
        forms,
        orphans,
        is_open,
        has_tests and not is_open,
        _rows_described(statement.given),
        _lines_described(statement.given),
        bool(CLOSING_LINE.search(everything)),
        bool(UNCOUNTED_ROWS.search(everything)),
        bounded,
    )


def _describe_all(slots: dict[str, Slot], statement: Statement, sizes: list[Expr]) -> None:
    """It adds the slots' own sizes to `sizes`."""
    everything = "\n".join(statement.own + statement.block)
    bounded = _bounded_in("\n".join(statement.own + statement.story + statement.subtasks))
    of_strings = _in_families_of_strings(statement.families, everything)
    for slot in slots.values():
        _describe(slot, everything)
        slot.is_text |= slot.name in of_strings
        slot.is_firm |= slot.is_text or slot.name in bounded
        sizes += sorted(slot.sizes.difference(map(simplified, sizes)), key=str)
    # A grid's width may be only the length of its strings, and then counts no line or list.
    widths = {slot.last_size for slot in slots.values() if slot.indexes > 1 and len(slot.sizes) > 1}
    for name in frozenset().union(*map(names_in, sizes)).intersection(slots):
        slots[name].is_firm = True
        slots[name].is_count = name not in widths


def _in_families_of_strings(families: dict[str, list[str]], everything: str) -> set[str]:
    """Such as S1 and S2, where only S_i is said to be a string."""
    names: set[str] = set()
    for base, members in families.items():
        _describe(family := Slot(base), everything)
        if family.is_text:
            names.update(members)
    return names


def _counter_of_placeholders(block: list[str]) -> str:
    """In `N Q query query`, the name that says how many there are."""
    before, *after = re.split(rf"(?<!@)\b{PLACEHOLDER}\b", " ".join(block))
    names = [name for name, index in re.findall(NAME, before) if after and not index]
    return next((name for name in names if name in "QT"), "".join(names[-1:]))


def _rows_described(sentences: list[str]) -> list[Expr]:
    rows: list[Expr] = []
    for sentence in sentences:
        for match in ROWS.finditer(sentence):
            size = _size(match[1])
            is_another = sentence[: match.start()].endswith("another ")
            if size is not None and (is_another or size not in rows):
                rows.append(size)
    return rows


def _lines_described(sentences: list[str]) -> int:
    mentions = (
        NEW_LINE.search(each) or ROWS.search(each) or UNCOUNTED_ROWS.search(each)
        for each in sentences
    )
    lines = len({match[0] for match in mentions if match and not match[0].startswith("two")})
    # "Two lines" alone is mostly followed by a sentence on each, which is counted already.
    return (
        lines + 2
        if re.search("(?:next|following) two lines", " ".join(sentences)) and lines < 2
        else lines
    )


def _bounded_in(text: str) -> list[str]:
    names = dict.fromkeys("".join(found) for found in BOUNDED.findall(text))
    return [name for name in names if name not in ("i", "j")]


def _from_block(block: list[str]) -> dict[str, Slot]:
    mentions = re.findall(NAME, " ".join(block))
    slots = {name: Slot(name, is_firm=True) for name, _ in mentions}
    for name, slot in slots.items():
        indexes = [index.rstrip("'").split(",") for each, index in mentions if each == name]
        for first, last in zip(indexes[0], indexes[-1], strict=False):
            if (size := size_in(re.sub("[A-Za-z]+", r"@\g<0>", last))) is not None:
                start = int(first) if first.isdecimal() else 1
                slot.last_size = simplified(op("+", size, 1 - start))
                slot.sizes.add(slot.last_size)
        at = [each for each, _ in mentions].index(name)
        later = {each for each, _ in mentions[at:]}
        slot.stands_apart = (
            at > 0 and bool(mentions[at - 1][1]) and mentions[at - 1][0] not in later
        )
        if len(indexes) > 1 == len(indexes[0]) and mentions[at + 1][0] != name:
            slot.is_list = False
    return slots


def _size(amount: str) -> Expr | None:
    size = amount_in_words(amount) or size_in(amount)
    return None if size is None else simplified(size)


def _from_prose(sentences: list[str], sizes: list[Expr]) -> dict[str, Slot]:
    slots: dict[str, Slot] = {}
    rows: Expr | None = None  # The count of the lines that are being described.
    for sentence in sentences:
        if counted := ROWS.search(sentence):
            rows = _size(counted[1])
            if rows is not None:
                sizes.append(size_in(counted[1]) or rows)
        elif NEW_LINE.search(sentence):
            rows = None
        for name, at in _introduced(sentence):
            is_index = name in ("i", "j") and not INDEXES_AS_NAMES.search(sentence)
            if name in slots or is_index:
                continue
            slot = slots[name] = Slot(name, is_firm=bool(ON_A_LINE.search(sentence[:at])))
            if rows is not None and not (counted and at < counted.end()):
                slot.is_list = False
                if not isinstance(rows, int) or rows > MOST_SINGLES:
                    slot.sizes.add(rows)
            if phrases := [each for each in VALUES.finditer(sentence) if each.end() <= at]:
                _take_amount(slot, phrases[-1], sentence[phrases[-1].end() : at], slots)
            elif rows is None and not slot.has_name and CALLED_A_LIST.search(sentence[:at]):
                slot.is_list = True
    return slots


def _introduced(sentence: str) -> list[tuple[str, int]]:
    """Its names with their places, but for those that only a remark mentions."""
    bounds = [match.span() for match in re.finditer(BRACKETED_BOUND, sentence)]
    remark = re.search(DESCRIPTION, sentence)
    end = remark.start() if remark else len(sentence)
    if not TELLS_LAYOUT.search(sentence):
        end = 0
    plain, later = [], []
    is_unnamed_so_far = bool(
        remark and (VALUES.search(sentence[:end]) or "lines" in sentence[:end])
    )
    for match in re.finditer(NAME, sentence):
        is_in_bound = any(start <= match.start() < stop for start, stop in bounds)
        if match.start() < end and not is_in_bound:
            plain.append((match[1], match.start()))
            rest = sentence[match.start() : end]
            is_unnamed_so_far &= bool(VALUES.search(rest) or ROWS.match(rest))
        elif is_in_bound or is_unnamed_so_far or (match[2] and not end):
            later.append((match[1], match.start()))
    return plain + later


def _take_amount(slot: Slot, phrase: re.Match[str], between: str, slots: dict[str, Slot]) -> None:
    """The name comes after a phrase such as "n integers"."""
    size = _size(phrase["amount"])
    is_first = all(
        name in ("i", "j") or name == slot.name or (name in slots and "[" not in between)
        for name, _ in re.findall(NAME, between)
    )
    is_next = not re.sub(rf"{ANY_NAME}|{BRACKETED_BOUND}|and|[ ,:]", "", between)
    slot.is_firm = is_next
    slot.is_text = is_next and bool(re.match(f"[Ss]tring|word|{LETTERS}", phrase["noun"]))
    is_spaced = "separated" in phrase[0] or re.search(r"(?<!not )separated by", phrase.string)
    if size is None or not is_first or (re.match(LETTERS, phrase["noun"]) and not is_spaced):
        return
    if not isinstance(size, int) or size > MOST_SINGLES:
        slot.sizes.add(size)
        slot.last_size = size
        slot.is_list = None if re.search(r"(?i)per line|each line", between) else True


def _describe(slot: Slot, everything: str) -> None:
    name = rf"@{slot.name}\b(?:\[[^][]*\])?"
    indexes = re.findall(rf"@{slot.name}\[([^][]*)\]", everything)
    slot.indexes = max((index.count(",") + 1 for index in indexes), default=0)
    others = rf"(?:(?:,| and|, and) {ANY_NAME})*"
    patterns = (
        rf"\|{name}\||{name} (?:is|are) `",  # |S|
        rf"{name}{others} (?:is|are|consists?|will \w+)\b[^.@\n]*{TEXT_WORDS}",  # S is a string
        rf"{TEXT_WORDS} (?:of an integer )?(?:{ANY_NAME}(?:,| and) )*{name}",  # the string S
    )
    has_text = re.search(TEXT_WORDS, everything) or not slot.indexes
    found = (re.search(pattern, everything) for pattern in patterns[0 if has_text else 1 :])
    if re.search(rf"(?:length|size) of (?:the )?\w+ {name} \(", everything):
        slot.is_text = False
        return
    if any(
        match and not re.search(r"(number|length|index|position) of", match[0]) for match in found
    ):
        is_absolute = not re.search(TEXT_WORDS, everything) and re.search(r"integer", everything)
        slot.is_text = not is_absolute
