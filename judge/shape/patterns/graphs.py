"""Patterns of trees and graphs."""

from judge.shape.expressions import apply
from judge.shape.patterns.columns import free_ends, has_tree, is_parent
from judge.shape.patterns.pattern import Pattern, Wanted
from judge.shape.planning.plan import Plan
from judge.shape.rules.graphs import Edge
from judge.shape.rules.repairing import each


class Path(Pattern):
    name = "path"
    first = span = 1  # Of the vertices that edges with no rule start from.

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return has_tree(plan)

    def parent_of(self, vertex: int) -> int:
        return vertex - 1

    def start_of(self, turn: int, step: int) -> int:
        """Edges beyond the first path skip a vertex, and so on."""
        return step

    def next_of(self, vertex: int) -> int:
        return vertex + 1

    def edges(self, vertices: int) -> list[Edge]:
        return [(self.parent_of(child), child) for child in range(1, vertices)]

    def values(self, wanted: Wanted) -> list[int] | None:
        if is_parent(wanted.step):
            parents = apply(lambda a, b: a + self.parent_of(b - a + 1), [wanted.low, wanted.high])
            return each(parents, wanted.size)
        return super().values(wanted)

    def column(self, wanted: Wanted) -> list[int] | None:
        side, size = free_ends(self.plan).get(wanted.step.name), wanted.size
        if side is None:
            return None
        low, high = min(each(wanted.low, size)), max(each(wanted.high, size))
        if side == "next":
            return [low + self.next_of(at) % (high - low + 1) for at in range(size)]
        if side == "from":
            self.first, self.span = low, max(1, high - low)
        places = [divmod(at, self.span) for at in range(size)]
        if side == "from":
            return [self.first + self.start_of(turn, step) for turn, step in places]
        return [self.first + 1 + (step + turn) % self.span for turn, step in places]


class Star(Path):
    name = "star"

    def parent_of(self, vertex: int) -> int:
        return 0

    def start_of(self, turn: int, step: int) -> int:
        """Later stars have later centres."""
        return turn

    def next_of(self, vertex: int) -> int:
        return 0
