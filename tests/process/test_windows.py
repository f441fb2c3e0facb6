import os
import sys

import pytest

from judge.model import Limits
from judge.process.job import Job
from tests.kit import wait_for, windows_only

pytestmark = windows_only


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


@pytest.mark.parametrize("name", ["testcases/p/1.in", "testcases/p/1.out", "solutions/p.py"])
def test_a_file_that_another_program_holds(kit, name):
    import _winapi

    kit.puzzle()
    shared_with_nobody = 0
    path, access = str(kit.root / name), _winapi.GENERIC_READ
    handle = _winapi.CreateFile(path, access, shared_with_nobody, 0, _winapi.OPEN_EXISTING, 0, 0)
    done = kit.judge()
    _winapi.CloseHandle(handle)
    said = done.stdout + done.stderr
    assert done.returncode == 2 and name in said and "another program has it open" in said
