"""The comparison modes. Each turns both files into a canonical stream and walks them in step."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from judge import casefile
from judge.compare import locate
from judge.model import Difference

BLANKS = b" \t"
WHOLE = rb"[+-]?\d+"
DECIMAL = rb"[+-]?(?:\d++\.?\d*+|\.\d+)(?:[eE][+-]?\d+)?"
Batch = TypeVar("Batch", bytes, list[bytes])


def first_difference(
    answer: str, output: str, mode: str, tolerance: float | None = None
) -> Difference | None:
    """Compare two files by path. The answer has been through `casefile.clean`."""
    expected, got = casefile.chunks(answer), casefile.unix_newlines(casefile.chunks(output))
    if mode == "tokens":
        if (found := _differing_token(expected, got, tolerance)) is None:
            return None
        return Difference(locate.token(answer, *found), locate.token(output, *found))
    canonical = _with_final_newline if mode == "exact" else _without_trailing_blanks
    if (found := _differing_byte(canonical(expected), canonical(got))) is None:
        return None
    return Difference(locate.spot(answer, *found), locate.spot(output, *found))


def are_identical(answer: str, output: str) -> bool:
    pairs = in_step(casefile.chunks(answer), casefile.chunks(output))
    return all(expected == got for expected, got in pairs)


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


def _exactly_within(expected: bytes, got: bytes, tolerance: float) -> bool:
    import decimal

    try:
        with decimal.localcontext(prec=1000, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN):
            right, given = decimal.Decimal(expected.decode()), decimal.Decimal(got.decode())
            return abs(right - given) <= decimal.Decimal(repr(tolerance)) * abs(right).max(1)
    except decimal.DecimalException:
        return False


def in_step(left: Iterable[Batch], right: Iterable[Batch]) -> Iterator[tuple[Batch, Batch]]:
    """Pieces of equal length from both streams. If one ends first, its last piece is empty."""
    rights = filter(None, right)
    held: Batch | None = None
    for piece in left:
        while piece:
            held = held or next(rights, None)
            if held is None:
                yield piece, piece[:0]
                return
            size = min(len(piece), len(held))
            yield piece[:size], held[:size]
            piece, held = piece[size:], held[size:]
    if held := held or next(rights, None):
        yield held[:0], held


def _with_final_newline(stream: Iterable[bytes]) -> Iterator[bytes]:
    last = b""
    for last in filter(None, stream):
        yield last
    if not last.endswith(b"\n"):
        yield b"\n"


def _without_trailing_blanks(stream: Iterable[bytes]) -> Iterator[bytes]:
    # Newlines and blanks are held back until more text shows that they count.
    blanks: list[bytes] = []
    newlines, has_text = 0, False
    for chunk in stream:
        if b" \n" in chunk or b"\t\n" in chunk:
            *lines, rest = chunk.split(b"\n")
            chunk = b"\n".join([*(line.rstrip(BLANKS) for line in lines), rest])
        if chunk.startswith(b"\n"):
            blanks.clear()
        if text := chunk.rstrip(BLANKS + b"\n"):
            for done in range(0, newlines, casefile.CHUNK):
                yield b"\n" * min(casefile.CHUNK, newlines - done)
            yield from blanks
            yield text
            newlines, blanks, has_text = 0, [], True
        newlines += chunk.count(b"\n", len(text))
        if tail := chunk[len(text) :].lstrip(b"\n"):
            blanks.append(tail)
    if has_text:
        yield b"\n"


def _common_length(left: bytes, right: bytes) -> int:
    low, high = 0, min(len(left), len(right))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if left[low:middle] == right[low:middle] else (low, middle - 1)
    return low


def _differing_byte(expected: Iterable[bytes], got: Iterable[bytes]) -> tuple[int, int] | None:
    """The line of the first difference, and the bytes before it on that line."""
    line, offset = 1, 0
    for left, right in in_step(expected, got):
        same = len(left) if left == right else _common_length(left, right)
        line += left.count(b"\n", 0, same)
        newline = left.rfind(b"\n", 0, same)
        offset = offset + same if newline < 0 else same - newline - 1
        if left != right:
            return line, offset
    return None


def _token_batches(stream: Iterable[bytes]) -> Iterator[list[bytes]]:
    unfinished: list[bytes] = []
    for chunk in filter(None, stream):
        unfinished.append(chunk)
        if chunk.split(None, 1) != [chunk]:
            yield _take_tokens(unfinished, keep_last=not chunk[-1:].isspace())
    yield _take_tokens(unfinished, keep_last=False)


def _take_tokens(pieces: list[bytes], keep_last: bool) -> list[bytes]:
    text = b"".join(pieces)
    pieces.clear()
    tokens = text.split()
    if keep_last:
        pieces.append(tokens.pop())
    return tokens


def _differing_token(
    expected: Iterable[bytes], got: Iterable[bytes], tolerance: float | None
) -> tuple[int, int] | None:
    """How many tokens match, and how far into the next one to point if it is too long to show."""
    matched = 0
    for lefts, rights in in_step(_token_batches(expected), _token_batches(got)):
        if not (lefts and rights):
            return matched, 0
        if lefts != rights:
            for index, (left, right) in enumerate(zip(lefts, rights, strict=True), matched):
                if left != right and (
                    tolerance is None or not numbers_match(left, right, tolerance)
                ):
                    same = _common_length(left, right)
                    return index, same if same > locate.CONTEXT else 0
        matched += len(lefts)
    return None
