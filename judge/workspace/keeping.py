"""Keep, correct or drop one case at the user's word. What it replaces goes to `earlier/`."""

import os

from judge.model import JudgeError
from judge.workspace import store
from judge.workspace.find import CASE_SUFFIXES, DOUBT_SUFFIX
from judge.workspace.puzzles import Puzzle

TRIED_PREFIX, ASKED_PREFIX = "tried-", "asked-"


def keep(puzzle: Puzzle, prefix: str, given: bytes, answer: bytes | None) -> str:
    """Returns the case's name. One that has this input already gets this answer."""
    if puzzle.is_bundled:
        raise JudgeError("the bundled puzzles are read-only; start one of your own")
    os.makedirs(puzzle.folder, exist_ok=True)
    contents = store.held(given), None if answer is None else store.held(answer)
    with store.all_or_nothing(puzzle.folder) as new:
        folder = store.CaseFolder(puzzle.folder)
        if answer is not None and (name := folder.with_another_answer(*contents)):
            _set_aside(new, puzzle, name, [end for end in CASE_SUFFIXES if end != ".in"])
            new.file(puzzle.file(f"{name}.out"), answer)
        else:
            name = folder.add(new, store.numbered(prefix), *contents).name
        _set_aside(new, puzzle, name, [DOUBT_SUFFIX])
    return name


def drop(puzzle: Puzzle, name: str) -> None:
    with store.all_or_nothing(puzzle.folder) as new:
        _set_aside(new, puzzle, name, [*CASE_SUFFIXES, DOUBT_SUFFIX])


def _set_aside(new: store.NewFiles, puzzle: Puzzle, name: str, suffixes: list[str]) -> None:
    for path in (puzzle.file(name + suffix) for suffix in suffixes):
        if os.path.lexists(path):
            new.set_aside(path)
