"""One round's steps after the input is made: get its answer, and judge the solution on it."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge import casefile
from judge.grading import modes
from judge.grading.checker import Checker, Files
from judge.grading.grade import Manner, grade
from judge.grading.staging import staged
from judge.model import Case, JudgeError, Limits, Result
from judge.process.runner import Runner
from judge.programs.program import Program, Script
from judge.programs.warm import Outcome, Unsure, Variables, Warm, warm
from judge.search.helpers import FIXED_HASHES, HelperError, cleaned, printed_by
from judge.workspace.puzzles import Puzzle

# Warm runs share their interpreter's hash seed. The solution's changes with the round's seed, so
# that a reliance on the order of a set still shows, and in the same round whatever -j is.
SEEDS_PER_HASH_SEED = 5000
WARM_TIME_SHARE = 0.25  # A slower run is left to a fresh process, which has no warm JIT.
TRIES_ON_OWN_PYTHON = 3


class Trial(NamedTuple):
    seed: int
    text: bytes
    answer: bytes | None
    result: Result


class Answer(NamedTuple):
    text: bytes | None  # None with no brute force.
    seconds: float = 0.0


class Glance(NamedTuple):
    """What a warm run makes of a round. Only a fresh process gives a failure that is reported."""

    verdict: str  # "AC", "WA", "RE", or "" if it cannot say.
    seconds: float = 0.0


class Trials:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.chosen = puzzle, puzzle.settings
        self.limits, self.comparison = self.chosen.limits, self.chosen.comparison
        python = puzzle.solution.python if isinstance(puzzle.solution, Script) else sys.executable
        self.brute = puzzle.helper("brute force", python)
        self.own_python_tries = TRIES_ON_OWN_PYTHON if python != sys.executable else 0
        self.uses_files = bool(self.chosen.input_file or self.chosen.output_file)
        self.checker = puzzle.checker if self.brute or not self.chosen.needs_answer else None

    @property
    def compares(self) -> bool:
        """Whether a wrong answer can be told from a right one."""
        return bool(self.brute or self.checker or self.puzzle.is_interactive)

    def answers(
        self, runner: Runner, texts: Sequence[bytes], limits: Limits, is_lenient: bool = False
    ) -> Iterator[Answer | HelperError]:
        """`is_lenient` takes a warm run's word for a failure, where no message is wanted."""
        if not (brute := self.brute):
            yield from [Answer(None)] * len(texts)
            return
        for text, outcome in zip(
            texts, self._warm_runs(runner, "brute", brute, texts, limits, FIXED_HASHES), strict=True
        ):
            try:
                if isinstance(outcome, Outcome) and not outcome.status:
                    yield Answer(cleaned(brute, outcome.output), outcome.seconds)
                elif is_lenient and isinstance(outcome, Unsure) and outcome.was_slow:
                    yield HelperError(f"{brute.name} was too slow", was_slow=True)
                elif is_lenient and isinstance(outcome, Outcome) and not self.own_python_tries:
                    yield HelperError(f"{brute.name} crashed")
                else:
                    yield self.fresh_answer(runner, text, limits)
            except HelperError as error:
                yield error

    def fresh_answer(self, runner: Runner, text: bytes, limits: Limits) -> Answer:
        if not self.brute:
            return Answer(None)
        try:
            return self._run_brute(runner, self.brute, text, limits)
        except HelperError as error:
            if error.was_slow or not (isinstance(self.brute, Script) and self.own_python_tries):
                raise
            self.own_python_tries -= 1
            answer = self._run_brute(runner, at_home := Script(self.brute.source), text, limits)
            self.brute, self.own_python_tries = at_home, 0  # It works only on the judge's Python.
            return answer

    def _run_brute(self, runner: Runner, brute: Program, text: bytes, limits: Limits) -> Answer:
        """It may use the puzzle's named files, or the standard streams."""
        given = casefile.write(runner.scratch("given"), [text])
        job = staged(runner, brute, self.chosen, limits, given)
        job = replace(job, stdin=given, variables=job.variables + FIXED_HASHES)
        run = runner.run(job)
        return Answer(printed_by(runner, brute, job, run), run.time_s)

    def _warm_runs(
        self,
        runner: Runner,
        slot: str,
        program: Program,
        texts: Sequence[bytes],
        limits: Limits,
        variables: Variables,
    ) -> Iterator[Outcome | Unsure]:
        if self.uses_files or (self.puzzle.is_interactive and slot == "solution"):
            return iter([Unsure()] * len(texts))
        calls = [((), text, False) for text in texts]
        variables += self.chosen.profile.variables
        return warm(runner, slot, "script", program).run_each(calls, limits, variables)

    def warm_solution(self, runner: Runner) -> Warm:
        return warm(runner, "solution", "script", self.puzzle.solution)

    def glances(
        self, runner: Runner, seed: int, texts: Sequence[bytes], answers: Sequence[bytes | None]
    ) -> Iterator[Glance]:
        """All these rounds share the hash seed of `seed`."""
        most_s = self.limits.time_s * WARM_TIME_SHARE
        limits = replace(self.limits, time_s=max(0.2, most_s), wait_s=max(0.4, 2 * most_s))
        runs = self._warm_runs(
            runner, "solution", self.puzzle.solution, texts, limits, _hashes(seed)
        )
        for text, answer, run in zip(texts, answers, runs, strict=True):
            if isinstance(run, Unsure) or run.seconds > most_s:
                yield Glance("")
            elif run.status:
                yield Glance("RE")
            else:
                is_right = self._is_right(runner, text, answer, run.output)
                yield Glance("" if is_right is None else "AC" if is_right else "WA", run.seconds)

    def _is_right(
        self, runner: Runner, text: bytes, answer: bytes | None, output: bytes
    ) -> bool | None:
        if not self.checker:
            return answer is None or modes.matches(answer, output, self.comparison)
        given, right = _as_files(runner, text, answer)
        printed = casefile.write(runner.scratch("output"), [output])
        checker = Checker(runner, self.checker, "checker", self.chosen)
        files = Files(given, printed, right)
        if isinstance(self.checker, Script):
            return checker.quick_opinion(files)
        try:
            return not checker.check(files)
        except JudgeError:
            return None

    def judge(
        self,
        runner: Runner,
        seed: int,
        text: bytes,
        answer: bytes | None,
        limits: Limits | None = None,
    ) -> Trial:
        """In a fresh process, as `judge run` would."""
        given, right = _as_files(runner, text, answer)
        manner = Manner(limits=limits, variables=_hashes(seed))
        result = grade(runner, self.puzzle, Case(f"seed {seed}", given, right), manner)
        if result.verdict == "JE":
            error = HelperError(result.message)
            error.details = "\n".join(result.stderr.lines)
            raise error
        return Trial(seed, text, answer, result)


def _as_files(runner: Runner, text: bytes, answer: bytes | None) -> tuple[str, str | None]:
    given = casefile.write(runner.scratch("given"), [text])
    return given, None if answer is None else casefile.write(runner.scratch("answer"), [answer])


def _hashes(seed: int) -> Variables:
    return (("PYTHONHASHSEED", str(seed // SEEDS_PER_HASH_SEED % 2**32)),)
