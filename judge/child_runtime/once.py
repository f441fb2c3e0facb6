"""Run a script once, in a process of its own, with what its role adds.

Arguments: the role, a file for notes, the script, and the script's own arguments.
"""

from __future__ import annotations

import atexit
import marshal
import os
import sys
import time

from .draws import Randomness
from .script import LoadedScript
from .values import note_values_at_crash
from .wire import MARSHAL_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

GLIMPSE_EVERY_S = 0.004


def main(startup_modules: set[str]) -> None:
    role, notes_path, path, *arguments = sys.argv[1:]
    script = LoadedScript(path, role, startup_modules)
    if role == "generator":
        _seed_and_record(int(arguments[0]), notes_path)
    elif role == "timed":
        _time(notes_path)
    elif role == "glimpsed" and "__pypy__" in sys.builtin_module_names:
        _glimpse_by_tracing(notes_path)
    elif role == "glimpsed":
        _glimpse(notes_path)
    elif role == "crashing":
        note_values_at_crash(notes_path)
    sys.exit(script.run(tuple(arguments)))


def _seed_and_record(seed: int, notes_path: str) -> None:
    """The notes hold the tape at the start, and the draws at the end."""

    def save_draws() -> None:
        with open(notes_path, "wb") as file:
            marshal.dump(randomness.finish(), file, MARSHAL_VERSION)

    randomness = Randomness()
    with open(notes_path, "rb") as file:
        randomness.start(seed, marshal.load(file))
    atexit.register(save_draws)


def _time(notes_path: str) -> None:
    """Note the CPU seconds of the script alone, without the interpreter's start."""

    def save_time() -> None:
        with open(notes_path, "w") as file:
            file.write(str(time.process_time() - started))

    started = time.process_time()
    atexit.register(save_time)


def _glimpse(notes_path: str) -> None:
    """Note the stack again and again.

    `faulthandler` looks from a thread that needs no lock, so it sees the line that is running. A
    signal handler would wait for a slow `x in items` to end, and then blame the line after it.
    """
    import faulthandler

    notes = open(notes_path, "w")  # noqa: SIM115  It is written to until the process ends.
    faulthandler.dump_traceback_later(GLIMPSE_EVERY_S, repeat=True, file=notes)


def _glimpse_by_tracing(notes_path: str) -> None:
    """PyPy's `faulthandler` knows only a function's first line. These notes are in its form."""
    import threading

    library = os.path.dirname(os.__file__)
    notes = open(notes_path, "w", buffering=1)  # noqa: SIM115
    path, line, due = "", 0, time.perf_counter()

    def trace(frame: FrameType, _event: str, _argument: object) -> Any:
        nonlocal path, line, due
        if (late := time.perf_counter() - due) > 0:
            missed = int(late / GLIMPSE_EVERY_S) + 1
            notes.write(f'Timeout (\n  File "{ascii(path)[1:-1]}", line {line}\n' * missed)
            due += missed * GLIMPSE_EVERY_S
        if frame.f_code.co_filename.startswith(library):
            return None
        here = frame.f_back if _event == "return" and frame.f_back else frame
        path, line = here.f_code.co_filename, here.f_lineno
        return trace

    threading.settrace(trace)
    sys.settrace(trace)
