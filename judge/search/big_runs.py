"""Run a solution on its largest inputs, and work out why it fails there."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from judge import casefile
from judge.grading import endings
from judge.grading.grade import GradingOptions
from judge.model import Limits, Result
from judge.process import system
from judge.process.pool import Pool
from judge.process.runner import Runner
from judge.programs import interpreters
from judge.programs.program import Script
from judge.search import slow_calls, slowness
from judge.search.big import BY_HAND, BigInputs
from judge.search.executor import Executor
from judge.search.rounds import Round
from judge.search.slowness import Growth, SourceLine
from judge.shape.patterns.numbers import Colliding
from judge.shape.patterns.pattern import PATTERNS
from judge.workspace.puzzles import Puzzle

SHORT_INPUT = 100  # Bytes.
TABLES = {name: its.victim for name, its in PATTERNS.items() if issubclass(its, Colliding)}
NO_COUNT = "the input is short, so the time grows with its values; do not step through them"


@dataclass(frozen=True)
class Diagnosis:
    lines: list[SourceLine]  # Where a TLE's time goes, or the line that a crash was on.
    growth: Growth | None = None
    cures: tuple[str, ...] = ()


class BigRuns:
    def __init__(self, puzzle: Puzzle, inputs: BigInputs) -> None:
        self.puzzle, self.inputs, self.limits = puzzle, inputs, puzzle.settings.limits
        self.failed_on: dict[str, bytes] = {}

    def results(self, pool: Pool, tick: Callable[[], None]) -> Iterator[Result]:
        """They end at the first TLE: each further one would cost a whole time limit."""
        for result in pool.map(self._try, self.inputs.patterns, tick):
            yield result
            if result.verdict in ("TLE", "CE", "JE") or result.is_about_program:
                return

    def _try(self, runner: Runner, pattern: str) -> Result:
        text = self.inputs.make(runner, pattern)
        result = self._grade(runner, self.puzzle, pattern, text, self.limits)
        if result.verdict == "TLE" and pattern in TABLES:
            cause = f"keys that collide in {TABLES[pattern]} make it time out"
            if not self.puzzle.settings.profile.has_hacks:
                return Result(
                    pattern,
                    "RAN",
                    result.time_s,
                    result.memory_mb,
                    notes=(f"{cause}; Codeforces and CSES have such tests",),
                )
            result = replace(result, hint=f"{cause}; xor each key with one random.getrandbits(60)")
        if result.is_failure and pattern != BY_HAND:
            result = replace(result, doubts=tuple(self.inputs.doubts))
        if result.is_failure and len(self.failed_on) < 3:
            self.failed_on[pattern] = text
        return result

    def _grade(
        self, runner: Runner, puzzle: Puzzle, pattern: str, text: bytes, limits: Limits
    ) -> Result:
        grading = GradingOptions(limits=limits, asks_checker=False)
        result = Executor(puzzle).graded(runner, Round(0, text), grading).result
        result = replace(result, case=pattern)
        is_sound = result.verdict in ("AC", "RAN")
        return replace(result, verdict="RAN", message="") if is_sound else result

    def with_stack_notes(self, pool: Pool, results: list[Result]) -> list[Result]:
        """Try the two that took the most memory again, with the stack that the site may give."""
        stack_mb = self.puzzle.settings.profile.stack_mb
        solution = self.puzzle.solution
        may_go_deep = not isinstance(solution, Script) or any(
            b"setrecursionlimit" in casefile.read(path) for path in solution.sources()
        )
        if not (system.CAN_SET_STACK and may_go_deep and self.limits.stack_mb > stack_mb):
            return results
        sound = [r for r in results if r.verdict == "RAN" and r.time_s < self.limits.time_s]
        roomy = [r for r in sound if r.memory_mb > 2 * stack_mb]
        patterns = [r.case for r in sorted(roomy, key=lambda result: -result.memory_mb)[:2]]
        limits = replace(self.limits, stack_mb=stack_mb)

        def overflows(runner: Runner, pattern: str) -> bool:
            text = self.inputs.make(runner, pattern)
            return self._grade(runner, self.puzzle, pattern, text, limits).verdict == "RE"

        deep = {p for p, does in zip(patterns, pool.map(overflows, patterns), strict=True) if does}
        note = f"it needs more than {stack_mb:g} MB of stack, which the site may lack"
        return [replace(r, notes=(*r.notes, note)) if r.case in deep else r for r in results]

    def diagnose(self, pool: Pool, result: Result) -> Diagnosis:
        runner, source = pool.runners[0], self.puzzle.solution.source
        if result.verdict not in ("TLE", "MLE", "RE") or self.puzzle.is_interactive:
            return Diagnosis([])
        text = self.failed_on.get(result.case) or self.inputs.make(runner, result.case)
        if result.verdict == "TLE":
            steps = (self._why_slow, self._on_pypy)
            first, second = pool.map(lambda each, step: step(each, result.case, text), steps)
            return replace(first, cures=first.cures + second.cures)
        cures = ("raise sys.setrecursionlimit, or keep a stack of your own",)
        is_deep = any(line.startswith("RecursionError") for line in result.stderr.lines)
        if source and (number := endings.failing_line(result.stderr, source)):
            return Diagnosis([SourceLine(source, number, 1)], cures=cures if is_deep else ())
        glimpses = slowness.glimpsed_lines(runner, self.puzzle, text, self.limits)
        return Diagnosis(slowness.hottest(glimpses[-5:])[:1])

    def _why_slow(self, runner: Runner, pattern: str, text: bytes) -> Diagnosis:
        def measure(cap: int) -> tuple[int, float | None]:
            smaller = self.inputs.make(runner, pattern, cap)
            return self.inputs.largest_count(pattern, cap), slowness.seconds_on(
                runner, self.puzzle, smaller
            )

        full_size = self.inputs.largest_count(pattern)
        growth = (
            slowness.growth(measure, full_size) if full_size and pattern not in TABLES else None
        )
        if growth and growth.full_s:  # A run that ends shows all its parts in their true shares.
            text = self.inputs.make(runner, pattern, growth.cap)
        limits = replace(self.limits, time_s=min(self.limits.time_s, slowness.LONGEST_S))
        lines = slowness.hottest(slowness.glimpsed_lines(runner, self.puzzle, text, limits))
        is_linear = growth.exponent == 1 if growth else not full_size
        cures = tuple(slow_calls.cures(lines)) if is_linear else ()
        if len(text) < SHORT_INPUT and pattern != BY_HAND:
            cures += (f'{NO_COUNT}, here "{" / ".join(casefile.split_lines(text))}"',)
        return Diagnosis(lines, growth, cures)

    def _on_pypy(self, runner: Runner, pattern: str, text: bytes) -> Diagnosis:
        solution, site = self.puzzle.solution, self.puzzle.settings.profile
        if pattern in TABLES:  # PyPy has other keys that collide.
            return Diagnosis([])
        if (
            not (isinstance(solution, Script) and site.pypy)
            or interpreters.describe(solution.python).is_pypy
        ):
            return Diagnosis([])
        if not (pypy := interpreters.installed("pypy3", "pypy")):
            return Diagnosis([])
        puzzle = replace(self.puzzle, solution=Script(solution.source, pypy.path))
        result = self._grade(runner, puzzle, pattern, text, self.limits)
        cure = f"PyPy runs it in {result.time_s:.2f} s; try --python {os.path.basename(pypy.path)}"
        return Diagnosis([], cures=(cure,)) if result.verdict == "RAN" else Diagnosis([])
