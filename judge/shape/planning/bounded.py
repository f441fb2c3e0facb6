"""Which names a shape's rules bound, and on which side."""

from collections import Counter
from dataclasses import dataclass

from judge.shape.expressions import Op, names_in, signs_in
from judge.shape.inequalities import Inequality, isolate, slope
from judge.shape.layout import ITERATION, PLACE
from judge.shape.rules.base import Shape
from judge.shape.rules.comparisons import Comparison, Total


@dataclass(frozen=True)
class Bounded:
    below: set[str]
    above: set[str]
    exactly: set[str]  # These are in an equation.


def bounded(shape: Shape) -> Bounded:
    found = Bounded({ITERATION, PLACE}, {ITERATION, PLACE}, set())
    limits: list[Inequality] = []
    for rule in shape.rules:
        if isinstance(rule, Total):  # No term of a sum is larger than the sum.
            if rule.most(shape) is not None:
                limits.append(Inequality(Op("-", (rule.right, rule.term))))
        elif isinstance(rule, Comparison):
            limits += rule.implied(None, shape)
            if rule.sign == "=" and not signs_in(rule.condition) & {"if", "%"}:
                found.exactly.update(rule.names)
        elif places := shape.scopes.last_of(rule.names):
            limits += rule.implied(places[0].column_size, shape)
    pairs = ((name, isolate(limit, name, {})) for limit in limits for name in limit.names)
    bounds = [(name, bound) for name, bound in pairs if bound]
    cases = Counter((name, bound.is_upper) for name, bound in bounds if bound.guards)
    for _ in range(3):  # In `1 <= l <= r <= n`, l has an upper bound because r has.
        for name, bound in bounds:
            side = found.above if bound.is_upper else found.below
            other = found.below if bound.is_upper else found.above
            slopes = {each: slope(bound.value, each) for each in names_in(bound.value)}
            is_known = all(
                (each in side and rate >= 0) or (each in other and rate <= 0)
                for each, rate in slopes.items()
            )
            if is_known and (not bound.guards or cases[name, bound.is_upper] > 1):
                side.add(name)
    return found
