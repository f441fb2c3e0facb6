"""One round's steps: generate an input, get its answer, judge the solution on it."""

import marshal
import os
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple

from judge import casefile
from judge.grade import grade, what_went_wrong
from judge.model import Case, JudgeError, Limits, Program, Puzzle, Result, Verdict
from judge.process.worker import Worker
from judge.shrink import Draw, Sample

# Forks share their interpreter's hash seed. The solution's changes with the round's seed, so that a
# reliance on the order of a set still shows, and shows in the same round whatever -j is.
SEEDS_PER_HASH_SEED = 500


class HelperError(JudgeError):
    """The generator, the brute force or the checker failed, so a round says nothing."""


class Trial(NamedTuple):
    seed: int
    text: bytes
    answer: bytes | None
    result: Result
    brute_s: float


class Setup(NamedTuple):
    puzzle: Puzzle
    generator: str
    brute: str | None
    can_fork: bool  # The solution runs on the judge's own interpreter.
    helper_limits: Limits

    def generate(self, worker: Worker, seed: int, tape: object = ()) -> bytes:
        program = Program((sys.executable, self.generator, str(seed)), True, "generator", 0)
        return self._run_helper(worker, program, os.devnull, "input", seed, tape)

    def record(self, worker: Worker, seed: int, planned: Sequence[Draw] | None = None) -> Sample:
        """Generate with a record of the draws: the seed's own, or the planned ones."""
        path = casefile.vacated(worker.scratch("draws"))
        values = None if planned is None else [(draw.site, draw.value) for draw in planned]
        text = self.generate(worker, seed, (path, values))
        draws = marshal.loads(casefile.read(path)) if os.path.exists(path) else []
        return Sample(text, [*map(Draw._make, draws)])

    def judge(self, worker: Worker, seed: int, text: bytes, fresh: bool = False) -> Trial:
        path, answer = casefile.vacated(worker.scratch("given")), None
        with open(path, "xb") as file:
            file.write(text)
        started = time.monotonic()
        if self.brute:
            program = Program((sys.executable, self.brute), warm=not fresh, hash_seed=0)
            answer = self._run_helper(worker, program, path, "answer", seed)
        brute_s = time.monotonic() - started
        hash_seed = seed // SEEDS_PER_HASH_SEED % 2**32
        solution = self.puzzle.program._replace(
            warm=self.can_fork and not fresh, hash_seed=hash_seed
        )
        case = Case(f"seed {seed}", path, self.brute and worker.scratch("answer"))
        result = grade(worker, self.puzzle._replace(program=solution), case)
        if result.verdict is Verdict.JE:
            raise HelperError(f"seed {seed}: {result.message}")
        return Trial(seed, text, answer, result, brute_s)

    def _run_helper(
        self, worker: Worker, program: Program, given: str, name: str, seed: int, tape: object = ()
    ) -> bytes:
        output = worker.scratch(name)
        run = worker.run(program, given, output, self.helper_limits, tape)
        if trouble := what_went_wrong(run, self.helper_limits):
            script = program.command[1]
            _, found, rest = run.stderr.rpartition(f'{os.path.basename(script)}", ')
            place = f"{script}, {rest.splitlines()[0].partition(',')[0]}," if found else script
            raise HelperError(f"{place} failed on seed {seed}: {trouble[1]}")
        try:
            return casefile.read(casefile.clean(output, worker.scratch("clean")))
        except JudgeError:
            raise HelperError(f"{program.command[1]} printed no UTF-8 on seed {seed}") from None
