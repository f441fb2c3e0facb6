"""Tell more of a failure that was found by comparing: which test it is in, and which line."""

from dataclasses import replace

from judge.model import JudgeError, Result
from judge.page.output import wanted_output
from judge.page.sections import read_page
from judge.process.runner import Runner
from judge.search.rounds import Attempt, Trial
from judge.self_checks.changed_copies import ChangedCopy
from judge.self_checks.choosing import oracles_for
from judge.self_checks.evidence import Evidence, evidence_on, samples_of
from judge.self_checks.reruns import Rerun
from judge.self_checks.tests import TestsAlone
from judge.shape.rules.base import Shape
from judge.workspace.puzzles import Puzzle


def with_failed_test(
    runner: Runner, puzzle: Puzzle, trial: Trial, shape: Shape | None = None
) -> Result:
    result = trial.result
    if result.verdict not in ("WA", "RE") or puzzle.is_interactive or result.is_about_program:
        return result
    if len(trial.round.text.splitlines()) < 3:  # Too short for a count and two tests.
        return result
    try:
        tests = TestsAlone(evidence_on(puzzle, shape))
    except JudgeError:  # A bad statement.txt must not spoil a verdict.
        return result
    return replace(result, failed_test=tests.failed_test(runner, trial.round, result))


def with_line_to_blame(runner: Runner, puzzle: Puzzle, trial: Trial) -> Trial:
    """A changed copy that gets the right answer knows the cause."""
    if not trial.result.difference or trial.result.difference.got.past_end:
        return trial
    page = read_page("")
    evidence = Evidence(puzzle, page, wanted_output(page), samples_of(puzzle), None)
    if not (
        copies := [each for each in oracles_for(runner, evidence) if isinstance(each, ChangedCopy)]
    ):
        return trial
    output = Rerun(puzzle.solution, puzzle.settings, "again").run_fresh(runner, trial.round.text)
    if output is None:
        return trial
    for changed_copy in copies:
        if objection := changed_copy.objection(runner, Attempt(trial.round, 0, output)):
            return trial._replace(result=replace(trial.result, hint=objection.message))
    return trial
