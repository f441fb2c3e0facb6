"""Inputs that are drawn from a shape."""

from collections.abc import Hashable, Iterator, Sequence

from judge.model import Case, JudgeError
from judge.process.runner import Runner
from judge.search.shapes import KnownShape, shape_of
from judge.search.sources import Generator, InputSource
from judge.shape.drawing import replay
from judge.shape.drawing.drawer import draw
from judge.shape.drawing.small import SmallValues, effort_of
from judge.shape.draws import Draw, Drawn
from judge.shape.layout import ShapeError
from judge.shape.reading import broken_rule
from judge.workspace.puzzles import Puzzle


class ShapeSource(InputSource):
    def __init__(self, shape: KnownShape) -> None:
        self.shape, self.plan, self.name = shape, shape.plan, shape.name

    def inputs(self, runner: Runner, seeds: Sequence[int]) -> Iterator[bytes | None]:
        for seed in seeds:
            try:
                yield draw(SmallValues(self.plan, seed)).encode()
            except ShapeError:
                yield None

    def record(self, runner: Runner, seed: int, text: bytes) -> Drawn | None:
        try:
            return replay.record(self.plan, text.decode())
        except ShapeError:
            return None

    def replay(self, runner: Runner, seed: int, draws: Sequence[Draw]) -> Drawn | None:
        return replay.replay(self.plan, draws)

    def difficulty(self, seed: int) -> Hashable:
        difficulty = effort_of(seed).difficulty
        return difficulty if any(difficulty) else None


def source_for(puzzle: Puzzle) -> InputSource:
    if generator := puzzle.helper("generator"):
        return Generator(generator, puzzle.settings.limits.for_helpers())
    return ShapeSource(shape_of(puzzle))


def source_that_fits(puzzle: Puzzle, case: Case, text: str) -> ShapeSource:
    shape = shape_of(puzzle, also=case)
    if shape.path and (error := broken_rule(shape.plan.shape, text)):
        raise JudgeError(
            f"shrinking needs a shape that fits {case.input_path}; by {shape.path}, {error}"
        )
    return ShapeSource(shape)
