"""Make sure that a shape has inputs. If it has none, name the rules that cannot hold together."""

from dataclasses import replace

from judge.shape.drawing.drawer import NoInputError, draw
from judge.shape.drawing.small import SmallValues
from judge.shape.expressions import owner
from judge.shape.layout import ShapeError
from judge.shape.planning.elimination import ContradictionError
from judge.shape.planning.plan import Plan
from judge.shape.rules.base import Rule, Shape
from judge.shape.rules.values import Declaration

TRIAL_SEEDS = (1, 2, 104)  # Modest values, huge ones, and a larger input.


class ConflictError(ShapeError):
    def __init__(self, shape: Shape, rules: list[Rule]) -> None:
        quotes = " and ".join(dict.fromkeys(f"`{shape.quote(rule)}`" for rule in rules))
        problem = f"no input obeys all the rules: nothing meets {quotes or 'the layout'}"
        super().__init__(max((rule.line for rule in rules), default=0), problem)
        self.rules = rules


def plan_for(shape: Shape, most_iterations: int | None = None) -> Plan:
    """Raises ShapeError, or ConflictError if the rules are to blame."""
    try:
        plan = Plan(shape, most_iterations)
    except ContradictionError:
        raise ConflictError(shape, _conflict(shape, by_drawing=False)) from None
    if not _can_draw(plan):
        raise ConflictError(shape, _conflict(shape, by_drawing=True))
    return plan


def _can_draw(plan: Plan) -> bool:
    for seed in TRIAL_SEEDS:
        try:
            draw(SmallValues(plan, seed))
        except NoInputError:
            continue
        return True
    return False


def _conflict(shape: Shape, by_drawing: bool) -> list[Rule]:
    """Leave out each rule in turn, for good if the others still allow no input."""

    def is_impossible(rules: list[Rule]) -> bool:
        try:
            plan = Plan(replace(shape, rules=tuple(rules)))
            return by_drawing and not _can_draw(plan)
        except ContradictionError:
            return True
        except ShapeError:
            return False

    kept = list(shape.rules)
    for rule in reversed(shape.rules):
        others = [other for other in kept if other is not rule]
        if not isinstance(rule, Declaration) and is_impossible(others):
            kept = others
    named = frozenset().union(*(rule.names for rule in kept if not isinstance(rule, Declaration)))
    return [rule for rule in kept if {*map(owner, rule.names)} <= {*map(owner, named)}]
