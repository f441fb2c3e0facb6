"""Turn a confirmed failure into the smallest one that can be found in the time allowed."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from judge.model import Verdict
from judge.process.pool import Pool
from judge.process.worker import Worker
from judge.shrink import Draw, Sample, Shrinker, size
from judge.stress.trial import HelperError, Setup, Trial

LEAST_SECONDS = 10
TIME_LIMITS_ALLOWED = 10  # Each slow candidate costs a whole time limit.
FURTHER_SEEDS = 500
# Shrinking ends where the failure only just happens. For a limit, that would be a flaky case.
LIMIT_MARGIN = 1.25


class OutOfTimeError(Exception):
    pass


class Reduction:
    """`best` is always a failure worth reporting, however `run` ends."""

    def __init__(self, setup: Setup, found: Trial, tick: Callable[[], None]) -> None:
        self.setup, self.tick = setup, tick
        self.found = self.best = found
        self.is_recordable = True
        self.ran_out_of_time = False
        self.deadline = 0.0
        self.verdict = found.result.verdict
        self.candidate_setup = setup
        if self.verdict in (Verdict.TLE, Verdict.MLE):
            limits = setup.puzzle.limits
            limits = limits._replace(
                time_s=limits.time_s * LIMIT_MARGIN, memory_mb=limits.memory_mb * LIMIT_MARGIN
            )
            self.candidate_setup = setup._replace(puzzle=setup.puzzle._replace(limits=limits))

    def run(self) -> None:
        seconds = max(LEAST_SECONDS, TIME_LIMITS_ALLOWED * self.setup.puzzle.limits.time_s)
        self.deadline = time.monotonic() + seconds
        try:
            with Pool(1) as pool:
                self._shrink(pool.workers[0])
        except OutOfTimeError:
            self.ran_out_of_time = True

    def confirm(self) -> bool:
        """Judge the best input in a fresh process. If it passes there, go back to the first one."""
        if self.best is self.found:
            return True
        best, self.best = self.best, self.found
        with Pool(1) as pool, suppress(HelperError):
            again = self.setup.judge(pool.workers[0], best.seed, best.text, fresh=True)
            if again.result.verdict is self.verdict:
                self.best = again
        return self.best is not self.found

    def _shrink(self, worker: Worker) -> None:
        seed, text = self.found.seed, self.found.text

        def replay(draws: Sequence[Draw] | None) -> Sample | None:
            self._keep_time()
            with suppress(HelperError):
                return self.candidate_setup.record(worker, seed, draws)
            return None

        first = replay(None)
        if first and first.text == text and first.draws and replay(first.draws) == first:
            Shrinker(first, replay, lambda text: self._fails(worker, seed, text)).run()
            return
        self.is_recordable = False
        for later in range(seed + 1, seed + 1 + FURTHER_SEEDS):
            self._keep_time()
            with suppress(HelperError):
                if size(text := self.setup.generate(worker, later)) < size(self.best.text):
                    self._fails(worker, later, text)

    def _fails(self, worker: Worker, seed: int, text: bytes) -> bool:
        self._keep_time()
        with suppress(HelperError):
            trial = self.candidate_setup.judge(worker, seed, text)
            if trial.result.verdict is self.verdict:
                self.best = trial
                return True
        return False

    def _keep_time(self) -> None:
        self.tick()
        if time.monotonic() > self.deadline:
            raise OutOfTimeError
