"""Work out the range that each value of a shape can have, over all its inputs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import ceil, floor, isqrt

from judge.shape.expressions import Expr, Number, Op, evaluate, names_in, signs_in
from judge.shape.layout import ITERATION, KIND, PLACE
from judge.shape.planning.steps import OPEN_COUNT, USUAL_SPAN, Step
from judge.shape.rules.base import Shape
from judge.shape.rules.comparisons import comparisons_of


def find_ranges(steps: list[Step], shape: Shape) -> None:
    leasts, mosts = (
        {ITERATION: 1, PLACE: 1, KIND: 1},
        {ITERATION: OPEN_COUNT, PLACE: OPEN_COUNT, KIND: 1},
    )
    for step in steps:
        step.least = floor(max(_values(step.lows, leasts), default=0))
        highs = [_largest(high, leasts, mosts) for high in step.highs]
        own_highs = [high for high in highs if high is not None]
        sums = _values([each.most for each in step.budgets if each.most is not None], mosts)
        known = own_highs + (sums if step.least >= 0 else [])
        if not known and (cases := _values([*map(_unguarded, step.highs)], mosts)):
            known = [max(cases)]  # Each bound holds for some rows only.
        step.is_open = not known and step.type.is_number
        usual = OPEN_COUNT if step.is_count else step.least + USUAL_SPAN
        if not known and (lows := _values(step.lows, mosts)) and not step.is_count:
            usual = max(usual, ceil(max(lows)) + USUAL_SPAN)
        step.most = max(step.least, ceil(min(known, default=usual)))
        if not own_highs:
            step.highs.append(step.most)
        leasts[step.name], mosts[step.name] = step.least, step.most
        for budget in step.budgets:
            budget.smallest_term = floor(min(_values([budget.term], leasts), default=0))
            budget.largest_term = ceil(max([1, *_values([budget.term], mosts)]))
    _find_squares(steps, shape)


def _largest(expr: Expr, leasts: dict[str, int], mosts: dict[str, int]) -> Number | None:
    """Each name is tried at both of its ends, as `n - x` is largest where x is least."""
    values = dict(mosts)
    if not (best := _values([expr], values)):
        return None
    for name in names_in(expr):
        if (other := _values([expr], values | {name: leasts[name]})) > best:
            values[name], best = leasts[name], other
    return best[0]


def _find_squares(steps: list[Step], shape: Shape) -> None:
    for rule in comparisons_of(shape):
        sides = [step for step in steps if step.name in rule.names]
        is_area = rule.sign == "<=" and "*" in signs_in(rule.left) and len(sides) == 2
        if is_area and isinstance(rule.right, int):
            area = rule.right
            sides[0].square_side = max(isqrt(max(0, area)), area // max(1, sides[1].most))


def _unguarded(expr: Expr) -> Expr:
    return _unguarded(expr.operands[1]) if isinstance(expr, Op) and expr.sign == "if" else expr


def _values(exprs: Sequence[Expr], values: Mapping[str, int]) -> list[Number]:
    found = []
    for expr in exprs:
        with suppress(KeyError, ArithmeticError):
            if "if" not in signs_in(expr):
                found.append(evaluate(expr, values))
    return found
