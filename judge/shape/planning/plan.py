"""Work out, once for a shape, how each of its values is to be drawn."""

from judge.shape.expressions import Expr, length_of, names_in, owner, signs_in
from judge.shape.model import LAP, PLACE, Repeat, Rule, Shape, Type, fields_in, walk
from judge.shape.planning.bounds import slope
from judge.shape.planning.counts import find_counts, find_tests, resized_rules
from judge.shape.planning.elimination import Elimination
from judge.shape.planning.ranges import find_ranges
from judge.shape.planning.steps import OPEN_COUNT, Step
from judge.shape.scopes import GRAPHS, Place, Scopes, edge_ends


class Plan:
    def __init__(self, shape: Shape, size: int | None = None) -> None:
        """`size` replaces the bound on each count."""
        self.shape, scopes, counts = shape, Scopes(shape.layout), find_counts(shape)
        self.tests = find_tests(shape, scopes, counts)
        rules = list(shape.rules) if size is None else resized_rules(shape, scopes, size)
        graphs = {rule.fields for rule in rules if rule.group in ("tree", "simple")}
        self.rules = [
            rule for rule in rules if rule.group != "distinct" or rule.fields not in graphs
        ]
        repeats = [item for item in walk(shape.layout) if isinstance(item, Repeat)]
        self.tables = set(filter(self._is_table, repeats))
        self.steps: dict[tuple[str, int], Step] = {}  # By name and form.
        for place in scopes.places:
            name, its_type = place.field.name, shape.types.get(place.field.name, Type())
            if its_type.letters:
                self.steps[length_of(name), place.form] = Step(
                    length_of(name), place, is_count=True
                )
            self.steps[name, place.form] = Step(name, place, its_type, is_count=name in counts)
        self.bounds = Elimination([*self.steps.values()], self.rules, scopes.sizes, self.tables)
        self.totals = self.bounds.totals
        find_ranges([*self.steps.values()], self.rules)
        for name in (str(repeat.times) for repeat in repeats if repeat.until is not None):
            most = size or OPEN_COUNT
            self.steps[name, 0] = Step(
                name, None, lows=[1], highs=[most], most=most, is_count=True, is_open=not size
            )
        used = frozenset().union(*map(names_in, scopes.sizes), *(rule.names for rule in rules))
        self.positions = used & {LAP, PLACE}
        self.has_decimals = any(its.decimals for its in shape.types.values())
        self.is_exact = not (self.has_decimals or any(map(self._is_entangled, self.steps.values())))

    def is_column(self, place: Place) -> bool:
        """Whether all its values are drawn at once."""
        is_row = bool(place.repeats) and place.repeats[-1] in self.tables
        return place.field.size is not None or is_row

    def distinct_laps(self, repeat: Repeat) -> list[Rule]:
        """The rules by which no two laps of a repeat of several lines may be alike."""
        steps = (s for s in self.steps.values() if s.place and not self.is_column(s.place))
        own = (step for step in steps if step.place and step.place.repeats[-1:] == (repeat,))
        return [rule for step in own for rule in step.groups if rule.group == "distinct"]

    def kept_apart(self, name: str) -> list[str]:
        """The other columns that may share no value with this one."""
        rules = (r for r in self.shape.rules if r.group == "all_distinct" and name in r.fields)
        return [other for rule in rules for other in rule.fields if other != name]

    def order_of(self, ends: tuple[str, ...]) -> int:
        """1 if the rules put an edge's smaller end first, -1 if last, else 0."""
        for limit in self.bounds.limits:
            if limit.names == {*ends} and not limit.guards:
                return slope(limit.amount, ends[1])
        return 0

    def vertices(self, rule: Rule, form: int) -> tuple[int, list[list[Expr]]]:
        """A graph's first vertex, and for each end of an edge, the bounds on the last one."""
        ends = [self.steps[name, form].highs for name in rule.fields]
        steps = self.steps.values()
        own = {LAP, *(step.name for step in steps if step.place and self.is_column(step.place))}
        return self.bounds.base(rule), [
            [high for high in end if not names_in(high) & own] for end in ends
        ]

    def _is_table(self, repeat: Repeat) -> bool:
        """A sum over two names has to be shared out a row at a time."""
        names = {field.name for field in fields_in(repeat.body)}
        rules = (rule for rule in self.shape.rules if "sum" in signs_in(rule.condition))
        return repeat.is_table and not any(len(names & {*map(owner, r.names)}) > 1 for r in rules)

    def _is_entangled(self, step: Step) -> bool:
        """Whether mending the step for one rule may break another. Such inputs are tested."""
        if step.place is None:  # A lap of several lines could start like the closing line.
            return not any(table.times == step.name for table in self.tables)
        groups = {rule.group for rule in self.rules if step.name in rule.fields}
        sums = sum(step.name in r.names and "sum" in signs_in(r.condition) for r in self.rules)
        is_total_kept = all(t.term == step.name and not t.is_exact for t in step.totals)
        if sums and (groups or not is_total_kept or len(step.totals) < sums):
            return not (step.is_count and len(step.totals) == sums and not groups)
        neighbours = {
            other.name
            for other in self.steps.values()
            if other.place and self.is_column(other.place) and other is not step
        }
        used = frozenset().union(*map(names_in, [*step.lows, *step.highs, *step.checks]))
        if groups and groups <= {*GRAPHS}:
            ends = edge_ends(self.rules)
            may_loop = not groups & {"tree", "simple"}
            return bool(used & (neighbours | {LAP}) - ends or (may_loop and step.checks))
        varies = used & (neighbours | {LAP, PLACE})
        return bool(groups and (len(groups) > 1 or step.checks or varies))
