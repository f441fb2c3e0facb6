"""Patterns of numbers."""

from collections.abc import Sequence
from itertools import pairwise, product

from judge.shape.expressions import apply
from judge.shape.patterns.columns import columns, columns_with_ties, quantities, value_steps
from judge.shape.patterns.pattern import Clues, Pattern, Wanted
from judge.shape.planning.plan import Plan
from judge.shape.rules.columns import Permutation
from judge.shape.rules.repairing import each

SPANS = (1, 30, 10**3, 10**6, 10**9, 10**12)


class Random(Pattern):
    name = "random"
    turn = 0


class Smallest(Pattern):
    name = "smallest"
    turn = 3

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return any(Permutation not in map(type, step.rules) for step in value_steps(plan))

    def values(self, wanted: Wanted) -> list[int]:
        return each(wanted.low, wanted.size)


class Largest(Smallest):
    name = "largest"

    def values(self, wanted: Wanted) -> list[int]:
        return each(wanted.high, wanted.size)


class Equal(Pattern):
    name = "equal"
    turn = 5

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return bool(columns_with_ties(plan))

    def column(self, wanted: Wanted) -> list[int]:
        return each(apply(lambda a, b: (a + b) // 2, [wanted.low, wanted.high]), wanted.size)


class Rising(Pattern):
    name = "rising"
    turn = 4

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return any(not step.direction for step in columns(plan))

    def ranks(self, size: int) -> Sequence[int]:
        return range(size)

    def column(self, wanted: Wanted) -> list[int]:
        size = wanted.size
        operands = [[*self.ranks(size)], wanted.low, wanted.high]
        return list(apply(lambda k, a, b: a + k * (b - a + 1) // size, operands))


class Falling(Rising):
    name = "falling"

    def ranks(self, size: int) -> range:
        return range(size - 1, -1, -1)


class Peak(Rising):
    name = "peak"
    is_for_scouting = True

    def ranks(self, size: int) -> list[int]:
        return [*range(0, size, 2), *range(1, size, 2)[::-1]]


class Valley(Peak):
    name = "valley"

    def ranks(self, size: int) -> list[int]:
        return [size - 1 - rank for rank in super().ranks(size)]


class Zigzag(Peak):
    name = "zigzag"

    def ranks(self, size: int) -> list[int]:
        return [size - 1 - at // 2 if at % 2 else at // 2 for at in range(size)]


class Within(Pattern):
    """`within:3,9` keeps a column's numbers within 3 of the least, and a single one at 9 above."""

    name = "within"
    is_for_scouting = True

    @classmethod
    def variants(cls, plan: Plan, clues: Clues) -> list[str]:
        listed = [step.most for step in quantities(plan) if step in columns(plan)]
        single = [step.most for step in value_steps(plan) if step not in columns(plan)]
        spans = (
            [*(span for span in SPANS if span < max(mosts, default=0) / 2), "any"]
            for mosts in (listed, single)
        )
        return [f"{first},{second}" for first, second in product(*spans)][:-1]

    @classmethod
    def grown(cls, variant: str) -> str:
        """A budget such as k is slow only beside a total, which grows with the counts."""
        first, second = variant.split(",")
        return f"{first},{dict(pairwise(map(str, SPANS))).get(second, second)}"

    def values(self, wanted: Wanted) -> list[int] | None:
        is_single = wanted.step not in columns(self.plan)
        span = self.variant.split(",")[is_single]
        if span == "any" or not (is_single or wanted.step in quantities(self.plan)):
            return None
        least = max(0, *each(wanted.low, 1))
        if is_single:
            return [least + int(span)]
        return self.random.choices(range(least, least + int(span) + 1), k=wanted.size)
