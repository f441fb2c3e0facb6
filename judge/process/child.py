"""What each system must provide in order to run programs. `posix/` and `windows/` fill it in."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from judge import casefile
from judge.model import Preview
from judge.process.job import Job, Usage

PIPE_BYTES = 65536
THREAD_CRASH = re.compile(rb"(?:Exception|Exception ignored|Unhandled exception) in thread")
# They would slow a solution, or change what it does, in ways that no site does.
DROPPED_VARIABLES = """PYTHONBREAKPOINT PYTHONDEVMODE PYTHONINSPECT PYTHONOPTIMIZE PYTHONSAFEPATH
PYTHONTRACEMALLOC PYTHONUNBUFFERED PYTHONWARNINGS"""


class AbandonedError(Exception):
    """The judge no longer wants the job."""


class Child(ABC):
    """A running program, with every process that it starts.

    `status` and `reply` change only in `Host.wait` and `close`, so no caller can miss a change.
    """

    def __init__(self, job: Job) -> None:
        self.job = job
        self.status: int | None = None  # Set once it has ended.
        self.final_usage = Usage(0.0, 0)
        self.reply: bytes | None = None  # A resident program's, set when it has come.
        self.lost_a_thread = False
        self._stderr = bytearray()
        self._stderr_newlines = 0

    @abstractmethod
    def usage(self) -> Usage: ...

    @abstractmethod
    def interrupt(self) -> None:
        """Ask it to end, so that Python flushes its output and says where it was."""

    @abstractmethod
    def kill(self) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """End the whole family, and wait until it is gone."""

    @abstractmethod
    def expect_reply(self, pipe: int) -> None:
        """Have `Host.wait` read messages from this pipe into `reply`."""

    def keep_stderr(self, data: bytes) -> None:
        self._stderr += data
        if THREAD_CRASH.search(self._stderr[-len(data) - 99 :]):  # A long traceback pushes it out.
            self.lost_a_thread = True
        self._stderr_newlines += data.count(b"\n")
        del self._stderr[: -self.job.stderr_kept]

    def stderr(self) -> Preview:
        lines = casefile.split_lines(bytes(self._stderr))
        return Preview(lines, len(lines) + self._stderr_newlines - self._stderr.count(b"\n"))


class Host(ABC):
    """Starts programs for one runner."""

    poll_s = 0.02
    limits_by_clock = False  # If this is false, the time limit is on CPU time.

    def __init__(self) -> None:
        dropped = DROPPED_VARIABLES.split()
        self.variables = {name: text for name, text in os.environ.items() if name not in dropped}
        self.variables |= {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", "PYTHON_COLORS": "0"}
        if search_path := self.variables.get("PYTHONPATH"):  # Scripts run in another folder.
            folders = map(os.path.abspath, search_path.split(os.pathsep))
            self.variables["PYTHONPATH"] = os.pathsep.join(folders)

    def is_full(self, pipe: int) -> bool:
        """Whether a write to it would wait. False where that cannot be told."""
        return False

    @abstractmethod
    def start(self, job: Job, stdin: int, stdout: int) -> Child: ...

    @abstractmethod
    def wait(self, children: Sequence[Child], timeout_s: float) -> None:
        """Sleep until a child ends or replies, or a little less. May raise `AbandonedError`."""
