"""The lines of an input, and the fields on them."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.shape.expressions import Expr

# The position in a repeat, in a list, and among a line's forms. Each counts from 1.
ITERATION, PLACE, KIND = "i", "j", "kind"
RESERVED = (ITERATION, PLACE, KIND)


class ShapeError(Exception):
    """A shape, or an input that does not fit one. `line` is 0 if no one line is to blame."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)
        self.line, self.problem = line, problem

    def within(self, path: str) -> str:
        return f"{path}:{self.line}: {self.problem}" if self.line else f"{path}: {self.problem}"


class Field(NamedTuple):
    name: str
    size: Expr | None = None  # Only a list has one.


Form = tuple[Field | str, ...]  # A string stands for itself.


class Line(NamedTuple):
    forms: tuple[Form, ...]  # If there are several, each starts with a string of its own.
    is_interleaved: bool = False  # It has two lists, and their values take turns.

    def fields(self) -> Iterator[Field]:
        return (part for form in self.forms for part in form if isinstance(part, Field))


BLANK_LINE = Line((("",),))


class Repeat(NamedTuple):
    times: Expr
    body: tuple["Line | Repeat", ...]
    # With `until`, the input does not say how many: `times` is a name of our own making.
    until: tuple[str, ...] | None = None  # The closing line, or () for the end of the input.

    @property
    def is_table(self) -> bool:
        """One line with no list in it. Such a repeat is read and drawn a column at a time."""
        (first, *others) = self.body
        return (
            not others and isinstance(first, Line) and all(f.size is None for f in first.fields())
        )


Layout = tuple[Line | Repeat, ...]


def walk(layout: Layout) -> Iterator[Line | Repeat]:
    for item in layout:
        yield item
        if isinstance(item, Repeat):
            yield from walk(item.body)


def fields_in(layout: Layout) -> list[Field]:
    return [field for item in walk(layout) if isinstance(item, Line) for field in item.fields()]


def sizes_in(layout: Layout) -> list[Expr]:
    lists = [field.size for field in fields_in(layout) if field.size is not None]
    return [item.times for item in walk(layout) if isinstance(item, Repeat)] + lists
