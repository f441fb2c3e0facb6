"""Make a failing input smaller by editing the random draws behind it.

The idea is Hypothesis's: never edit the input itself, only what the generator is told, so every
candidate is an input that the generator could have made. Nothing here runs a program.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from judge.warm.draws import FLOAT_STEPS

SHORT_RUN = 3  # A run of loop passes this short is tried at every place, not every few.
FLOAT_PRECISION = 64
GAMBLES_PER_DRAW = 25
MOST_GAMBLES = 1000


class Draw(NamedTuple):
    site: int
    low: int
    high: int
    value: int

    @property
    def simplest(self) -> int:
        return min(max(0, self.low), self.high)

    @property
    def distance(self) -> int:
        return abs(self.value - self.simplest)


class Sample(NamedTuple):
    text: bytes
    draws: list[Draw]


Loop = list[range]  # The draws of each pass of one of the generator's loops.


def size(text: bytes) -> tuple[int, int]:
    return len(text.split()), len(text)


def _rank(sample: Sample) -> tuple[object, ...]:
    return size(sample.text), len(sample.draws), [draw.distance for draw in sample.draws]


class Shrinker:
    """`replay` runs the generator, and gives None if that fails. Either callback may raise."""

    def __init__(
        self,
        first: Sample,
        replay: Callable[[Sequence[Draw]], Sample | None],
        fails: Callable[[bytes], bool],
    ) -> None:
        self.best, self._replay, self._fails = first, replay, fails
        self.replayed: dict[int, Sample | None] = {}
        self.judged = {hash(first.text): True}
        self.counts: dict[int, set[int]] = {}  # A site, and the sites whose loops it counts.
        self.dice = random.Random(0)

    def run(self) -> None:
        while True:
            before = self.best.text
            self.lower_each()
            self.lower_equal_values()
            self.drop_each()
            if self.best.text == before and not self.gamble():
                return

    def replay(self, draws: Sequence[Draw]) -> Sample | None:
        key = hash(tuple((draw.site, str(draw.value)) for draw in draws))  # hash(-1) == hash(-2)
        if key not in self.replayed:
            self.replayed[key] = self._replay(draws)
        return self.replayed[key]

    def accepts(self, draws: Sequence[Draw]) -> bool:
        """Try some draws, and keep the outcome if it is simpler and still fails."""
        sample = self.replay(draws)
        if sample is None or _rank(sample) >= _rank(self.best):
            return False
        if (key := hash(sample.text)) not in self.judged:
            self.judged[key] = self._fails(sample.text)
        if self.judged[key]:
            self.best = sample
            self.replayed.clear()
        return self.judged[key]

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
        if len(indices) > 1 or (sample := self.replay(changed)) is None:
            return self.accepts(changed)
        lost = Counter(draw.site for draw in draws) - Counter(draw.site for draw in sample.draws)
        loops = _loops_after(draws, indices[0], set(lost))
        if loops:
            self.counts.setdefault(draws[indices[0]].site, set()).update(lost)
        cuts = [(loop, lost[draws[loop[0].start].site]) for loop in loops]
        rows = _as_rows(cuts, draws[indices[0]].value - value)
        candidates = chain(
            _cut_everywhere(changed, cuts), _cut_everywhere(changed, rows), [changed]
        )
        return any(map(self.accepts, candidates))

    def drop_each(self) -> None:
        """Drop a pass of a loop, count unchanged. It serves loops that have no count, too."""
        index = len(self.best.draws)
        while (index := min(index, len(self.best.draws)) - 1) >= 0:
            draws = self.best.draws
            later = (i for i in range(index + 1, len(draws)) if draws[i].site == draws[index].site)
            if end := next(later, None):
                self.accepts(draws[:index] + draws[end:])

    def gamble(self) -> bool:
        """Escape a dead end: cut a loop short, and draw some of what is left afresh."""
        draws, tokens = self.best.draws, size(self.best.text)[0]
        counts = [i for i, draw in enumerate(draws) if draw.site in self.counts and draw.distance]
        for _ in range(min(MOST_GAMBLES, GAMBLES_PER_DRAW * len(draws)) if counts else 0):
            index = self.dice.choice(counts)
            count = draws[index]
            loops = _loops_after(draws, index, self.counts[count.site])
            passes = max(map(len, loops), default=1)
            cut = self.dice.randint(1, passes)
            # A count that comes from random() moves by many steps for each pass.
            step = max(1, count.distance * cut // passes) if count.distance > passes else cut
            chance = self.dice.choice([1 / len(draws), 3 / len(draws), 0.3, 1])
            changed = [
                draw._replace(value=self.dice.randint(draw.low, draw.high))
                if self.dice.random() < chance and draw.site not in self.counts
                else draw
                for draw in _with_value(draws, [index], max(count.simplest, count.value - step))
            ]
            start = self.dice.randint(0, passes - cut)
            changed = _without(changed, [(loop, cut) for loop in loops], start)
            sample = self.replay(changed)
            if sample and size(sample.text)[0] < tokens and self.accepts(changed):
                return True
        return False


def _with_value(draws: list[Draw], indices: list[int], value: int) -> list[Draw]:
    changed = list(draws)
    for index in indices:
        if index < len(draws):
            changed[index] = draws[index]._replace(value=value)
    return changed


def _loops_after(draws: list[Draw], count_index: int, sites: set[int]) -> list[Loop]:
    """The loops that draw at `sites`, between a count and the next draw at the count's own site."""
    places: dict[int, list[int]] = {}
    end = count_index + 1
    while end < len(draws) and draws[end].site != draws[count_index].site:
        places.setdefault(draws[end].site, []).append(end)
        end += 1
    loops: list[Loop] = []
    for site, starts in places.items():
        if site in sites and not (loops and starts[0] < loops[-1][-1].stop):
            # The last pass goes on while it draws where others did, or on a branch of its own.
            inside = {draw.site for draw in draws[starts[0] : starts[-1]]} or sites
            stop = starts[-1] + 1
            inside = inside | {other for other in sites if len(places.get(other, ())) == 1}
            while stop < end and draws[stop].site in inside:
                stop += 1
            loops.append([range(*span) for span in zip(starts, [*starts[1:], stop], strict=True)])
    return loops


def _as_rows(cuts: list[tuple[Loop, int]], fewer: int) -> list[tuple[Loop, int]]:
    """The same cuts as columns, if a loop is several lists that share one length and one site."""
    rows = []
    for loop, passes in cuts:
        if 0 < fewer < passes and passes % fewer == 0 and len(loop) % (passes // fewer) == 0:
            length = len(loop) // (passes // fewer)
            rows += [(loop[start : start + length], fewer) for start in range(0, len(loop), length)]
    return rows


def _cut_everywhere(draws: list[Draw], cuts: list[tuple[Loop, int]]) -> Iterator[list[Draw]]:
    """The draws with some passes of each loop gone: the last ones first, then earlier ones."""
    if cuts:
        loop, passes = cuts[0]
        last = max(0, len(loop) - passes)
        for start in [*range(last, 0, -1 if passes <= SHORT_RUN else -passes), 0]:
            yield _without(draws, cuts, start)


def _without(draws: list[Draw], cuts: list[tuple[Loop, int]], start: int) -> list[Draw]:
    gone: set[int] = set()
    for loop, passes in cuts:
        first = max(0, min(start, len(loop) - passes))
        gone.update(*loop[first : first + passes])
    return [draw for index, draw in enumerate(draws) if index not in gone]
