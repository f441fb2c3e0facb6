"""Notice when a puzzle's files change.

It polls by path, which needs nothing from the system and follows a file that is saved by renaming.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from judge.model import JudgeError
from judge.programs.languages import SUFFIXES, program_for
from judge.workspace.find import CASE_SUFFIXES, DOUBT_SUFFIX, name_and_script
from judge.workspace.puzzles import HELPERS, Workspace, split_command

POLL_S = 0.07
SETTLE_S = 0.015
SLOWEST_STAT_S = 5e-6
REST_PER_LOOK = 150  # With many files, rest this many times as long as a look takes.
Stamps = dict[str, tuple[int, ...]]


def stamps(paths: Iterable[str]) -> Stamps:
    found: Stamps = {}
    for path in paths:
        with suppress(OSError, ValueError):
            info = os.stat(path)
            found[path] = info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns
    return found


class Changes:
    """`list_paths` is asked again after each change, since an import may have come or gone.

    A folder among the paths tells of the files that are made or removed in it.
    """

    def __init__(self, list_paths: Callable[[], Iterable[str]]) -> None:
        self.list_paths = list_paths
        self.due = 0.0
        self.paths = list(list_paths())
        self.seen = stamps(self.paths)

    def happened(self) -> bool:
        if time.monotonic() < self.due:
            return False
        started = time.perf_counter()
        now = stamps(self.paths)
        # A look that was held up by a busy machine must not delay the next for long.
        rest_s = REST_PER_LOOK * min(
            time.perf_counter() - started, len(self.paths) * SLOWEST_STAT_S
        )
        self.due = time.monotonic() + max(POLL_S, rest_s)
        if now == self.seen:
            return False
        paths = list(self.list_paths())
        if paths != self.paths or _files(now) != _files(self.seen):
            return True
        self.seen = now  # Only some other file in one of the folders.
        return False

    def only_new_files(self) -> list[str]:
        """The files that have come, or none if any other has changed or gone."""
        now, before = _files(stamps(self.list_paths())), _files(self.seen)
        return [path for path in now if path not in before] if before.items() <= now.items() else []

    def wait(self) -> None:
        while not self.happened():
            time.sleep(max(0.0, self.due - time.monotonic()))

    def settle(self) -> None:
        """Let a save finish, and take what is there then as seen."""
        before = None
        self.seen = stamps(self.list_paths())
        while self.seen != before:
            time.sleep(SETTLE_S)
            self.paths = list(self.list_paths())
            before, self.seen = self.seen, stamps(self.paths)


def _files(found: Stamps) -> Stamps:
    return {path: stamp for path, stamp in found.items() if not os.path.isdir(path)}


def judged_files(
    workspace: Workspace, arguments: Sequence[str], others: Sequence[str] = ()
) -> Iterator[str]:
    """All that decides the verdicts of these puzzles, or of the whole root if none is named.

    `others` are further names in a puzzle's folder to follow.
    """
    root = workspace.root
    if not arguments:
        yield from (root.solutions, root.folder(""))
    if workspace.command is not None:  # The program is among its words.
        with suppress(JudgeError):
            yield from split_command(workspace.command)
    judging = [HELPERS[role] + suffix for role in ("checker", "interactor") for suffix in SUFFIXES]
    for argument in arguments or root.names():
        name, script = name_and_script(root, argument)
        folder = workspace.folder(name)
        yield from (os.path.dirname(script) or os.curdir, *program_for(script).sources())
        yield from (folder, *workspace.settings_files(name))
        for file in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
            if file.endswith((*CASE_SUFFIXES, DOUBT_SUFFIX)) and not file.startswith("."):
                yield os.path.join(folder, file)
            elif file in judging or file in others:
                yield from program_for(os.path.join(folder, file)).sources()
