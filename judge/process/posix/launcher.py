"""A launcher: a small process that starts a runner's programs and holds them to their limits.

The judge starts no program itself. A child's peak memory would begin at the judge's own, and
nobody would be left to end the child if the judge were killed.
"""

import os
import pickle
import resource
import sys
import threading
from contextlib import closing, suppress
from typing import Any, NoReturn

import judge
from judge.child_runtime import wire
from judge.model import MB
from judge.process.posix.machine import peak_mb

assert sys.platform != "win32"


LARGEST_FORK_MB = 24
USUAL_OPEN_FILES = 1024
START_FRESH = """import sys
sys.path[0] = sys.argv[1]
from judge.process.posix.launcher import serve
serve(*map(int, sys.argv[2:]))"""


class Launcher:
    def __init__(self) -> None:
        (requests, self.requests), (self.replies, replies) = os.pipe(), os.pipe()
        # The launcher ends its program when our end of the lifeline closes, even by our death.
        lifeline, self.lifeline = os.pipe()
        ends = (requests, replies, lifeline)
        # A fork is the quickest start, but only of a judge that is small and has one thread.
        if _own_mb() > LARGEST_FORK_MB or threading.active_count() > 1:
            self.pid = _spawn(ends)
        else:
            self.pid = os.fork() or serve(*ends)
        for end in ends:
            os.close(end)

    def call(self, request: tuple[Any, ...]) -> Any:
        try:
            wire.send(self.requests, pickle.dumps(request))
            return pickle.loads(wire.receive(self.replies))
        except (EOFError, BrokenPipeError):
            return "its launcher has ended", None

    def abandon(self) -> None:
        """End the job under way. Any thread may call this."""
        os.close(self.lifeline)

    def hang_up(self) -> None:
        os.close(self.requests)
        os.close(self.replies)

    def wait(self) -> None:
        os.waitpid(self.pid, 0)


def _own_mb() -> float:
    """Linux starts our peak at that of whatever started us, so ask it for our present size."""
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[1]) * resource.getpagesize() / MB
    except OSError:
        return peak_mb(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def _spawn(ends: tuple[int, ...]) -> int:
    for end in ends:
        os.set_inheritable(end, True)
    home = os.path.dirname(os.path.dirname(os.path.abspath(judge.__file__)))
    command = [sys.executable, "-S", "-c", START_FRESH, home, *map(str, ends)]
    return os.posix_spawn(sys.executable, command, os.environ)


def _open_descriptors() -> set[int]:
    """The limit on their number may be endless, so it is no use for counting up to."""
    try:
        return set(map(int, os.listdir("/dev/fd")))
    except OSError:
        return set(range(USUAL_OPEN_FILES))


def serve(requests: int, replies: int, lifeline: int) -> NoReturn:
    """Answer requests until the judge hangs up."""
    try:
        # Imported here, on another core, while the judge gets on with its own start.
        from judge.process.child import AbandonedError
        from judge.process.posix.host import PosixHost
        from judge.process.supervisor import Supervisor

        os.setpgid(0, 0)  # So that it outlives whatever kills the judge's group.
        for descriptor in _open_descriptors() - {0, 1, 2, requests, replies, lifeline}:
            with suppress(OSError):
                os.close(descriptor)
        for end in (requests, replies, lifeline):
            os.set_inheritable(end, False)
        supervisor = Supervisor(PosixHost(lifeline))
        with closing(supervisor), suppress(EOFError, BrokenPipeError, AbandonedError):
            while True:
                reply = supervisor.serve(pickle.loads(wire.receive(requests)))
                wire.send(replies, pickle.dumps(reply))
    finally:
        os._exit(0)
