"""Patterns of numbers."""

from judge.shape.expressions import apply
from judge.shape.patterns import hash_tables
from judge.shape.patterns.columns import columns, columns_with_ties, value_steps
from judge.shape.patterns.pattern import Pattern, Wanted
from judge.shape.planning.plan import Plan
from judge.shape.rules.columns import Permutation
from judge.shape.rules.repairing import each


class Random(Pattern):
    name = "random"
    turn = 0


class Smallest(Pattern):
    name = "smallest"
    turn = 2

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return any(Permutation not in map(type, step.rules) for step in value_steps(plan))

    def values(self, wanted: Wanted) -> list[int]:
        return each(wanted.low, wanted.size)


class Largest(Smallest):
    name = "largest"

    def values(self, wanted: Wanted) -> list[int]:
        return each(wanted.high, wanted.size)


class Equal(Pattern):
    name = "equal"
    turn = 3

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return bool(columns_with_ties(plan))

    def column(self, wanted: Wanted) -> list[int]:
        return each(apply(lambda a, b: (a + b) // 2, [wanted.low, wanted.high]), wanted.size)


class Rising(Pattern):
    name = "rising"
    turn = 3

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return any(not step.direction for step in columns(plan))

    def ranks(self, size: int) -> range:
        return range(size)

    def column(self, wanted: Wanted) -> list[int]:
        size = wanted.size
        operands = [[*self.ranks(size)], wanted.low, wanted.high]
        return list(apply(lambda k, a, b: a + k * (b - a + 1) // size, operands))


class Falling(Rising):
    name = "falling"

    def ranks(self, size: int) -> range:
        return range(size - 1, -1, -1)


class Colliding(Pattern):
    name = "colliding"
    turn = 9
    victim = "a dict or a set"

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return any(
            step.least <= 1 and step.most > 2 * hash_tables.FEWEST_SLOTS and not step.direction
            for step in columns_with_ties(plan)
        )

    @property
    def table(self) -> hash_tables.HashTable:
        return hash_tables.PYPY_DICT if self.is_for_pypy else hash_tables.CPYTHON_DICT

    def column(self, wanted: Wanted) -> list[int] | None:
        if not isinstance(wanted.high, int) or wanted.step.forbids_ties:
            return None
        return hash_tables.colliding_keys(self.table, wanted.size, wanted.high) or None


class CollidingInASet(Colliding):
    name = "colliding-set"
    victim = "a set"

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return not is_for_pypy and super().is_of_use(plan, is_for_pypy)  # PyPy's sets are dicts.

    @property
    def table(self) -> hash_tables.HashTable:
        return hash_tables.CPYTHON_SET
