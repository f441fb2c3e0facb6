"""Run one Python script again and again, each time in a fork instead of a new interpreter.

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
import sys

from judge.warm import wire
from judge.warm.draws import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import IO, Any, NoReturn

REQUESTS, REPLIES = 3, 4
CHECKER_CRASHED = 3
FLUSH_FAILED = 120
# Imported once for all forks if the script names them. None of them acts on being imported.
PRELOADED = """__future__ array bisect cmath collections collections.abc copy dataclasses datetime
decimal enum fractions functools heapq itertools json math operator queue random re statistics
string threading typing unicodedata"""


class Script:
    def __init__(self, path: str, role: str) -> None:
        self.path, self.role = path, role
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

    def take_one_request(self) -> int:
        """A fork's whole life. It is made ahead of time, and waits here to be told its files."""
        os.setpgid(0, 0)
        wire.send(REPLIES, (os.getpid(),))
        input_path, output_path, arguments, tape = wire.receive(REQUESTS)
        os.dup2(os.open(input_path, os.O_RDONLY), 0)
        os.dup2(os.open(output_path, os.O_WRONLY), 1)
        os.closerange(REQUESTS, REPLIES + 3)
        sys.argv = [self.path, *arguments]
        del sys.modules["resource"]
        if self.role == "generator":
            __import__("random").seed(int(arguments[0]))
        recorder = tape and Recorder(*tape)
        status = self.run()
        status = shut_down() or status
        if recorder:
            recorder.save()
        return status & 0xFF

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


def flush(*streams: IO[Any]) -> int:
    try:
        for stream in streams or (sys.stdout, sys.stderr):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except Exception:
        return FLUSH_FAILED
    return 0


def flush_open_files() -> None:
    for thing in gc.get_objects():  # Only what the script has made: the rest is frozen.
        if isinstance(thing, (io.TextIOWrapper, io.BufferedWriter)):
            flush(thing)


def shut_down() -> int:
    """The steps of the interpreter's own exit that a script can notice, at a tenth of its cost."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    status = flush()
    flush_open_files()
    sys.stdout = sys.__stdout__
    del sys.modules["__main__"]
    gc.collect()  # Runs destructors.
    flush()
    return status


def rehearse() -> None:
    """Do once what most forks do, so that they find Python's caches filled."""
    reader, writer = os.pipe()
    for _ in range(8):  # Python optimises a function on its eighth call.
        wire.send(writer, ("", (), 0.0))
        wire.receive(reader)
        flush()
    os.write(writer, b"1 2\n3\n")
    os.close(writer)
    with open(reader) as sys.stdin, open(os.devnull, "w") as sys.stdout:
        print(sum(map(int, input().split())), *sys.stdin.read().strip(), flush=True)
    sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
    os.setpgid(0, os.getpid())
    os.closerange(os.dup2(0, reader), reader + 1)


def serve(startup_modules: set[str]) -> NoReturn:
    path, role = sys.argv[1:]
    del os.environ["LD_BIND_NOW"]
    # Forget our own imports, so that the script sees only what it asks for.
    own_modules = [sys.modules.pop(name) for name in set(sys.modules) - startup_modules]
    own_modules.append(sys.modules["__main__"])
    script = Script(path, role)
    __import__("resource")  # `os.wait4` needs it, and must not find a neighbour of that name.
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    rehearse()
    gc.collect()
    gc.freeze()  # A fork's own collection then touches nothing made before this line.
    sys.modules["__main__"] = type(sys)("__main__")
    vars(sys.modules["__main__"]).update(__file__=path, __builtins__=builtins, __cached__=None)
    status = 1
    try:
        while pid := os.fork():
            _, ending, usage = os.wait4(pid, 0)
            wire.send(REPLIES, (ending, usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
        status = script.take_one_request()
    finally:
        os._exit(status)
