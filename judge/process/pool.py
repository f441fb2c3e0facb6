"""Workers that share a list of tasks, and the clean-up of all that they start and write."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Self, TypeVar

from judge.model import JudgeError
from judge.process.worker import Worker

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
TICK_S = 0.05
RAM_DISK, RAM_DISK_ROOM = "/dev/shm", 4 << 30
Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C until the block ends. Threads and forks made inside never get it."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Pool:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.workers: list[Worker] = []
        self.threads: list[threading.Thread] = []
        self.folder = ""
        self.is_closed = False
        # Launchers watch one end. When ours closes, even by our death, they end their programs.
        self.lifeline, self.held_end = os.pipe()

    def __enter__(self) -> Self:
        try:
            with uninterrupted():
                self.folder = _make_scratch_folder()
                for number in range(self.jobs):
                    self.workers.append(Worker(f"{self.folder}/{number}-", self.lifeline))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            self.is_closed = True
            os.close(self.held_end)
            for thread in self.threads:
                thread.join()
            for worker in self.workers:
                worker.hang_up()
            for worker in self.workers:
                os.waitpid(worker.pid, 0)
            os.close(self.lifeline)
            if self.folder:
                _remove_scratch_folder(self.folder)

    def map(
        self,
        work: Callable[[Worker, Task], Outcome],
        tasks: Iterable[Task],
        tick: Callable[[], None],
    ) -> Iterator[Outcome]:
        """Outcomes, or exceptions, in the order of the tasks. Calls `tick` while it waits."""
        numbered, lock = enumerate(tasks), threading.Lock()
        finished: SimpleQueue[tuple[int, Outcome | Exception] | None] = SimpleQueue()

        def take_tasks(worker: Worker) -> None:
            while not self.is_closed:
                with lock:
                    if (entry := next(numbered, None)) is None:
                        break
                try:
                    finished.put((entry[0], work(worker, entry[1])))
                except Exception as error:
                    finished.put((entry[0], error))
            finished.put(None)

        with uninterrupted():
            for worker in self.workers:
                thread = threading.Thread(target=take_tasks, args=(worker,))
                thread.start()
                self.threads.append(thread)
        early: dict[int, Outcome | Exception] = {}
        turn, running = 0, len(self.workers)
        while running:
            tick()
            try:
                entry = finished.get(timeout=TICK_S)
            except Empty:
                continue
            if entry is None:
                running -= 1
                continue
            early[entry[0]] = entry[1]
            while turn in early:
                if isinstance(outcome := early.pop(turn), Exception):
                    raise outcome
                yield outcome
                turn += 1


def _make_scratch_folder() -> str:
    """As `tempfile.mkdtemp`, which takes half a case's time to import."""
    for parent in filter(None, (os.environ.get("TMPDIR"), _roomy_ram_disk(), "/tmp")):
        folder = os.path.abspath(f"{parent}/judge-{os.urandom(8).hex()}")
        try:
            os.mkdir(folder, 0o700)
        except OSError:
            continue
        return folder
    raise JudgeError("cannot write to /tmp; set TMPDIR to a folder for scratch files")


def _roomy_ram_disk() -> str | None:
    """Making files is much of a stress round, and is quicker there. Containers keep it tiny."""
    try:
        disk = os.statvfs(RAM_DISK)
    except OSError:
        return None
    return RAM_DISK if disk.f_bavail * disk.f_frsize > RAM_DISK_ROOM else None


def _remove_scratch_folder(folder: str) -> None:
    try:
        for name in os.listdir(folder):
            os.unlink(f"{folder}/{name}")
        os.rmdir(folder)
    except OSError:  # A checker made a folder of its own there.
        import shutil

        shutil.rmtree(folder, ignore_errors=True)
