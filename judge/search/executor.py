"""Run rounds quickly, and confirm a failure in a fresh process: for stress, shrinking and big."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge import casefile
from judge.grading.checker import Checker, Files
from judge.grading.grade import GradingOptions, grade
from judge.grading.staging import output_path
from judge.model import Case, JudgeError, Limits
from judge.process.runner import Runner
from judge.programs.languages import SUFFIXES, program_for
from judge.programs.program import Program, Script
from judge.programs.warm import Variables, Warm, WarmRun, warm
from judge.search.brute import Answer, BruteForce
from judge.search.helpers import HelperError, warm_runs
from judge.search.oracles import ByChecker, Crash, Oracle, SameAsBruteForce, SameExistence, as_files
from judge.search.rounds import Attempt, Round, Trial
from judge.workspace.puzzles import Puzzle, small_cases

# Warm runs share their interpreter's hash seed. The solution's changes with the round's seed, so
# that a reliance on the order of a set still shows, and in the same round whatever -j is.
SEEDS_PER_HASH_SEED = 5000
WARM_TIME_SHARE = 0.25  # A slower run is left to a fresh process, which has no warm JIT.


class WarmVerdict(NamedTuple):
    """What a warm run makes of a round."""

    verdict: str  # "AC", "WA", "RE", or "" if it cannot say.
    seconds: float = 0.0
    oracle: str = ""


class Executor:
    def __init__(self, puzzle: Puzzle, brute: Program | None = None) -> None:
        self.puzzle, self.settings, self.limits = puzzle, puzzle.settings, puzzle.settings.limits
        self.brute = BruteForce(brute, self.settings) if brute else None
        self.oracles: list[Oracle] = [Crash()]
        self.checker: Program | None = None
        self.compares = puzzle.is_interactive  # Whether every wrong answer can be told.
        if puzzle.checker and (brute or self.settings.needs_answer is False):
            self._use_checker(puzzle.checker)
        elif brute and self.settings.any_answer:
            self.oracles.append(SameExistence(puzzle))
        elif brute:
            self.oracles.append(SameAsBruteForce(self.settings.comparison))
            self.compares = True

    def _use_checker(self, checker: Program) -> None:
        self.checker, self.compares = checker, True
        self.oracles.append(ByChecker(checker, self.settings))

    def try_checker(self, runner: Runner) -> None:
        """Use a checker with no brute force, unless it always opens the answer's file."""
        puzzle = self.puzzle
        if not self.compares and puzzle.checker and puzzle.may_check_without_answer:
            checker = Checker(runner, puzzle.checker, "checker", self.settings)
            tried = [
                checker.check(Files(case.input_path, output, None))
                for case in small_cases(puzzle)[:3]
                for output in (str(case.answer_path), os.devnull)
            ]
            if set(tried) != {None}:
                self._use_checker(puzzle.checker)

    def answers(
        self, runner: Runner, texts: Sequence[bytes], limits: Limits, is_lenient: bool = False
    ) -> Iterator[Answer | HelperError]:
        if not self.brute:
            return iter([Answer(None)] * len(texts))
        return self.brute.answers(runner, texts, limits, is_lenient)

    def fresh_answer(self, runner: Runner, text: bytes) -> bytes | None:
        if not self.brute:
            return None
        return self.brute.fresh_answer(runner, text, self.limits.for_helpers()).text

    def warm_solution(self, runner: Runner) -> Warm:
        return warm(runner, "solution", "script", self.puzzle.solution)

    def warm_verdicts(self, runner: Runner, rounds: Sequence[Round]) -> Iterator[WarmVerdict]:
        """The rounds share the hash seed of the first. A slow one ends a batch early."""
        most_s = self.limits.time_s * WARM_TIME_SHARE
        limits = replace(self.limits, time_s=max(0.2, most_s), wait_s=max(0.4, 2 * most_s))
        if self.puzzle.is_interactive:
            yield from [WarmVerdict("")] * len(rounds)
            return
        texts, hashes = [round.text for round in rounds], _hashes(rounds[0].seed)
        runs = warm_runs(
            runner, "solution", self.puzzle.solution, self.settings, texts, limits, hashes
        )
        batch: list[tuple[Round, WarmRun]] = []
        for round, run in zip(rounds, runs, strict=True):
            if isinstance(run, WarmRun) and run.seconds <= most_s:
                batch.append((round, run))
            else:
                yield from self._looked_at(runner, batch)
                yield WarmVerdict("")
                batch = []
        yield from self._looked_at(runner, batch)

    def _looked_at(
        self, runner: Runner, batch: list[tuple[Round, WarmRun]]
    ) -> Iterator[WarmVerdict]:
        attempts = [Attempt(round, run.status, run.output) for round, run in batch]
        opinions = [oracle.accepts(runner, attempts) for oracle in self.oracles]
        for (_, run), *said in zip(batch, *opinions, strict=True):
            if False in said:
                oracle = self.oracles[said.index(False)]
                yield WarmVerdict(oracle.verdict, run.seconds, oracle.name)
            else:
                yield WarmVerdict("" if None in said else "AC", run.seconds)

    def run_fresh(self, runner: Runner, round: Round, limits: Limits | None = None) -> Trial:
        """As `judge run` would, and then by each oracle. Raises HelperError if it cannot judge."""
        trial = self.graded(
            runner, round, GradingOptions(limits=limits, variables=_hashes(round.seed))
        )
        if trial.result.verdict == "JE":
            error = HelperError(trial.result.message)
            error.details = "\n".join(trial.result.stderr.lines)
            raise error
        path = output_path(runner, self.settings)
        if trial.result.verdict != "RAN" or not os.path.isfile(path):
            return trial
        attempt = Attempt(round, 0, casefile.read(path))
        for oracle in self.oracles:
            if objection := oracle.objection(runner, attempt):
                failure = replace(
                    trial.result,
                    verdict="WA",
                    message=objection.message,
                    hint=objection.hint,
                    failed_tests=objection.failed_tests,
                    answer=None,
                    is_other_answer=False,
                    doubts=objection.doubts,
                )
                return Trial(round, failure, oracle.name)
        return trial

    def graded(self, runner: Runner, round: Round, grading: GradingOptions) -> Trial:
        case = Case(f"seed {round.seed}", *as_files(runner, round))
        return Trial(round, grade(runner, self.puzzle, case, grading))


def brute_force_of(puzzle: Puzzle, path: str | None = None) -> Program | None:
    """The puzzle's own, or the file at this path. It runs on the solution's Python."""
    python = puzzle.solution.python if isinstance(puzzle.solution, Script) else sys.executable
    if path is None:
        return puzzle.helper("brute force", python)
    if not (path.endswith(SUFFIXES) and os.path.isfile(path)):
        raise JudgeError(f"--against {path}: it must be a .py or .cpp file that is there")
    return program_for(path, python)


def _hashes(seed: int) -> Variables:
    return (("PYTHONHASHSEED", str(seed // SEEDS_PER_HASH_SEED % 2**32)),)
