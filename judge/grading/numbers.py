"""Decimal numbers that may differ by a tolerance."""

import re

from judge.model import Tolerance

WHOLE = rb"[+-]?\d+"
DECIMAL = rb"[+-]?(?:\d++\.?\d*+|\.\d+)(?:[eE][+-]?\d+)?"


def numbers_match(expected: bytes, got: bytes, tolerance: Tolerance) -> bool:
    if not (re.fullmatch(DECIMAL, expected) and re.fullmatch(DECIMAL, got)):
        return False
    if re.fullmatch(WHOLE, expected) and re.fullmatch(WHOLE, got):
        return _exactly_within(expected, got, Tolerance(0, 0))
    size = abs(float(expected))
    allowed = max(tolerance.absolute, tolerance.relative * size)
    excess = abs(float(expected) - float(got)) - allowed
    if 1e-14 * (max(1.0, size) + allowed) < abs(excess) < float("inf"):
        return excess < 0
    return _exactly_within(expected, got, tolerance)  # Too close, or too large, for floats.


def _exactly_within(expected: bytes, got: bytes, tolerance: Tolerance) -> bool:
    import decimal

    try:
        with decimal.localcontext(prec=1000, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN):
            right, given = decimal.Decimal(expected.decode()), decimal.Decimal(got.decode())
            absolute, relative = (decimal.Decimal(repr(each)) for each in tolerance)
            return abs(right - given) <= max(absolute, relative * abs(right))
    except decimal.DecimalException:
        return False
