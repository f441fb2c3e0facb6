"""The ways to read one line of a layout, given everywhere that it occurs."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from judge.shape.expressions import Expr, evaluate, op
from judge.shape.layout import LAP

Path = tuple[int, ...]  # A line's place in a layout: its index in each block, from the outside in.
MOST_SINGLES = 8
MOST_KINDS = 8


class Seen(NamedTuple):
    words: list[str]
    numbers: dict[str, int]  # Those of the lines before it.
    path: Path


class Reading(NamedTuple):
    """Some single values, then perhaps a list. Or one of several kinds, by its first word."""

    cost: float
    seen: Sequence[Seen]
    singles: int = 0
    size: Expr | None = None
    kinds: tuple[tuple[str, int], ...] = ()  # Each first word, and how many values follow it.


@cache
def name_of(path: Path, column: int) -> str:
    return f"{path}{column}"


def readings(seen: Sequence[Seen]) -> list[Reading]:
    """The simplest first."""
    widths = {len(each.words) for each in seen}
    found = list(_lists(seen, is_even=len(widths) == 1))
    width = min(widths)
    if len(widths) == 1 and 0 < width <= 12:
        found.append(Reading(0.5 + 0.5 * width, seen, width))
    if len(widths) == 1 and width > 2:
        found.append(Reading(4, seen, 0, width))
    if width and len(seen[0].path) > 1 and max(widths) > 1:
        found += _kinds(seen, is_even=len(widths) == 1)
    return sorted(found, key=lambda reading: reading.cost)[:5]


def _lists(seen: Sequence[Seen], is_even: bool) -> Iterator[Reading]:
    first = seen[0]
    names = [name for name in first.numbers if all(name in each.numbers for each in seen)]
    # A list whose length never varies may be that long by chance, above all a short one.
    width = len(first.words)
    doubt = 0 if not is_even else 1.3 if width <= 3 else 0.9 if width == 4 else 0.3
    for singles in range(min(4, min(len(each.words) for each in seen)) + 1):
        if singles:
            if not all(
                e.words[singles - 1].isdecimal() and len(e.words[singles - 1]) < 10 for e in seen
            ):
                continue
            sizes: list[tuple[Expr, float]] = [(name_of(first.path, singles - 1), 0)]
            sizes += [(name, 1) for name in names if name != LAP and not is_even]
        else:
            sizes = list(_sizes(names, seen))
        for size, cost in sizes:
            has_values = any(len(each.words) > singles for each in seen)
            if has_values and all(_fits(each, singles, size) for each in seen):
                yield Reading(1.2 + cost + doubt + 0.6 * singles, seen, singles, size)


def _fits(seen: Seen, singles: int, size: Expr) -> bool:
    if singles and size == name_of(seen.path, singles - 1):
        return int(seen.words[singles - 1]) == len(seen.words) - singles
    return bool(evaluate(size, seen.numbers) == len(seen.words) - singles)


def _sizes(names: list[str], seen: Sequence[Seen]) -> Iterator[tuple[Expr, float]]:
    """Sizes that give the first width. Lengths that count down or up make a triangle."""
    width, numbers = len(seen[0].words), seen[0].numbers
    for name in (name for name in names if name != LAP):
        value = numbers[name]
        if value == width:
            yield name, 0
        if abs(value - width) == 1:
            yield op("-" if value > width else "+", name, 1), 0.8 if value > width else 1.6
        if 2 * value == width:
            yield op("*", 2, name), 1.2
        if value < 20 and 2**value == width and all(each.numbers[name] < 20 for each in seen):
            yield op("^", 2, name), 2
        if LAP in names and 0 <= value - width <= 1:
            yield op("-", name if value > width else op("+", name, 1), LAP), 1.5
    if LAP in names:
        yield LAP, 1.5
    for a, b in combinations([name for name in names if name != LAP][:6], 2):
        if width in (numbers[a] + numbers[b], numbers[a] * numbers[b]):
            yield op("+" if width == numbers[a] + numbers[b] else "*", a, b), 2.4


def _kinds(seen: Sequence[Seen], is_even: bool) -> Iterator[Reading]:
    kinds = sorted({(each.words[0], len(each.words) - 1) for each in seen})
    starts = [start for start, _ in kinds]
    are_words = not any(start.lstrip("-").isdecimal() for start in starts)
    are_codes = all(len(start) == 1 for start in starts)
    if not (1 < len(kinds) == len(set(starts)) <= MOST_KINDS and (are_words or are_codes)):
        return
    if max(count for _, count in kinds) <= MOST_SINGLES and not (
        is_even and len(seen) <= len(kinds)
    ):
        yield Reading(
            2 + 0.4 * len(kinds) + 2 * is_even + 2 * (len(seen) < 4), seen, kinds=tuple(kinds)
        )
