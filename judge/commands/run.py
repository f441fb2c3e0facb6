"""Judge solutions against their cases."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial

from judge import casefile
from judge.commands import options
from judge.commands.arguments import Argument, Arguments
from judge.commands.work import Work
from judge.grading.grade import Manner, grade
from judge.model import Case, JudgeError, Result
from judge.process.pool import Pool
from judge.report.run import RunReport
from judge.report.terminal import Terminal
from judge.workspace.puzzles import Agenda, Puzzle, Workspace

LARGEST_SPLIT = 64 * 1024
ARGUMENTS = (
    options.PUZZLES,
    Argument("--case", "NAME", "only this case; may be repeated", is_list=True),
    Argument("--watch", "", "run again whenever the script or its cases change"),
    Argument("-v", "", "show inputs, outputs and stderr whole, for every case", key="verbose"),
    *options.JUDGING,
)


class StaleError(Exception):
    """A file changed, so the run under way is of no more use."""


def execute(arguments: Arguments, terminal: Terminal) -> int:
    space = options.workspace(arguments, terminal)
    names = [options.completed(space, name, terminal) for name in arguments.puzzles]
    if arguments.watch:
        return _watch(space, names, arguments, terminal)
    agenda = space.agenda(names, arguments.case or ())
    with closing(Judging(Work(space, arguments, terminal.progress))) as judging:
        return reported(judging, agenda, terminal).finish(arguments.json)


class Judging:
    """It keeps its pool from one run to the next, so that a save waits for no start-up."""

    def __init__(self, work: Work) -> None:
        self.work, self.stack = work, ExitStack()
        self.finds_tests = True  # It can cost a tenth of a second, which `live` spends later.
        self.manner = Manner(shows_all=bool(getattr(work.arguments, "verbose", False)))
        self.pool: Pool | None = None
        self.pool_is_for = 0  # So many cases.

    def events(self, agenda: Agenda) -> Iterator[tuple[Puzzle, Result]]:
        """Each case's result, in order."""
        tasks = [(puzzle, case) for puzzle, cases in agenda.puzzles for case in cases]
        if not self.pool or self.pool.size == self.pool_is_for < len(tasks):
            self.close()
            self.pool, self.pool_is_for = (
                self.stack.enter_context(self.work.pool(len(tasks))),
                len(tasks),
            )
        results: list[Result] = []
        try:
            for result in self.pool.map(
                lambda runner, task: grade(runner, *task, self.manner),
                tasks,
                lambda: self.work.progress(f"judged {len(results)} of {len(tasks)}"),
            ):
                puzzle, case = tasks[len(results)]
                is_first = result.is_failure and not any(each.is_failure for each in results)
                if is_first and self.finds_tests:
                    result = with_its_test(puzzle, case, result)
                yield puzzle, result
                results.append(result)
        except BaseException:  # Cases may still be running.
            self.close()
            raise

    def close(self) -> None:
        self.pool = None
        self.stack.close()


def with_its_test(puzzle: Puzzle, case: Case, result: Result) -> Result:
    """With the one test that failed, if the case has several."""
    paths = [path for path in (case.input_path, case.answer_path) if path]
    if result.verdict not in ("WA", "RE") or max(map(os.path.getsize, paths)) > LARGEST_SPLIT:
        return result
    if not (
        result.input and result.input.line_count > 2 and len(result.input.lines[0].split()) < 3
    ):
        return result
    from judge.alone.explaining import with_failed_test
    from judge.search.rounds import Round, Trial

    trial = Trial(Round(0, *(casefile.read_text(path).encode() for path in paths)), result)
    with Pool(1) as pool:
        return with_failed_test(pool.runners[0], puzzle, trial)


def reported(judging: Judging, agenda: Agenda, terminal: Terminal) -> RunReport:
    for warning in agenda.warnings:
        terminal.warn(warning)
    rerun = partial(options.rerun_command, judging.work.arguments, judging.work.space)
    count = sum(len(cases) for _, cases in agenda.puzzles)
    report = RunReport(terminal, rerun, count, judging.manner.shows_all)
    for puzzle, result in judging.events(agenda):
        report.add(puzzle, result)
    return report


def _watch(space: Workspace, names: list[str], arguments: Arguments, terminal: Terminal) -> int:
    from judge.workspace.watcher import WHOLE_ROOT, Watcher

    def look(progress: str = "") -> None:
        if set(watcher.changed()).intersection(followed):
            raise StaleError
        if progress:
            terminal.progress(progress)

    for name in names:  # A wrong name ends here. Missing cases may yet come.
        space.load(name)
    watcher, followed = Watcher(space), names or [WHOLE_ROOT]
    with closing(Judging(Work(space, arguments, look))) as judging:
        while True:
            for name in followed:
                watcher.follow(name)
            terminal.clear()
            with suppress(StaleError):
                try:
                    agenda = space.agenda(names, arguments.case or ())
                    reported(judging, agenda, terminal).finish(arguments.json)
                except JudgeError as error:
                    terminal.warn(str(error), error.details)
                terminal.say(("dim", f"{time.strftime('%X')} Watching for changes. Ctrl-C stops."))
                while True:
                    watcher.rest()
                    look()
