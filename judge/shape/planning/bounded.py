"""Which names a statement's rules bound, and on which side."""

from collections import Counter
from typing import NamedTuple

from judge.shape.expressions import Expr, Op, names_in, signs_in
from judge.shape.inequalities import isolate, slope
from judge.shape.layout import LAP, PLACE
from judge.shape.rules.base import Shape
from judge.shape.rules.comparisons import Comparison


class Bounded(NamedTuple):
    below: set[str]
    above: set[str]
    exactly: set[str]  # These are in an equation.


def bounded(shape: Shape) -> Bounded:
    found = Bounded({LAP, PLACE}, {LAP, PLACE}, set())
    for rule in shape.rules:
        if rule.word in ("permutation", "tree"):
            found.below.update(rule.fields)
            found.above.update(rule.fields)
        elif isinstance(rule, Comparison) and signs_in(rule.condition) & {
            "=",
            "if",
            "%",
            "sum",
        } == {"="}:
            found.exactly.update(rule.names)
    compared = [rule for rule in shape.rules if isinstance(rule, Comparison)]
    limits = [
        limit
        for rule in compared
        for limit in rule.inequalities(_without_sums(rule.left), rule.right, shape)
    ]
    pairs = ((name, isolate(limit, name, {})) for limit in limits for name in limit.names)
    bounds = [(name, bound) for name, bound in pairs if bound]
    cases = Counter((name, bound.is_upper) for name, bound in bounds if bound.guards)
    for _ in range(3):  # In `1 <= l <= r <= n`, l has an upper bound because r has.
        for name, bound in bounds:
            side, other = (found.above, found.below)[:: 1 if bound.is_upper else -1]
            slopes = {each: slope(bound.value, each) for each in names_in(bound.value)}
            is_known = all(
                (each in side and rate >= 0) or (each in other and rate <= 0)
                for each, rate in slopes.items()
            )
            if is_known and (not bound.guards or cases[name, bound.is_upper] > 1):
                side.add(name)
    return found


def _without_sums(expr: Expr) -> Expr:
    """No term of a sum is larger than the sum."""
    if not isinstance(expr, Op):
        return expr
    if expr.sign == "sum":
        return expr.operands[0]
    return Op(expr.sign, tuple(map(_without_sums, expr.operands)))
