import os
import subprocess
import sys

import pytest

from tests.kit import PUZZLES, REPO
from tests.solutions.wrong_rules import WRONG_RULES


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
    results = kit.results()
    # A crash would prove nothing about the fixtures, and a large case is no help to a reader.
    assert {result["verdict"] for result in results} <= {"AC", "WA"}
    wrong = {result["case"] for result in results if result["verdict"] == "WA"}
    assert wrong - {"maximum", "six-players-long-game"}
