"""One job slot: its scratch files, and the launchers that run its programs one after another."""

import os
import signal
import sys
import threading
from itertools import pairwise
from typing import NamedTuple

import judge
from judge import casefile
from judge.launcher import family, serve, wire
from judge.model import MB, Execution, JudgeError, Limits, Program

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# They would slow a solution, or change what it does, in ways that no site does.
DROPPED_VARIABLES = b"""PYTHONBREAKPOINT PYTHONDEVMODE PYTHONINSPECT PYTHONOPTIMIZE PYTHONSAFEPATH
PYTHONTRACEMALLOC PYTHONUNBUFFERED PYTHONWARNINGS"""
WARM_START = f"""import sys
startup_modules = set(sys.modules)
sys.path[0] = {os.path.dirname(os.path.dirname(os.path.abspath(judge.__file__)))!a}
import judge
del sys.path[0]
from judge.launcher import warm
warm.main(startup_modules)"""
_stack_limit_lock = threading.Lock()


class Launcher(NamedTuple):
    pid: int
    requests: int
    replies: int

    def hang_up(self) -> None:
        os.close(self.requests)
        os.close(self.replies)


def program_environment() -> dict[bytes, bytes]:
    dropped = DROPPED_VARIABLES.split()
    variables = {name: value for name, value in os.environb.items() if name not in dropped}
    variables |= {b"PYTHONUTF8": b"1", b"PYTHONIOENCODING": b"utf-8", b"PYTHON_COLORS": b"0"}
    locale = variables.get(b"LC_ALL") or variables.get(b"LC_CTYPE") or variables.get(b"LANG", b"")
    if b"utf" not in locale.lower():
        variables[b"LC_ALL"] = b"en_US.UTF-8" if sys.platform == "darwin" else b"C.UTF-8"
    return variables


class Worker:
    """Create it before any thread starts, since it forks."""

    def __init__(self, scratch_prefix: str, lifeline: int) -> None:
        self.scratch_prefix, self.lifeline = scratch_prefix, lifeline
        self.environment = program_environment()
        self.fresh = self._fork_launcher()
        self.warm: dict[tuple[str, str], tuple[tuple[int | None, int], Launcher]] = {}

    def scratch(self, name: str) -> str:
        return self.scratch_prefix + name

    def run(
        self, program: Program, input_path: str, output_path: str, limits: Limits, tape: object = ()
    ) -> Execution:
        """`tape` holds the arguments of a generator's `Recorder`."""
        memory_bytes = int(limits.memory_mb * MB)
        order: tuple[object, ...]
        if program.warm:
            launcher = self._warm_launcher(program, memory_bytes)
            order = (program.command[2:], tape)
        else:
            launcher = self.fresh
            order = (program.command, self._environment_for(program), memory_bytes)
        bounds = (limits.time_s, limits.wait_s, memory_bytes, limits.output_bytes)
        name = program.command[program.warm]
        try:
            paths = map(os.fsencode, (input_path, output_path))
            wire.send(launcher.requests, (order, *paths, bounds))
            reply = wire.receive(launcher.replies)
        except (EOFError, BrokenPipeError):
            raise JudgeError(f"cannot run {name}: the process that launches it has ended") from None
        if len(reply) == 1:
            raise JudgeError(f"cannot run {name}: {reply[0]}")
        status, exceeded, time_s, peak_bytes, stderr = reply
        return Execution(status, exceeded, time_s, peak_bytes / MB, casefile.as_text(stderr))

    def launchers(self) -> list[Launcher]:
        return [self.fresh, *(launcher for _, launcher in self.warm.values())]

    def _environment_for(self, program: Program) -> dict[bytes, bytes]:
        if program.hash_seed is None:
            return self.environment
        return self.environment | {b"PYTHONHASHSEED": b"%d" % program.hash_seed}

    def _fork_launcher(self) -> Launcher:
        (requests, to_launcher), (from_launcher, replies) = os.pipe(), os.pipe()
        if (pid := os.fork()) == 0:
            try:
                os.setpgid(0, 0)  # So that it outlives whatever kills the judge's group.
                kept = sorted((2, requests, replies, self.lifeline, os.sysconf("SC_OPEN_MAX")))
                for low, high in pairwise(kept):
                    os.closerange(low + 1, high)
                family.adopt_orphans()
                serve.serve(serve.start_fresh, requests, replies, self.lifeline)
            finally:
                os._exit(0)
        os.close(requests)
        os.close(replies)
        return Launcher(pid, to_launcher, from_launcher)

    def _warm_launcher(self, program: Program, stack_bytes: int) -> Launcher:
        """The script's launcher. A new hash seed or stack size needs a new interpreter."""
        script = program.command[1]
        key, settings = (script, program.role), (program.hash_seed, stack_bytes)
        if key in self.warm:
            if self.warm[key][0] == settings:
                return self.warm[key][1]
            _, old = self.warm.pop(key)
            old.hang_up()
            os.waitpid(old.pid, 0)
        (requests, to_launcher), (from_launcher, replies) = os.pipe(), os.pipe()
        with _stack_limit_lock:
            serve.set_stack_limit(stack_bytes)
            pid = os.posix_spawn(
                sys.executable,
                [sys.executable, "-c", WARM_START, script, program.role, str(self.lifeline)],
                self._environment_for(program),
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, requests, 0),
                    (os.POSIX_SPAWN_DUP2, replies, 1),
                ],
                setpgroup=0,
                setsigmask=STOP_SIGNALS,
            )
        os.close(requests)
        os.close(replies)
        self.warm[key] = settings, Launcher(pid, to_launcher, from_launcher)
        return self.warm[key][1]
