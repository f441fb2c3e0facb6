"""Notice which puzzles' files change, for `judge run --watch` and `judge live`.

It compares the files' stamps, which works anywhere and follows a file that is saved by renaming.
Where the system can tell of a save in `solutions/`, it looks at once.
"""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from judge.model import JudgeError
from judge.process import system
from judge.programs.languages import SUFFIXES, program_for
from judge.workspace.find import CASE_SUFFIXES, DOUBT_SUFFIX, listing, name_and_script
from judge.workspace.puzzles import HELPERS, SAVED_PREFIX, Workspace, split_command

POLL_S = 0.1
SETTLE_S = 0.015
STAT_S = 1e-5  # What one look at a file is taken to cost.
REST_PER_LOOK = 250  # With many files, rest this many times as long as a look takes.
WHOLE_ROOT = ""  # Follow this in place of a puzzle, to follow them all as one.
Stamps = dict[str, tuple[int, ...]]


class Watcher:
    def __init__(self, space: Workspace, others: Sequence[str] = ()) -> None:
        """`others` are further names in a puzzle's folder that count as its files."""
        self.space, self.others = space, others
        self.alarm = system.FolderAlarm(space.root.solutions)
        self.alarm.has_rung()
        self.paths: dict[str, list[str]] = {}  # Of each puzzle that is followed.
        self.seen: dict[str, Stamps] = {}
        self.solutions = self._solutions()
        self.due = self.solutions_due = 0.0
        self.saving_cases_of = ""  # A search's new cases are no change to this puzzle.

    def follow(self, name: str) -> None:
        """Take the puzzle's files as they are now, and tell of any change from here on."""
        self.paths[name], self.seen[name] = self._survey(name)
        self.overlook(name)

    def overlook(self, name: str) -> None:
        """Take the puzzle's solution as seen."""
        self.solutions |= _stamps([self.space.root.script(name)])

    def by_age(self) -> list[str]:
        """The puzzles that have a solution, the one saved last first."""
        return self._puzzles(self.solutions)

    def changed(self, at_once: bool = False) -> list[str]:
        """Followed puzzles with a changed file, then any whose solution is saved, the latest last.

        It is cheap enough to be asked at any time.
        """
        has_rung, now = self.alarm.has_rung(), time.monotonic()
        if not (has_rung or at_once or now >= self.due):
            return []
        self.due = now + max(POLL_S, REST_PER_LOOK * STAT_S * sum(map(len, self.paths.values())))
        names = [name for name in self.paths if self._has_changed(name)]
        saved: list[str] = []
        if has_rung or now >= self.solutions_due:
            before, self.solutions = self.solutions, self._solutions(has_rung)
            self.solutions_due = now + 3 * REST_PER_LOOK * STAT_S * len(self.solutions)
            saved = self._puzzles(p for p in self.solutions if before.get(p) != self.solutions[p])
        names = [name for name in names if name not in saved] + saved[::-1]
        is_complete = has_rung and saved and system.ALARM_TELLS_OF_WHOLE_SAVES
        if names and not is_complete:
            self._settle(names)
        return names

    def rest(self, *others: int) -> None:
        """Sleep until it is time to look again, or one of these descriptors can be read."""
        self.alarm.wait(others, min(POLL_S, max(0.0, self.due - time.monotonic())))

    def _has_changed(self, name: str) -> bool:
        if _stamps(self.paths[name]) == self.seen[name]:
            return False
        # An import or a case may have come or gone. Another file in a folder is no change.
        paths, now = self._survey(name)
        before = _without_folders(self.seen[name])
        if name == self.saving_cases_of:
            found = (path for path in now if os.path.basename(path).startswith(SAVED_PREFIX))
            before = {path: now[path] for path in found} | before
        if _without_folders(now) != before:
            return True
        self.paths[name], self.seen[name] = paths, now
        return False

    def _survey(self, name: str) -> tuple[list[str], Stamps]:
        """The puzzle's files and their stamps.

        The stamps come first: taken later, they could hide a save that the list knows nothing of.
        """
        paths = self.paths.get(name, [])
        while True:
            stamps, listed = _stamps(paths), list(self._files(name))
            if set(listed) == set(paths):
                return paths, stamps
            paths = listed

    def _settle(self, names: list[str]) -> None:
        """Let a save finish that is still under way."""
        paths = [path for name in names for path in self._files(name)]
        before, now = None, _stamps(paths)
        while now != before:
            time.sleep(SETTLE_S)
            before, now = now, _stamps(paths)

    def _solutions(self, has_rung: bool = False) -> Stamps:
        folder = self.space.root.solutions
        if has_rung and (files := self.alarm.names()):  # No need to look at thousands of others.
            known = self.solutions
        else:
            known, files = {}, os.listdir(folder) if os.path.isdir(folder) else []
        names = (name for name in files if name.endswith(SUFFIXES) and not name.startswith("."))
        return known | _stamps(os.path.join(folder, name) for name in names)

    def _puzzles(self, paths: Iterable[str]) -> list[str]:
        """The latest first. A file with no folder of cases is a module of the user's."""
        latest = sorted(paths, key=lambda path: self.solutions[path][0], reverse=True)
        names = dict.fromkeys(os.path.splitext(os.path.basename(path))[0] for path in latest)
        return [name for name in names if os.path.isdir(self.space.root.folder(name))]

    def _files(self, argument: str) -> Iterator[str]:
        """All that decides a puzzle's verdicts. A folder tells of files that come or go in it."""
        space, root = self.space, self.space.root
        if argument == WHOLE_ROOT:
            yield from (root.solutions, root.folder(""))
            yield from (path for name in root.names() for path in self._files(name))
            return
        if space.command is not None:  # The program is among its words.
            with suppress(JudgeError):
                yield from split_command(space.command)
        name, script = name_and_script(root, argument)
        folder = space.folder(name)
        yield from (os.path.dirname(script) or os.curdir, *program_for(script).sources())
        yield from (folder, *space.settings_files(name))
        judging = [HELPERS[role] + end for role in ("checker", "interactor") for end in SUFFIXES]
        for file in listing(folder):
            if file.endswith((*CASE_SUFFIXES, DOUBT_SUFFIX)):
                yield os.path.join(folder, file)
            elif file in judging or file in self.others:
                yield from program_for(os.path.join(folder, file)).sources()


def _stamps(paths: Iterable[str]) -> Stamps:
    found: Stamps = {}
    for path in paths:
        with suppress(OSError, ValueError):
            info = os.stat(path)
            found[path] = info.st_mtime_ns, info.st_ctime_ns, info.st_ino, info.st_size
    return found


def _without_folders(found: Stamps) -> Stamps:
    return {path: stamp for path, stamp in found.items() if not os.path.isdir(path)}
