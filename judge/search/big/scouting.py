"""Let the solution's own time lead to a pattern: try many variations small, and pick the worst."""

import time
from contextlib import suppress
from dataclasses import replace
from statistics import median

from judge.model import JudgeError
from judge.process.runner import Runner
from judge.programs.warm import WarmRun
from judge.search.big.inputs import BigInputs
from judge.search.helpers import warm_runs
from judge.shape.patterns.pattern import PATTERNS

CAP, PYPY_CAP = 1000, 4000  # A square then takes many times as long as a line.
LONGEST_S, BUDGET_S = 0.3, 1.5
STANDS_OUT, NOISE_S = 4, 0.004


def leads(runner: Runner, inputs: BigInputs) -> list[str]:
    """The patterns that are worth a run at full size, which alone can give a verdict."""
    if not (slowest := _slowest(runner, inputs)):
        return []
    name, _, variant = slowest.partition(":")
    grown = f"{name}:{PATTERNS[name].grown(variant)}"
    return list(dict.fromkeys([slowest, grown if grown in inputs.variations else slowest]))


def _slowest(runner: Runner, inputs: BigInputs) -> str | None:
    """A variation that takes far longer than the rest."""
    deadline = time.monotonic() + BUDGET_S
    cap = inputs.small_cap(PYPY_CAP if inputs.clues.is_for_pypy else CAP)
    times: dict[str, float] = {}
    for pattern in ("random", *inputs.variations):
        with suppress(JudgeError):  # The rules may leave no such input.
            times[pattern] = _seconds(runner, inputs, pattern, cap)
        if times.get(pattern, 0) >= LONGEST_S or time.monotonic() > deadline:
            break
    usual = median([times.get("random", 0), *times.values(), 0])
    for pattern in sorted(times, key=times.__getitem__, reverse=True)[:3]:
        # One slow run may be the machine's doing, or PyPy's warming up.
        least = STANDS_OUT * usual + NOISE_S
        is_slow = times[pattern] > least and _seconds(runner, inputs, pattern, cap) > least
        if is_slow and pattern in inputs.variations:
            return pattern
    return None


def _seconds(runner: Runner, inputs: BigInputs, pattern: str, cap: int) -> float:
    puzzle, text = inputs.puzzle, inputs.drawn(pattern, cap).text
    limits = replace(puzzle.settings.limits, time_s=LONGEST_S, wait_s=LONGEST_S)
    started = time.monotonic()
    (run,) = warm_runs(runner, "solution", puzzle.solution, puzzle.settings, [text], limits, ())
    if isinstance(run, WarmRun):
        return run.seconds
    return LONGEST_S if time.monotonic() - started >= LONGEST_S else 0
