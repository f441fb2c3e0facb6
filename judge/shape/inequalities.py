"""Turn comparisons into sums that may not be negative, and those into bounds on one name."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from judge.shape.expressions import Expr, Number, Op, names_in, op, places_in

UNBOUNDED = 1 << 2000
Terms = dict[Expr, Number]  # A sum: each term with its factor. The key 1 holds the constant.
Places = Mapping[str, int]  # The decimal places of each name that has any.


class Inequality(NamedTuple):
    """`amount >= 0`, wherever all the guards hold."""

    amount: Expr
    guards: tuple[Expr, ...] = ()

    @property
    def names(self) -> frozenset[str]:
        return names_in(self.amount).union(*map(names_in, self.guards))

    @property
    def condition(self) -> Expr:
        return guarded(Op(">=", (self.amount, 0)), self.guards, 1)


class Bound(NamedTuple):
    value: Expr
    guards: tuple[Expr, ...]
    is_upper: bool

    @property
    def expr(self) -> Expr:
        return guarded(self.value, self.guards, UNBOUNDED if self.is_upper else -UNBOUNDED)


def guarded(expr: Expr, guards: tuple[Expr, ...], otherwise: int) -> Expr:
    for guard in guards:
        expr = Op("if", (guard, expr, otherwise))
    return expr


def at_most(small: Expr, large: Expr, guards: tuple[Expr, ...] = ()) -> list[Inequality]:
    if isinstance(large, Op) and large.sign == "min":
        return [each for option in large.operands for each in at_most(small, option, guards)]
    if isinstance(small, Op) and small.sign == "max":
        return [each for option in small.operands for each in at_most(option, large, guards)]
    if isinstance(small, Op) and small.sign == "abs":
        (inner,) = small.operands
        return at_most(inner, large, guards) + at_most(op("-", 0, inner), large, guards)
    return [Inequality(simplified(op("-", large, small)), guards)]


def least_step(places: Places, *sides: Expr) -> Number:
    """The least by which two of these can differ."""
    most = max(places_in(side, places) for side in sides)
    return Decimal(1).scaleb(-most) if most else 1


def isolate(inequality: Inequality, name: str, places: Places) -> Bound | None:
    """As a bound on this name, if the name appears only once: as a factor, or squared."""
    terms = _terms(inequality.amount)
    own = [term for term in terms if name in names_in(term)]
    if len(own) != 1 or any(name in names_in(guard) for guard in inequality.guards):
        return None
    times = terms.pop(own[0])
    division = "ratio" if places_in(inequality.amount, places) else "/"
    if own[0] in (Op("*", (name, name)), Op("^", (name, 2))) and times < 0 and division == "/":
        return Bound(op("root", op("/", _summed(terms), -times)), inequality.guards, is_upper=True)
    if (factor := _other_factor(own[0], name)) is None:
        return None
    divisor: Expr = max(times, -times)
    if factor != 1:
        divisor = op("*", divisor, op("max", factor, least_step(places, factor)))
    quotient = _summed(terms) if divisor == 1 else op(division, _summed(terms), divisor)
    value = quotient if times < 0 else simplified(op("-", 0, quotient))
    return Bound(value, inequality.guards, is_upper=times < 0)


def slope(expr: Expr, name: str) -> Number:
    """How much the expression grows with the name, or 0 if that is not a constant."""
    terms = _terms(expr)
    return terms.get(name, 0) if sum(name in names_in(term) for term in terms) == 1 else 0


def simplified(expr: Expr) -> Expr:
    """Two sums that are equal come out the same."""
    return _summed(_terms(expr))


def _other_factor(term: Expr, name: str) -> Expr | None:
    if term == name:
        return 1
    if isinstance(term, Op) and term.sign == "*":
        for mine, other in (term.operands, reversed(term.operands)):
            if name not in names_in(other) and (inner := _other_factor(mine, name)) is not None:
                return other if inner == 1 else op("*", inner, other)
    return None


def _terms(expr: Expr, times: Number = 1) -> Terms:
    if isinstance(expr, Number):
        return {1: expr * times}
    if isinstance(expr, Op) and expr.sign in ("+", "-"):
        terms = _terms(expr.operands[0], times)
        for term, more in _terms(expr.operands[1], times if expr.sign == "+" else -times).items():
            terms[term] = terms.get(term, 0) + more
        return {term: total for term, total in terms.items() if total}
    if isinstance(expr, Op) and expr.sign == "*":
        for number, other in (expr.operands, reversed(expr.operands)):
            if isinstance(number, Number):
                return _terms(other, times * number)
    return {expr: times}


def _summed(terms: Terms) -> Expr:
    total: Expr = 0
    for term, times in sorted(terms.items(), key=lambda each: (each[1] < 0, str(each[0]))):
        part = term if abs(times) == 1 else op("*", abs(times), term)
        if total == 0 and times > 0:
            total = part
        else:
            total = op("+" if times > 0 else "-", total, part)
    return total
