"""Measure and end a program together with every process that it started."""

import os
import signal
import sys
from collections.abc import Collection
from contextlib import suppress

from judge.process.job import Usage
from judge.process.posix.machine import c_function

assert sys.platform != "win32"

HAS_PROC = os.path.exists("/proc/self/stat")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, become the parent of any descendant whose own parent ends."""
    if prctl := c_function("prctl"):  # Without it, the process group still catches most children.
        prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def signal_group(leader: int, number: int) -> None:
    with suppress(OSError):  # The group is gone. macOS says EPERM when only zombies are left.
        os.killpg(leader, number)


def end_orphans(leaders: Collection[int]) -> None:
    """End our children, other than the programs that we are still running."""
    while orphans := _own_children().difference(leaders):
        for pid in orphans:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def usage(leader: int, leaders: Collection[int]) -> Usage:
    if HAS_PROC:
        return usage_from_proc({leader} | _own_children().difference(leaders))
    return usage_from_ps(leader)


def usage_from_proc(pids: set[int]) -> Usage:
    ticks, pages, threads = 0, 0, []
    pending = list(pids)
    while pending:
        pid = pending.pop()
        if fields := _stat(f"/proc/{pid}/stat"):
            ticks += sum(map(int, fields[11:15]))
            pages = max(pages, int(fields[21]))
            for thread in _threads(pid):
                threads.append(thread)
                pending += map(int, _read(f"{thread}/children").split())
    is_runnable = any(_stat(f"{thread}/stat")[:1] == [b"R"] for thread in threads)
    waits_on_pipe = not is_runnable and _wait_on_pipe(threads)
    return Usage(ticks / TICKS_PER_SECOND, pages * PAGE_BYTES, is_runnable, waits_on_pipe)


def _wait_on_pipe(threads: list[str]) -> bool:
    """Whether one thread sleeps on a pipe, and the others only wait for a thread or a child."""
    places = [_read(f"{thread}/wchan") for thread in threads]
    others = [place for place in places if b"futex" not in place and place != b"do_wait"]
    return bool(others) and all(b"pipe_" in place for place in others)


def usage_from_ps(leader: int) -> Usage:
    import subprocess

    table = subprocess.run(
        ["ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "time=", "-o", "state="],
        capture_output=True,
        env={"PATH": os.defpath},
    ).stdout
    seconds, kilobytes, is_runnable = 0.0, 0, False
    for row in map(bytes.split, table.splitlines()):
        if len(row) == 4 and int(row[0]) == leader:
            clock = reversed(row[2].split(b":"))
            seconds += sum(float(part) * 60**place for place, part in enumerate(clock))
            kilobytes = max(kilobytes, int(row[1]))
            is_runnable = is_runnable or row[3].startswith(b"R")
    return Usage(seconds, kilobytes * 1024, is_runnable)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError:  # The process has just ended.
        return b""


def _stat(path: str) -> list[bytes]:
    """The fields of proc_pid_stat(5) from the state on. The name before it may hold anything."""
    return _read(path).rpartition(b")")[2].split()


def _threads(pid: int) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{thread}" for thread in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def _own_children() -> set[int]:
    return set(map(int, _read("/proc/thread-self/children").split()))
