"""Runners that share a list of tasks, and the clean-up of all that they start and write."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Self, TypeVar

from judge.process import system
from judge.process.runner import Runner
from judge.process.scratch import Scratch

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TICK_S = 0.03


class Pool:
    def __init__(self, jobs: int | None, most: float = float("inf")) -> None:
        """`jobs` at a time, or one for each core; and no more than `most` can be used."""
        self.size = int(max(1, min(system.jobs_at_once(jobs), most)))
        self.runners: list[Runner] = []
        self.threads: list[threading.Thread] = []
        self.scratch: Scratch | None = None
        self.is_stopping = False  # No further task is wanted, and a long one may end early.

    def __enter__(self) -> Self:
        try:
            with system.uninterrupted():
                self.scratch = Scratch()
                for number in range(self.size):
                    self.runners.append(Runner(os.path.join(self.scratch.path, f"{number}-")))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with system.uninterrupted():
            self.is_stopping = True
            for runner in self.runners:
                runner.launcher.abandon()
            for thread in self.threads:
                thread.join()
            for runner in self.runners:
                runner.launcher.hang_up()
            for runner in self.runners:
                runner.launcher.wait()
            if self.scratch:
                self.scratch.close()

    def stop(self) -> None:
        """Take no more tasks of the current `map`, and wait for those under way."""
        self.is_stopping = True
        while self.threads:
            self.threads[-1].join(TICK_S)  # An endless wait would not hear Ctrl-C on Windows.
            self.threads = [thread for thread in self.threads if thread.is_alive()]
        self.is_stopping = False

    def map(
        self,
        work: Callable[[Runner, Task], Outcome],
        tasks: Iterable[Task],
        tick: Callable[[], None] = lambda: None,
    ) -> Iterator[Outcome]:
        """Outcomes, or exceptions, in the order of the tasks. Calls `tick` while it waits."""
        numbered, news = enumerate(tasks), threading.Condition()
        finished: dict[int, Outcome | Exception] = {}
        running = set(self.runners)

        def take_tasks(runner: Runner) -> None:
            while True:
                with news:
                    if self.is_stopping or (entry := next(numbered, None)) is None:
                        running.remove(runner)
                        news.notify()
                        return
                outcome: Outcome | Exception
                try:
                    outcome = work(runner, entry[1])
                except Exception as error:
                    outcome = error
                with news:
                    finished[entry[0]] = outcome
                    news.notify()

        with system.uninterrupted():
            for runner in self.runners:
                thread = threading.Thread(target=take_tasks, args=(runner,))
                thread.start()
                self.threads.append(thread)
        turn = 0
        while running or turn in finished:
            tick()
            with news:
                news.wait_for(lambda: turn in finished or not running, TICK_S)  # noqa: B023
            if turn in finished:
                if isinstance(outcome := finished.pop(turn), Exception):
                    raise outcome
                yield outcome
                turn += 1
