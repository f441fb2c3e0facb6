"""Try one seed after another until the solution fails."""

import itertools
import time
from collections.abc import Callable

from judge.process.pool import Pool
from judge.process.worker import Worker
from judge.stress.trial import Setup, Trial

INPUTS_TOLD_APART = 100


class Search:
    """Its fields hold the state so far, so that an interrupted search can be reported too."""

    def __init__(self, setup: Setup, first_seed: int) -> None:
        self.setup, self.first_seed = setup, first_seed
        self.rounds = 0
        self.seconds = 0.0
        self.inputs: set[int] = set()
        self.unconfirmed: list[Trial] = []  # Failed in a fork, then passed in a fresh process.
        self.failure: Trial | None = None

    def run(
        self, jobs: int, rounds: int | None, seconds: float | None, tick: Callable[[], None]
    ) -> None:
        started = time.monotonic()

        def goes_on(seed: int) -> bool:
            done = seed - self.first_seed
            in_time = seconds is None or time.monotonic() - started < seconds
            return done == 0 or (in_time and done != rounds)

        def keep_time() -> None:
            self.seconds = time.monotonic() - started
            tick()

        seeds = itertools.takewhile(goes_on, itertools.count(self.first_seed))
        with Pool(min(jobs, rounds or jobs)) as pool:
            # Outcomes come in the order of the seeds, so the number of jobs cannot change them.
            for first, confirmed in pool.map(self._play, seeds, keep_time):
                self.rounds += 1
                self.seconds = time.monotonic() - started
                if len(self.inputs) < INPUTS_TOLD_APART:
                    self.inputs.add(hash(first.text))
                if confirmed:
                    self.failure = confirmed
                    return
                if first.result.verdict.is_failure:
                    self.unconfirmed.append(first._replace(text=b"", answer=None))

    def _play(self, worker: Worker, seed: int) -> tuple[Trial, Trial | None]:
        first = self.setup.judge(worker, seed, self.setup.generate(worker, seed))
        if not first.result.verdict.is_failure:
            return first, None
        again = self.setup.judge(worker, seed, first.text, fresh=True)
        return first, again if again.result.verdict.is_failure else None
