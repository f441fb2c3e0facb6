"""The largest inputs that a shape allows, in the patterns that slow a solution down."""

from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise
from math import ceil

from judge.shape.drawing import colliding
from judge.shape.drawing.dice import Dice
from judge.shape.expressions import apply, names_in
from judge.shape.layout import KIND, LAP, PLACE
from judge.shape.planning.counts import edge_ends
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step
from judge.shape.rules.base import Shape
from judge.shape.rules.columns import Permutation
from judge.shape.rules.comparisons import comparisons_of
from judge.shape.rules.graphs import Edge
from judge.shape.rules.mending import Bounds, each

COLLIDING, COLLIDING_IN_A_SET = "colliding", "colliding-set"
# After a dead end, the next try must differ. These are the patterns of the tries after the first.
FALLBACKS = ("random", "smallest", "path", "random", "star")
JITTERED_TRIES, MOST_TRIES = 12, 40  # Counts go a little lower at first, and then a lot.


def _value_steps(plan: Plan) -> list[Step]:
    ends = edge_ends(plan.shape)
    steps = (step for step in plan.steps.values() if step.name not in {KIND, *ends})
    return [step for step in steps if not (step.is_count or step.type.letters or step.type.options)]


def _columns(plan: Plan) -> list[Step]:
    return [
        step for step in _value_steps(plan) if step.place and step.place.column_size is not None
    ]


def _may_tie(plan: Plan) -> list[Step]:
    return [step for step in _columns(plan) if not step.forbids_ties]


def _has_free_values(plan: Plan) -> bool:
    return any(Permutation not in map(type, step.rules) for step in _value_steps(plan))


def _has_free_order(plan: Plan) -> bool:
    return any(not step.direction for step in _columns(plan))


def _has_tree(plan: Plan) -> bool:
    """A list in which each value is below its place gives each vertex a parent."""
    is_parents = any({LAP, PLACE} & names_in(h) for step in _columns(plan) for h in step.highs)
    return is_parents or bool(edge_ends(plan.shape) or _free_ends(plan))


def _free_ends(plan: Plan) -> dict[str, str]:
    """Columns that could be edges though no rule says so: "from" and "to", or a lone "next"."""
    shape = plan.shape
    ends: dict[str, str] = {}
    bounds = {
        step.name: next(filter(shape.scopes.is_single, _names_above(step.name, shape)), "")
        for step in _columns(plan)
    }
    columns = [step for step in _columns(plan) if step.place and bounds[step.name]]
    for u, v in pairwise(columns):
        is_pair = u.place and v.place and u.place.column_size == v.place.column_size
        if is_pair and bounds[u.name] == bounds[v.name] and u.name not in ends:
            ends |= {u.name: "from", v.name: "to"}
    for step in columns:
        if step.place and step.place.column_size == bounds[step.name] and not step.direction:
            ends.setdefault(step.name, "next")
    return ends


def _names_above(name: str, shape: Shape) -> list[str]:
    """Those that bound it, directly or through another: n, for u in `u < v <= n`."""
    found = [name]
    for lower in found:
        for rule in comparisons_of(shape):
            if rule.left == lower and "<" in rule.sign:
                found += sorted(names_in(rule.right).difference(found))
    return found[1:]


def _can_collide(plan: Plan) -> bool:
    return any(
        step.least <= 1 and step.most > 2 * colliding.FEWEST_SLOTS and not step.direction
        for step in _may_tie(plan)
    )


# Each pattern, and whether a shape has a use for it.
PATTERNS: dict[str, Callable[[Plan], object]] = {
    "random": lambda plan: True,
    "smallest": _has_free_values,
    "largest": _has_free_values,
    "equal": _may_tie,
    "rising": _has_free_order,
    "falling": _has_free_order,
    "path": _has_tree,
    "star": _has_tree,
    "one-letter": lambda plan: any(its.letters for its in plan.shape.types.values()),
    "one-test": lambda plan: plan.tests,
    "most-tests": lambda plan: plan.tests,
    COLLIDING: _can_collide,
    COLLIDING_IN_A_SET: _can_collide,
}


def patterns_for(plan: Plan) -> list[str]:
    return [name for name, is_of_use in PATTERNS.items() if is_of_use(plan)]


class Pattern(Dice):
    """Every count is as large as it may be, but at most `cap`."""

    most_values = 10**9
    most_different_laps = 500

    def __init__(
        self,
        plan: Plan,
        name: str,
        cap: int | None = None,
        tick: Callable[[], None] = lambda: None,
        is_for_pypy: bool = False,
    ) -> None:
        """`tick` is called for each column, and may raise to end a long draw."""
        super().__init__(plan, 1)
        self.asked_for = self.name = name
        self.cap, self.tick = cap, tick
        self.tables = {
            COLLIDING: colliding.PYPY_DICT if is_for_pypy else colliding.CPYTHON_DICT,
            COLLIDING_IN_A_SET: colliding.CPYTHON_SET,
        }
        self.ends = _free_ends(plan)
        self.first = self.span = 1  # Of the vertices that those edges start from.
        self.tries = 0
        self.counts: dict[str, int] = {}  # The largest that each has been in this try.

    def try_again(self) -> bool:
        self.name = FALLBACKS[self.tries % len(FALLBACKS)]
        self.tries += 1
        self.counts = {}
        return self.tries < MOST_TRIES

    def share(self, left: int, laps: int, least: int) -> int:
        return max(least, left // laps) if least >= 0 else super().share(left, laps, least)

    def numbers(self, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]:
        self.tick()
        if step.is_count:
            most = apply(self._lowered, [apply(min, [high, self._count(step)])])
            counts = each(apply(max, [low, most]), size)
            self.counts[step.name] = max([self.counts.get(step.name, 0), *counts])
            return counts
        name = self.name
        if step.type.options or step.name == KIND:
            return self.uniform(low, high, size)
        is_single = size == 1 and isinstance(high, int) and isinstance(low, int)
        if is_single and not self.tries and self._bounds_others(step):
            # It grows and shrinks with the counts.
            return each(apply(max, [low, apply(min, [high, self.cap or high])]), 1)
        is_parent = {LAP, PLACE} & frozenset().union(*map(names_in, step.highs))
        if name == "smallest" or (name == "star" and is_parent):
            return each(low, size)
        if name == "largest" or (name == "path" and is_parent):
            return each(high, size)
        if is_single:
            return self.uniform(apply(lambda a, b: b - (b - a) // 10, [low, high]), high, 1)
        return self._column(name, step, low, high, size)

    def _bounds_others(self, step: Step) -> bool:
        highs = (high for other in self.plan.steps.values() for high in other.highs)
        return any(step.name in names_in(high) for high in highs)

    def _count(self, step: Step) -> int:
        tests, most = self.plan.tests, step.square_side or step.most
        is_few = self.asked_for == "one-test" or (tests and len(tests.body) > 1)
        if tests and tests.times == step.name and is_few and self.asked_for != "most-tests":
            needed = [
                ceil(budget.most / Decimal(budget.largest_term))
                for each in self.plan.steps.values()
                for budget in each.budgets
                if isinstance(budget.most, int)
            ]
            most = 1 if self.asked_for == "one-test" or self.cap else max(needed, default=most)
        return min(most, self.cap or most)

    def _lowered(self, count: int) -> int:
        if self.tries > JITTERED_TRIES:
            return int(count * self.random.uniform(0.6, 0.8) ** (self.tries - JITTERED_TRIES))
        return count - self.random.randint(0, max(0, self.tries - 2))

    def _column(self, name: str, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]:
        if name == "equal":
            return each(apply(lambda least, most: (least + most) // 2, [low, high]), size)
        if name in ("rising", "falling"):
            ranks = [*range(size)] if name == "rising" else [*range(size - 1, -1, -1)]
            return list(apply(lambda k, a, b: a + k * (b - a + 1) // size, [ranks, low, high]))
        if name in self.tables and isinstance(high, int) and not step.forbids_ties:
            if keys := colliding.colliding_keys(self.tables[name], size, high):
                return keys
        if name in ("path", "star") and step.name in self.ends:
            ends = self._ends(
                name, self.ends[step.name], min(each(low, size)), max(each(high, size)), size
            )
            return each(apply(max, [low, apply(min, [high, ends])]), size)
        if step.forbids_ties and (different := self.without_ties(low, high, size)):
            return different
        return self.uniform(low, high, size)

    def _ends(self, name: str, side: str, low: int, high: int, size: int) -> list[int]:
        """Edges beyond the first path skip a vertex, and so on. Later stars have later centres."""
        if side == "next":
            return [
                low + (at + 1) % (high - low + 1) if name == "path" else low for at in range(size)
            ]
        if side == "from":
            self.first, self.span = low, max(1, high - low)
        first, places = self.first, [divmod(at, self.span) for at in range(size)]
        if side == "from":
            return [first + (step if name == "path" else lap) for lap, step in places]
        return [first + 1 + (step + lap) % self.span for lap, step in places]

    def letters(self, step: Step, letters: str, size: int) -> str:
        return (
            letters[0] * size if self.name == "one-letter" else super().letters(step, letters, size)
        )

    def builds_on_a_tree(self) -> bool:
        return self.name in ("path", "star")

    def tree(self, size: int) -> list[Edge]:
        if self.name in ("path", "star"):
            return [(child - 1 if self.name == "path" else 0, child) for child in range(1, size)]
        return super().tree(size)
