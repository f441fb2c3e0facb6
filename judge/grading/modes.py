"""The comparison modes. Each turns both texts into a canonical stream and walks them in step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from judge import casefile
from judge.grading import locate
from judge.grading.numbers import numbers_match
from judge.model import Difference, Matching

Batch = TypeVar("Batch", bytes, list[bytes])

BLANKS = b" \t"
LONGEST_TOKEN = 64 * 1024  # A longer one is not held in memory.
Text = Callable[[], Iterable[bytes]]
Place = tuple[int, int]  # The lines or tokens before a difference, and its offset in the next.


def first_difference(answer: str, output: str, comparison: Matching) -> Difference | None:
    """Compare two files by path. The answer has been through `casefile.clean`."""
    place = _place(lambda: casefile.chunks(answer), lambda: casefile.chunks(output), comparison)
    if place is None:
        return None
    before, offset = place
    if not comparison.mode.startswith("tokens"):
        return Difference(*(locate.spot(path, before + 1, offset) for path in (answer, output)))
    offset = offset if offset > locate.CONTEXT else 0  # Point at the token, if it can be shown.
    return Difference(*(locate.token(path, before, offset) for path in (answer, output)))


def matches(answer: bytes, output: bytes, comparison: Matching) -> bool:
    return answer == output or _place(lambda: [answer], lambda: [output], comparison) is None


def are_identical(answer: str, output: str) -> bool:
    pairs = in_step(casefile.chunks(answer), casefile.chunks(output))
    return all(expected == got for expected, got in pairs)


def _place(answer: Text, output: Text, comparison: Matching) -> Place | None:
    def canonical(text: Text) -> Iterator[bytes]:
        stream: Iterable[bytes] = casefile.without_crlf(text())
        stream = map(bytes.lower, stream) if comparison.ignores_case else stream
        if comparison.mode == "exact":
            return _with_final_newline(stream)
        if comparison.mode == "lines":
            return _without_trailing_blanks(stream)
        return _evenly_spaced(stream, keeps_lines=comparison.mode == "tokens by line")

    separators = b" \n" if comparison.mode.startswith("tokens") else b"\n"
    place = _differing_byte(canonical(answer), canonical(output), separators)
    is_lenient = comparison.tolerance is not None or comparison.caseless_words
    if place and is_lenient and comparison.mode == "tokens":
        return _differing_token(canonical(answer), canonical(output), comparison)
    return place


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


def _evenly_spaced(stream: Iterable[bytes], keeps_lines: bool) -> Iterator[bytes]:
    """One space between tokens, or one newline if lines count, and a newline after the last."""
    gap, has_text = b"", False  # The whitespace since the last token, as it will be written.
    for chunk in filter(None, stream):
        lines = chunk.split(b"\n") if keeps_lines else [chunk]
        pieces = []
        for number, line in enumerate(lines):
            if number:
                gap = b"\n"
            elif not gap and line[:1].isspace():
                gap = b" "
            if tokens := line.split():
                pieces += [gap if has_text else b"", b" ".join(tokens)]
                gap, has_text = b" " if line[-1:].isspace() else b"", True
        yield b"".join(pieces)
    if has_text:
        yield b"\n"


def _differing_byte(
    expected: Iterable[bytes], got: Iterable[bytes], separators: bytes
) -> Place | None:
    before = offset = 0
    for left, right in in_step(expected, got):
        same = len(left) if left == right else _common_length(left, right)
        before += sum(left.count(separator, 0, same) for separator in separators)
        last = max(left.rfind(separator, 0, same) for separator in separators)
        offset = offset + same if last < 0 else same - last - 1
        if left != right:
            parting = left[same : same + 1] + right[same : same + 1]
            both_end_here = len(parting) == 2 and not parting.strip(separators)
            return (before + 1, 0) if both_end_here else (before, offset)
    return None


class LongToken:
    """A token that spans chunks. Past its start, only a digest of it is kept."""

    def __init__(self) -> None:
        self.start = self.digest = b""
        self.rest_is_digits = True

    def add(self, piece: bytes) -> None:
        room = LONGEST_TOKEN - len(self.start)
        self.start += piece[:room]
        if rest := piece[room:]:
            if not self.digest:
                import hashlib

                self.hash = hashlib.sha256()
            self.hash.update(rest)
            self.digest = self.hash.hexdigest().encode()
            self.rest_is_digits &= rest.isdigit()

    def summary(self) -> bytes:
        """Decimal places that far down are within any tolerance."""
        is_fraction = self.rest_is_digits and self.start.partition(b".")[2].isdigit()
        return self.start + b"#" + self.digest if self.digest and not is_fraction else self.start


def _token_batches(stream: Iterable[bytes]) -> Iterator[list[bytes]]:
    unfinished = LongToken()
    for chunk in stream:
        first, *others = chunk.replace(b"\n", b" ").split(b" ")
        unfinished.add(first)
        if others:
            yield [unfinished.summary(), *others[:-1]]
            unfinished = LongToken()
            unfinished.add(others[-1])


def _differing_token(
    expected: Iterable[bytes], got: Iterable[bytes], comparison: Matching
) -> Place | None:
    def is_forgiven(left: bytes, right: bytes) -> bool:
        if left.lower() in comparison.caseless_words:
            return left.lower() == right.lower()
        return comparison.tolerance is not None and numbers_match(left, right, comparison.tolerance)

    matched = 0
    for lefts, rights in in_step(_token_batches(expected), _token_batches(got)):
        if not (lefts and rights):
            return matched, 0
        if lefts != rights:
            for index, (left, right) in enumerate(zip(lefts, rights, strict=True), matched):
                if left != right and not is_forgiven(left, right):
                    return index, _common_length(left, right)
        matched += len(lefts)
    return None
