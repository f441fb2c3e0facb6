"""Turn a confirmed failure into the smallest one that can be found in the time allowed."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from judge.model import Verdict
from judge.process.pool import Pool
from judge.process.worker import Worker
from judge.shrink import Draw, Sample, Shrinker, size
from judge.stress.trial import SEEDS_PER_HASH_SEED, HelperError, Setup, Trial

LEAST_SECONDS = 10
TIME_LIMITS_ALLOWED = 10  # Each slow candidate costs a whole time limit.
FURTHER_SEEDS = 500
OTHER_HASH_SEEDS = 4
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
        self.is_steady = True  # It fails on every run.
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
        seed, text = self.best.seed, self.best.text
        with Pool(1) as pool:
            judge = partial(self._judge, self.setup, pool.workers[0], text=text, fresh=True)
            again = self.found if self.best is self.found else judge(seed)
            self.best = again or self.found
            if again and self.verdict in (Verdict.WA, Verdict.RE):
                others = (seed + n * SEEDS_PER_HASH_SEED for n in range(1, OTHER_HASH_SEEDS + 1))
                self.is_steady = all(map(judge, others))
        return again is not None

    def _shrink(self, worker: Worker) -> None:
        seed, text = self.found.seed, self.found.text

        def replay(draws: Sequence[Draw] | None) -> Sample | None:
            self._keep_time()
            with suppress(HelperError):
                return self.candidate_setup.record(worker, seed, draws)
            return None

        started = time.monotonic()
        first = replay(None)
        # Candidates are no larger than the first input, so a helper that takes far longer is hung.
        patience = 0.5 + 5 * (time.monotonic() - started + self.found.brute_s)
        limits = self.setup.helper_limits._replace(time_s=patience, wait_s=patience)
        self.candidate_setup = self.candidate_setup._replace(helper_limits=limits)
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
        trial = self._judge(self.candidate_setup, worker, seed, text)
        self.best = trial or self.best
        return trial is not None

    def _judge(
        self, setup: Setup, worker: Worker, seed: int, text: bytes, fresh: bool = False
    ) -> Trial | None:
        """The trial, if it fails in the same way as the one that was found."""
        try:
            trial = setup.judge(worker, seed, text, fresh)
        except HelperError:
            return None
        return trial if trial.result.verdict is self.verdict else None

    def _keep_time(self) -> None:
        self.tick()
        if time.monotonic() > self.deadline:
            raise OutOfTimeError
