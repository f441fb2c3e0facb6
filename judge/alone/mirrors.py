"""Ways to turn an input round that often leave its answer as it is, such as reversing a list."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from judge.shape.expressions import Expr, length_of
from judge.shape.layout import Field, Line, Repeat, ShapeError, fields_in
from judge.shape.reading import Reader, broken_rule
from judge.shape.rules.base import Scope, Shape
from judge.shape.rules.comparisons import comparisons_of


class Cell(NamedTuple):
    """The words of one field on one line."""

    field: Field | None  # None for a word that stands for itself.
    words: list[str]


class Laps(NamedTuple):
    repeat: Repeat
    laps: list["Block"]


Block = list[list[Cell] | Laps]


class Mirror(NamedTuple):
    what: str  # It follows "with".
    turn: Callable[[Block], None]

    def image(self, shape: Shape, text: str) -> str:
        """ "" if it is the same input, or an illegal one."""
        reader = BlockReader(shape, text)
        try:
            reader.read()
        except ShapeError:
            return ""
        self.turn(reader.top)
        rows = ([word for cell in line for word in cell.words] for line in _lines(reader.top))
        image = "".join(" ".join(row) + "\n" for row in rows)
        return "" if image.split() == text.split() or broken_rule(shape, image) else image


class BlockReader(Reader):
    takes_shortcuts = False

    def __init__(self, shape: Shape, text: str) -> None:
        super().__init__(shape, text)
        self.top: Block = []
        self.open = [self.top]

    def lap_numbers(self, repeat: Repeat, scope: Scope) -> Iterator[int]:
        self.open[-1].append(laps := Laps(repeat, []))
        for number in super().lap_numbers(repeat, scope):
            laps.laps.append([])
            self.open.append(laps.laps[-1])
            yield number
            self.open.pop()
        if repeat.until:
            self.open[-1].append([Cell(None, [*repeat.until])])

    def line(self, line: Line, scope: Scope, lists: dict[Expr, Scope]) -> list[str]:
        form = line.forms[self.form_of(line)]
        words, cells = self.row_for(form), []
        singles = super().line(line, scope, lists)
        for part in form:
            size = 1 if isinstance(part, str) or part.size is None else self.count(part.size, scope)
            cells.append(Cell(part if isinstance(part, Field) else None, words[:size]))
            words = words[size:]
        self.open[-1].append(cells)
        return singles


def _lines(block: Block) -> Iterator[list[Cell]]:
    for item in block:
        if isinstance(item, Laps):
            for lap in item.laps:
                yield from _lines(lap)
        else:
            yield item


def _cells(block: Block, names: Collection[str]) -> Iterator[Cell]:
    cells = (cell for line in _lines(block) for cell in line)
    return (cell for cell in cells if cell.field and cell.field.name in names)


def _reverse(count: str, strings: set[str], block: Block) -> None:
    for item in block:
        if isinstance(item, Laps):
            if item.repeat.times == count:
                item.laps.reverse()
            for lap in item.laps:
                _reverse(count, strings, lap)
            continue
        for field, words in item:
            if field and field.size == count:
                words.reverse()
            if field and field.name in strings:
                words[:] = [word[::-1] for word in words]


def _swap(first: str, second: str, block: Block) -> None:
    for a, b in zip(_cells(block, [first]), _cells(block, [second]), strict=False):
        a.words[:], b.words[:] = [*b.words], [*a.words]


def _negate(names: set[str], block: Block) -> None:
    for cell in _cells(block, names):
        cell.words[:] = [str(-int(word)) for word in cell.words]


def mirrors_of(shape: Shape) -> Iterator[Mirror]:
    types, rules = shape.types, comparisons_of(shape)
    strings = {name for name in types if types[name].letters}
    equal = {frozenset([rule.left, rule.right]) for rule in rules if rule.sign == "="}
    unsized = set(strings)
    for count in filter(shape.scopes.is_single, types):
        own = {name for name in strings if {length_of(name), count} in equal}
        unsized -= own
        # Other values may name the items by their places, which would then mean other items.
        bounded = {str(rule.left) for rule in rules if rule.right == count} & types.keys()
        places = (shape.scopes.first[name] for name in bounded)
        is_named = any(place.column_size not in (None, count) for place in places)
        if own or (count in shape.scopes.sizes and not is_named):
            yield Mirror(f"its {count} items in reverse", partial(_reverse, count, own))
    if unsized:
        yield Mirror("its strings in reverse", partial(_reverse, "", strings))
    for a, b in pairwise(fields_in(shape.layout)):
        is_alike = a.size == b.size and types[a.name] == types[b.name]
        if is_alike and shape.sizing_names.isdisjoint((a.name, b.name)):
            yield Mirror(f"{a.name} and {b.name} swapped", partial(_swap, a.name, b.name))
    lows = [rule for rule in rules if isinstance(rule.left, int) and rule.left < -1]
    signed = {str(rule.right) for rule in lows if "<" in rule.sign}
    if signed := {name for name in signed.intersection(types) if not types[name].decimals}:
        yield Mirror("its signs flipped", partial(_negate, signed))
