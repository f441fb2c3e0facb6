"""The values of a big input: every count as large as it may be, and the rest by a pattern."""

from collections.abc import Callable
from decimal import Decimal
from math import ceil

from judge.shape.drawing.chooser import Chooser
from judge.shape.expressions import apply, names_in
from judge.shape.layout import KIND
from judge.shape.patterns import counts, graphs, numbers, strings  # noqa: F401  They register.
from judge.shape.patterns.pattern import PATTERNS, Wanted
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step
from judge.shape.rules.graphs import Edge
from judge.shape.rules.repairing import Bounds, each

# After a dead end, the next try must differ. These are the patterns of the tries after the first.
FALLBACKS = (numbers.Random, numbers.Smallest, graphs.Path, numbers.Random, graphs.Star)
JITTERED_TRIES, MOST_TRIES = 12, 40  # Counts go a little lower at first, and then a lot.


def patterns_for(plan: Plan, is_for_pypy: bool = False) -> list[str]:
    names = [name for name, pattern in PATTERNS.items() if pattern.is_of_use(plan, is_for_pypy)]
    return sorted(names, key=lambda name: PATTERNS[name].turn)


class BigValues(Chooser):
    most_values = 10**9
    most_different_iterations = 500

    def __init__(
        self,
        plan: Plan,
        name: str,
        cap: int | None = None,
        tick: Callable[[], None] = lambda: None,
        is_for_pypy: bool = False,
    ) -> None:
        """No count goes above `cap`. `tick` is called for each column, and may raise."""
        super().__init__(plan, 1)
        self.asked_for = self.pattern = PATTERNS[name](self, is_for_pypy)
        self.cap, self.tick = cap, tick
        self.tries = 0
        self.counts: dict[str, int] = {}  # The largest that each has been in this try.

    def try_again(self) -> bool:
        self.pattern = FALLBACKS[self.tries % len(FALLBACKS)](self, self.pattern.is_for_pypy)
        self.tries += 1
        self.counts = {}
        return self.tries < MOST_TRIES

    def share(self, left: int, iterations: int, least: int) -> int:
        return (
            max(least, left // iterations) if least >= 0 else super().share(left, iterations, least)
        )

    def numbers(self, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]:
        self.tick()
        if step.is_count:
            most = apply(self._lowered, [apply(min, [high, self._count(step)])])
            values = each(apply(max, [low, most]), size)
            self.counts[step.name] = max([self.counts.get(step.name, 0), *values])
            return values
        if step.type.options or step.name == KIND:
            return self.uniform(low, high, size)
        is_single = size == 1 and isinstance(high, int) and isinstance(low, int)
        if is_single and not self.tries and self._bounds_others(step):
            # It grows and shrinks with the counts.
            return each(apply(max, [low, apply(min, [high, self.cap or high])]), 1)
        if chosen := self.pattern.values(Wanted(step, low, high, size)):
            return chosen
        if is_single:
            return self.uniform(apply(lambda a, b: b - (b - a) // 10, [low, high]), high, 1)
        if step.forbids_ties and (different := self.without_ties(low, high, size)):
            return different
        return self.uniform(low, high, size)

    def _bounds_others(self, step: Step) -> bool:
        highs = (high for other in self.plan.steps.values() for high in other.highs)
        return any(step.name in names_in(high) for high in highs)

    def _count(self, step: Step) -> int:
        tests, most, wish = self.plan.tests, step.square_side or step.most, self.asked_for.tests
        is_few = wish == "one" or (wish == "usual" and tests and len(tests.body) > 1)
        if tests and tests.times == step.name and is_few:
            needed = [
                ceil(budget.most / Decimal(budget.largest_term))
                for each in self.plan.steps.values()
                for budget in each.budgets
                if isinstance(budget.most, int)
            ]
            most = 1 if wish == "one" or self.cap else max(needed, default=most)
        return min(most, self.cap or most)

    def _lowered(self, count: int) -> int:
        if self.tries > JITTERED_TRIES:
            return int(count * self.random.uniform(0.6, 0.8) ** (self.tries - JITTERED_TRIES))
        return count - self.random.randint(0, max(0, self.tries - 2))

    def letters(self, step: Step, letters: str, size: int) -> str:
        return self.pattern.letters(letters, size) or super().letters(step, letters, size)

    def builds_on_a_tree(self) -> bool:
        return isinstance(self.pattern, graphs.Path)

    def tree(self, size: int) -> list[Edge]:
        return self.pattern.edges(size) or super().tree(size)
