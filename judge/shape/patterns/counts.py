"""Patterns that share out the counts in some way."""

from judge.shape.expressions import names_in
from judge.shape.patterns.columns import free_counts
from judge.shape.patterns.pattern import Clues, Pattern
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step

FEW, MANY, MOST_VARIANTS = 2, 100, 4


class OneTest(Pattern):
    name = "one-test"
    turn = 6
    tests = "one"

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return plan.tests is not None


class MostTests(OneTest):
    name = "most-tests"
    turn = 2
    tests = "most"


class Alone(Pattern):
    """One count at its bound, and the others small."""

    name = "alone"
    turn = 7

    @classmethod
    def variants(cls, plan: Plan, clues: Clues) -> list[str]:
        counts = free_counts(plan)
        names = {step.name for step in counts}
        is_area = any(step.square_side for step in counts)
        # Small others would keep it small if they bounded it, unless it is an area that they share.
        large = [
            step.name
            for step in counts
            if step.most >= MANY and (is_area or not any(names & names_in(h) for h in step.highs))
        ]
        return list(dict.fromkeys(large))[:MOST_VARIANTS] if len(names) > 1 else []

    def count(self, step: Step, cap: int) -> int:
        if step.name == self.variant or step not in free_counts(self.plan):
            return step.most
        is_side = any(each.square_side for each in free_counts(self.plan))
        return 1 if is_side else FEW
