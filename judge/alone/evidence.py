"""What is known of a puzzle that has no brute force."""

import os
from contextlib import suppress
from typing import NamedTuple

from judge import casefile
from judge.model import JudgeError
from judge.page.sections import Page
from judge.search.shapes import page_of, shape_of
from judge.shape.rules.base import Shape
from judge.workspace.find import find_cases
from judge.workspace.puzzles import Puzzle

LARGEST_SAMPLE, MOST_SAMPLES = 64 * 1024, 12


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
    samples: list[Sample] = []
    for case in find_cases(puzzle.folder)[0]:
        if case.answer_path and len(samples) < MOST_SAMPLES and not puzzle.is_doubted(case.name):
            paths = case.input_path, case.answer_path
            if all(os.path.isfile(p) and os.path.getsize(p) <= LARGEST_SAMPLE for p in paths):
                samples.append(Sample(*(casefile.read_text(path).encode() for path in paths)))
    return samples
