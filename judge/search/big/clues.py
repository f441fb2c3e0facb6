"""The words and letters that a string or a grid may have to spell, before anything happens."""

import re
from collections import Counter
from contextlib import suppress

from judge import casefile
from judge.model import JudgeError
from judge.page.stored import page_of
from judge.programs.interpreters import describe
from judge.shape.patterns.pattern import Clues
from judge.workspace.puzzles import Puzzle, small_cases
from judge.workspace.pythons import python_for

QUOTED = re.compile(r"""(["'`])([!#-&(-+\--_a-~]{1,12})\1""")  # With no quote, comma or space.


def clues_for(puzzle: Puzzle) -> Clues:
    source, page, cases = "", page_of(puzzle), small_cases(puzzle)
    with suppress(OSError, JudgeError):  # `judge gen` needs no solution.
        source = _text(puzzle.solution.source)
    answers = {word for case in cases for word in _text(str(case.answer_path)).split()}
    in_code, on_page = (
        [word for _, word in QUOTED.findall(text) if len(word) == 1 or word not in answers]
        for text in (source, page.story)
    )
    letters = "".join(dict.fromkeys(word for word in in_code if len(word) == 1 and word.isalpha()))
    spelt = [letters] if len(letters) > 2 else []  # As in ["a", "b", "c"].
    seen = Counter("".join(word for case in cases for word in _text(case.input_path).split()))
    words = sorted([*in_code, *on_page, *spelt], key=lambda word: len(word) == 1)
    words += [letter for letter, _ in seen.most_common()]
    return Clues(describe(python_for(puzzle.settings)).is_pypy, tuple(dict.fromkeys(words)))


def _text(path: str) -> str:
    return casefile.as_text(casefile.read(path))
