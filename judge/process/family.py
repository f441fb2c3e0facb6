"""Measure and end a program together with every process that it started."""

import os
import signal
import sys
from contextlib import suppress

HAS_PROC = os.path.exists("/proc/self/stat")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
PR_SET_CHILD_SUBREAPER = 36

# CPU seconds in all, resident bytes of the largest process, and whether any wants a core.
# Memory is not summed, since forked processes share most of their pages.
Usage = tuple[float, int, bool]


def adopt_orphans() -> None:
    """On Linux, become the parent of any descendant whose own parent ends."""
    if sys.platform != "linux":
        return
    try:
        import ctypes
    except ImportError:  # Some builds lack it. The process group still catches most children.
        return
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def signal_group(leader: int, number: int) -> None:
    with suppress(OSError):  # The group is gone. macOS says EPERM when only zombies are left.
        os.killpg(leader, number)


def end_orphans(bystanders: set[int]) -> None:
    while orphans := _own_children() - bystanders:
        for pid in orphans:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def usage(leader: int, bystanders: set[int]) -> Usage:
    if HAS_PROC:
        return usage_from_proc({leader} | _own_children() - bystanders)
    return usage_from_ps(leader)


def usage_from_proc(pids: set[int]) -> Usage:
    ticks, pages, runnable = 0, 0, False
    pending = list(pids)
    while pending:
        pid = pending.pop()
        if fields := _stat(f"/proc/{pid}/stat"):
            ticks += sum(map(int, fields[11:15]))
            pages = max(pages, int(fields[21]))
            states = (_stat(f"{thread}/stat")[:1] for thread in _threads(pid))
            runnable = runnable or [b"R"] in states
            pending += _children(pid)
    return ticks / TICKS_PER_SECOND, pages * PAGE_BYTES, runnable


def usage_from_ps(leader: int) -> Usage:
    import subprocess

    table = subprocess.run(
        ["ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "time=", "-o", "state="],
        capture_output=True,
        env={"PATH": os.defpath},
    ).stdout
    seconds, kilobytes, runnable = 0.0, 0, False
    for row in map(bytes.split, table.splitlines()):
        if len(row) == 4 and int(row[0]) == leader:
            clock = reversed(row[2].split(b":"))
            seconds += sum(float(part) * 60**place for place, part in enumerate(clock))
            kilobytes = max(kilobytes, int(row[1]))
            runnable = runnable or row[3].startswith(b"R")
    return seconds, kilobytes * 1024, runnable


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


def _children(pid: int) -> list[int]:
    return [int(child) for thread in _threads(pid) for child in _read(f"{thread}/children").split()]


def _own_children() -> set[int]:
    return set(map(int, _read("/proc/thread-self/children").split()))
