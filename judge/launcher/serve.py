"""A launcher's life: take a request, start the program, watch it, reply."""

from __future__ import annotations

import os
import resource
import signal

from judge.launcher import wire
from judge.launcher.watch import Bounds, Report, Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # Takes a request's order and the three standard streams; returns a process group's leader.
    Start = Callable[[Any, tuple[int, int, int]], int]

# An ignored signal stays ignored across exec. Python ignores two, and `cmd &` the interrupt.
SIGNALS_TO_RESET = (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT)


def set_stack_limit(size: int) -> None:
    """Children inherit it. macOS caps it at 64 MB, and some builds there refuse any change."""
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    size = max(size, 8 << 20) if hard == resource.RLIM_INFINITY else min(max(size, 8 << 20), hard)
    try:
        resource.setrlimit(resource.RLIMIT_STACK, (size, hard))
    except (OSError, ValueError):
        return


def start_fresh(
    order: tuple[tuple[str, ...], dict[bytes, bytes], int], streams: tuple[int, int, int]
) -> int:
    command, environment, stack_bytes = order
    set_stack_limit(stack_bytes)
    return os.posix_spawn(
        command[0],
        command,
        environment,
        file_actions=[(os.POSIX_SPAWN_DUP2, fd, number) for number, fd in enumerate(streams)],
        setpgroup=0,
        setsigmask=(),
        setsigdef=SIGNALS_TO_RESET,
    )


def serve(start: Start, requests: int, replies: int, lifeline: int) -> None:
    """Answer requests until the judge hangs up. The reply is a report, or why there is none."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.set_inheritable(lifeline, False)
    child_ended, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])

    def run(order: object, input_path: bytes, output_path: bytes, bounds: Bounds) -> Report:
        opened = list(os.pipe())
        try:
            opened.append(os.open(input_path, os.O_RDONLY))
            # Truncating the old file instead would make ext4 write the new one to disk on close.
            if os.access(output_path, os.F_OK):
                os.unlink(output_path)
            opened.append(os.open(output_path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
            from_stderr, stderr, stdin, stdout = opened
            pid = start(order, (stdin, stdout, stderr))
            return Watch(pid, stdout, from_stderr, bounds).until_done(child_ended, lifeline)
        finally:
            for fd in opened:
                os.close(fd)

    try:
        while True:
            request = wire.receive(requests)
            try:
                reply: tuple[object, ...] = run(*request)
            except OSError as error:
                reply = (error.strerror,)
            wire.send(replies, reply)
    except (EOFError, BrokenPipeError):
        return
