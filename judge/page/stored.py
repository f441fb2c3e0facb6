"""The page that is stored with a puzzle."""

import os
from functools import lru_cache

from judge import casefile
from judge.model import JudgeError
from judge.page.sections import Page, read_page
from judge.workspace.puzzles import LARGEST_TEXT, STATEMENT_FILE, Puzzle

_page_from = lru_cache(maxsize=8)(read_page)


def page_of(puzzle: Puzzle) -> Page:
    path = puzzle.file(STATEMENT_FILE)
    return _page_from(read_small_text(path) if os.path.lexists(path) else "")


def read_small_text(path: str) -> str:
    if os.path.isfile(path) and os.path.getsize(path) > LARGEST_TEXT:
        raise JudgeError(f"{path} is over 1 MB; keep only what describes the input")
    return casefile.read_text(path)
