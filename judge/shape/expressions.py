"""Arithmetic on an input's values. Any name may stand for a whole column of them at once."""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from itertools import repeat
from math import isqrt
from typing import Any, NamedTuple

MOST_BITS = 1024
WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)  # Enough for any 64-bit number.


class Op(NamedTuple):
    sign: str
    operands: tuple["Expr", ...]


Number = int | Decimal
Expr = Number | str | Op  # A string is a name. The length of the string s has the name "len(s)".
Values = Mapping[str, Any]


def op(sign: str, *operands: Expr) -> Expr:
    """Arithmetic on plain numbers is done at once. Raises OverflowError if it is absurd."""
    if sign in ARITHMETIC and all(isinstance(operand, Number) for operand in operands):
        return checked(OPERATIONS[sign](*operands))
    return Op(sign, operands)


def checked(number: Number) -> Number:
    """As an `int` if it is whole. Raises OverflowError if it is absurd."""
    if int(number).bit_length() > MOST_BITS:
        raise OverflowError
    return int(number) if number == int(number) else number


def _power(base: Number, exponent: Number) -> Number:
    if not -1 <= base <= 1 and exponent * (int(base).bit_length() - 1) > MOST_BITS:
        raise OverflowError
    power: Number = base ** max(0, int(exponent))
    return power


def is_prime(number: int) -> bool:
    """The Miller-Rabin test."""
    if number < 2 or any(number % small == 0 for small in WITNESSES):
        return number in WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos
    return all(
        pow(base, odd, number) == 1
        or any(pow(base, odd << doubling, number) == number - 1 for doubling in range(twos))
        for base in WITNESSES
    )


ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top // (bottom or 1),
    "%": lambda top, bottom: top % (bottom or 1),
    "^": _power,
    "ratio": lambda top, bottom: Decimal(top) / (bottom or 1),
    "root": lambda square: isqrt(int(square)) if square >= 0 else -1,
    "min": min,
    "max": max,
    "abs": abs,
}
COMPARISONS: dict[str, Callable[..., Any]] = {
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "=": operator.eq,
    "!=": operator.ne,
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    **ARITHMETIC,
    **COMPARISONS,
    "prime": is_prime,
    "if": lambda holds, then, otherwise: then if holds else otherwise,
}
STRENGTH = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "^": 3}


def evaluate(expr: Expr, values: Values) -> Any:
    """A number, or a list of them if some name in it stands for a list."""
    if isinstance(expr, str):
        return values[expr]
    if not isinstance(expr, Op):
        return expr
    operands = [evaluate(operand, values) for operand in expr.operands]
    if expr.sign == "sum":
        return sum(operands[0]) if isinstance(operands[0], list) else operands[0]
    return apply(OPERATIONS[expr.sign], operands)


def apply(function: Callable[..., Any], operands: list[Any]) -> Any:
    if list not in map(type, operands):
        return function(*operands)
    return list(map(function, *(each if type(each) is list else repeat(each) for each in operands)))


def holds(condition: Expr, values: Values) -> bool:
    if isinstance(condition, Op) and condition.sign in ("<=", "<", ">=", ">"):
        left, right = (evaluate(side, values) for side in condition.operands)
        # Against one number, only a column's extreme matters, and that is quick to find.
        if type(left) is list and type(right) is not list and left:
            left = max(left) if "<" in condition.sign else min(left)
        elif type(right) is list and type(left) is not list and right:
            right = min(right) if "<" in condition.sign else max(right)
        outcome = apply(COMPARISONS[condition.sign], [left, right])
    else:
        outcome = evaluate(condition, values)
    return all(outcome) if isinstance(outcome, list) else bool(outcome)


def names_in(expr: Expr) -> frozenset[str]:
    if isinstance(expr, Op):
        return frozenset().union(*map(names_in, expr.operands))
    return frozenset([expr] if isinstance(expr, str) else [])


def places_in(expr: Expr, of_names: Mapping[str, int]) -> int:
    """The most decimal places that its value can have."""
    if isinstance(expr, Op):
        places = [places_in(operand, of_names) for operand in expr.operands]
        return sum(places) if expr.sign == "*" else max(places, default=0)
    if isinstance(expr, str):
        return of_names.get(expr, 0)
    return len(f"{Decimal(expr):f}".partition(".")[2])


def signs_in(expr: Expr) -> set[str]:
    return {expr.sign}.union(*map(signs_in, expr.operands)) if isinstance(expr, Op) else set()


def renamed(expr: Expr, names: Mapping[str, Expr]) -> Expr:
    if isinstance(expr, Op):
        return op(expr.sign, *(renamed(operand, names) for operand in expr.operands))
    return names.get(expr, expr) if isinstance(expr, str) else expr


def length_of(name: str) -> str:
    return f"len({name})"


def owner(name: str) -> str:
    """The field that a name belongs to: s for len(s)."""
    return name.removeprefix("len(").removesuffix(")")


def show(expr: Expr, around: int = 0) -> str:
    """The expression in the notation of shape.txt."""
    if isinstance(expr, str):
        return expr
    if isinstance(expr, Decimal):
        return f"{expr:f}"
    if isinstance(expr, int):
        digits = str(expr).rstrip("0")
        zeros = len(str(expr)) - len(digits)
        is_round = zeros >= 4 and (len(digits.lstrip("-")) == 1 or zeros >= 6)
        return f"{digits}e{zeros}" if is_round else str(expr)
    if expr.sign in COMPARISONS:
        return f" {expr.sign} ".join(map(show, expr.operands))
    if not (strength := STRENGTH.get(expr.sign)):
        return f"{expr.sign}({', '.join(map(show, expr.operands))})"
    left, right = expr.operands
    if expr.sign == "-" and left == 0:
        return f"-{show(right, 3)}" if around < 2 else f"(-{show(right, 3)})"
    left_strength = strength + 1 if expr.sign == "^" else strength
    text = f"{show(left, left_strength)} {expr.sign} {show(right, strength + 1)}"
    return f"({text})" if strength < around else text
