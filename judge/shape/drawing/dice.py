"""What proposes the values of an input. `Drawer` then makes them obey the rules."""

from abc import ABC, abstractmethod
from random import Random

from judge.shape.drawing.columns import Bounds, each
from judge.shape.graphs import Edge
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step


class Dice(ABC):
    most_values = 3 * 10**6
    most_different_laps = 0  # If set, a long repeat goes round and round this many laps.

    def __init__(self, plan: Plan, seed: int) -> None:
        self.plan, self.random = plan, Random(seed)

    @abstractmethod
    def numbers(self, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]: ...

    def letters(self, step: Step, letters: str, size: int) -> str:
        return "".join(self.random.choices(letters, k=size))

    def edges(self, ends: tuple[str, ...], vertices: range, size: int) -> list[Edge] | None:
        """Edges to keep as far as they can be kept, or None to build on `tree`."""
        return None

    def tree(self, size: int) -> list[Edge]:
        """On the vertices from 0."""
        random = self.random.random
        return [(int(random() * child), child) for child in range(1, size)]

    def builds_on_a_tree(self) -> bool:
        """For a graph that need not be connected."""
        return False

    def shuffles_edges(self) -> bool:
        return False

    def share(self, left: int, laps: int, least: int) -> int:
        """How much of what is left of a sum the next of these laps may use."""
        return left - least * (laps - 1)

    def is_trusted(self) -> bool:
        """Whether an input may go out without being parsed and tested against the rules."""
        return False

    def try_again(self) -> bool:
        """After a dead end."""
        return False

    def uniform(self, low: Bounds, high: Bounds, size: int) -> list[int]:
        random = self.random.random
        if isinstance(low, int) and isinstance(high, int) and (span := high - low + 1) < 2**53:
            return [low + int(random() * span) for _ in range(size)]
        spans = zip(each(low, size), each(high, size), strict=True)
        if max(each(high, 1)) - min(each(low, 1)) < 2**53:
            return [least + int(random() * (most - least + 1)) for least, most in spans]
        bits = self.random.getrandbits
        return [least + (bits(64) * (most - least + 1) >> 64) for least, most in spans]
