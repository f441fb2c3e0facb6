"""A twin is a copy of the solution, changed in a way that must not change its answers."""

import ast
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from judge import casefile
from judge.alone import rewrites
from judge.alone.evidence import Evidence
from judge.alone.infinity import larger_infinities
from judge.alone.outputs import modulus_of
from judge.alone.reruns import MOST_SLOW_RUNS, Rerun, agree, gist
from judge.alone.rewrites import Change
from judge.process.runner import Runner
from judge.programs.imports import own_modules, parse
from judge.programs.program import HOME, Script
from judge.search.oracles import Objection, Oracle
from judge.search.rounds import Attempt

MOST_TRIED_SINGLY = 8
OTHER_HASH_SEED = 2**31
A_FLOAT = re.compile(rb"[0-9][./][0-9]")


class Kind(NamedTuple):
    name: str
    copy: str  # It follows "a copy".
    changes: Callable[[ast.AST], Iterator[Change]]


class Twin(Oracle):
    def __init__(self, evidence: Evidence, tree: ast.Module, kind: Kind) -> None:
        self.evidence, self.tree, self.kind, self.name = evidence, tree, kind, kind.name
        self.chosen, self.checks = evidence.puzzle.settings, f"a copy {kind.copy} agrees"
        self.changes = list(kind.changes(tree))
        self.copies: dict[tuple[int, ...], Rerun] = {}  # By their changes.

    def settle(self, runner: Runner) -> bool:
        """Keep the changes under which the samples get their answers. False if there is none."""
        if self.changes and not self._answers_samples(runner, self.changes):
            some = self.changes[:MOST_TRIED_SINGLY] if len(self.changes) > 1 else []
            self.changes = [each for each in some if self._answers_samples(runner, [each])]
            return bool(self.changes) and self._answers_samples(runner, self.changes)
        return bool(self.changes)

    def _answers_samples(self, runner: Runner, changes: list[Change]) -> bool:
        samples, copy = self.evidence.samples, self._copy(runner, changes)
        texts = [given for given, _ in samples]
        outputs = [*copy.quickly(runner, texts)]
        if 0 < copy.slow_runs <= MOST_SLOW_RUNS:  # On a busy machine its imports may be too slow.
            outputs = [*copy.quickly(runner, texts)]
        return all(
            output is not None and agree(answer, output, self.chosen)
            for (_, answer), output in zip(samples, outputs, strict=True)
        )

    def _copy(self, runner: Runner, changes: list[Change]) -> Rerun:
        solution, key = self.evidence.puzzle.solution, tuple(map(id, changes))
        assert isinstance(solution, Script)
        if key not in self.copies:
            folder = runner.empty_folder(f"twin-{os.urandom(4).hex()}")
            text = _source(rewrites.changed(self.tree, changes), solution)
            path = casefile.write(os.path.join(folder, "twin.py"), [text.encode()])
            shutil.copy(os.path.join(HOME, "inside", "exact.py"), os.path.join(folder, "_exact.py"))
            program = Script(solution.source, solution.python, path)
            self.copies[key] = Rerun(program, self.chosen, self.name)
        return self.copies[key]

    def _differs(self, ours: bytes, theirs: bytes | None) -> bool:
        if theirs is None or agree(ours, theirs, self.chosen):
            return False
        if self.name == "infinity":  # The statement may ask for that very number, as for "no path".
            stated = re.findall("[0-9]{6,}", self.evidence.page.output)
            return set(casefile.as_text(ours).split()).isdisjoint(stated)
        return not A_FLOAT.search(theirs)  # A fraction is not spelt like the float it stands for.

    def accepts(self, runner: Runner, attempts: Sequence[Attempt]) -> Iterator[bool]:
        texts = [attempt.round.text for attempt in attempts]
        outputs = self._copy(runner, self.changes).quickly(runner, texts)
        for attempt, output in zip(attempts, outputs, strict=True):
            yield not self._differs(attempt.output, output)

    def objection(self, runner: Runner, attempt: Attempt) -> Objection | None:
        theirs = self._copy(runner, self.changes).afresh(runner, attempt.round.text)
        if theirs is None or not self._differs(attempt.output, theirs):
            return None
        right = attempt.round.answer
        if right is not None and not agree(right, theirs, self.chosen):
            return None
        change = self._to_blame(runner, attempt)
        return Objection(
            f"line {change.line}: {change.complaint}",
            f"a copy {self.kind.copy} prints {gist(theirs)}",
            (change.doubt,) if change.doubt else (),
        )

    def _to_blame(self, runner: Runner, attempt: Attempt) -> Change:
        """The first change that alters the answer, on top of those before it."""
        low, high = 0, len(self.changes)
        while high - low > 1:
            middle = (low + high) // 2
            output = self._copy(runner, self.changes[:middle]).afresh(runner, attempt.round.text)
            if self._differs(attempt.output, output):
                high = middle
            else:
                low = middle
        return self.changes[low]


class SecondRun(Oracle):
    """The unchanged twin: only its hash seed and its random numbers differ."""

    name, checks = "repeat", "a second run agrees"

    def __init__(self, evidence: Evidence) -> None:
        self.chosen = evidence.puzzle.settings
        self.again = Rerun(evidence.puzzle.solution, self.chosen, self.name, OTHER_HASH_SEED)

    def accepts(self, runner: Runner, attempts: Sequence[Attempt]) -> Iterator[bool]:
        outputs = self.again.quickly(runner, [attempt.round.text for attempt in attempts])
        for attempt, output in zip(attempts, outputs, strict=True):
            yield output is None or agree(attempt.output, output, self.chosen)

    def objection(self, runner: Runner, attempt: Attempt) -> Objection | None:
        output = self.again.afresh(runner, attempt.round.text)
        if output is None or agree(attempt.output, output, self.chosen):
            return None
        return Objection(
            "its answer depends on chance, or on the order of a set",
            f"a second run prints {gist(output)}",
            ("Both answers may be right; if so, put any_answer = true in puzzle.toml.",),
        )


def _source(tree: ast.AST, solution: Script) -> str:
    assert isinstance(tree, ast.Module)
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    text = ast.unparse(ast.Module([node for node in tree.body if node not in futures], []))
    top = [*map(ast.unparse, futures)]
    if "_exact." in text:
        top.append("import _exact")
    if own_modules(solution.source):
        home = os.path.realpath(solution.source)
        top += [
            f"__file__ = {home!a}",
            f"__import__('sys').path.insert(0, {os.path.dirname(home)!a})",
        ]
    return "\n".join([*top, text])


def twins(runner: Runner, evidence: Evidence) -> Iterator[Oracle]:
    solution, page = evidence.puzzle.solution, evidence.page
    if not (isinstance(solution, Script) and evidence.samples):
        return
    told = f"{page.story}\n{page.output}"
    kinds = (
        Kind("infinity", "with a larger infinity", partial(larger_infinities, statement=told)),
        Kind("floats", "with exact arithmetic", rewrites.exact_arithmetic),
        Kind("round", "that rounds halves up", rewrites.halves_rounded_up),
        Kind(
            "division",
            "that divides by inverses",
            partial(rewrites.modular_division, modulus=modulus_of(page)),
        ),
        Kind("identity", "that shares no object", rewrites.without_identity),
    )
    try:
        tree = parse(solution.source)
        has_strings = not evidence.shape or any(t.letters for t in evidence.shape.types.values())
        if has_strings and any(
            rewrites.called(n) == "set" or isinstance(n, ast.SetComp) for n in ast.walk(tree)
        ):
            yield SecondRun(evidence)
        for kind in kinds:
            if kind.name not in evidence.puzzle.settings.skip_checks:
                if (twin := Twin(evidence, tree, kind)).settle(runner):
                    yield twin
    except (SyntaxError, ValueError, RecursionError):  # It is for a newer Python, or very deep.
        return
