"""Run a plain script in a fork of the launcher, which saves the start of an interpreter.

A plain script only reads stdin, computes and prints. It cannot tell a fork from a new process, and
running it twice does no harm. Any other exits with `DECLINED`, having changed nothing.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from opcode import opmap
from types import CodeType

from judge.inside.script import Script
from judge.process.child import DROPPED_VARIABLES
from judge.process.job import Job
from judge.process.posix.machine import signal

assert sys.platform != "win32"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

DECLINED = 1
PLAIN_MODULES = """__future__ array bisect cmath collections copy decimal fractions functools heapq
itertools math operator re string sys typing unicodedata"""
PLAIN_IN_SYS = """__doc__ __name__ argv exit float_info maxsize path prefix set_int_max_str_digits
setrecursionlimit stderr stdin stdout"""
# These reach further than a reading of the code can follow, or act as the interpreter exits.
TELLING_NAMES = "__builtins__ __del__ __import__ breakpoint eval exec getattr globals locals vars"
# All forks share one hash seed. A script that may depend on it needs a new one for each case.
HASHING_NAMES = "frozenset hash keys set"
UNPLAIN_NAMES = {*dir(sys), *TELLING_NAMES.split(), *HASHING_NAMES.split()}.difference(
    PLAIN_IN_SYS.split()
)

compile("", "", "exec")  # Its first call is slow, so make it once and not in every fork.


def is_plain(code: CodeType) -> bool:
    steps = list(zip(code.co_code[::2], code.co_code[1::2], strict=True))
    imported = {code.co_names[index] for step, index in steps if step == opmap["IMPORT_NAME"]}
    return (
        len(code.co_names) <= 256  # An index then fits its one byte.
        and imported.issubset(PLAIN_MODULES.split())
        and UNPLAIN_NAMES.isdisjoint(code.co_names)
        and all(step != opmap["BUILD_SET"] for step, _ in steps)
        and not any(isinstance(value, frozenset) for value in code.co_consts)
        and all(is_plain(value) for value in code.co_consts if isinstance(value, CodeType))
    )


def fork(job: Job, streams: tuple[int, int, int]) -> int:
    """The id of a process, in a group of its own, that runs the job's script."""
    pid = os.fork() or _become_script(job, streams)
    os.setpgid(pid, pid)
    return pid


def _become_script(job: Job, streams: tuple[int, int, int]) -> NoReturn:
    status = DECLINED
    try:
        for new, old in enumerate(streams):
            os.dup2(old, new)
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        if _started_as_a_solution_would():
            status = _run(job.command[-1])
    finally:
        os._exit(DECLINED if status else 0)


def _started_as_a_solution_would() -> bool:
    has_options = sys.orig_argv[1].startswith("-") and sys.orig_argv[1] != "-m"
    in_force = os.environ.keys() & DROPPED_VARIABLES.split()
    return (
        not has_options
        and in_force <= {"PYTHONUNBUFFERED"}  # The streams are made anew.
        and sys.getfilesystemencoding() == "utf-8"
    )


def _run(path: str) -> int:
    modules = list(sys.modules)
    del sys.path[0]
    script = Script(path, "script", set(modules[: modules.index("site") + 1]))
    if isinstance(script.code, Exception) or not is_plain(script.code):
        return DECLINED
    sys.stdin = _stream(0, "r")
    sys.stdout = stdout = _stream(1, "w")
    sys.stderr = stderr = _stream(2, "w")
    builtins.open = _open_only_stdin
    status = script.run((), shows_errors=False)
    sys.stdout.flush()
    vars(sys.modules["__main__"]).clear()  # As at exit, where a generator can still print.
    stdout.flush()
    stderr.flush()
    return status


def _stream(descriptor: int, mode: str) -> Any:
    return open(descriptor, mode, encoding="utf-8", newline="\n", closefd=False)


def _open_only_stdin(file: Any, *arguments: Any, **named: Any) -> Any:
    if file != 0:
        os._exit(DECLINED)
    return io.open(file, *arguments, **named)  # noqa: UP020
