"""Rules about all the lines of a repeat together, which are repaired once those have been drawn."""

from collections.abc import Sequence

from judge.shape.layout import Repeat
from judge.shape.rules.base import Frame, Rule, Shape
from judge.shape.scopes import Scopes


class Symmetric(Rule):
    """A square of numbers or of letters is its own mirror image."""

    word = "symmetric"

    @property
    def numbers(self) -> frozenset[str]:
        return frozenset()

    def repeat(self, scopes: Scopes) -> Repeat | None:
        repeats = scopes.first[self.fields[0]].repeats
        beside = [place for place in scopes.places if place.repeats == repeats]
        return repeats[-1] if repeats and len(beside) == len(repeats[-1].body) == 1 else None

    def objection(self, scopes: Scopes) -> str:
        return "" if self.repeat(scopes) else f"{self.word} is for a grid"

    def holds_in(self, frames: Sequence[Frame], shape: Shape) -> bool:
        repeat = self.repeat(shape.scopes)
        grids = ([" ".join(row) for row in f.rows] for f in frames if f.table == repeat)
        return all(
            self.repaired(lines, shape) == lines and self._is_square(lines, shape)
            for lines in grids
        )

    def _cells(self, lines: list[str], shape: Shape) -> list[list[str]]:
        is_list = shape.scopes.first[self.fields[0]].field.size is not None
        return [line.split() if is_list else list(line) for line in lines]

    def _is_square(self, lines: list[str], shape: Shape) -> bool:
        return all(len(row) == len(lines) for row in self._cells(lines, shape))

    def repaired(self, lines: list[str], shape: Shape) -> list[str]:
        if not self._is_square(lines, shape):
            return lines
        rows = self._cells(lines, shape)
        gap = "" if shape.scopes.first[self.fields[0]].field.size is None else " "
        mirrored = zip(*rows, strict=True)
        pairs = enumerate(zip(rows, mirrored, strict=True))
        return [gap.join([*column[:at], *row[at:]]) for at, (row, column) in pairs]
