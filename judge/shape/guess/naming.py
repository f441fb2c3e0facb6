"""Choose among the layouts that fit by how well they match the statement, and name their fields."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice, product
from typing import NamedTuple

from judge.shape.expressions import Expr, names_in, renamed, show
from judge.shape.guess.lines import Path, Reading, name_of
from judge.shape.guess.structure import Items, Structure
from judge.shape.layout import LAP, RESERVED, Field, Form, Layout, Line, Repeat
from judge.shape.notation.parsing import KEYWORDS
from judge.shape.reading import DECIMAL, WHOLE
from judge.shape.statement.slots import Slot, names_of_form
from judge.shape.tokens import FUNCTIONS

MOST_CHOICES = 16
UNNAMED_COST = 2.5


class Column(NamedTuple):
    """A field that has no name yet."""

    key: str
    sizes: tuple[Expr, ...]  # Of the repeats around it, and last its own if it is a list.
    is_list: bool
    words: list[str]


class Named(NamedTuple):
    layout: Layout
    names: dict[str, str]  # From the statement's names to the layout's, for those that it has.
    words: dict[str, list[str]]  # What each field holds in the stored inputs.
    texts: set[str]  # The fields that the statement calls strings.


def best_layout(structures: Sequence[Structure], slots: list[Slot], statement: str) -> Named:
    def choices() -> Iterator[tuple[float, Items, dict[Path, Reading], dict[str, Slot]]]:
        for structure in structures:
            ways = sorted(islice(product(*structure.lines.values()), 200), key=_cost)
            for way in ways[: MOST_CHOICES if slots else 1]:
                chosen = dict(zip(structure.lines, way, strict=True))
                columns = list(_columns(structure.items, (), chosen, ()))
                sizes = _counts(structure.items, columns)
                if sizes <= {column.key for column in columns if not column.is_list} | {LAP, ""}:
                    has_kinds = any(reading.kinds for reading in way)
                    wanted = [s for s in slots if not (has_kinds and s.is_in_form)]
                    cost, matches = _align(columns, wanted, sizes)
                    cost -= 2.5 * (len(wanted) < len(slots))
                    yield (
                        structure.cost + _cost(way) - _cost(ways[0]) + cost,
                        structure.items,
                        chosen,
                        matches,
                    )

    _, items, chosen, matches = min(choices(), key=lambda choice: choice[0])
    return Namer(items, chosen, matches, statement).named()


def _counts(items: Items, columns: list[Column]) -> set[str]:
    """The keys of the columns that say how long a list or a repeat is."""
    counts = {name for column in columns for size in column.sizes for name in names_in(size)}
    return counts.union(*(names_in(item.times) | _counts(item.body, []) for item in items if item))


def _cost(way: Sequence[Reading]) -> float:
    return sum(reading.cost for reading in way)


def _columns(
    items: Items, path: Path, chosen: dict[Path, Reading], sizes: tuple[Expr, ...]
) -> Iterator[Column]:
    for index, item in enumerate(items):
        place = (*path, index)
        if item:
            yield from _columns(item.body, place, chosen, (*sizes, item.times))
        elif reading := chosen.get(place):
            rows = [each.words for each in reading.seen]
            for column in range(reading.singles):
                yield Column(name_of(place, column), sizes, False, [row[column] for row in rows])
            if reading.size is not None:
                words = [word for row in rows for word in row[reading.singles :]]
                yield Column(name_of(place, -1), (*sizes, reading.size), True, words)


def _align(
    columns: list[Column], slots: list[Slot], counts: set[str]
) -> tuple[float, dict[str, Slot]]:
    """Match columns with slots in order, as in an edit distance."""
    if not slots:
        return 0, {}
    Way = tuple[float, dict[str, Slot]]
    ways: list[Way] = [(0, {})]
    for slot in slots:
        ways.append((ways[-1][0] + _skipping(slot), {}))
    for column in columns:
        is_text = not all(map(WHOLE.fullmatch, column.words[:20]))
        before, ways = ways, [(ways[0][0] + UNNAMED_COST, {})]
        for index, slot in enumerate(slots):
            cost, matches = before[index]
            cost += _mismatch(column, is_text, slot, matches)
            cost += 1.5 * (slot.is_count and column.key not in counts and not slot.is_text)
            cost += 2 * (slot.is_in_form and not column.sizes)
            options = (
                (cost, matches | {column.key: slot}),
                (before[index + 1][0] + UNNAMED_COST, before[index + 1][1]),
                (ways[-1][0] + _skipping(slot), ways[-1][1]),
            )
            ways.append(min(options, key=lambda way: way[0]))
    return ways[-1]


def _skipping(slot: Slot) -> float:
    return 3.5 if slot.is_bounded else 0.3


def _mismatch(column: Column, is_text: bool, slot: Slot, matches: dict[str, Slot]) -> float:
    names = {key: each.name for key, each in matches.items()}
    sizes = {show(renamed(size, names)).replace(" ", "").replace("*", "") for size in column.sizes}
    may_be_letters = is_text or slot.is_text or min(map(len, column.words)) > 1
    cost = 0.2 * (not slot.is_bounded)
    if slot.indexes > len(column.sizes):
        cost += 0.5 if may_be_letters and slot.indexes == len(column.sizes) + 1 else 3
    if column.is_list and not (slot.indexes or slot.is_list):
        cost += 1.5
    if slot.is_list is not None and slot.is_list != column.is_list:
        cost += 2.5
    cost += 0.3 * (bool(column.sizes) and not (slot.indexes or slot.is_in_form))
    if slot.sizes and column.sizes:
        cost += 1.2 * min(len(slot.sizes - sizes), len(column.sizes))
        if column.is_list and slot.indexes == 2:  # Its last subscript goes with its own length.
            cost += 0.1 * (column.sizes[-1] == column.sizes[0])
    return cost + (is_text and not slot.is_text and slot.is_bounded) * 0.5


class Namer:
    def __init__(
        self, items: Items, chosen: dict[Path, Reading], matches: dict[str, Slot], statement: str
    ) -> None:
        self.items, self.chosen, self.statement = items, chosen, statement
        columns = list(_columns(items, (), chosen, ()))
        self.theirs = {slot.name: _allowed(slot.name) for slot in matches.values()}
        self.taken = set(self.theirs.values()) | {*re.findall(r"@(\w+)", statement)}
        self.texts = {self.theirs[slot.name] for slot in matches.values() if slot.is_text}
        counts = _counts(items, columns)
        self.names: dict[str, str] = {}
        for column in columns:
            if slot := matches.get(column.key):
                self.names[column.key] = self.theirs[slot.name]
                if slot.indexes > len(column.sizes):  # A row of letters, with no spaces.
                    self.texts.add(self.theirs[slot.name])
            else:
                is_tests = (
                    items[-1] is not None
                    and items[-1].times == column.key
                    and len(items[-1].body) > 1
                )
                is_text = not all(map(DECIMAL.fullmatch, column.words))
                letters = "nmqk" if column.key in counts else "abcd" if column.is_list else "xyzuvw"
                self.names[column.key] = self._free("t" * is_tests + "s" * is_text + letters)
        self.words = {self.names[column.key]: column.words for column in columns}

    def _free(self, letters: str) -> str:
        numbered = (f"{letters[0]}{number}" for number in count(2))
        name = next(name for name in chain(letters, numbered) if name not in self.taken)
        self.taken.add(name)
        return name

    def named(self) -> Named:
        return Named(self._layout(self.items, ()), self.theirs, self.words, self.texts)

    def _layout(self, items: Items, path: Path) -> Layout:
        layout: list[Line | Repeat] = []
        for index, item in enumerate(items):
            place = (*path, index)
            if item:
                times = renamed(item.times, self.names) if item.until is None else "the repeats"
                if body := self._layout(item.body, place):
                    layout.append(Repeat(times, body, item.until))
            elif (reading := self.chosen.get(place)) and reading.kinds:
                layout.append(Line(tuple(self._forms(reading))))
            elif reading:
                form = [Field(self.names[name_of(place, n)]) for n in range(reading.singles)]
                if reading.size is not None:
                    form.append(
                        Field(self.names[name_of(place, -1)], renamed(reading.size, self.names))
                    )
                layout.append(Line((tuple(form),)))
        return tuple(layout)

    def _forms(self, reading: Reading) -> Iterator[Form]:
        elsewhere = set(self.theirs)
        for start, size in reading.kinds:
            theirs = names_of_form(start, size, self.statement, elsewhere) if size else []
            self.theirs |= {name: _allowed(name) for name in theirs}
            names = [*map(_allowed, theirs)] or [self._free("xyzuvw") for _ in range(size)]
            rows = [each.words[1:] for each in reading.seen if each.words[0] == start]
            for name, words in zip(names, zip(*rows, strict=True), strict=True):
                self.words.setdefault(name, []).extend(words)
            yield (start, *map(Field, names))


def _allowed(name: str) -> str:
    return name + "_" if name in (*RESERVED, *KEYWORDS, *FUNCTIONS) else name
