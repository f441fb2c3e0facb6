"""A launcher for one Python script, which runs it in a fork instead of a new interpreter.

A fork is several times cheaper, and no state outlives it. The work here is to make it begin and
end as `python script.py` would. Two roles add to that: a "generator" has `random` seeded and its
draws recorded, and a "checker" exits with 3 on any exception but a failed assert.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import signal
import sys

from judge.launcher import family, serve
from judge.launcher.draws import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

CHECKER_CRASHED = 3
FLUSH_FAILED = 120
# Imported once for all forks if the script names them. None of them acts on being imported.
PRELOADED = """__future__ array bisect cmath collections collections.abc copy dataclasses datetime
decimal enum fractions functools heapq itertools json math operator queue random re statistics
string threading typing unicodedata"""


class Script:
    def __init__(self, path: str, role: str) -> None:
        self.path, self.role = path, role
        self.recorder: Recorder | None = None
        self.code: CodeType | Exception
        try:
            with open(path, "rb") as file:
                self.code = compile(file.read(), path, "exec", dont_inherit=True)
        except Exception as error:
            self.code = error.with_traceback(None)  # Each fork reports it as its own.
        else:
            self.preload(self.code)

    def preload(self, code: CodeType) -> None:
        names: set[str] = set()
        blocks = [code]
        for block in blocks:
            names.update(block.co_names)
            blocks += [value for value in block.co_consts if isinstance(value, type(block))]
        if self.role == "generator":
            names.add("random")
        folder = os.path.dirname(os.path.realpath(self.path))
        neighbours = {name.removesuffix(".py") for name in os.listdir(folder)}
        if not neighbours & sys.stdlib_module_names:  # Such a neighbour must win over the library.
            for name in names.intersection(PRELOADED.split()):
                __import__(name)

    def start(self, order: Any, streams: tuple[int, int, int]) -> int:
        if (pid := os.fork()) == 0:
            try:
                self.become_script(streams, *order)
            finally:
                os._exit(FLUSH_FAILED)
        try:  # noqa: SIM105 - importing contextlib would make every fork slower.
            os.setpgid(pid, pid)  # Both sides do it, since either may run first.
        except OSError:
            pass
        return pid

    def become_script(self, streams: tuple[int, ...], arguments: list[str], tape: Any) -> NoReturn:
        os.setpgid(0, 0)
        for number, fd in enumerate(streams):
            os.dup2(fd, number)
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        sys.argv = [self.path, *arguments]
        if self.role == "generator":
            __import__("random").seed(int(arguments[0]))
            self.recorder = tape and Recorder(*tape)
        status = self.run()
        status = shut_down() or status
        if self.recorder:
            self.recorder.save()
        os._exit(status & 0xFF)

    def run(self) -> int:
        try:
            if isinstance(self.code, Exception):
                raise self.code
            exec(self.code, vars(sys.modules["__main__"]))
        except SystemExit as stop:
            if stop.code is None or isinstance(stop.code, int):
                return stop.code or 0
            print(stop.code, file=sys.stderr)
            return 1
        except BaseException as error:
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
            crashed = self.role == "checker" and not isinstance(error, AssertionError)
            return CHECKER_CRASHED if crashed else 1
        finally:
            flush()
        return 0


def flush() -> int:
    try:
        for stream in (sys.stdout, sys.stderr):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except Exception:
        return FLUSH_FAILED
    return 0


def shut_down() -> int:
    """The steps of the interpreter's own exit that a script can notice, at a tenth of its cost."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    status = flush()
    sys.stdout = sys.__stdout__
    del sys.modules["__main__"]
    gc.collect()  # Closes, and so flushes, files that the script opened.
    flush()
    return status


def main(startup_modules: set[str]) -> None:
    path, role, lifeline = sys.argv[1:]
    requests, replies = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    # The first streams took themselves for pipes. These can seek, as the forks' files can.
    stdin, stdout = open(0, "rb", closefd=False), open(1, "wb", closefd=False)  # noqa: SIM115
    vars(sys)["__stdin__"] = sys.stdin = io.TextIOWrapper(stdin, "utf-8", newline="\n")
    vars(sys)["__stdout__"] = sys.stdout = io.TextIOWrapper(stdout, "utf-8", newline="\n")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    family.adopt_orphans()

    # Forget the launcher's own imports, so that the script sees only what it asks for.
    own_modules = [sys.modules.pop(name) for name in set(sys.modules) - startup_modules]
    own_modules.append(sys.modules["__main__"])
    script = Script(path, role)
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    sys.modules["__main__"] = type(sys)("__main__")
    vars(sys.modules["__main__"]).update(__file__=path, __builtins__=builtins, __cached__=None)
    gc.freeze()
    serve.serve(script.start, requests, replies, int(lifeline))
    os._exit(0)
