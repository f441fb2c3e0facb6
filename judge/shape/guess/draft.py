"""A shape in the making, which gains a rule only if every stored input obeys it."""

from collections.abc import Iterable, Sequence

from judge.shape import notation
from judge.shape.drawing.feasible import plan_for
from judge.shape.layout import Layout, ShapeError
from judge.shape.notation import parsing, writing
from judge.shape.reading import obeys, read
from judge.shape.rules.base import Frame, Shape
from judge.shape.rules.values import Declaration

OBSERVED = "# Guessed from the stored inputs:"


class Draft:
    def __init__(self, layout: Layout, type_lines: list[str]) -> None:
        self.layout, self.type_lines = layout, type_lines
        self.stated: list[str] = []
        self.observed: list[str] = []
        self.unused: list[str] = []
        self.frames: list[Frame] = []
        self.bare = self.shape_with(())

    def shape_with(self, lines: Iterable[str]) -> Shape:
        layout = writing.layout_lines(self.layout)
        return parsing.parse("\n".join([*layout, *self.type_lines, *lines]))

    def read(self, text: str) -> None:
        """Raises ShapeError if the layout does not fit."""
        self.frames += read(self.bare, text)

    def take(self, readings: Sequence[str], into: list[str]) -> bool:
        """Keep the first of these lines that makes sense, and that the inputs obey."""
        line = next(filter(self._holds, readings), None)
        if line and line not in self.stated + self.observed:
            into.append(line)
        return line is not None

    def take_stated(self, readings: Sequence[str]) -> bool:
        """If the inputs break a chain, each comparison in it gets its own chance."""
        if self.take(readings[:1], self.stated):
            return True
        try:
            chains = [
                [
                    rule
                    for rule in self.shape_with([line]).rules
                    if not isinstance(rule, Declaration)
                ]
                for line in readings
            ]
        except ShapeError:
            chains = []
        if not chains or len(chains[0]) < 2 or readings[0].startswith("if "):
            return self.take(readings[1:], self.stated)
        links = [[str(link) for link in each] for each in zip(*chains, strict=False)]
        return sum(self.take(link, self.stated) for link in links) == len(links)

    def _holds(self, line: str) -> bool:
        try:
            shape = self.shape_with([*self.stated, *self.observed, line])
        except ShapeError:
            return False
        for name, its_type in shape.types.items():
            if its_type != self.bare.types[name]:
                seen = {v for own, values, *_ in self.frames if name in own for v in values[name]}
                if self.bare.types[name].letters or not seen <= {*its_type.options}:
                    return False
        return all(obeys(rule, self.frames, shape) for rule in shape.rules)

    def finish(self) -> Shape:
        """Rules that leave nothing to draw are given up, the least certain first."""
        while not self._can_draw() and (self.observed or self.stated):
            if self.observed:
                self.observed.pop()
            else:
                self.unused.append(self.stated.pop())
        parts = (
            list(writing.layout_lines(self.layout)),
            self.type_lines + self.stated,
            [OBSERVED, *self.observed] if self.observed else [],
            [notation.UNUSED + line for line in self.unused],
        )
        return parsing.parse("\n\n".join("\n".join(part) for part in parts if part) + "\n")

    def _can_draw(self) -> bool:
        try:
            return bool(plan_for(self.shape_with(self.stated + self.observed)))
        except ShapeError:
            return False
