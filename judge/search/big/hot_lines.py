"""The lines of a solution where its time goes."""

import os
import re
from collections import Counter
from dataclasses import dataclass

from judge import casefile
from judge.model import Limits
from judge.process.runner import Runner
from judge.programs.program import Script
from judge.search.roles import can_look_inside, run_as
from judge.workspace.puzzles import Puzzle

FRAME = re.compile(r'  File "(.*)", line (\d+)')


@dataclass(frozen=True)
class SourceLine:
    path: str
    number: int
    share: float  # Of the time.

    @property
    def source(self) -> str:
        lines = casefile.split_lines(casefile.read(self.path))
        return lines[self.number - 1].strip() if 0 < self.number <= len(lines) else ""


def glimpsed_lines(
    runner: Runner, puzzle: Puzzle, text: bytes, limits: Limits
) -> list[tuple[str, int]]:
    """Where the user's own code was, every few milliseconds."""
    if not (can_look_inside(puzzle) and isinstance(puzzle.solution, Script)):
        return []
    own = {os.path.basename(path): path for path in puzzle.solution.sources()}
    own = {ascii(name)[1:-1]: path for name, path in own.items()}  # As the notes spell them.
    seen = []
    for glimpse in run_as(runner, puzzle, "glimpsed", text, limits)[1].split("Timeout (")[1:]:
        frames = (
            (re.split(r"/|\\(?![xuU][0-9a-f]{2})", path)[-1], int(n))
            for path, n in FRAME.findall(glimpse)
        )
        seen += [(own[name], number) for name, number in frames if name in own][:1]
    return seen


def hottest(glimpses: list[tuple[str, int]]) -> list[SourceLine]:
    counts = Counter(glimpses).most_common()
    return [SourceLine(*place, count / len(glimpses)) for place, count in counts]
