"""The values that the rest of the judge passes around.

They are named tuples, and paths are strings, because `dataclasses` and `pathlib` are slow to
import next to a small case.
"""

from enum import StrEnum
from typing import NamedTuple

MB = 1024 * 1024
COMPARE_MODES = ("lines", "exact", "tokens")


class JudgeError(Exception):
    """The judge cannot do what was asked. The message names the cause and the place.

    A second argument is an example, shown below the message.
    """


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    RAN = "RAN"
    JE = "JE"

    @property
    def is_failure(self) -> bool:
        return self not in (Verdict.AC, Verdict.RAN, Verdict.JE)


class Limits(NamedTuple):
    time_s: float  # CPU time.
    wait_s: float  # Clock time, less the time spent queueing for a core.
    memory_mb: float
    output_bytes: int = 64 * MB

    def for_helpers(self) -> "Limits":
        """Roomier limits for a checker, generator or brute force, which need not be efficient."""
        seconds = max(5.0, self.wait_s)
        return Limits(seconds, seconds, max(1024.0, self.memory_mb))


class Case(NamedTuple):
    name: str
    input_path: str
    answer_path: str | None


class Program(NamedTuple):
    """Something to run. A `warm` one is a Python script, forked from a waiting interpreter."""

    command: tuple[str, ...]
    warm: bool = False
    role: str = "plain"  # Or "checker" or "generator"; see warm/script.py.
    hash_seed: int | None = None


class Puzzle(NamedTuple):
    name: str
    folder: str
    script: str | None  # None when --command stands in for it.
    program: Program
    limits: Limits
    compare: str
    tolerance: float | None
    checker: str | None


class Execution(NamedTuple):
    status: int  # The exit code, or minus the number of the signal.
    exceeded: str  # "time", "wait", "memory", "output", or "" for none.
    time_s: float
    memory_mb: float
    stderr: str  # Only its end.


class Spot(NamedTuple):
    """A place in a file, with a little of the text around it."""

    line: int
    column: int
    above: tuple[str, ...]
    left: str
    right: str
    past_end: bool


class Difference(NamedTuple):
    expected: Spot
    got: Spot


class Preview(NamedTuple):
    """The first lines of a file."""

    lines: tuple[str, ...] = ()
    line_count: int = 0


class Result(NamedTuple):
    case: str
    verdict: Verdict
    time_s: float = 0.0
    memory_mb: float = 0.0
    message: str = ""
    hint: str = ""  # The likely cause of a failure.
    notes: tuple[str, ...] = ()  # Why a stricter site could fail this pass.
    difference: Difference | None = None
    input: Preview = Preview()
    output: Preview = Preview()
    answer: Preview = Preview()
    stderr: str = ""
