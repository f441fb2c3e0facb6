"""Decimal numbers that may differ by a tolerance."""

import re

WHOLE = rb"[+-]?\d+"
DECIMAL = rb"[+-]?(?:\d++\.?\d*+|\.\d+)(?:[eE][+-]?\d+)?"


def numbers_match(expected: bytes, got: bytes, tolerance: float) -> bool:
    if not (re.fullmatch(DECIMAL, expected) and re.fullmatch(DECIMAL, got)):
        return False
    if re.fullmatch(WHOLE, expected) and re.fullmatch(WHOLE, got):
        return _exactly_within(expected, got, 0.0)
    scale = max(1.0, abs(float(expected)))
    excess = abs(float(expected) - float(got)) / scale - tolerance
    if 1e-14 * (1 + tolerance) < abs(excess) < float("inf"):
        return excess < 0
    return _exactly_within(expected, got, tolerance)  # Too close, or too large, for floats.


def within_either(expected: bytes, got: bytes, absolute: float, relative: float) -> bool:
    """As Kattis's validator has it: in floats, whole numbers too."""
    if not (re.fullmatch(DECIMAL, expected) and re.fullmatch(DECIMAL, got)):
        return False
    error = abs(float(expected) - float(got))
    return error <= max(absolute, relative * abs(float(expected))) < float("inf")


def _exactly_within(expected: bytes, got: bytes, tolerance: float) -> bool:
    import decimal

    try:
        with decimal.localcontext(prec=1000, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN):
            right, given = decimal.Decimal(expected.decode()), decimal.Decimal(got.decode())
            return abs(right - given) <= decimal.Decimal(repr(tolerance)) * abs(right).max(1)
    except decimal.DecimalException:
        return False
