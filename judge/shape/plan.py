"""Work out, once for a shape, how each of its values is to be drawn."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from math import isqrt

from judge.shape.bounds import Bound, Limit, as_limits, at_most, isolate, slope
from judge.shape.expressions import (
    Expr,
    Op,
    evaluate,
    length_of,
    names_in,
    op,
    owner,
    signs_in,
)
from judge.shape.model import (
    KIND,
    PASS,
    PLACE,
    Repeat,
    Rule,
    Shape,
    ShapeError,
    Type,
    fields_in,
    sizes_in,
    walk,
)
from judge.shape.scopes import GRAPHS, Place, Scopes

USUAL_SPAN = 99  # For a value with no bound on one side.
OPEN_COUNT = 10**6  # For a count with no upper bound.
MOST_LIMITS = 2000
NO_TIES = ("distinct", "all_distinct", "increasing", "permutation")


@dataclass
class Total:
    """A bound on the sum of `term` over a list or a repeat."""

    term: Expr
    most: Expr
    is_exact: bool
    share: str  # The name under which each pass of a repeat finds what it may use.
    least: int = 0  # The smallest that one term can be.
    largest: int = 0


@dataclass(eq=False)
class Step:
    """How to draw one name."""

    name: str
    place: Place | None  # None for the number of passes of a `repeat until`.
    type: Type = field(default_factory=Type)
    lows: list[Expr] = field(default_factory=list)
    highs: list[Expr] = field(default_factory=list)
    checks: list[Expr] = field(default_factory=list)
    groups: list[Rule] = field(default_factory=list)  # Those that are complete with this name.
    totals: list[Total] = field(default_factory=list)
    least: int = 1  # Roughly, over all inputs.
    most: int = 0
    is_count: bool = False  # It decides how long the input is.
    is_open: bool = False  # No rule bounds it from above.
    square_side: int = 0  # If it is one side of a bounded area, that of the largest square.

    def has(self, *groups: str) -> bool:
        return any(rule.group in groups for rule in self.groups)


class Plan:
    def __init__(self, shape: Shape, size: int | None = None) -> None:
        """`size` replaces the bound on each count."""
        self.shape, self.scopes = shape, Scopes(shape.layout)
        self.counts = self._find_counts()
        self.tests = self._find_tests()
        self.steps: dict[tuple[str, int], Step] = {}  # By name and form.
        for place in self.scopes.places:
            its_type = shape.types.get(place.field.name, Type())
            for name in [length_of(place.field.name)] * bool(its_type.letters):
                self.steps[name, place.form] = Step(name, place)
            self.steps[place.field.name, place.form] = Step(place.field.name, place, its_type)
        self.limits: dict[Limit, None] = {}
        self.totals: dict[Repeat, list[Total]] = {}  # Those of the repeats that are not tables.
        rules = list(shape.rules) if size is None else self._resized(size)
        repeats = (item for item in walk(shape.layout) if isinstance(item, Repeat))
        self.tables = set(filter(self._is_table, repeats))
        graphs = {rule.fields for rule in rules if rule.group in ("tree", "simple")}
        rules = [rule for rule in rules if rule.group != "distinct" or rule.fields not in graphs]
        self.rules = rules
        for rule in sorted(rules, key=lambda rule: bool(rule.group)):  # Groups look at bounds.
            self._take(rule)
        for step in reversed(self.steps.values()):
            self._eliminate(step)
        self._find_ranges(size)
        used = [*self.scopes.sizes, *(rule.condition for rule in rules)]
        self.positions = {PASS, PLACE}.intersection(name for e in used for name in names_in(e))
        self.has_decimals = any(its.decimals for its in shape.types.values())
        self.is_exact = not (self.has_decimals or any(map(self._is_entangled, self.steps.values())))

    def _is_entangled(self, step: Step) -> bool:
        """Whether mending the step for one rule may break another. Such inputs are tested."""
        if step.place is None:  # A pass of several lines could start like the closing line.
            return not any(table.times == step.name for table in self.tables)
        groups = {rule.group for rule in self.rules if step.name in rule.fields}
        sums = sum(
            step.name in r.names and "sum" in signs_in(r.condition) for r in self.shape.rules
        )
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
            ends = {
                name for rule in self.shape.rules if rule.group in GRAPHS for name in rule.fields
            }
            may_loop = not groups & {"tree", "simple"}
            return bool(used & (neighbours | {PASS}) - ends or (may_loop and step.checks))
        varies = used & (neighbours | {PASS, PLACE})
        return bool(groups and (len(groups) > 1 or step.checks or varies))

    def is_column(self, place: Place) -> bool:
        """Whether all its values are drawn at once."""
        is_row = bool(place.repeats) and place.repeats[-1] in self.tables
        return place.field.size is not None or is_row

    def distinct_passes(self, repeat: Repeat) -> list[Rule]:
        """The rules by which no two passes of a repeat of several lines may be alike."""
        steps = (s for s in self.steps.values() if s.place and not self.is_column(s.place))
        own = (step for step in steps if step.place and step.place.repeats[-1:] == (repeat,))
        return [rule for step in own for rule in step.groups if rule.group == "distinct"]

    def kept_apart(self, name: str) -> list[str]:
        """The other columns that may share no value with this one."""
        rules = (r for r in self.shape.rules if r.group == "all_distinct" and name in r.fields)
        return [other for rule in rules for other in rule.fields if other != name]

    def order_of(self, ends: tuple[str, ...]) -> int:
        """1 if the rules put an edge's smaller end first, -1 if last, else 0."""
        for limit in self.limits:
            if limit.names == {*ends} and not limit.guards:
                return slope(limit.amount, ends[1])
        return 0

    def _find_counts(self) -> set[str]:
        counts = {name for size in sizes_in(self.shape.layout) for name in names_in(size)}
        counts |= {length_of(name) for name, its in self.shape.types.items() if its.letters}
        for rule in self.shape.rules:
            is_equation = isinstance(rule.condition, Op) and rule.condition.sign == "="
            if is_equation and not rule.group and "sum" not in signs_in(rule.condition):
                counts |= rule.names if rule.names & counts else set()
        ends = {name for rule in self.shape.rules if rule.group in GRAPHS for name in rule.fields}
        for rule in self.shape.rules:  # The number of a graph's vertices.
            counts |= rule.names - ends if rule.names & ends and not rule.group else set()
        return counts - {PASS, PLACE}

    def _find_tests(self) -> Repeat | None:
        """The repeat that holds several tests, each with a size of its own."""
        layout, last = self.shape.layout, self.shape.layout[-1]
        if not isinstance(last, Repeat) or (last.until is None and len(layout) != 2):
            return None
        inner = {place.field.name for place in self.scopes.places if place.repeats}
        summed = [rule.names for rule in self.shape.rules if "sum" in signs_in(rule.condition)]
        sized = {owner(name) for name in self.counts.union(*summed)} & inner
        used = [rule.names for rule in self.shape.rules if len(rule.names) > 1]
        is_shared = last.times in frozenset().union(*used, *map(names_in, sizes_in(last.body)))
        is_alone = last.until is not None or len(self.scopes.places[1].before - {PASS}) == 1
        has_rows = PASS in frozenset().union(*used) or (len(last.body) == 1 and not last.is_table)
        has_own_size = not last.is_table or bool(summed)
        return last if sized and is_alone and has_own_size and not (is_shared or has_rows) else None

    def _resized(self, size: int) -> list[Rule]:
        tests = names_in(self.tests.times) if self.tests else frozenset()
        resized = self.counts - tests

        def is_replaced(rule: Rule) -> bool:
            """A small bound in each row, as on the length of a name, is no bound on the size."""
            if (most := _upper_bound(rule)) is None or not rule.names <= resized:
                return False
            place = self.scopes.first[owner(min(rule.names))]
            is_in_rows = place.column_size is not None and place.repeats != (self.tests,)
            return not (is_in_rows and most <= size)

        rules = [rule for rule in self.shape.rules if not is_replaced(rule)]
        fixed = {name for rule in rules for name in rule.names if "=" in signs_in(rule.condition)}
        fixed |= {name for rule in rules if _upper_bound(rule) for name in rule.names}
        for name in sorted(resized & {step.name for step in self.steps.values()}):
            place = self.scopes.first[owner(name)]
            is_nested = place.column_size is not None and name not in fixed
            bounded = Op("sum", (name,)) if is_nested else name
            rules += [
                Rule(0, "", Op("<=", (each, size))) for each in dict.fromkeys((name, bounded))
            ]
        return rules

    def _last_steps(self, names: frozenset[str]) -> list[Step]:
        """The steps at which all of these names are known, and not before."""
        names = frozenset(name for name in names if not name.startswith("#"))
        steps = [step for step in self.steps.values() if step.name in names and step.place]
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
                self._add(at_most(self._base(rule) if is_tree else 1, name))
                self._add(at_most(name, op("+", count, self._base(rule)) if is_tree else count))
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

    def _is_table(self, repeat: Repeat) -> bool:
        """A sum over two names has to be shared out a row at a time."""
        names = {field.name for field in fields_in(repeat.body)}
        rules = (rule for rule in self.shape.rules if "sum" in signs_in(rule.condition))
        return repeat.is_table and not any(len(names & {*map(owner, r.names)}) > 1 for r in rules)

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
        if step.name in self.counts:
            lows.append(Bound(0, (), is_upper=False))
        for size in self.scopes.sizes:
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
            lines = [rule.line for rule in self.shape.rules if step.name in rule.names]
            raise ShapeError(max(lines, default=0), f"no value of {step.name} obeys all its rules")
        self._add(at_most(low.value, high.value, guards))
        if count is None or low.guards or high.guards:
            return
        span = op("+", op("-", high.value, low.value), 1)
        for rule in step.groups:
            if rule.group in NO_TIES and (len(rule.fields) == 1 or rule.group == "all_distinct"):
                self._add(at_most(op("*", len(rule.fields), count), span))
            elif rule.group in GRAPHS and not names_in(high.value) & {*rule.fields}:
                self._leave_room_for_edges(rule, count, op("+", high.value, self._base(rule) == 0))
        for total in step.totals:
            if total.term == step.name and isinstance(low.value, int):
                self._add(at_most(op("*", low.value, count), total.most))

    def _leave_room_for_edges(self, rule: Rule, count: Expr, vertices: Expr) -> None:
        if rule.group == "simple":
            self._add(at_most(count, op("/", op("*", vertices, op("-", vertices, 1)), 2)))
        elif rule.group == "connected":
            self._add(at_most(op("-", vertices, 1), count))

    def _base(self, rule: Rule) -> int:
        """The number of a graph's first vertex."""
        return 0 if any(Limit(name) in self.limits for name in rule.fields) else 1

    def vertices(self, rule: Rule, form: int) -> tuple[int, list[list[Expr]]]:
        """A graph's first vertex, and for each end of an edge, the bounds on the last one."""
        ends = [self.steps[name, form].highs for name in rule.fields]
        steps = self.steps.values()
        own = {PASS, *(step.name for step in steps if step.place and self.is_column(step.place))}
        return self._base(rule), [
            [high for high in end if not names_in(high) & own] for end in ends
        ]

    def _may_be_empty(self, count: Expr) -> bool:
        if isinstance(count, int):
            return False
        floors = [isolate(limit, count) for limit in self.limits if isinstance(count, str)]
        values = [b.value for b in floors if b and not (b.is_upper or b.guards)]
        return not any(isinstance(value, int) and value > 0 for value in values)

    def _find_ranges(self, size: int | None) -> None:
        leasts, mosts = {PASS: 1, PLACE: 1, KIND: 1}, {PASS: OPEN_COUNT, PLACE: OPEN_COUNT, KIND: 1}
        for step in self.steps.values():
            step.is_count = step.name in self.counts
            lows = _values(step.lows, leasts)
            highs = [*map(max, _values(step.highs, mosts), _values(step.highs, mosts | leasts))]
            highs += [most for total in step.totals for most in _values([total.most], mosts)]
            step.least = max(lows, default=0)
            if not highs and (cases := _values([*map(_unguarded, step.highs)], mosts)):
                highs = [max(cases)]  # Each bound holds for some rows only.
            step.is_open = not highs and not (step.type.letters or step.type.options)
            step.most = min(highs, default=OPEN_COUNT if step.is_count else step.least + USUAL_SPAN)
            step.most = max(step.most, step.least)
            if not _values(step.highs, mosts):
                step.highs.append(step.most)
            leasts[step.name], mosts[step.name] = step.least, step.most
            for total in step.totals:
                total.least = max([0, *_values([total.term], leasts)])
                total.largest = max([1, *_values([total.term], mosts)])
        self._find_squares()
        for item in walk(self.shape.layout):
            if isinstance(item, Repeat) and isinstance(item.times, str) and item.until is not None:
                most = OPEN_COUNT if size is None else size
                step = Step(item.times, None, lows=[1], highs=[most], most=most, is_count=True)
                step.is_open = not size
                self.steps[item.times, 0] = step

    def _find_squares(self) -> None:
        for rule in self.shape.rules:
            sides = [step for step in self.steps.values() if step.name in rule.names]
            match rule.condition:
                case Op("<=", (left, int(area))) if "*" in signs_in(left) and len(sides) == 2:
                    sides[0].square_side = max(isqrt(max(0, area)), area // max(1, sides[1].most))


def _tightest(bounds: list[Bound], best: Callable[[list[int]], int]) -> list[Expr]:
    exprs = list(dict.fromkeys(bound.expr for bound in bounds))
    numbers = [expr for expr in exprs if isinstance(expr, int)]
    return [best(numbers), *(e for e in exprs if not isinstance(e, int))] if numbers else exprs


def _upper_bound(rule: Rule) -> int | None:
    match rule.condition:
        case Op("<=" | "<", (_, int(most))) | Op(">=" | ">", (int(most), _)):
            return most
    return None


def _unguarded(expr: Expr) -> Expr:
    return _unguarded(expr.operands[1]) if isinstance(expr, Op) and expr.sign == "if" else expr


def _values(exprs: list[Expr], values: dict[str, int]) -> list[int]:
    found = []
    for expr in exprs:
        with suppress(KeyError, OverflowError):
            if "if" not in signs_in(expr):
                found.append(evaluate(expr, values))
    return found
