"""What is known of a puzzle that has no brute force."""

from contextlib import suppress
from typing import NamedTuple

from judge import casefile
from judge.model import JudgeError
from judge.page.sections import Page
from judge.search.shapes import page_of, shape_of
from judge.shape.rules.base import Shape
from judge.workspace.puzzles import Puzzle, small_cases


class Sample(NamedTuple):
    given: bytes
    answer: bytes


class Evidence(NamedTuple):
    puzzle: Puzzle
    page: Page
    samples: list[Sample]
    shape: Shape | None


def evidence_on(puzzle: Puzzle, shape: Shape | None = None) -> Evidence:
    if not shape:
        with suppress(JudgeError):
            shape = shape_of(puzzle).written
    return Evidence(puzzle, page_of(puzzle), samples_of(puzzle), shape)


def samples_of(puzzle: Puzzle) -> list[Sample]:
    paths = ((case.input_path, str(case.answer_path)) for case in small_cases(puzzle))
    return [Sample(*(casefile.read_text(path).encode() for path in pair)) for pair in paths]
