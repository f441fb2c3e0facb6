"""Arithmetic with no floats, for a changed copy of a solution. This file goes beside it."""

from __future__ import annotations

import decimal
import math
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ROOT_BITS = 200
DIGITS, PLACES_KEPT = 70, 45


def _are_rational(*values: object) -> bool:
    return all(type(value) in (int, bool, Fraction) for value in values)


def divide(a: Any, b: Any) -> Any:
    if not _are_rational(a, b):
        return a / b
    return a // b if a % b == 0 else Fraction(a, b)


def power(base: Any, exponent: Any) -> Any:
    if _are_rational(base) and base >= 0 and exponent == 0.5:
        root = math.isqrt(base.numerator * base.denominator << 2 * ROOT_BITS)
        return divide(root, base.denominator << ROOT_BITS)
    if type(base) is int and base > 0 and exponent == Fraction(1, 3):
        return _rounded(lambda: decimal.Decimal(base) ** (decimal.Decimal(1) / 3))
    return base**exponent


def _rounded(compute: Callable[[], decimal.Decimal]) -> Any:
    """It is worked out to more places than are kept, so that a whole number comes out whole."""
    with decimal.localcontext(decimal.Context(prec=DIGITS)):
        value = round(Fraction(compute()), PLACES_KEPT)
    return divide(value.numerator, value.denominator)


def call(function: Any, first: Any, *others: Any) -> Any:
    if function is float and isinstance(first, str) and "n" not in first.lower():  # inf, nan
        return Fraction(first)
    if function is float and _are_rational(first):
        return first
    if function in (pow, math.pow, math.sqrt):
        return power(first, *others or [0.5])
    bases = {math.log2: (2,), math.log10: (10,), math.log: others}
    for base in bases.get(function, ()):
        if type(first) is type(base) is int and first > 0 and base > 1:
            return _logarithm(first, base)
    return function(first, *others)


def _logarithm(value: int, base: int) -> Any:
    return _rounded(lambda: decimal.Decimal(value).ln() / decimal.Decimal(base).ln())


def modular(a: Any, b: int, modulus: int) -> Any:
    if type(a) is int and a % b:
        return a * pow(b, -1, modulus) % modulus
    return a // b
