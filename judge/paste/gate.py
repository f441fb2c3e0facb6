"""The very text that is to be pasted, what is wrong with it, and a puzzle that runs it."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from judge import casefile
from judge.model import JudgeError
from judge.paste.bundle import Bundle
from judge.paste.findings import findings, size_findings
from judge.paste.target import Finding, Target
from judge.process.scratch import Scratch
from judge.programs.interpreters import describe
from judge.programs.program import Program, Script
from judge.workspace.puzzles import Puzzle
from judge.workspace.settings import Settings

OUT_OF_REACH = (
    "raise ModuleNotFoundError('the site has no module named ' + __name__, name=__name__)\n"
)


def target_for(settings: Settings, program: Program) -> Target:
    python = program.python if isinstance(program, Script) else sys.executable
    return Target(settings.profile, tuple(settings.packages), describe(python).is_pypy, python)


def findings_as_it_is(program: Program, target: Target, neighbours: set[str]) -> list[Finding]:
    source = casefile.read(program.source)
    if isinstance(program, Script):
        return findings(source, neighbours, target)
    headers = [
        Finding(1, f"includes {path}; paste its code into this file")
        for path in program.sources()[1:]
    ]
    return size_findings(source, target) + headers


def standing_alone(program: Program) -> bytes:
    """Its source, with the user's own modules or headers put in, so that it runs in any folder."""
    source = casefile.read(program.source)
    if len(paths := program.sources()) == 1:
        return source
    if not isinstance(program, Script):
        raise JudgeError(f"{program.source} includes {paths[1]}; paste that into it first")
    installed = describe(program.python).search_path
    bundle = Bundle(program.source, source, Target(python=program.python), installed)
    if bundle.is_blocked:
        path, finding = next(each for each in bundle.findings if not each[1].is_warning)
        raise JudgeError(f"cannot put its modules in: {path}:{finding.line}: {finding.problem}")
    return bundle.text.encode()


class Paste:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, solution = puzzle, puzzle.solution
        self.source = casefile.read(solution.source)
        target = target_for(puzzle.settings, solution)
        self.bundled: list[str] = []
        self.hidden: set[str] = set()
        if isinstance(solution, Script):
            bundle = Bundle(
                solution.source, self.source, target, describe(solution.python).search_path
            )
            self.text, self.hidden = bundle.text, bundle.unbundled
            self.bundled = sorted({name.partition(".")[0] for name in bundle.modules})
            sizes = [(solution.source, each) for each in size_findings(self.text.encode(), target)]
            self.findings = list(dict.fromkeys(bundle.findings + sizes))
        else:
            self.text = casefile.read_text(solution.source)
            self.findings = [
                (solution.source, f) for f in findings_as_it_is(solution, target, set())
            ]

    @property
    def is_blocked(self) -> bool:
        return any(not finding.is_warning for _, finding in self.findings)

    @property
    def may_run_otherwise(self) -> bool:
        """Whether the text could fare otherwise than the user's own file."""
        return (
            bool(self.bundled or self.hidden)
            or "__import__" in self.text
            or "importlib" in self.text
        )

    @property
    def is_stale(self) -> bool:
        return casefile.read(self.puzzle.solution.source) != self.source

    @contextmanager
    def as_puzzle(self) -> Iterator[Puzzle]:
        """Its solution is the text, in a folder where what the site lacks cannot be imported."""
        solution = self.puzzle.solution
        if not isinstance(solution, Script):
            yield self.puzzle
            return
        with closing(Scratch()) as scratch:
            for name in filter(str.isidentifier, self.hidden):
                casefile.write(os.path.join(scratch.path, f"{name}.py"), [OUT_OF_REACH.encode()])
            path = casefile.write(os.path.join(scratch.path, "the paste.py"), [self.text.encode()])
            yield replace(self.puzzle, solution=Script(solution.source, solution.python, path))
