"""Make a failing input smaller by editing the random draws behind it.

The idea is Hypothesis's: never edit the input itself, only what its source is told, so every
candidate is an input that the generator or the shape could have made. Nothing here runs a program.
"""

import marshal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from judge.child_runtime.draws import FLOAT_STEPS
from judge.shape.draws import Counted, Draw, Drawn

SHORT_RUN = 3  # A run of loop iterations this short is tried at every place, not every few.
FLOAT_PRECISION = 64
MOST_PIECES = 16  # A loop that cannot lose any sixteenth is left to the finer steps.
MOST_DRAWS_KEPT = 10**5
WIDE_RANGE = 1000  # Values drawn from a range this wide may be distinct for a reason.


Loop = list[range]  # The draws of each iteration of one of the generator's loops.


def size(text: bytes) -> tuple[int, int]:
    return len(text.split()), len(text)


def _rank(drawn: Drawn) -> tuple[object, ...]:
    return size(drawn.text), len(drawn.draws), [draw.distance for draw in drawn.draws]


class Shrinker:
    """`replay` runs the generator, and gives None if that fails. Either callback may raise."""

    def __init__(
        self,
        first: Drawn,
        replay: Callable[[Sequence[Draw]], Drawn | None],
        fails: Callable[[bytes], bool],
    ) -> None:
        self.best, self._replay, self._fails = first, replay, fails
        self.replayed: dict[int, Drawn | None] = {}
        self.judged = {hash(first.text): True}
        self.allowed_ties = {span: 0 for span, ties in _ties(first).items() if not ties}

    def run(self) -> None:
        before = None
        while self.best.text != before:
            before = self.best.text
            self.trim_loops()
            self.lower_each()
            self.lower_equal_values()
            self.drop_each()

    def replay(self, draws: Sequence[Draw]) -> Drawn | None:
        key = hash(marshal.dumps([draw[::3] for draw in draws], 2))  # hash(-1) == hash(-2)
        if key not in self.replayed:
            if len(self.replayed) * len(draws) > MOST_DRAWS_KEPT:
                self.replayed.clear()
            self.replayed[key] = self._replay(draws)
        return self.replayed[key]

    def accepts(self, draws: Sequence[Draw]) -> bool:
        """Try some draws, and keep the outcome if it is simpler and still fails."""
        drawn = self.replay(draws)
        if drawn is None or _rank(drawn) >= _rank(self.best):
            return False
        if any(ties > self.allowed_ties.get(span, ties) for span, ties in _ties(drawn).items()):
            return False
        if (key := hash(drawn.text)) not in self.judged:
            self.judged[key] = self._fails(drawn.text)
        if self.judged[key]:
            self.best = drawn
            self.replayed.clear()
        return self.judged[key]

    def trim_loops(self) -> None:
        """Where the loops are known, cut out halves of them, then quarters, and so on."""
        done: set[int] = set()
        while counts := [loop.count_at for loop in self.best.loops if loop.count_at not in done]:
            done.add(min(counts))
            self.trim(min(counts))

    def trim(self, count_at: int) -> None:
        pieces, piece = 2, 0
        while loops := [loop for loop in self.best.loops if loop.count_at == count_at]:
            units = min((len(loop.edges) - 1) // loop.per_unit for loop in loops)
            if pieces > min(MOST_PIECES, 2 * units - 1) or units < 2:
                return
            start, stop = units * piece // pieces, units * (piece + 1) // pieces
            if start < stop and self.accepts(_trimmed(self.best.draws, loops, start, stop)):
                pieces = max(2, pieces - 1)
                piece %= pieces
            else:
                pieces, piece = (pieces, piece + 1) if piece + 1 < pieces else (2 * pieces, 0)

    def lower_each(self) -> None:
        index = 0
        while index < len(self.best.draws):
            self.lower([index])
            index += 1

    def lower_equal_values(self) -> None:
        """Some failures need two values to stay equal, so they can only move together."""
        for value, count in Counter(draw.value for draw in self.best.draws).items():
            if count > 1:
                self.lower([i for i, draw in enumerate(self.best.draws) if draw.value == value])

    def lower(self, indices: list[int]) -> None:
        if not indices or not (first := self.best.draws[indices[0]]).distance:
            return
        for value in (first.simplest + offset for offset in (0, 1, -1, 2)):
            is_simpler = first.low <= value <= first.high and abs(value) < abs(first.value)
            if is_simpler and self.accepts_value(indices, value):
                return
        step = first.distance // 2
        while step and indices[0] < len(self.best.draws):
            draw = self.best.draws[indices[0]]
            if draw.high == FLOAT_STEPS - 1 and step < draw.distance // FLOAT_PRECISION:
                return
            value = draw.value - step if draw.value > draw.simplest else draw.value + step
            if step > draw.distance or not self.accepts_value(indices, value):
                step = step - 1 if step <= SHORT_RUN else max(step // 2, SHORT_RUN)

    def accepts_value(self, indices: list[int], value: int) -> bool:
        """Set some draws. If that cuts a loop short, also try cutting it elsewhere than its end."""
        draws = self.best.draws
        changed = _with_value(draws, indices, value)
        if len(indices) > 1 or (drawn := self.replay(changed)) is None:
            return self.accepts(changed)
        lost = Counter(draw.origin for draw in draws) - Counter(draw.origin for draw in drawn.draws)
        loops = _loops_after(draws, indices[0], set(lost))
        cuts = [(loop, lost[draws[loop[0].start].origin]) for loop in loops]
        rows = _as_rows(cuts, draws[indices[0]].value - value)
        candidates = chain(
            _cut_everywhere(changed, cuts), _cut_everywhere(changed, rows), [changed]
        )
        return any(map(self.accepts, candidates))

    def drop_each(self) -> None:
        """Drop an iteration of a loop, count unchanged. It serves loops that have no count, too."""
        index = len(self.best.draws)
        while (index := min(index, len(self.best.draws)) - 1) >= 0:
            draws = self.best.draws
            later = (
                i for i in range(index + 1, len(draws)) if draws[i].origin == draws[index].origin
            )
            if end := next(later, None):
                self.accepts(draws[:index] + draws[end:])


def _ties(drawn: Drawn) -> dict[tuple[int, int], int]:
    """For each wide range, how many of the values drawn from it repeat another.

    A generator may count on chance to keep them apart, where the puzzle forbids a tie.
    """
    values: dict[tuple[int, int], list[int]] = {}
    for _, low, high, value in drawn.draws:
        if high - low >= WIDE_RANGE and high != FLOAT_STEPS - 1:
            values.setdefault((low, high), []).append(value)
    return {span: len(each) - len(set(each)) for span, each in values.items()}


def _trimmed(draws: list[Draw], loops: list[Counted], start: int, stop: int) -> list[Draw]:
    """The draws with these units of each loop gone, and their count lowered to match."""
    at = loops[0].count_at
    kept = _with_value(draws, [at], draws[at].value - (stop - start))
    spans = [
        (loop.edges[start * loop.per_unit], loop.edges[stop * loop.per_unit]) for loop in loops
    ]
    floor = len(kept)
    for first, end in sorted(spans, reverse=True):
        del kept[first : min(end, floor)]
        floor = first
    return kept


def _with_value(draws: list[Draw], indices: list[int], value: int) -> list[Draw]:
    changed = list(draws)
    for index in indices:
        if index < len(draws):
            changed[index] = draws[index]._replace(value=value)
    return changed


def _loops_after(draws: list[Draw], count_index: int, origins: set[int]) -> list[Loop]:
    """The loops that draw at `origins`, between a count and the next draw of that count."""
    places: dict[int, list[int]] = {}
    end = count_index + 1
    while end < len(draws) and draws[end].origin != draws[count_index].origin:
        places.setdefault(draws[end].origin, []).append(end)
        end += 1
    loops: list[Loop] = []
    for origin, starts in places.items():
        if origin in origins and not (loops and starts[0] < loops[-1][-1].stop):
            # The last iteration goes on while it draws where others did, or on a branch of its own.
            inside = {draw.origin for draw in draws[starts[0] : starts[-1]]} or origins
            stop = starts[-1] + 1
            inside = inside | {other for other in origins if len(places.get(other, ())) == 1}
            while stop < end and draws[stop].origin in inside:
                stop += 1
            loops.append([range(*span) for span in zip(starts, [*starts[1:], stop], strict=True)])
    return loops


def _as_rows(cuts: list[tuple[Loop, int]], fewer: int) -> list[tuple[Loop, int]]:
    """The same cuts as columns, if a loop is several lists that share one length and one origin."""
    rows = []
    for loop, iterations in cuts:
        if (
            0 < fewer < iterations
            and iterations % fewer == 0
            and len(loop) % (iterations // fewer) == 0
        ):
            length = len(loop) // (iterations // fewer)
            rows += [(loop[start : start + length], fewer) for start in range(0, len(loop), length)]
    return rows


def _cut_everywhere(draws: list[Draw], cuts: list[tuple[Loop, int]]) -> Iterator[list[Draw]]:
    """The draws with some iterations of each loop gone: the last ones first, then earlier ones."""
    if cuts:
        loop, iterations = cuts[0]
        last = max(0, len(loop) - iterations)
        for start in [*range(last, 0, -1 if iterations <= SHORT_RUN else -iterations), 0]:
            yield _without(draws, cuts, start)


def _without(draws: list[Draw], cuts: list[tuple[Loop, int]], start: int) -> list[Draw]:
    gone: set[int] = set()
    for loop, iterations in cuts:
        first = max(0, min(start, len(loop) - iterations))
        gone.update(*loop[first : first + iterations])
    return [draw for index, draw in enumerate(draws) if index not in gone]
