"""Share a shape's rules out among its steps, as the bounds that `bounds.py` explains."""

from collections.abc import Callable
from itertools import product

from judge.shape.expressions import Expr, Op, evaluate, length_of, names_in, op, owner, signs_in
from judge.shape.model import Repeat, Rule, ShapeError
from judge.shape.planning.bounds import Bound, Limit, as_limits, at_most, isolate
from judge.shape.planning.steps import NO_TIES, USUAL_SPAN, Step, Total
from judge.shape.scopes import GRAPHS

MOST_LIMITS = 2000


class Elimination:
    def __init__(
        self, steps: list[Step], rules: list[Rule], sizes: list[Expr], tables: set[Repeat]
    ) -> None:
        self.steps, self.rules, self.sizes, self.tables = steps, rules, sizes, tables
        self.limits: dict[Limit, None] = {}
        self.totals: dict[Repeat, list[Total]] = {}  # Those of the repeats that are not tables.
        for rule in sorted(rules, key=lambda rule: bool(rule.group)):  # Groups look at bounds.
            self._take(rule)
        for step in reversed(steps):
            self._eliminate(step)

    def _last_steps(self, names: frozenset[str]) -> list[Step]:
        """The steps at which all of these names are known, and not before."""
        names = frozenset(name for name in names if not name.startswith("#"))
        steps = [step for step in self.steps if step.name in names and step.place]
        return [
            step
            for step in steps
            if step.place
            and step.place.can_apply(names)
            and (step.name == owner(step.name) or owner(step.name) not in names)
        ]

    def _add(self, limits: list[Limit]) -> None:
        if len(self.limits) < MOST_LIMITS:
            self.limits.update(dict.fromkeys(limits))

    def _take(self, rule: Rule) -> None:
        steps = self._last_steps(frozenset(rule.fields) or rule.names)
        if rule.group:
            for step in steps:
                step.groups.append(rule)
                self._take_group(rule, step)
        elif "sum" in signs_in(rule.condition):
            self._take_total(rule)
        elif (limits := as_limits(rule.condition)) is not None:
            self._add(limits)
        else:
            for step in steps:
                step.checks.append(rule.condition)

    def _take_group(self, rule: Rule, step: Step) -> None:
        count = step.place and step.place.column_size
        if rule.group == "distinct_letters":
            self._add(at_most(length_of(step.name), len(step.type.letters)))
        elif count is not None and rule.group in ("permutation", "tree"):
            is_tree = rule.group == "tree"
            for name in rule.fields:
                self._add(at_most(self.base(rule) if is_tree else 1, name))
                self._add(at_most(name, op("+", count, self.base(rule)) if is_tree else count))
        elif count is not None and rule.group == "some":
            self._add(at_most(1, count))

    def _take_total(self, rule: Rule) -> None:
        """A lower bound on a sum is left to the final test of the input."""
        assert isinstance(rule.condition, Op)
        sign, sides = rule.condition
        left, right = sides if "sum" in signs_in(sides[0]) else sides[::-1]
        assert isinstance(left, Op)
        if sign == "!=" or (sign != "=" and (sign[0] == "<") != (left is sides[0])):
            return
        (term,) = left.operands
        total = Total(term, right if "=" in sign else op("-", right, 1), sign == "=", f"#{term}")
        for step in self._last_steps(names_in(term)):
            assert step.place
            step.totals.append(total)
            if step.place.field.size is None and step.place.repeats[-1] not in self.tables:
                self.totals.setdefault(step.place.repeats[-1], []).append(total)
                self._add(at_most(term, total.share))

    def _eliminate(self, step: Step) -> None:
        assert step.place
        bounds: list[Bound] = []
        for limit in list(self.limits):
            if step.name in limit.names and step in self._last_steps(limit.names):
                if bound := None if step.type.options else isolate(limit, step.name):
                    bounds.append(bound)
                else:
                    step.checks.append(limit.condition)
        lows = [bound for bound in bounds if not bound.is_upper]
        highs = [bound for bound in bounds if bound.is_upper]
        if not any(not low.guards for low in lows) and not (step.type.letters or step.type.options):
            numbers = [high.expr for high in highs if isinstance(high.expr, int)]
            floors = [low.value for low in lows if isinstance(low.value, int)]
            least = min([1, *floors, *(number - USUAL_SPAN for number in numbers if number < 1)])
            lows.append(Bound(least, (), is_upper=False))
        if step.is_count:
            lows.append(Bound(0, (), is_upper=False))
        for size in self.sizes:
            if names_in(size) == {step.name} and size != step.name:
                step.checks.append(Op(">=", (size, 0)))
        step.lows, step.highs = _tightest(lows, max), _tightest(highs, min)
        for low, high in product(lows, highs):
            self._leave_room(step, low, high)

    def _leave_room(self, step: Step, low: Bound, high: Bound) -> None:
        """What the earlier values must obey, so that this one can be drawn."""
        assert step.place
        guards, count = low.guards + high.guards, step.place.column_size
        names = names_in(low.value) | names_in(high.value)
        if any(name.startswith("#") for name in names):
            return
        if count is not None and self._may_be_empty(count):
            guards += (Op(">=", (count, 1)),)
        if not names and not guards and evaluate(op("-", high.value, low.value), {}) < 0:
            lines = [rule.line for rule in self.rules if step.name in rule.names]
            raise ShapeError(max(lines, default=0), f"no value of {step.name} obeys all its rules")
        self._add(at_most(low.value, high.value, guards))
        if count is None or low.guards or high.guards:
            return
        span = op("+", op("-", high.value, low.value), 1)
        for rule in step.groups:
            if rule.group in NO_TIES and (len(rule.fields) == 1 or rule.group == "all_distinct"):
                self._add(at_most(op("*", len(rule.fields), count), span))
            elif rule.group in GRAPHS and not names_in(high.value) & {*rule.fields}:
                self._leave_room_for_edges(rule, count, op("+", high.value, self.base(rule) == 0))
        for total in step.totals:
            if total.term == step.name and isinstance(low.value, int):
                self._add(at_most(op("*", low.value, count), total.most))

    def _leave_room_for_edges(self, rule: Rule, count: Expr, vertices: Expr) -> None:
        if rule.group == "simple":
            self._add(at_most(count, op("/", op("*", vertices, op("-", vertices, 1)), 2)))
        elif rule.group == "connected":
            self._add(at_most(op("-", vertices, 1), count))

    def base(self, rule: Rule) -> int:
        """The number of a graph's first vertex."""
        return 0 if any(Limit(name) in self.limits for name in rule.fields) else 1

    def _may_be_empty(self, count: Expr) -> bool:
        if isinstance(count, int):
            return False
        floors = [isolate(limit, count) for limit in self.limits if isinstance(count, str)]
        values = [b.value for b in floors if b and not (b.is_upper or b.guards)]
        return not any(isinstance(value, int) and value > 0 for value in values)


def _tightest(bounds: list[Bound], best: Callable[[list[int]], int]) -> list[Expr]:
    exprs = list(dict.fromkeys(bound.expr for bound in bounds))
    numbers = [expr for expr in exprs if isinstance(expr, int)]
    return [best(numbers), *(e for e in exprs if not isinstance(e, int))] if numbers else exprs
