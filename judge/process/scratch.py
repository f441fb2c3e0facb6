"""The folder for a run's scratch files. A lock on it shows that its judge still lives."""

import os
from contextlib import closing, suppress

from judge.model import JudgeError
from judge.process import system

PREFIX = "judge-scratch-"


class Scratch:
    def __init__(self) -> None:
        parents = system.scratch_parents()
        for parent in parents:
            self.path = os.path.abspath(os.path.join(parent, PREFIX + os.urandom(8).hex()))
            with suppress(OSError), closing(system.FolderLock(parent, wait_s=0.05)) as parent_lock:
                if parent_lock.is_held:  # So no other judge is between its mkdir and its lock.
                    _remove_abandoned(parent)
                os.mkdir(self.path, 0o700)
                self.lock = system.FolderLock(self.path)
                return
        raise JudgeError(f"cannot write to {parents[-1]}; set TMPDIR to a folder for scratch files")

    def close(self) -> None:
        remove(self.path)
        self.lock.close()


def _remove_abandoned(parent: str) -> None:
    """A judge that was killed leaves its folder, but not its lock."""
    for name in os.listdir(parent):
        if name.startswith(PREFIX) and not os.path.islink(path := os.path.join(parent, name)):
            with suppress(OSError), closing(system.FolderLock(path, wait_s=0)) as lock:
                if lock.is_held:
                    remove(path)


def emptied(folder: str) -> str:
    try:
        entries = list(os.scandir(folder))
    except FileNotFoundError:
        os.mkdir(folder)
        return folder
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            os.chmod(entry.path, 0o700)
            os.rmdir(emptied(entry.path))
        else:
            os.unlink(entry.path)
    return folder


def remove(folder: str) -> None:
    with suppress(OSError):  # The next run tries again.
        os.rmdir(emptied(folder))
