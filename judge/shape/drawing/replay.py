"""Turn a shape's input into draws, and edited draws back into a legal input."""

from collections.abc import Iterator, Sequence
from itertools import repeat as repeated
from typing import Any

from judge.shape.drawing.chooser import Chooser
from judge.shape.drawing.drawer import unchecked
from judge.shape.draws import Counted, Draw, Drawn
from judge.shape.expressions import Expr, length_of, names_in
from judge.shape.inequalities import slope
from judge.shape.layout import KIND, Field, Line, Repeat, ShapeError
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step
from judge.shape.reading import Reader, require_rules
from judge.shape.rules.base import Scope
from judge.shape.rules.comparisons import comparisons_of
from judge.shape.rules.graphs import Edge
from judge.shape.rules.repairing import Bounds, each


def record(plan: Plan, text: str) -> Drawn:
    """Raises ShapeError if the input is not legal."""
    reader = DrawReader(plan, text)
    require_rules(plan.shape, reader.read())
    return Drawn(text.encode(), reader.draws, reader.loops)


def replay(plan: Plan, draws: Sequence[Draw]) -> Drawn | None:
    """The legal input nearest to these draws, if there is one."""
    try:
        text = unchecked(Replay(plan, draws))
        return None if text is None else record(plan, text)
    except ShapeError:
        return None


def _origins(plan: Plan) -> dict[Step, int]:
    return {step: number for number, step in enumerate(plan.steps.values())}


class DrawReader(Reader):
    takes_shortcuts = False

    def __init__(self, plan: Plan, text: str) -> None:
        super().__init__(plan.shape, text)
        self.plan, self.origins = plan, _origins(plan)
        self.order = {step.name: origin for step, origin in self.origins.items()}
        self.form = 0  # That of the last line that had several.
        self.draws: list[Draw] = []
        self.loops: list[Counted] = []
        self.latest: dict[str, int] = {}  # The index of each name's last draw.
        self.lengths = {  # Where a rule gives a string's length, there is nothing to draw.
            str(length): size
            for rule in comparisons_of(plan.shape)
            if rule.sign == "=" and not rule.guards
            for length, size in ((rule.left, rule.right), (rule.right, rule.left))
            if str(length).startswith("len(")
            and length in self.order
            and self._is_before(size, str(length))
        }

    def _is_before(self, size: Expr, name: str) -> bool:
        return all(self.order.get(other, 0) < self.order[name] for other in names_in(size))

    def _step(self, name: str) -> Step:
        return self.plan.steps.get((name, self.form)) or self.plan.steps[name, 0]

    def iteration_numbers(self, repeat: Repeat, scope: Scope) -> Iterator[int]:
        name = str(repeat.times)
        if repeat.until is not None:
            self._add(name, 1, 1, [1])
        edges = []
        for number in super().iteration_numbers(repeat, scope):
            edges.append(len(self.draws))
            yield number
        if repeat.until is not None:
            self.draws[self.latest[name]] = Draw(self.order[name], 1, len(edges), len(edges))
        self._add_loop(repeat.times, [*edges, len(self.draws)])

    def note_kind(self, line: Line, kind: int) -> None:
        self.form = kind + 1
        self._add(KIND, 1, len(line.forms), [kind + 1])

    def note_field(self, field: Field, columns: dict[str, list[Any]]) -> None:
        step, values, start = self._step(field.name), columns[field.name], len(self.draws)
        letters, options, decimals, _ = step.type
        edges: Sequence[int] = range(start, start + len(values) + 1)
        if letters:
            edges = [start, *(self._add_string(step, word) for word in values)]
        elif options:
            self._add(field.name, 0, len(options) - 1, [*map(options.index, values)])
        else:
            scale = 10**decimals
            values = [round(value * scale) for value in values] if decimals else values
            most = step.least if step.is_count else step.most  # A count is only ever lowered.
            low, high = min([step.least * scale, *values]), max([most * scale, *values])
            self._add(field.name, low, high, values)
        if field.size is not None:
            self._add_loop(field.size, edges)

    def _add_string(self, step: Step, word: str) -> int:
        length, letters = self._step(length_of(step.name)), step.type.letters
        if length.name not in self.lengths:
            self._add(length.name, length.least, len(word), [len(word)])
        start = len(self.draws)
        self._add(step.name, 0, len(letters) - 1, [*map(letters.index, word)])
        self._add_loop(
            self.lengths.get(length.name, length.name), range(start, len(self.draws) + 1)
        )
        return len(self.draws)

    def _add(self, name: str, low: int, high: int, values: list[int]) -> None:
        self.latest[name] = len(self.draws)
        rows = zip(repeated(self.origins[self._step(name)]), repeated(low), repeated(high), values)
        self.draws += map(tuple.__new__, repeated(Draw), rows)  # Three times as quick as Draw(...).

    def _add_loop(self, size: Expr, edges: Sequence[int]) -> None:
        for name in names_in(size).intersection(self.latest):
            if (per_unit := int(slope(size, name))) > 0:
                self.loops.append(Counted(self.latest[name], per_unit, edges))


class Replay(Chooser):
    most_values = 10**9

    def __init__(self, plan: Plan, draws: Sequence[Draw]) -> None:
        super().__init__(plan, 0)
        self.origins = _origins(plan)
        self.queues: dict[int, list[int]] = {origin: [] for origin in self.origins.values()}
        for origin, _, _, value in draws:
            self.queues[origin].append(value)
        self.taken = dict.fromkeys(self.queues, 0)

    def _take(self, step: Step, size: int) -> list[int]:
        origin = self.origins[step]
        self.taken[origin] += size
        return self.queues[origin][self.taken[origin] - size : self.taken[origin]]

    def numbers(self, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]:
        values = self._take(step, size)
        return values + each(0, size - len(values))

    def letters(self, step: Step, letters: str, size: int) -> str:
        every = step.type.letters
        return "".join(every[index] for index in self._take(step, size)).ljust(size, letters[0])

    def edges(self, ends: Sequence[Step], vertices: range, size: int) -> list[Edge]:
        return list(zip(self._take(ends[0], size), self._take(ends[1], size), strict=False))
