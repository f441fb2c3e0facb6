"""Turn rules into bounds on each value, in terms of the values that are drawn before it.

Names are taken from the last to the first. A value's lower bounds may not exceed its upper ones,
and that is a new rule for the earlier values. This is Fourier-Motzkin elimination: with it, `l`
leaves room for `r` in `l < r <= n`, and drawing seldom meets a dead end.
"""

from typing import NamedTuple

from judge.shape.expressions import Expr, Op, names_in, op

UNBOUNDED = 1 << 2000
Terms = dict[Expr, int]  # A sum. The key 1 holds its constant.


class Limit(NamedTuple):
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


def at_most(small: Expr, large: Expr, guards: tuple[Expr, ...] = ()) -> list[Limit]:
    if isinstance(large, Op) and large.sign == "min":
        return [limit for each in large.operands for limit in at_most(small, each, guards)]
    if isinstance(small, Op) and small.sign == "max":
        return [limit for each in small.operands for limit in at_most(each, large, guards)]
    if isinstance(small, Op) and small.sign == "abs":
        (inner,) = small.operands
        return at_most(inner, large, guards) + at_most(op("-", 0, inner), large, guards)
    return [Limit(_summed(_terms(op("-", large, small))), guards)]


def as_limits(condition: Expr, guards: tuple[Expr, ...] = ()) -> list[Limit] | None:
    """None if it is no inequality, and so can only be tested."""
    if not isinstance(condition, Op):
        return []
    if condition.sign == "if":
        return as_limits(condition.operands[1], (*guards, condition.operands[0]))
    if condition.sign not in ("<=", "<", ">=", ">", "="):
        return None
    small, large = condition.operands[:: -1 if ">" in condition.sign else 1]
    if condition.sign == "=":
        return at_most(small, large, guards) + at_most(large, small, guards)
    return at_most(small if "=" in condition.sign else op("+", small, 1), large, guards)


def isolate(limit: Limit, name: str) -> Bound | None:
    """The limit as a bound on this name, if the name appears in it only once, as a factor."""
    terms = _terms(limit.amount)
    own = [term for term in terms if name in names_in(term)]
    if len(own) != 1 or any(name in names_in(guard) for guard in limit.guards):
        return None
    times = terms.pop(own[0])
    if (factor := _other_factor(own[0], name)) is None:
        return None
    divisor = op("*", abs(times), op("max", factor, 1)) if factor != 1 else abs(times)
    rest = _summed(terms)
    quotient = rest if divisor == 1 else op("/", rest, divisor)
    value = quotient if times < 0 else _summed(_terms(op("-", 0, quotient)))
    return Bound(value, limit.guards, is_upper=times < 0)


def _other_factor(term: Expr, name: str) -> Expr | None:
    if term == name:
        return 1
    if isinstance(term, Op) and term.sign == "*":
        for mine, other in (term.operands, term.operands[::-1]):
            if name not in names_in(other) and (inner := _other_factor(mine, name)) is not None:
                return other if inner == 1 else op("*", inner, other)
    return None


def _terms(expr: Expr, times: int = 1) -> Terms:
    if isinstance(expr, int):
        return {1: expr * times}
    if isinstance(expr, Op) and expr.sign in ("+", "-"):
        terms = _terms(expr.operands[0], times)
        for term, more in _terms(expr.operands[1], times if expr.sign == "+" else -times).items():
            terms[term] = terms.get(term, 0) + more
        return {term: total for term, total in terms.items() if total}
    if isinstance(expr, Op) and expr.sign == "*":
        for number, other in (expr.operands, expr.operands[::-1]):
            if isinstance(number, int):
                return _terms(other, times * number)
    return {expr: times}


def _summed(terms: Terms) -> Expr:
    total: Expr = 0
    for term, times in sorted(terms.items(), key=lambda each: (each[1] < 0, str(each[0]))):
        part = abs(times) if term == 1 else term if abs(times) == 1 else op("*", abs(times), term)
        total = part if total == 0 and times > 0 else op("+" if times > 0 else "-", total, part)
    return total


def slope(expr: Expr, name: str) -> int:
    """How much the expression grows with the name, or 0 if that is not a constant."""
    terms = _terms(expr)
    return terms.get(name, 0) if sum(name in names_in(term) for term in terms) == 1 else 0
