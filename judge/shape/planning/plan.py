"""Work out, once for a shape, how each of its values is to be drawn."""

from judge.shape.expressions import evaluate, length_of, owner, places_in
from judge.shape.inequalities import slope
from judge.shape.layout import ITERATION, PLACE, Repeat, fields_in, walk
from judge.shape.planning.counts import find_counts, find_tests
from judge.shape.planning.elimination import Elimination
from judge.shape.planning.ranges import find_ranges
from judge.shape.planning.steps import OPEN_COUNT, Step
from judge.shape.rules.base import Rule, Shape, Type
from judge.shape.rules.columns import Distinct
from judge.shape.rules.comparisons import Comparison, Total
from judge.shape.scopes import Place


class Plan:
    def __init__(self, shape: Shape, most_iterations: int | None = None) -> None:
        """`most_iterations` bounds each `repeat until`. May raise ContradictionError."""
        self.shape, counts = shape, find_counts(shape)
        self.tests = find_tests(shape)
        repeats = [item for item in walk(shape.layout) if isinstance(item, Repeat)]
        self.tables = set(filter(self._is_table, repeats))
        self.steps: dict[tuple[str, int], Step] = {}  # By name and form.
        for place in shape.scopes.places:
            name, its_type = place.field.name, shape.types.get(place.field.name, Type())
            if its_type.letters:
                length = length_of(name)
                self.steps[length, place.form] = Step(length, place, is_count=True)
            self.steps[name, place.form] = Step(name, place, its_type, is_count=name in counts)
        elimination = Elimination([*self.steps.values()], shape, self.tables)
        self.inequalities, self.budgets = elimination.inequalities, elimination.budgets
        find_ranges([*self.steps.values()], shape)
        for name in (str(repeat.times) for repeat in repeats if repeat.until is not None):
            most = most_iterations or OPEN_COUNT
            self.steps[name, 0] = Step(
                name,
                None,
                lows=[1],
                highs=[most],
                most=most,
                is_count=True,
                is_open=not most_iterations,
            )
        used = shape.sizing_names.union(*(rule.names for rule in shape.rules))
        self.positions = used & {ITERATION, PLACE}
        self.has_decimals = bool(shape.places) or any(
            places_in(rule.condition, {}) for rule in shape.rules if isinstance(rule, Comparison)
        )

    def is_column(self, place: Place) -> bool:
        """Whether all its values are drawn at once."""
        is_row = bool(place.repeats) and place.repeats[-1] in self.tables
        return place.field.size is not None or is_row

    def rules_on_iterations(self, repeat: Repeat) -> list[Rule]:
        """The rules by which no two iterations of a repeat of several lines may be alike."""
        rules = (
            rule
            for step in self.steps.values()
            if step.place
            and step.place.repeats[-1:] == (repeat,)
            and not self.is_column(step.place)
            for rule in step.rules
            if isinstance(rule, Distinct)
        )
        return list(dict.fromkeys(rules))

    def order_of(self, ends: tuple[str, ...]) -> int:
        """1 if the rules put an edge's smaller end first, -1 if last, else 0."""
        for inequality in self.inequalities:
            if inequality.names == {*ends} and not inequality.guards:
                first, second = (slope(inequality.amount, end) for end in ends)
                beyond = evaluate(inequality.amount, dict.fromkeys(ends, 0))
                if first == -second != 0 and beyond <= 0:
                    return 1 if second > 0 else -1
        return 0

    def _is_table(self, repeat: Repeat) -> bool:
        """A sum of anything but one name has to be shared out a row at a time."""
        names = {field.name for field in fields_in(repeat.body)}
        return repeat.is_table and not any(
            isinstance(rule, Total)
            and not isinstance(rule.term, str)
            and names & set(map(owner, rule.names))
            for rule in self.shape.rules
        )
