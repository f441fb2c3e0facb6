"""What comes before a search or a shrinking: builds, the brute force's pace, a stored failure."""

import os
import time
from dataclasses import replace

from judge import casefile
from judge.model import Case, JudgeError, Limits
from judge.process.runner import Runner
from judge.programs.program import BuildError
from judge.search.trial import Trial, Trials
from judge.workspace.find import find_cases


def compile_error(runner: Runner, trials: Trials) -> Trial | None:
    """Build every program. A helper that does not compile raises; a solution gives a verdict."""
    puzzle = trials.puzzle
    for helper in filter(None, (trials.brute, trials.checker, puzzle.interactor)):
        helper.command(runner)
    try:
        puzzle.solution.command(runner)
    except BuildError:
        return trials.judge(runner, 0, b"", None)
    return None


def patience_for(runner: Runner, trials: Trials, text: bytes | None, least_s: float) -> Limits:
    """The brute force's limits on inputs no harder than this one: far longer is a hang."""
    limits, started = trials.limits.for_helpers(), time.monotonic()
    if text is not None:
        next(trials.answers(runner, [text], limits, is_lenient=True))
    seconds = min(limits.time_s, least_s + 4 * (time.monotonic() - started))
    return replace(limits, time_s=seconds, wait_s=2 * seconds)


def smallest_input(trials: Trials) -> bytes | None:
    paths = [case.input_path for case in find_cases(trials.puzzle.folder)[0]]
    path = min(filter(os.path.isfile, paths), key=os.path.getsize, default=None)
    return None if path is None else casefile.read_text(path).encode()


def stored_failure(runner: Runner, trials: Trials, case: Case) -> Trial:
    """Raises JudgeError if there is nothing to shrink, or nothing to shrink it with."""
    text = casefile.read_text(case.input_path).encode()
    answer = casefile.read_text(case.answer_path).encode() if case.answer_path else None
    if answer is None:
        answer = trials.fresh_answer(runner, text, trials.limits.for_helpers()).text
    trial = trials.judge(runner, 0, text, answer)
    if trial.result.verdict == "WA" and not trials.compares:
        path = trials.puzzle.file("brute.py")
        raise JudgeError(f"shrinking a wrong answer needs {path}, to answer the smaller inputs")
    return trial
