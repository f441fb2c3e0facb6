"""Find the layouts that fit the stored inputs, the simplest first.

The search is over lines alone: a layout is lines and repeats, and a repeat's count is a number on
an earlier line. What each line holds is then worked out from all its occurrences at once.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

from judge.shape.expressions import Expr, evaluate, op
from judge.shape.guess.lines import MOST_SINGLES, Path, Reading, Seen, name_of, readings
from judge.shape.layout import LAP

Row = list[str]
Sightings = dict[Path, list[Seen]]
MOST_STEPS = 9000  # Lines read in all, which bounds the time.
MOST_ITEMS, MOST_ITEMS_IN_A_TEST, MOST_LINES_IN_A_ROW = 10, 6, 6
MOST_FOUND = 8
MOST_ARRIVALS = 4  # Only the cheapest few ways to reach the same lines are followed.
MARGIN = 4.5  # A layout that costs this much more than the best is not worth naming.
CLOSING_WORDS = {"0", "-1", "#", "*", ".", "END"}


class Block(NamedTuple):
    times: Expr
    body: "Items"
    until: tuple[str, ...] | None = None


Items = tuple[Block | None, ...]  # None is a line.


class Cursor(NamedTuple):
    """A place in one input, with the numbers read so far. Each is named by its line and column."""

    rows: Sequence[Row]
    at: int
    numbers: dict[str, int]

    @property
    def rows_left(self) -> int:
        return len(self.rows) - self.at


class Structure(NamedTuple):
    cost: float
    items: Items
    lines: dict[Path, list[Reading]]  # The ways to read each line, the simplest first.


class State(NamedTuple):
    cost: float
    items: Items
    cursors: list[Cursor]  # With none, it only stands in for costlier states still to be made.


class MisfitError(Exception):
    pass


class StructureSearch:
    def __init__(self, inputs: Sequence[Sequence[Row]]) -> None:
        self.starts = [Cursor(rows, 0, {}) for rows in inputs]
        self.lines_in_all = sum(map(len, inputs))
        self.steps_left = MOST_STEPS + 20 * self.lines_in_all
        self.furthest = self.starts

    def run(self) -> list[Structure]:
        found: list[Structure] = []
        for state in self._prefixes(self.starts, (), MOST_ITEMS):
            if found and (state.cost > found[0].cost + MARGIN or len(found) == MOST_FOUND):
                break
            if sum(cursor.at for cursor in state.cursors) > sum(c.at for c in self.furthest):
                self.furthest = state.cursors
            if state.cursors and all(cursor.rows_left <= 0 for cursor in state.cursors):
                seen: Sightings = {}
                for cursor in self.starts:
                    self._walk(state.items, (), cursor, seen)
                lines = {path: readings(each) for path, each in seen.items()}
                found.append(Structure(state.cost, state.items, lines))
                self.steps_left = min(self.steps_left, MOST_STEPS // 4 + self.lines_in_all)
        return sorted(found, key=lambda structure: structure.cost)

    def _prefixes(self, cursors: list[Cursor], path: Path, most_items: int) -> Iterator[State]:
        """Every sequence of items that fits at these places, the cheapest first."""
        order = count()
        arrivals: Counter[tuple[int, ...]] = Counter()
        heap: list[tuple[float, int, State, Iterator[State]]] = []
        heap.append((0, next(order), State(0, (), cursors), iter(())))
        while heap and self.steps_left > 0:
            _, _, state, siblings = heapq.heappop(heap)
            sources = [siblings]
            places = tuple(cursor.at for cursor in state.cursors)
            arrivals[places] += 1
            if not places:
                yield state
            elif arrivals[places] <= MOST_ARRIVALS * (3 if path else 1):
                yield state
                sources += self._extensions(state, path) if len(state.items) < most_items else ()
            for source in sources:
                if following := next(source, None):
                    heapq.heappush(heap, (following.cost, next(order), following, source))

    def _extensions(self, state: State, path: Path) -> Iterator[Iterator[State]]:
        if all(cursor.rows_left <= 0 for cursor in state.cursors):
            return
        if state.items[-MOST_LINES_IN_A_ROW:] != (None,) * MOST_LINES_IN_A_ROW:
            yield self._with(state, path, None, 0)
        if path and not state.items:
            return
        for times, cost in self._counts(state, is_sure=not path):
            yield self._repeats(state, path, Block(times, ()), cost)
        if not path and len(state.items) < 2:
            last_rows = {tuple(cursor.rows[-1]) for cursor in state.cursors}
            if len(last_rows) == 1 and CLOSING_WORDS.issuperset(closing := last_rows.pop()):
                yield self._repeats(state, path, Block("", (), closing), 2.5)
            yield self._repeats(state, path, Block("", (), ()), 6 + 2 * len(state.items))

    def _counts(self, state: State, is_sure: bool) -> Iterator[tuple[Expr, float]]:
        """What could count a repeat that starts here. Inside a first lap, we see too little."""
        cursors = state.cursors
        names = [n for n in cursors[0].numbers if n != LAP and all(n in c.numbers for c in cursors)]
        used = {item.times for item in state.items if item}
        candidates: list[tuple[Expr, float]] = []
        for name in names:
            candidates += [(name, 0.3 * (name in used)), (op("-", name, 1), 0.8)]
            candidates += [(op("*", 2, name), 2), (op("+", name, 1), 3)]
        candidates += [(op("+", a, b), 3) for a, b in combinations(names[:4], 2)]
        lefts = {cursor.rows_left for cursor in cursors}
        if len(lefts) == 1 and min(lefts) > 3 and is_sure:
            candidates.append((min(lefts), 3 if len(cursors) > 1 else 7))
        for times, cost in candidates:
            laps = [evaluate(times, cursor.numbers) for cursor in cursors]
            has_room = all(0 <= n <= c.rows_left for n, c in zip(laps, cursors, strict=True))
            if has_room and (max(laps) > 0 or not is_sure):
                # A line or two may follow such a number by chance.
                is_weak = max(laps) == 1 or (set(laps) == {2} and len(laps) > 2)
                yield times, cost + 2 * (is_sure and is_weak)

    def _repeats(self, state: State, path: Path, block: Block, cost: float) -> Iterator[State]:
        """Bodies are proposed by the first lap in each input, and must then fit all the others."""
        yield State(state.cost + cost + 1.5, (), [])
        yield from self._with(state, path, block._replace(body=(None,)), cost + 0.5)
        if not isinstance(block.times, str) or len(path) > 1:
            return
        yield State(state.cost + cost + 3, (), [])
        firsts = [
            cursor._replace(numbers=cursor.numbers | {LAP: 1})
            for cursor in state.cursors
            if block.until is not None or cursor.numbers[block.times] > 0
        ]
        is_tests = not path and (block.until is not None or state.items == (None,))
        cost += 0.5 if is_tests else 1.4
        place = (*path, len(state.items))
        for body in self._prefixes(firsts, place, MOST_ITEMS_IN_A_TEST if is_tests else 2):
            yield State(state.cost + cost + max(2, body.cost), (), [])
            if len(body.items) > 1:
                yield from self._with(state, path, block._replace(body=body.items), cost)

    def _with(self, state: State, path: Path, item: Block | None, cost: float) -> Iterator[State]:
        """The state with one more item, if that fits everywhere."""
        seen: Sightings = {}
        place = (*path, len(state.items))
        try:
            cursors = [self._item(item, place, cursor, seen) for cursor in state.cursors]
        except MisfitError:
            return
        if item and len(item.body) > 2 and any(cursor.rows_left > 0 for cursor in cursors):
            return
        for each in seen.values():
            self.steps_left -= 2
            if not (ways := readings(each)):
                return
            cost += ways[0].cost
        yield State(state.cost + cost + _inner_cost(item), (*state.items, item), cursors)

    def _walk(self, items: Items, path: Path, cursor: Cursor, seen: Sightings) -> Cursor:
        for index, item in enumerate(items):
            cursor = self._item(item, (*path, index), cursor, seen)
        return cursor

    def _item(self, item: Block | None, path: Path, cursor: Cursor, seen: Sightings) -> Cursor:
        rows, at, numbers = cursor
        if item is None:
            return self._line(path, cursor, seen)
        try:
            laps = len(rows) if item.until is not None else evaluate(item.times, numbers)
        except KeyError:
            raise MisfitError from None
        if not 0 <= laps <= len(rows) or (item.until is None and laps > cursor.rows_left + 1):
            raise MisfitError
        for number in range(1, laps + 1):
            if item.until is not None and at >= len(rows) - bool(item.until):
                break
            inner = Cursor(rows, at, numbers | {LAP: number})
            if item.body == (None,):
                at = self._line((*path, 0), inner, seen, is_last=True).at
            else:
                at = self._walk(item.body, path, inner, seen).at
        if item.until and at != len(rows) - 1:
            raise MisfitError
        return Cursor(rows, at + bool(item.until), numbers)

    def _line(self, path: Path, cursor: Cursor, seen: Sightings, is_last: bool = False) -> Cursor:
        rows, at, numbers = cursor
        self.steps_left -= 1
        if at > len(rows):  # One line past the end may be an empty list.
            raise MisfitError
        row = rows[at] if at < len(rows) else []
        sightings = seen.setdefault(path, [])
        sightings.append(Seen(row, numbers, path))
        if not is_last and len(sightings[0].words) == len(row) <= MOST_SINGLES:
            numbers = numbers | {
                name_of(path, column): int(word)
                for column, word in enumerate(row)
                if word.isdecimal() and len(word) < 10
            }
        return Cursor(rows, at + 1, numbers)


def _inner_cost(item: Block | None) -> float:
    """That of the repeats inside this one."""
    inner = [each for each in (item.body if item else ()) if each]
    return sum(0.5 + 0.8 * (not isinstance(each.times, str)) + _inner_cost(each) for each in inner)
