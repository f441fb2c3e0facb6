"""Work out the range that each value of a shape can have, over all its inputs."""

from contextlib import suppress
from math import isqrt

from judge.shape.expressions import Expr, Op, evaluate, signs_in
from judge.shape.model import KIND, LAP, PLACE, Rule
from judge.shape.planning.steps import OPEN_COUNT, USUAL_SPAN, Step


def find_ranges(steps: list[Step], rules: list[Rule]) -> None:
    leasts, mosts = {LAP: 1, PLACE: 1, KIND: 1}, {LAP: OPEN_COUNT, PLACE: OPEN_COUNT, KIND: 1}
    for step in steps:
        lows = _values(step.lows, leasts)
        highs = [*map(max, _values(step.highs, mosts), _values(step.highs, mosts | leasts))]
        highs += [most for total in step.totals for most in _values([total.most], mosts)]
        step.least = max(lows, default=0)
        if not highs and (cases := _values([*map(_unguarded, step.highs)], mosts)):
            highs = [max(cases)]  # Each bound holds for some rows only.
        step.is_open = not highs and not (step.type.letters or step.type.options)
        step.most = min(highs, default=OPEN_COUNT if step.is_count else step.least + USUAL_SPAN)
        step.most = max(step.most, step.least)
        if not _values(step.highs, mosts):
            step.highs.append(step.most)
        leasts[step.name], mosts[step.name] = step.least, step.most
        for total in step.totals:
            total.least = max([0, *_values([total.term], leasts)])
            total.largest = max([1, *_values([total.term], mosts)])
    _find_squares(steps, rules)


def _find_squares(steps: list[Step], rules: list[Rule]) -> None:
    for rule in rules:
        sides = [step for step in steps if step.name in rule.names]
        match rule.condition:
            case Op("<=", (left, int(area))) if "*" in signs_in(left) and len(sides) == 2:
                sides[0].square_side = max(isqrt(max(0, area)), area // max(1, sides[1].most))


def _unguarded(expr: Expr) -> Expr:
    return _unguarded(expr.operands[1]) if isinstance(expr, Op) and expr.sign == "if" else expr


def _values(exprs: list[Expr], values: dict[str, int]) -> list[int]:
    found = []
    for expr in exprs:
        with suppress(KeyError, OverflowError):
            if "if" not in signs_in(expr):
                found.append(evaluate(expr, values))
    return found
