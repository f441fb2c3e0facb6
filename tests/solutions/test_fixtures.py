import os
import subprocess
import sys

import pytest

from judge.model import Limits
from judge.process.pool import Pool
from judge.programs.program import Script
from judge.programs.warm import warm
from tests.kit import PUZZLES, REPO
from tests.solutions.wrong_rules import WRONG_RULES

LIMITS = Limits(20, 60, 512)


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("script", ["solutions/{}.py", "testcases/{}/brute.py"])
def test_solution_and_brute_force_give_every_answer_exactly(puzzle, script):
    inputs = sorted((REPO / "testcases" / puzzle).glob("*.in"))
    assert len(inputs) > 10
    for path in inputs:
        command = [sys.executable, REPO / script.format(puzzle)]
        done = subprocess.run(command, input=path.read_bytes(), capture_output=True, check=True)
        printed = done.stdout.replace(os.linesep.encode(), b"\n")
        assert printed == path.with_suffix(".out").read_bytes(), path.name


@pytest.mark.parametrize(("puzzle", "rule"), [(p, r) for p in WRONG_RULES for r in WRONG_RULES[p]])
def test_a_wrong_rule_fails_a_fixture(kit, puzzle, rule):
    kit.copy_bundled(puzzle, *WRONG_RULES[puzzle][rule])
    inputs = sorted((kit.root / "testcases" / puzzle).glob("*.in"))
    script = Script(str(kit.root / f"solutions/{puzzle}.py"))
    with Pool(1) as pool:  # Warm, as a process for each rule and case would take minutes.
        calls = [((), path.read_bytes(), False) for path in inputs]
        runs = [*warm(pool.runners[0], "solution", "script", script).run_each(calls, LIMITS)]
    # A crash would prove nothing about the fixtures, and a large case is no help to a reader.
    assert all(run.status == 0 for run in runs)
    wrong = {
        path.stem
        for path, run in zip(inputs, runs, strict=True)
        if run.output.splitlines() != path.with_suffix(".out").read_bytes().splitlines()
    }
    assert wrong - {"maximum", "six-players-long-game"}
