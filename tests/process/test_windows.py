import os
import sys

import pytest

from judge.model import Limits
from judge.process.job import Job
from tests.kit import IS_WINDOWS, wait_for

pytestmark = pytest.mark.skipif(not IS_WINDOWS, reason="needs Windows")


def test_a_stack_overflow_is_named(kit):
    kit.puzzle("import ctypes\nctypes.windll.kernel32.ExitProcess(0xC00000FD - 2**32)")
    assert "a stack overflow" in kit.result()["message"]


def test_an_end_shows_only_in_wait():
    """Else a pair can miss the interactor's end, and leave the solution waiting for a TLE."""
    from judge.process.windows.host import WindowsHost

    host = WindowsHost()
    job = Job((sys.executable, "-c", "exit(7)"), Limits(9, 9, 256), "", "")
    with open(os.devnull, "r+b") as nothing:
        child = host.start(job, nothing.fileno(), nothing.fileno())
    wait_for(host.news.is_set)
    before = child.status
    host.wait([child], 0)
    after = child.status
    child.close()
    assert (before, after) == (None, 7)
