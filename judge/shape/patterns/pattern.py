"""What every pattern can decide. One that decides nothing gets random values."""

from dataclasses import dataclass
from typing import ClassVar

from judge.shape.drawing.chooser import Chooser
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step
from judge.shape.rules.graphs import Edge
from judge.shape.rules.repairing import Bounds

PATTERNS: dict[str, type["Pattern"]] = {}


@dataclass(frozen=True)
class Wanted:
    """So many values of one field, within these bounds."""

    step: Step
    low: Bounds
    high: Bounds
    size: int


class Pattern:
    """A subclass with a name is a pattern of `judge big`. The rules repair what it proposes."""

    name: ClassVar[str]
    turn: ClassVar[int] = 5  # From 0 to 9. Those that are likelier to fail are run first.
    tests: ClassVar[str] = "usual"  # Or "one", or "most".

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            PATTERNS[cls.name] = cls

    def __init__(self, chooser: Chooser, is_for_pypy: bool) -> None:
        self.chooser, self.plan, self.is_for_pypy = chooser, chooser.plan, is_for_pypy

    @classmethod
    def is_of_use(cls, plan: Plan, is_for_pypy: bool) -> bool:
        return True

    def values(self, wanted: Wanted) -> list[int] | None:
        """For a single number as well as for a column."""
        return self.column(wanted) if wanted.size > 1 else None

    def column(self, wanted: Wanted) -> list[int] | None:
        return None

    def letters(self, letters: str, size: int) -> str | None:
        return None

    def edges(self, vertices: int) -> list[Edge] | None:
        """Those that a graph starts with, on the vertices from 0."""
        return None
