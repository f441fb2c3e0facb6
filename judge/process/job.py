"""What is run, and what comes of it."""

from typing import NamedTuple

from judge.model import Limits, Preview

STDERR_KEPT = 8192


class Job(NamedTuple):
    """A command with its streams, which are files unless it is one of a pair or is resident."""

    command: tuple[str, ...]
    limits: Limits
    stdin: str
    stdout: str
    folder: str = ""  # The working folder. "" is the judge's own.
    variables: tuple[tuple[str, str], ...] = ()
    output_file: str = ""  # Another file that the output limit covers.
    stderr_kept: int = STDERR_KEPT  # Bytes, from its end.


class Execution(NamedTuple):
    status: int  # The exit code, or minus the number of the signal.
    exceeded: str  # "time", "clock", "wait", "memory", "output", or "" for none.
    time_s: float
    memory_mb: float
    stderr: Preview
    lost_a_thread: bool = False  # One crashed, which leaves Python's exit code at 0.

    @property
    def ended_well(self) -> bool:
        return self.status == 0 and not self.exceeded


class Meeting(NamedTuple):
    """How a joined pair fared."""

    solution: Execution
    interactor: Execution
    interactor_was_first: bool  # It ended while the solution was alive and within its limits.
    interactor_was_cut_off: bool  # It was still waiting on the solution after that had ended.
    is_deadlock: bool
    is_flood: bool  # The interactor ran out of time while the solution was far ahead of it.
    dialogue: Preview | None  # None if it was not recorded, or grew too long and was given up.
    unflushed: Preview  # What the solution gave up only when it was ended for a deadlock.


class Usage(NamedTuple):
    """One look at a running program and all that it has started."""

    cpu_s: float
    memory_bytes: int  # Of the largest process. A sum would count the pages that forks share.
    is_runnable: bool = False
    waits_on_pipe: bool = False  # Only Linux can tell.
