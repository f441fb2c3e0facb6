"""Run a puzzle's solution on one case and decide the verdict."""

import os
import signal
import sys

from judge import casefile
from judge.compare import explain, modes
from judge.model import (
    MB,
    Case,
    Difference,
    Execution,
    JudgeError,
    Limits,
    Program,
    Puzzle,
    Result,
    Spot,
    Verdict,
)
from judge.process.worker import Worker

LONGEST_MESSAGE = 300
CHECKER_REJECTS = (1, 2)
LIMIT_VERDICTS = {
    "time": Verdict.TLE,
    "wait": Verdict.TLE,
    "memory": Verdict.MLE,
    "output": Verdict.OLE,
}


def grade(worker: Worker, puzzle: Puzzle, case: Case) -> Result:
    try:
        return _grade(worker, puzzle, case)
    except JudgeError as error:
        return Result(case.name, Verdict.JE, message=str(error))
    except OSError as error:
        place = error.filename or "a scratch file"
        return Result(case.name, Verdict.JE, message=f"{place}: {error.strerror}")


def _grade(worker: Worker, puzzle: Puzzle, case: Case) -> Result:
    given = casefile.clean(case.input_path, worker.scratch("clean.in"))
    answer = case.answer_path and casefile.clean(case.answer_path, worker.scratch("clean.ans"))
    output = worker.scratch("output")
    limits = puzzle.limits
    if answer:
        limits = limits._replace(output_bytes=max(limits.output_bytes, 2 * os.path.getsize(answer)))

    run = worker.run(puzzle.program, given, output, limits)
    result = Result(case.name, Verdict.AC, run.time_s, run.memory_mb)
    if trouble := what_went_wrong(run, limits):
        result = result._replace(verdict=trouble[0], message=trouble[1])
        if trouble[0] is Verdict.TLE and os.path.getsize(output) > limits.output_bytes / 32:
            printed = os.path.getsize(output) / MB
            result = result._replace(hint=f"it had printed {printed:.0f} MB; does it ever stop?")
    elif not answer:
        result = result._replace(verdict=Verdict.RAN, message="no expected output")
    elif puzzle.checker:
        if rejection := _ask_checker(worker, puzzle.checker, limits, given, output, answer):
            result = result._replace(verdict=Verdict.WA, message=rejection)
    elif not modes.are_identical(answer, output):
        result = _compare(result, puzzle, answer, output)

    if result.verdict is Verdict.AC:
        return result._replace(notes=result.notes + _close_calls(run, limits))
    result = result._replace(input=casefile.preview(given), output=casefile.preview(output))
    if answer:
        result = result._replace(answer=casefile.preview(answer))
    return result._replace(stderr=run.stderr)


def what_went_wrong(run: Execution, limits: Limits) -> tuple[Verdict, str] | None:
    """The verdict and the reason, if a program passed a limit or did not end well."""
    if run.exceeded:
        return LIMIT_VERDICTS[run.exceeded], {
            "time": f"used more than {limits.time_s:g} s of CPU time",
            "wait": f"still waiting after {limits.wait_s:g} s",
            "memory": f"used more than {limits.memory_mb:g} MB of memory",
            "output": f"printed more than {limits.output_bytes / MB:.0f} MB",
        }[run.exceeded]
    if run.status == 0:
        return None
    if run.status < 0:
        return Verdict.RE, f"ended by {_signal_name(-run.status)}"
    last_line = run.stderr.rstrip().rpartition("\n")[2][:LONGEST_MESSAGE]
    if last_line == "MemoryError" and '  File "' in run.stderr:
        # A request that the system refuses outright never shows up as resident memory.
        return Verdict.MLE, "asked for more memory than the machine has (MemoryError)"
    return Verdict.RE, f"exit code {run.status}" + (f": {last_line}" if last_line else "")


def _signal_name(number: int) -> str:
    try:
        return f"{signal.Signals(number).name} ({signal.strsignal(number)})"
    except ValueError:
        return f"signal {number}"


def _compare(result: Result, puzzle: Puzzle, answer: str, output: str) -> Result:
    if difference := modes.first_difference(answer, output, puzzle.compare, puzzle.tolerance):
        return result._replace(
            verdict=Verdict.WA,
            message=_describe(difference),
            hint=explain.likely_cause(answer, output, difference, puzzle.script),
            difference=difference,
        )
    if explain.has_extra_trailing_spaces(answer, output):
        return result._replace(notes=("trailing spaces that the answer lacks",))
    return result


def _describe(difference: Difference) -> str:
    def quote(spot: Spot) -> str:
        return "the end of the output" if spot.past_end else f'"{spot.left}{spot.right}"'

    expected, got = difference
    return f"line {got.line}, column {got.column}: expected {quote(expected)}, got {quote(got)}"


def _ask_checker(worker: Worker, checker: str, limits: Limits, *paths: str) -> str:
    """Why the checker rejects the output, or "" if it accepts."""
    program = Program((sys.executable, checker, *paths), warm=True, role="checker")
    said_path, limits = worker.scratch("checker"), limits.for_helpers()
    run = worker.run(program, os.devnull, said_path, limits)
    if (trouble := what_went_wrong(run, limits)) is None:
        return ""
    if run.exceeded or run.status not in CHECKER_REJECTS:
        raise JudgeError(f"the checker {checker} failed: {trouble[1]}")
    printed, _, traceback = run.stderr.partition("Traceback (most recent call last):\n")
    failed_assert = "".join(traceback.partition("\nAssertionError")[1:])
    if failed_assert.strip() == "AssertionError":  # With no message, its source has to speak.
        failed_assert = "failed: " + traceback.rpartition('  File "')[2].split("\n")[1]
    said = " ".join([*casefile.preview(said_path).lines, printed, failed_assert])
    said = " ".join(said.replace("AssertionError:", "").split())
    return said[:LONGEST_MESSAGE] or "the checker rejects the output"


def _close_calls(run: Execution, limits: Limits) -> tuple[str, ...]:
    shares = {"time": run.time_s / limits.time_s, "memory": run.memory_mb / limits.memory_mb}
    return tuple(f"over half of the {name} limit used" for name in shares if shares[name] > 0.5)
