"""Start a program in a fresh process, or in a fork of a warm interpreter."""

import os
import resource
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import judge
from judge.model import MB, Limits, Program
from judge.process import family
from judge.warm import wire

# They would slow a solution, or change what it does, in ways that no site does.
DROPPED_VARIABLES = b"""PYTHONBREAKPOINT PYTHONDEVMODE PYTHONINSPECT PYTHONOPTIMIZE PYTHONSAFEPATH
PYTHONTRACEMALLOC PYTHONUNBUFFERED PYTHONWARNINGS"""
WARM_START = f"""import sys
startup_modules = set(sys.modules) - {{"linecache"}}  # Since 3.13, -c imports it.
sys.path[0] = {os.path.dirname(os.path.dirname(os.path.abspath(judge.__file__)))!a}
import judge
del sys.path[0]
from judge.warm import script
script.serve(startup_modules)"""

Variables = dict[bytes, bytes]
Ending = tuple[int, float, int]  # The wait status, CPU seconds and `ru_maxrss`.


class Order(NamedTuple):
    program: Program
    limits: Limits
    input_path: str
    output_path: str
    tape: tuple[Any, ...]  # The arguments of a generator's `Recorder`, if it is to have one.


class Running(NamedTuple):
    pid: int  # It leads a process group of its own.
    stderr: int
    may_have_ended: int  # A pipe. When it is readable, `ending` does not block.
    ending: Callable[[], Ending | None]
    bystanders: set[int]  # The launcher's children that are none of this program's.


class Warm(NamedTuple):
    pid: int
    requests: int
    replies: int
    settings: tuple[int | None, float]

    def receive(self) -> Any:
        try:
            return wire.receive(self.replies)
        except EOFError:
            raise OSError("its waiting interpreter has ended") from None

    def close(self) -> None:
        os.close(self.requests)
        os.close(self.replies)
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)


class Starter:
    def __init__(self) -> None:
        self.environment = _environment()
        self.warm: dict[tuple[str, str], Warm] = {}
        # Stderr is a pipe, not a file, so that an endless stream cannot fill the disk.
        self.from_stderr, self.stderr = os.pipe()
        self.child_ended, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])

    def start(self, order: Order) -> Running:
        program, limits, input_path, output_path, tape = order
        os.set_blocking(self.stderr, True)  # The last program may have changed it.
        if program.warm:
            warm = self._warm_interpreter(order)
            (pid,) = warm.receive()
            wire.send(warm.requests, (input_path, output_path, program.command[2:], tape))
            return Running(pid, self.from_stderr, warm.replies, warm.receive, self._warm_pids())
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, input_path, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, output_path, os.O_WRONLY, 0),
        ]
        pid = self._spawn(program.command, self._variables(program), limits, streams)

        def ending() -> Ending | None:
            os.read(self.child_ended, 4096)
            ended, status, usage = os.wait4(pid, os.WNOHANG)
            return (status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss) if ended else None

        return Running(pid, self.from_stderr, self.child_ended, ending, self._warm_pids())

    def close(self) -> None:
        for warm in self.warm.values():
            warm.close()
        family.end_orphans(set())

    def _warm_pids(self) -> set[int]:
        return {warm.pid for warm in self.warm.values()}

    def _warm_interpreter(self, order: Order) -> Warm:
        """The one for this script. A new hash seed or stack size needs a new interpreter."""
        program, limits = order.program, order.limits
        key, settings = (program.command[1], program.role), (program.hash_seed, limits.memory_mb)
        if key in self.warm and self.warm[key].settings != settings:
            self.warm.pop(key).close()
            family.end_orphans(self._warm_pids())
        if key not in self.warm:
            (requests, to_warm), (from_warm, replies) = os.pipe(), os.pipe()
            # The pipes go to 3 and 4 by way of 0 and 1, as either may be 3 or 4 already.
            moves = ((requests, 0), (replies, 1), (0, 3), (1, 4))
            streams: list[tuple[Any, ...]] = [(os.POSIX_SPAWN_DUP2, *move) for move in moves]
            streams += [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1)]
            command, variables = (sys.executable, "-c", WARM_START, *key), self._variables(program)
            # Link C functions once, not again in every fork.
            pid = self._spawn(command, variables | {b"LD_BIND_NOW": b"1"}, limits, streams)
            os.close(requests)
            os.close(replies)
            self.warm[key] = Warm(pid, to_warm, from_warm, settings)
        return self.warm[key]

    def _variables(self, program: Program) -> Variables:
        if program.hash_seed is None:
            return self.environment
        return self.environment | {b"PYTHONHASHSEED": b"%d" % program.hash_seed}

    def _spawn(
        self, command: Sequence[str], variables: Variables, limits: Limits, streams: Sequence[Any]
    ) -> int:
        _set_stack_limit(int(max(8, limits.memory_mb) * MB))
        return os.posix_spawn(
            command[0],
            list(command),
            variables,
            file_actions=[(os.POSIX_SPAWN_DUP2, self.stderr, 2), *streams],
            setpgroup=0,
            setsigmask=(),
            # Python ignores these two, and a child would inherit that.
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
        )


def _environment() -> Variables:
    dropped = DROPPED_VARIABLES.split()
    variables = {name: value for name, value in os.environb.items() if name not in dropped}
    variables |= {b"PYTHONUTF8": b"1", b"PYTHONIOENCODING": b"utf-8", b"PYTHON_COLORS": b"0"}
    locale = variables.get(b"LC_ALL") or variables.get(b"LC_CTYPE") or variables.get(b"LANG", b"")
    if b"utf" not in locale.lower():
        variables[b"LC_ALL"] = b"en_US.UTF-8" if sys.platform == "darwin" else b"C.UTF-8"
    return variables


def _set_stack_limit(size: int) -> None:
    """Children inherit it. macOS caps it at 64 MB, and some builds there refuse any change."""
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    with suppress(OSError, ValueError):
        soft = size if hard == resource.RLIM_INFINITY else min(size, hard)
        resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))
