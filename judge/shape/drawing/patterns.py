"""The largest inputs that a shape allows, in the patterns that slow a solution down."""

from collections.abc import Callable

from judge.shape.drawing.columns import Bounds, each
from judge.shape.drawing.dice import Dice
from judge.shape.expressions import apply, evaluate, names_in
from judge.shape.graphs import Edge
from judge.shape.model import KIND, LAP, PLACE
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import NO_TIES, Step
from judge.shape.scopes import GRAPHS, edge_ends

COLLIDING = "colliding"
FEWEST_COLLIDING = 1 << 12
MOST_TRIES = 20


def _value_steps(plan: Plan) -> list[Step]:
    ends = edge_ends(plan.shape.rules)
    steps = (step for step in plan.steps.values() if step.name not in {KIND, *ends})
    return [step for step in steps if not (step.is_count or step.type.letters or step.type.options)]


def _columns(plan: Plan) -> list[Step]:
    return [
        step for step in _value_steps(plan) if step.place and step.place.column_size is not None
    ]


def _may_tie(plan: Plan) -> list[Step]:
    return [step for step in _columns(plan) if not step.has(*NO_TIES)]


def _has_free_order(plan: Plan) -> bool:
    return any(not step.has("sorted", "increasing") for step in _columns(plan))


def _has_tree(plan: Plan) -> bool:
    """A list in which each value is below its place gives each vertex a parent."""
    is_parents = any({LAP, PLACE} & names_in(h) for step in _columns(plan) for h in step.highs)
    return is_parents or any(rule.group in GRAPHS for rule in plan.shape.rules)


def _can_collide(plan: Plan) -> bool:
    return any(
        step.least <= 1 and step.most > FEWEST_COLLIDING and not step.has("sorted")
        for step in _may_tie(plan)
    )


# Each pattern, and whether a shape has a use for it.
PATTERNS: dict[str, Callable[[Plan], object]] = {
    "random": lambda plan: True,
    "smallest": lambda plan: any(not step.has("permutation") for step in _value_steps(plan)),
    "largest": lambda plan: any(not step.has("permutation") for step in _value_steps(plan)),
    "equal": _may_tie,
    "rising": _has_free_order,
    "falling": _has_free_order,
    "path": _has_tree,
    "star": _has_tree,
    "one-letter": lambda plan: any(its.letters for its in plan.shape.types.values()),
    "one-test": lambda plan: plan.tests,
    "most-tests": lambda plan: plan.tests,
    COLLIDING: _can_collide,
}


def patterns_for(plan: Plan) -> list[str]:
    return [name for name, is_of_use in PATTERNS.items() if is_of_use(plan)]


class Pattern(Dice):
    """Every count is as large as it may be, but at most `cap`."""

    most_values = 10**9
    most_different_laps = 500

    def __init__(self, plan: Plan, name: str, cap: int | None = None) -> None:
        super().__init__(plan, 1)
        self.name, self.cap = name, cap
        self.tries = 0

    def is_trusted(self) -> bool:
        return self.plan.is_exact  # The test takes three times as long as the drawing.

    def try_again(self) -> bool:
        self.tries += 1
        return self.tries < MOST_TRIES

    def share(self, left: int, laps: int, least: int) -> int:
        return left // laps

    def numbers(self, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]:
        if step.is_count:
            return each(apply(max, [low, apply(min, [high, self._count(step)])]), size)
        # Another try must differ from the last, or it would meet the same dead end.
        name = "random" if self.tries > 1 else self.name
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
        is_few = self.name == "one-test" or (tests and len(tests.body) > 1)
        if tests and tests.times == step.name and is_few and self.name != "most-tests":
            totals = [total for each in self.plan.steps.values() for total in each.totals]
            needed = [
                -(-evaluate(total.most, {}) // total.largest)
                for total in totals
                if not names_in(total.most)
            ]
            most = 1 if self.name == "one-test" or self.cap else max(needed, default=most)
        return min(most, self.cap or most) - (self.tries > 2) * self.random.randint(0, self.tries)

    def _column(self, name: str, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]:
        if name == "equal":
            return each(apply(lambda least, most: (least + most) // 2, [low, high]), size)
        if name in ("rising", "falling"):
            ranks = [*range(size)] if name == "rising" else [*range(size - 1, -1, -1)]
            return list(apply(lambda k, a, b: a + k * (b - a + 1) // size, [ranks, low, high]))
        may_collide = name == COLLIDING and not step.has(*NO_TIES)
        if may_collide and isinstance(high, int) and (keys := colliding_keys(size, high)):
            return keys
        if step.has("permutation"):
            return self.random.sample(range(1, size + 1), size)
        return self.uniform(low, high, size)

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


def colliding_keys(size: int, most: int) -> list[int]:
    """Keys that fill the slots which CPython's and PyPy's `dict` try for 1, and then many 1s.

    After slot s of a table of `slots`, a small key goes on to slot (5s + 1) % slots.
    """
    slots = 1 << (min(most - 1, 3 * size // 2).bit_length() - 1) if most > 1 and size > 1 else 0
    if slots < FEWEST_COLLIDING:
        return []
    keys, slot = [slots + 1], 6
    while len(keys) < min(size // 2, slots * 2 // 3 - 2):  # Any fuller, and the table would grow.
        keys.append(slot)
        slot = (5 * slot + 1) % slots
    return keys + [1] * (size - len(keys))
