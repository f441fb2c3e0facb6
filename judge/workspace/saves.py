"""Notice which of a root's solutions is saved, at little cost however many there are."""

import os
import time
from contextlib import suppress

from judge.process import system
from judge.programs.languages import SUFFIXES
from judge.workspace.find import Root

REST_PER_LOOK = 400  # Where no alarm rings, rest this many times as long as a look takes.


class Saves:
    def __init__(self, root: Root) -> None:
        self.root, self.alarm = root, system.FolderAlarm(root.solutions)
        self.alarm.has_rung()
        self.due = 0.0
        self.times = self._look()

    def by_age(self) -> list[str]:
        """The puzzles, the one saved last first."""
        return self._puzzles(sorted(self.times, key=lambda file: -self.times[file][0]))

    def since_last_call(self) -> list[str]:
        """The puzzles that were saved, the latest first."""
        if not (self.alarm.has_rung() or time.monotonic() >= self.due):
            return []
        before, self.times = self.times, self._look()
        saved = [file for file, stamp in self.times.items() if before.get(file) != stamp]
        return self._puzzles(sorted(saved, key=lambda file: -self.times[file][0]))

    def overlook(self, path: str) -> None:
        """Take this file as seen, as the judge wrote it itself."""
        with suppress(OSError):
            self.times[os.path.basename(path)] = _stamp(os.stat(path))

    def _puzzles(self, files: list[str]) -> list[str]:
        """A file with no folder of cases is a module of the user's."""
        names = dict.fromkeys(os.path.splitext(file)[0] for file in files)
        return [name for name in names if os.path.isdir(self.root.folder(name))]

    def _look(self) -> dict[str, tuple[int, int]]:
        started, times = time.perf_counter(), {}
        with suppress(OSError), os.scandir(self.root.solutions) as entries:
            for entry in entries:
                if entry.name.endswith(SUFFIXES) and not entry.name.startswith("."):
                    with suppress(OSError):
                        times[entry.name] = _stamp(entry.stat())
        self.due = time.monotonic() + REST_PER_LOOK * (time.perf_counter() - started)
        return times


def _stamp(info: os.stat_result) -> tuple[int, int]:
    return info.st_mtime_ns, info.st_size
