"""Arithmetic on an input's values. Any name may stand for a whole column of them at once."""

import operator
from collections.abc import Callable, Mapping
from itertools import repeat
from typing import Any, NamedTuple

MOST_BITS = 1024
WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)  # Enough for any 64-bit number.


class Op(NamedTuple):
    sign: str
    operands: tuple["Expr", ...]


Expr = int | str | Op  # A string is a name. The length of the string s has the name "len(s)".
Values = Mapping[str, Any]


def op(sign: str, *operands: Expr) -> Expr:
    """Arithmetic on plain numbers is done at once. Raises OverflowError if it is absurd."""
    if sign in ARITHMETIC and all(isinstance(operand, int) for operand in operands):
        return bounded(OPERATIONS[sign](*operands))
    return Op(sign, operands)


def bounded(number: int) -> int:
    if number.bit_length() > MOST_BITS:
        raise OverflowError
    return number


def _power(base: int, exponent: int) -> int:
    if abs(base) > 1 and exponent * (int(base).bit_length() - 1) > MOST_BITS:
        raise OverflowError
    return int(base ** max(0, exponent))


def _is_prime(number: int) -> bool:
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
    "prime": _is_prime,
    "in": lambda value, *allowed: value in allowed,
    "if": lambda holds, then, otherwise: then if holds else otherwise,
}
STRENGTH = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "^": 3}


def evaluate(expr: Expr, values: Values) -> Any:
    """A number, or a list of them if some name in it stands for a list."""
    if isinstance(expr, int):
        return expr
    if isinstance(expr, str):
        return values[expr]
    operands = [evaluate(operand, values) for operand in expr.operands]
    if expr.sign == "sum":
        return sum(operands[0]) if isinstance(operands[0], list) else operands[0]
    return apply(OPERATIONS[expr.sign], operands)


def apply(function: Callable[..., Any], operands: list[Any]) -> Any:
    if list not in map(type, operands):
        return function(*operands)
    return list(map(function, *(each if type(each) is list else repeat(each) for each in operands)))


def holds(condition: Expr, values: Values) -> bool:
    outcome = evaluate(condition, values)
    return all(outcome) if isinstance(outcome, list) else bool(outcome)


def names_in(expr: Expr) -> frozenset[str]:
    if isinstance(expr, Op):
        return frozenset().union(*map(names_in, expr.operands))
    return frozenset([expr] if isinstance(expr, str) else [])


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
    if isinstance(expr, int):
        digits = str(expr).rstrip("0")
        zeros = len(str(expr)) - len(digits)
        return f"{digits}e{zeros}" if zeros >= 4 else str(expr)
    if expr.sign in COMPARISONS:
        return f" {expr.sign} ".join(map(show, expr.operands))
    if not (strength := STRENGTH.get(expr.sign)):
        return f"{expr.sign}({', '.join(map(show, expr.operands))})"
    left, right = expr.operands
    if expr.sign == "-" and left == 0:
        return f"-{show(right, 3)}" if around < 2 else f"(-{show(right, 3)})"
    text = f"{show(left, strength + (expr.sign == '^'))} {expr.sign} {show(right, strength + 1)}"
    return f"({text})" if strength < around else text
