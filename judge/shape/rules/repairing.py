"""Drawn values while rules repair them. Each step keeps what the steps before it have achieved."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import le
from random import Random
from typing import Any

from judge.shape.expressions import Expr, Number, apply, evaluate

Bounds = int | list[int]  # One for the whole column, or one for each of its values.
FURTHEST_SEARCH = 2000  # Values that are tried, one after another, for one that passes its checks.
NEARBY = 12
TWEAKS_PER_ROW, MOST_TWEAKS = 3, 100


class DeadEndError(Exception):
    """The values drawn so far leave no way to obey the rules."""


def each(bounds: Bounds, size: int) -> list[int]:
    return bounds if isinstance(bounds, list) else [bounds] * size


def clamped(values: list[int], low: Bounds, high: Bounds) -> list[int]:
    if not values or (are_in_order(low, values) and are_in_order(values, high)):
        return values
    return list(apply(min, [apply(max, [values, low]), high]))


def are_in_order(small: Bounds, large: Bounds) -> bool:
    if isinstance(small, list) and isinstance(large, list):
        return all(map(le, small, large))
    return max(each(small, 1)) <= min(each(large, 1))


def cut(text: str, lengths: Iterable[int]) -> list[str]:
    end = 0
    return [text[end : (end := end + length)] for length in lengths]


@dataclass
class Column:
    """Whole numbers: a decimal is held without its point. Each is within its bounds throughout."""

    name: str
    values: list[int]
    lows: list[int]
    highs: list[int]
    scope: Mapping[str, Any]  # The values drawn before it.
    random: Random
    scale: int = 1
    direction: int = 0
    gap: int = 0  # 1 if no two values may be equal.
    options: Sequence[int] = ()  # In order.
    passes: Callable[[int, int], bool] | None = None  # Whether a row may have a value.
    taken: set[int] = field(default_factory=set)
    pinned: set[int] = field(default_factory=set)

    @property
    def known(self) -> set[str]:
        return {*self.scope, self.name}

    def in_units(self, expr: Expr) -> Number:
        number: Number = evaluate(expr, self.scope)
        return number * self.scale

    def avoid(self, other: str) -> None:
        self.taken.update(int(value * self.scale) for value in self.scope[other])

    def nearest(self, row: int, start: int, step: int, reach: int = FURTHEST_SEARCH) -> int | None:
        """The first value that the row may have, from `start` upwards (1) or downwards (-1)."""
        low, high, options = self.lows[row], self.highs[row], self.options
        value = max(start, low) if step > 0 else min(start, high)
        for _ in range(reach + len(self.taken)):
            if options:
                at = bisect_left(options, value) if step > 0 else bisect_right(options, value) - 1
                if not 0 <= at < len(options):
                    return None
                value = options[at]
            if not low <= value <= high:
                return None
            if value not in self.taken and (not self.passes or self.passes(row, value)):
                return value
            value += step
        return None

    def move_to_allowed(self, row: int) -> None:
        """To a value nearby, or else nearer to zero, as a rule such as `x^3 <= n` wants."""
        value, reach = self.values[row], max(NEARBY, FURTHEST_SEARCH // len(self.values))
        simplest = min(max(0, self.lows[row]), self.highs[row])
        while True:
            for step in (-1, 1):
                if (found := self.nearest(row, value, step, reach)) is not None:
                    self.values[row] = found
                    return
            if abs(value - simplest) <= 1:
                break
            value = (value + simplest) // 2
        found = self.nearest(row, self.highs[row], -1)
        self.values[row] = self._required(row, self.lows[row], 1) if found is None else found

    def _required(self, row: int, start: int, step: int) -> int:
        if (value := self.nearest(row, start, step)) is None:
            raise DeadEndError
        return value

    def _ranked(self) -> Sequence[int]:
        """The rows, from the one that has to be smallest."""
        rows = range(len(self.values))
        if self.direction:
            return rows if self.direction > 0 else rows[::-1]
        return sorted(rows, key=self.values.__getitem__)

    def _narrow(self, rows: Sequence[int]) -> None:
        """Tighten the bounds, so that any value of one row leaves the rows room to rise."""
        floor, ceiling = min(self.lows), max(self.highs)
        for row in rows:
            self.lows[row] = self._required(row, floor, 1)
            floor = self.lows[row] + self.gap
        for row in reversed(rows):
            self.highs[row] = self._required(row, ceiling, -1)
            ceiling = self.highs[row] - self.gap

    def _lower_into_order(self, rows: Sequence[int]) -> None:
        ceiling = max(self.highs)
        for row in reversed(rows):
            wanted = max(min(self.values[row], ceiling), self.lows[row])
            self.values[row] = self._required(row, wanted, -1)
            if self.direction or self.gap:
                ceiling = self.values[row] - self.gap

    def put_in_order(self) -> None:
        self.values.sort(reverse=self.direction < 0)
        is_legal = self._is_unrestricted and self._is_within_bounds
        if not is_legal or (self.gap and len(set(self.values)) < len(self.values)):
            self._narrow(rows := self._ranked())
            self._lower_into_order(rows)

    @property
    def _is_unrestricted(self) -> bool:
        return not (self.passes or self.taken)

    @property
    def _is_within_bounds(self) -> bool:
        return are_in_order(self.lows, self.values) and are_in_order(self.values, self.highs)

    def part_ties(self) -> None:
        values = self.values
        if len(set(values)) == len(values) and self.taken.isdisjoint(values):
            return
        if self.direction:
            self.put_in_order()
            return
        by_room = sorted(range(len(values)), key=lambda row: self.highs[row] - self.lows[row])
        if not self._hand_out(by_room, list(values)):
            # Giving each row its least free value, in the order of their ends, fails least.
            by_end = sorted(range(len(values)), key=self.highs.__getitem__)
            if not self._hand_out(by_end, self.lows):
                raise DeadEndError

    def _hand_out(self, rows: list[int], wishes: list[int]) -> bool:
        """Give each row the first free value from its wish on, else from its lower bound on."""
        onward: dict[int, int] = {}  # From a value that is used, to where the search goes on.

        def free(row: int, start: int) -> int | None:
            passed, value = [], self.nearest(row, start, 1)
            while value in onward:
                passed.append(value)
                start = onward[value]
                value = self.nearest(row, start, 1)
            onward.update(dict.fromkeys(passed, start))
            return value

        for row in rows:
            value = free(row, wishes[row])
            if value is None and (value := free(row, self.lows[row])) is None:
                return False
            self.values[row], onward[value] = value, value + 1
        return True

    def pin(self, wanted: Expr) -> None:
        """Give one row this value, for good."""
        units = apply(lambda number: int(number * self.scale), [evaluate(wanted, self.scope)])
        targets, values = each(units, len(self.values)), self.values
        if any(values[row] == targets[row] for row in self.pinned):
            return
        if self.direction:
            self._narrow(self._ranked())
        rows = [row for row in reversed(range(len(values))) if row not in self.pinned]
        if self.direction or not set(targets).isdisjoint(values):
            rows.sort(key=lambda row: abs(values[row] - targets[row]))
        for row in rows:
            if self.nearest(row, targets[row], 1) == targets[row]:
                values[row] = self.lows[row] = self.highs[row] = targets[row]
                self.pinned.add(row)
                return
        raise DeadEndError

    def reach_total(self, least: int | None, most: int | None) -> None:
        total = sum(self.values)
        least = min(total, sum(self.lows)) if least is None else least
        most = max(total, sum(self.highs)) if most is None else most
        if least <= total <= most:
            return
        is_chained = self.direction or self.gap
        rows = self._ranked() if is_chained else range(len(self.values))
        if is_chained:
            self._narrow(rows)
        if sum(self.lows) > most or sum(self.highs) < least or least > most:
            raise DeadEndError
        target, ends = (most, self.lows) if total > most else (least, self.highs)
        move, room = total - target, total - sum(ends)
        pairs = zip(self.values, ends, strict=True)
        self.values = [value + (end - value) * move // room for value, end in pairs]
        if is_chained or self.options or not self._is_unrestricted:
            self._lower_into_order(rows)
        self._make_up(rows, least)

    def _make_up(self, rows: Sequence[int], least: int) -> None:
        """Raise values by what is missing. Where some are not allowed, that may take tweaks."""
        missing = least - sum(self.values)
        for rank in reversed(range(len(rows))):
            if missing <= 0:
                return
            missing -= self._move(rows, rank, missing)
        for _ in range(min(MOST_TWEAKS, TWEAKS_PER_ROW * len(rows))):
            if missing <= 0:
                return
            missing -= self._move(rows, self.random.randrange(len(rows)), -1)
            for rank in self.random.sample(range(len(rows)), min(len(rows), 4)):
                missing -= self._move(rows, rank, missing)

    def _move(self, rows: Sequence[int], rank: int, change: int) -> int:
        """Change one value by at most this, without passing its neighbours. Returns by how much."""
        row, is_chained = rows[rank], self.direction or self.gap
        old = self.values[row]
        wanted = old + change
        if is_chained and rank + 1 < len(rows):
            wanted = min(wanted, self.values[rows[rank + 1]] - self.gap)
        new = self.nearest(row, wanted, -1)
        if new is None or (is_chained and rank and new < self.values[rows[rank - 1]] + self.gap):
            return 0
        self.values[row] = new
        return new - old


@dataclass
class Words:
    words: list[str]
    letters: str
    usual_letters: str  # Those that no rule keeps rare.
    lengths: range  # Those that any row may have. Empty if it depends on the row.
    random: Random

    def part_ties(self) -> None:
        """A word that comes again is counted on from, like a number, to one that is free."""
        onward: dict[str, str] = {}
        for row, word in enumerate(self.words):
            passed = []
            while word in onward:
                passed.append(word)
                word = onward[word] or self._after(word)
                if len(passed) > len(onward):
                    raise DeadEndError
            onward.update(dict.fromkeys(passed, word))
            self.words[row], onward[word] = word, ""

    def _after(self, word: str) -> str:
        letters = self.usual_letters.replace(" ", "")
        head = word.rstrip(letters[-1])
        if head:
            next_letter = letters[letters.find(head[-1]) + 1]
            return (head[:-1] + next_letter).ljust(len(word), letters[0])
        if len(word) + 1 in self.lengths:
            return letters[0] * (len(word) + 1)
        return letters[0] * (self.lengths.start if self.lengths else len(word))
