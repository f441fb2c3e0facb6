"""Why a solution is slow or large: the lines that are to blame, and how its time grows."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log
from statistics import linear_regression

from judge import casefile
from judge.model import Limits
from judge.process.runner import Runner
from judge.programs.program import Script
from judge.search.roles import can_look_inside, run_as
from judge.workspace.puzzles import Puzzle

GROWTHS = {1: "about n", 1.5: "about n^1.5", 2: "about n^2", 3: "about n^3"}
STEEPEST = 3.6
PLAIN = 0.15  # A slope this near to a named one leaves no doubt.
FIRST_SIZE = 4
TOO_QUICK_S, CLEAR_S, LONG_ENOUGH_S, LONGEST_S = 0.001, 0.003, 0.2, 1.2
FRAME = re.compile(r'  File "(.*)", line (\d+)')


@dataclass(frozen=True)
class SourceLine:
    path: str
    number: int
    share: float  # Of the time.

    @property
    def source(self) -> str:
        lines = casefile.split_lines(casefile.read(self.path))
        return lines[self.number - 1].strip() if 0 < self.number <= len(lines) else ""


@dataclass(frozen=True)
class Growth:
    exponent: float | None  # None if it is steeper than any that we name.
    points: list[tuple[int, float]]  # Sizes and their seconds.
    full_s: float | None
    cap: int  # The bound on the counts in the last run that ended.

    @property
    def name(self) -> str:
        return "faster than n^3" if self.exponent is None else GROWTHS[self.exponent]


def growth(measure: Callable[[int], tuple[int, float | None]], full_size: int) -> Growth | None:
    """`measure` takes a bound on the counts, and gives the size, and the seconds if it ended."""
    size, fixed_s = measure(cap := FIRST_SIZE)
    if fixed_s is None:
        return None
    points: list[tuple[int, float]] = []
    caps: dict[int, int] = {}
    seconds, ended_cap = 0.0, cap
    total_s: float | None = fixed_s
    while size < full_size and cap < 2 * full_size and seconds < LONG_ENOUGH_S:
        cap *= 4 if seconds < TOO_QUICK_S and cap > 16 else 2
        size, total_s = measure(cap)
        if total_s is None:
            break
        seconds, ended_cap = total_s - fixed_s, cap
        # A fixed cost, such as a sieve, varies from run to run by a share of itself.
        if seconds > CLEAR_S + fixed_s / 3 and (not points or size > points[-1][0]):
            points.append((size, seconds))
            caps[size] = cap
        if len(points) > 1 and seconds * seconds / points[-2][1] > LONGEST_S / 2:
            break
    if len(points := points[-4:]) < 2:
        leapt = total_s is None and max(seconds, CLEAR_S) * 2**STEEPEST < LONGEST_S
        return Growth(None, points, None, ended_cap) if leapt else None
    named = _nearest(_slope(points))
    if len(points) < 3 or any(abs(_slope(pair) - named) > PLAIN for pair in pairwise(points)):
        # A machine's speed can swing by half from one run to the next.
        for place, (size, seconds) in enumerate(points):
            if (total_s := measure(caps[size])[1]) and total_s > fixed_s:
                points[place] = size, (seconds + total_s - fixed_s) / 2
    if _slope(points) > STEEPEST:
        return Growth(None, points, None, ended_cap)
    exponent = _nearest(_slope(points))
    full_s = fixed_s + points[-1][1] * (full_size / points[-1][0]) ** exponent
    return Growth(exponent, points, full_s, ended_cap)


def _slope(points: Sequence[tuple[int, float]]) -> float:
    return linear_regression([log(n) for n, _ in points], [log(s) for _, s in points]).slope


def _nearest(slope: float) -> float:
    return min(GROWTHS, key=lambda named: abs(named - slope))


def seconds_on(runner: Runner, puzzle: Puzzle, text: bytes) -> float | None:
    limits = replace(puzzle.settings.limits, time_s=LONGEST_S, wait_s=2 * LONGEST_S)
    run, noted = run_as(runner, puzzle, "timed", text, limits)
    return float(noted or run.time_s) if run.ended_well else None


def glimpsed_lines(
    runner: Runner, puzzle: Puzzle, text: bytes, limits: Limits
) -> list[tuple[str, int]]:
    """Where the user's own code was, every few milliseconds."""
    if not (can_look_inside(puzzle) and isinstance(puzzle.solution, Script)):
        return []
    own = {os.path.basename(path): path for path in puzzle.solution.sources()}
    own = {ascii(name)[1:-1]: path for name, path in own.items()}  # As the notes spell them.
    seen = []
    for glimpse in run_as(runner, puzzle, "glimpsed", text, limits)[1].split("Timeout (")[1:]:
        frames = (
            (re.split(r"/|\\(?![xuU][0-9a-f]{2})", path)[-1], int(n))
            for path, n in FRAME.findall(glimpse)
        )
        seen += [(own[name], number) for name, number in frames if name in own][:1]
    return seen


def hottest(glimpses: list[tuple[str, int]]) -> list[SourceLine]:
    counts = Counter(glimpses).most_common()
    return [SourceLine(*place, count / len(glimpses)) for place, count in counts]
