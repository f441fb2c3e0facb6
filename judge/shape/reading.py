"""Parse an input by a shape, and find the rules that it breaks."""

import re
from collections import ChainMap
from collections.abc import Iterator, MutableMapping, Sequence
from typing import Any, NamedTuple

from judge.shape import graphs
from judge.shape.expressions import Expr, evaluate, holds, length_of, owner, show
from judge.shape.model import (
    KIND,
    LAP,
    PLACE,
    Field,
    Form,
    Layout,
    Line,
    Repeat,
    Rule,
    Shape,
    ShapeError,
)

WHOLE = re.compile(r"0|-?[1-9][0-9]{0,18}")
DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
Scope = MutableMapping[str, Any]


class Frame(NamedTuple):
    """Columns of one length, with the single values around them. Rules are tested on frames."""

    own: frozenset[str]
    values: Scope


def read(shape: Shape, text: str) -> list[Frame]:
    """Raises ShapeError if the layout does not fit. Blank lines count for nothing."""
    return Reader(shape, text).read()


class Reader:
    def __init__(self, shape: Shape, text: str) -> None:
        self.shape, self.text = shape, text
        self.rows = [*filter(None, map(str.split, text.split("\n")))]
        self.at = 0
        self.frames: list[Frame] = []

    def read(self) -> list[Frame]:
        top: Scope = {}
        singles = self.block(self.shape.layout, top)
        if self.at < len(self.rows):
            raise self.error("the input goes on after the shape has ended")
        columns = {name: [top[name]] for name in singles}
        return [Frame(frozenset(singles), columns), *self.frames]

    def error(self, problem: str, row: int | None = None) -> ShapeError:
        numbers = [n for n, line in enumerate(self.text.split("\n"), 1) if line.strip()] or [0]
        row = self.at if row is None else row
        return ShapeError(numbers[row] if row < len(self.rows) else numbers[-1] + 1, problem)

    def block(self, layout: Layout, scope: Scope) -> list[str]:
        """Returns the names of the single values that it has put in the scope."""
        singles: list[str] = []
        lists: dict[Expr, Scope] = {}
        for item in layout:
            if isinstance(item, Repeat):
                self.repeat(item, scope)
            else:
                singles += self.line(item, scope, lists)
        for columns in lists.values():
            self.add_frame(columns, scope, PLACE)
        return singles

    def add_frame(self, columns: Scope, scope: Scope, position: str) -> None:
        own = frozenset(columns)
        columns.setdefault(position, [*range(1, len(next(iter(columns.values()), ())) + 1)])
        self.frames.append(Frame(own, ChainMap(columns, scope)))

    def form_of(self, line: Line) -> int:
        if len(line.forms) == 1:
            return 0
        starts = [form[0] for form in line.forms]
        if self.at >= len(self.rows) or self.rows[self.at][0] not in starts:
            raise self.error(f"expected a line that starts with {' or '.join(map(str, starts))}")
        return starts.index(self.rows[self.at][0])

    def line(self, line: Line, scope: Scope, lists: dict[Expr, Scope]) -> list[str]:
        form = line.forms[kind := self.form_of(line)]
        singles = []
        if len(line.forms) > 1:
            scope[KIND], singles = kind + 1, [KIND]
            self.note_kind(line, kind)
        row, used = self.rows[self.at] if self.at < len(self.rows) else [], 0
        for part in form:
            size = 1 if isinstance(part, str) or part.size is None else evaluate(part.size, scope)
            words = row[used : used + max(0, size)]
            if len(words) != size or (isinstance(part, str) and words != [part]):
                raise self.error(f"expected {_describe(part, size)}, got {_quote(row[used:])}")
            used += size
            if isinstance(part, Field):
                columns = self.columns(part, words, self.at)
                self.note_field(part, columns)
                if part.size is None:
                    scope.update({name: column[0] for name, column in columns.items()})
                    singles += columns
                else:
                    lists.setdefault(part.size, {}).update(columns)
        if 0 < used < len(row):
            raise self.error(f"expected the end of the line, got {_quote(row[used:])}")
        self.at += used > 0
        return singles

    def columns(self, field: Field, words: Sequence[str], row: int) -> dict[str, list[Any]]:
        name, (letters, options, decimals) = field.name, self.shape.types[field.name]
        try:
            if letters and set("".join(words)).issubset(letters):
                return {length_of(name): [*map(len, words)], name: [*words]}
            if options and set(words).issubset(map(str, options)):
                return {name: [*map(type(options[0]), words)]}
            if decimals and all(map(DECIMAL.fullmatch, words)):
                return {name: [*map(float, words)]}
            if not (letters or options or decimals):
                return {name: [*map(int, words)]}
        except ValueError:
            pass
        wanted = f"made of {letters}" if letters else "a number" if decimals else "a whole number"
        wanted = f"one of {', '.join(map(str, options))}" if options else wanted
        raise self.error(f"expected {name} to be {wanted}, got {_quote(words)}", row)

    def repeat(self, repeat: Repeat, scope: Scope) -> None:
        if repeat.until is None and self.table(repeat, scope):
            return
        # Laps differ in their names where a line has several forms. Each set gets a frame.
        laps: dict[tuple[str, ...], list[Scope]] = {}
        for number in self.lap_numbers(repeat, scope):
            inner = {**scope, LAP: number}
            started = self.at
            laps.setdefault(tuple(self.block(repeat.body, inner)), []).append(inner)
            if self.at == started and repeat.until is not None:
                raise self.error("this line is not in the shape")
            if self.at == started and number > len(self.text):
                break
        for names, scopes in laps.items():
            own = [name for name in names if name != KIND]
            columns = {name: [each[name] for each in scopes] for name in (*names, LAP)}
            self.frames.append(Frame(frozenset(own), ChainMap(columns, scope)))
        if kinds := [each[KIND] for scopes in laps.values() for each in scopes if KIND in each]:
            self.add_frame({KIND: kinds}, scope, LAP)

    def lap_numbers(self, repeat: Repeat, scope: Scope) -> Iterator[int]:
        if repeat.until is None:
            yield from range(1, evaluate(repeat.times, scope) + 1)
            return
        number = 0
        while self.at < len(self.rows) and tuple(self.rows[self.at]) != repeat.until:
            yield (number := number + 1)
        if repeat.until and self.at == len(self.rows):
            raise self.error(f"expected the closing line '{' '.join(repeat.until)}'")
        self.at += bool(repeat.until)

    def table(self, repeat: Repeat, scope: Scope) -> bool:
        """The quick way, for rows that are all alike. On any doubt they are read one by one."""
        line, count = repeat.body[0], evaluate(repeat.times, scope)
        if not (repeat.is_table and isinstance(line, Line) and count > 0 and len(line.forms) == 1):
            return False
        form: Form = line.forms[0]
        rows = self.rows[self.at : self.at + count]
        if len(rows) < count or set(map(len, rows)) != {len(form)}:
            return False
        columns: Scope = {}
        for part, words in zip(form, zip(*rows, strict=True), strict=True):
            try:
                columns.update(self.columns(part, words, 0) if isinstance(part, Field) else {})
            except ShapeError:
                return False
            if isinstance(part, str) and set(words) != {part}:
                return False
        self.at += count
        self.add_frame(columns, scope, LAP)
        return True

    def note_kind(self, line: Line, kind: int) -> None:
        """For a subclass that keeps the values in the order of the text."""

    def note_field(self, field: Field, columns: dict[str, list[Any]]) -> None:
        """Likewise."""


def _describe(part: Field | str, size: int) -> str:
    if isinstance(part, str):
        return f"'{part}'"
    return part.name if part.size is None else f"{show(part.size)} = {size} values of {part.name}"


def _quote(words: Sequence[str]) -> str:
    text = " ".join(words[:20])
    return f"'{text[:40]}{'...' * (len(text) > 40)}'" if words else "nothing"


def frames_for(names: frozenset[str], frames: Sequence[Frame]) -> Iterator[Scope]:
    """The values of each frame that has all of the names, and owns at least one."""
    for own, values in frames:
        if not own.isdisjoint(names) and all(name in values for name in names):
            yield values


def broken_rule(shape: Shape, text: str) -> ShapeError | None:
    """Why the input is not legal: the layout's complaint, or one with no line for a rule."""
    try:
        require_rules(shape, read(shape, text))
    except ShapeError as error:
        return error
    return None


def require_rules(shape: Shape, frames: Sequence[Frame]) -> None:
    for rule in shape.rules:
        if not obeys(rule, frames):
            raise ShapeError(0, f"it breaks the rule {rule.text}")


def obeys(rule: Rule, frames: Sequence[Frame]) -> bool:
    try:
        return all(_obeys(rule, values) for values in frames_for(rule.names, frames))
    except OverflowError:
        return False


def _obeys(rule: Rule, values: Scope) -> bool:
    columns = [values[owner(name)] for name in rule.fields]
    if not rule.group:
        return holds(rule.condition, values)
    first = columns[0]
    match rule.group:
        case "some":
            return any(evaluate(rule.condition, values))
        case "distinct":
            return len(set(zip(*columns, strict=True))) == len(first)
        case "all_distinct":
            return len(set().union(*columns)) == sum(map(len, columns))
        case "sorted":
            return bool(first == sorted(first))
        case "increasing":
            return bool(first == sorted(set(first)))
        case "permutation":
            return sorted(first) == [*range(1, len(first) + 1)]
        case "distinct_letters":
            return all(len(set(word)) == len(word) for word in first)
        case "once":
            return all("".join(first).count(letter) == 1 for letter in rule.letters)
    return graphs.obeys(rule.group, [*zip(*columns, strict=True)])
