"""Line an output up with the expected one, so that only what differs is marked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice, zip_longest

from judge import casefile
from judge.grading import modes
from judge.model import Diff, Matching

MOST_SEARCHED = 600  # Lines or tokens. Those beyond are paired by their place.
Pair = tuple[int | None, int | None]  # Indexes. None where one side has nothing.
Same = Callable[[str, str], bool]


@dataclass(frozen=True)
class Row:
    numbers: Pair  # Of the expected line and the printed one, from 1.
    expected: str
    got: str
    differs: bool


@dataclass(frozen=True)
class TokenPair:
    expected: str
    got: str
    differs: bool


def rows_of(diff: Diff) -> list[Row]:
    expected, got = (_lines(each.text, diff.matching) for each in (diff.expected, diff.got))
    if diff.matching.mode == "tokens" and diff.is_whole:
        got = _broken_like(expected, got)
    same, rows = _same_by(diff.matching), []
    for i, j in _aligned(expected, got, same):
        left, right = _at(expected, i), _at(got, j)
        is_unpaired = None in (i, j) and diff.matching.mode != "tokens"
        numbers = _from(diff.expected.first_line, i), _from(diff.got.first_line, j)
        rows.append(Row(numbers, left, right, is_unpaired or not same(left, right)))
    while not diff.is_whole and len(rows) > 1 and None in rows[-1].numbers:
        rows.pop()  # Its partner may lie beyond the part that was read.
    return rows


def tokens_of(row: Row, diff: Diff) -> list[TokenPair]:
    expected, got, same = row.expected.split(), row.got.split(), _same_by(diff.matching)
    pairs = []
    for i, j in _aligned(expected, got, same):
        left, right = _at(expected, i), _at(got, j)
        pairs.append(TokenPair(left, right, not same(left, right)))
    if not diff.is_whole and len(row.expected) > casefile.CHUNK // 2:  # The line was cut short.
        while len(pairs) > 1 and not (pairs[-1].expected and pairs[-1].got):
            pairs.pop()
    return pairs


def _from(first: int, index: int | None) -> int | None:
    return None if index is None else first + index


def _lines(text: bytes, matching: Matching) -> list[str]:
    return [*casefile.split_lines(text if matching.mode == "exact" else text.rstrip(b" \t\r\n"))]


def _broken_like(expected: list[str], got: list[str]) -> list[str]:
    """Where line breaks do not count, the output gets those of the expected one."""
    counts, tokens = [len(line.split()) for line in expected], " ".join(got).split()
    if len(expected) == len(got) or sum(counts) != len(tokens):
        return got
    rest = iter(tokens)
    return [" ".join(islice(rest, count)) for count in counts]


def _same_by(matching: Matching) -> Same:
    def same(left: str, right: str) -> bool:
        return left == right or modes.matches(_as_bytes(left), _as_bytes(right), matching)

    return same


def _as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _aligned(left: Sequence[str], right: Sequence[str], same: Same) -> list[Pair]:
    """Pairing by place is best for a list of answers, unless something has slipped."""
    start, end, most = 0, 0, min(len(left), len(right))
    while start < most and same(left[start], right[start]):
        start += 1
    while start + end < most and same(left[-1 - end], right[-1 - end]):
        end += 1
    lefts, rights = range(start, len(left) - end), range(start, len(right) - end)

    def marks(pairs: list[Pair]) -> int:
        return sum(i is None or j is None or left[i] != right[j] for i, j in pairs)

    by_place: list[Pair] = list(zip_longest(lefts, rights))
    by_search = list(_searched(left, right, lefts, rights))
    has_slipped = marks(by_search) * (3 if len(left) == len(right) else 1) < marks(by_place)
    tail = zip(range(lefts.stop, len(left)), range(rights.stop, len(right)), strict=True)
    return [*((at, at) for at in range(start)), *(by_search if has_slipped else by_place), *tail]


def _searched(
    left: Sequence[str], right: Sequence[str], lefts: range, rights: range
) -> Iterator[Pair]:
    def keys(texts: Sequence[str], places: range) -> list[str]:
        return [" ".join(texts[at].lower().split()) for at in places[:MOST_SEARCHED]]

    matcher = SequenceMatcher(None, keys(left, lefts), keys(right, rights), autojunk=False)
    i = j = 0
    for a, b, size in matcher.get_matching_blocks()[:-1]:
        yield from zip_longest(lefts[i:a], rights[j:b])
        yield from zip(lefts[a : a + size], rights[b : b + size], strict=True)
        i, j = a + size, b + size
    yield from zip_longest(lefts[i:], rights[j:])


def _at(texts: Sequence[str], place: int | None) -> str:
    if place is None:
        return ""
    return texts[place]
