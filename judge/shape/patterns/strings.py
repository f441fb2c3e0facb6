"""Patterns of strings and grids."""

from judge.shape.patterns.pattern import Pattern
from judge.shape.planning.plan import Plan


class OneLetter(Pattern):
    name = "one-letter"

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return any(its.letters for its in plan.shape.types.values())

    def letters(self, letters: str, size: int) -> str:
        return letters[0] * size
