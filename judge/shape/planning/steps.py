"""How one name of a shape is to be drawn."""

from dataclasses import dataclass, field

from judge.shape.expressions import Expr
from judge.shape.model import Rule, Type
from judge.shape.scopes import Place

USUAL_SPAN = 99  # For a value with no bound on one side.
OPEN_COUNT = 10**6  # For a count with no upper bound.
NO_TIES = ("distinct", "all_distinct", "increasing", "permutation")


@dataclass
class Total:
    """A bound on the sum of `term` over a list or a repeat."""

    term: Expr
    most: Expr
    is_exact: bool
    share: str  # The name under which each lap of a repeat finds what it may use.
    least: int = 0  # The smallest that one term can be.
    largest: int = 0


@dataclass(eq=False)
class Step:
    """How to draw one name."""

    name: str
    place: Place | None  # None for the number of laps of a `repeat until`.
    type: Type = field(default_factory=Type)
    lows: list[Expr] = field(default_factory=list)
    highs: list[Expr] = field(default_factory=list)
    checks: list[Expr] = field(default_factory=list)
    groups: list[Rule] = field(default_factory=list)  # Those that are complete with this name.
    totals: list[Total] = field(default_factory=list)
    least: int = 1  # Roughly, over all inputs.
    most: int = 0
    is_count: bool = False  # It decides how long the input is.
    is_open: bool = False  # No rule bounds it from above.
    square_side: int = 0  # If it is one side of a bounded area, that of the largest square.

    def has(self, *groups: str) -> bool:
        return any(rule.group in groups for rule in self.groups)
