"""Judge solutions against their cases."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from judge.commands import options
from judge.commands.arguments import Argument, Arguments
from judge.grading.grade import Manner, grade
from judge.model import JudgeError
from judge.process.pool import Pool
from judge.report.run import RunReport
from judge.report.terminal import Terminal
from judge.workspace.puzzles import Agenda, Workspace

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
    return judge(space, agenda, arguments, terminal).finish(arguments.json)


def judge(
    space: Workspace,
    agenda: Agenda,
    arguments: Arguments,
    terminal: Terminal,
    tick: Callable[[], None] = lambda: None,
) -> RunReport:
    """`tick` is called often, and may raise to abandon the run."""
    for warning in agenda.warnings:
        terminal.warn(warning)
    tasks = [(puzzle, case) for puzzle, cases in agenda.puzzles for case in cases]
    manner = Manner(shows_all=bool(getattr(arguments, "verbose", False)))
    rerun = partial(options.rerun_command, arguments, space)
    report = RunReport(terminal, rerun, len(tasks), manner.shows_all)

    def show_progress() -> None:
        tick()
        terminal.progress(f"judged {report.counts.total()} of {len(tasks)}")

    with Pool(arguments.jobs, len(tasks)) as pool:
        results = pool.map(lambda runner, task: grade(runner, *task, manner), tasks, show_progress)
        for (puzzle, _), result in zip(tasks, results, strict=True):
            report.add(puzzle, result)
    return report


def _watch(space: Workspace, names: list[str], arguments: Arguments, terminal: Terminal) -> int:
    from judge.workspace.changes import Changes, judged_files

    def abandon_if_stale() -> None:
        if changes.happened():
            raise StaleError

    for name in names:  # A wrong name ends here. Missing cases may yet come.
        space.load(name)
    changes = Changes(partial(judged_files, space, names))
    while True:
        terminal.clear()
        with suppress(StaleError):
            try:
                agenda = space.agenda(names, arguments.case or ())
                judge(space, agenda, arguments, terminal, abandon_if_stale).finish(arguments.json)
            except JudgeError as error:
                terminal.warn(str(error), error.details)
            terminal.say(("dim", f"{time.strftime('%X')} Watching for changes. Ctrl-C stops."))
            changes.wait()
        changes.settle()
