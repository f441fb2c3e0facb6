"""Patterns that share out the counts in some way."""

from judge.shape.patterns.pattern import Pattern
from judge.shape.planning.plan import Plan


class OneTest(Pattern):
    name = "one-test"
    turn = 6
    tests = "one"

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return plan.tests is not None


class MostTests(OneTest):
    name = "most-tests"
    tests = "most"
