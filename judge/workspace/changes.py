"""Notice when a puzzle's files change.

It polls by path, which needs nothing from the system and follows a file that is saved by renaming.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.workspace import settings
from judge.workspace.find import ANSWER_SUFFIXES, Root, name_and_script

POLL_S = 0.06
SETTLE_S = 0.02
REST_PER_LOOK = 100  # With many files, rest this many times as long as a look takes.
JUDGED_FILES = (".in", *ANSWER_SUFFIXES, settings.FILE_NAME, "check.py")


class Changes:
    def __init__(
        self, root: Root, puzzles: Sequence[str], folder: str | None, others: Sequence[str]
    ) -> None:
        """With no `puzzles`, the whole root. `folder` stands in for their cases' folders."""
        self.root, self.puzzles, self.folder, self.others = root, puzzles, folder, others
        self.due = 0.0
        self.seen = self._look()

    def happened(self) -> bool:
        return time.monotonic() >= self.due and self._look() != self.seen

    def wait(self) -> None:
        while not self.happened():
            time.sleep(max(0.0, self.due - time.monotonic()))

    def settle(self) -> None:
        """Let a save finish, and take what is there then as seen."""
        before = None
        self.seen = self._look()
        while self.seen != before:
            time.sleep(SETTLE_S)
            before, self.seen = self.seen, self._look()

    def _look(self) -> dict[str, tuple[int, int, int, int]]:
        started, stamps = time.thread_time(), {}
        for path in self._paths():
            with suppress(OSError):
                info = os.stat(path)
                stamps[path] = info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns
        self.due = time.monotonic() + max(POLL_S, REST_PER_LOOK * (time.thread_time() - started))
        return stamps

    def _paths(self) -> Iterator[str]:
        yield from self.others
        for argument in self.puzzles or self.root.names():
            name, script = name_and_script(self.root, argument)
            yield script
            folder = self.folder or self.root.folder(name)
            with suppress(OSError):
                for file in os.listdir(folder):
                    if file.endswith(JUDGED_FILES) and not file.startswith("."):
                        yield f"{folder}/{file}"
