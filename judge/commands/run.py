"""Judge solutions against their cases."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from judge.commands import options
from judge.grade import grade
from judge.model import JudgeError
from judge.process.pool import Pool, usable_cores
from judge.report.run import RunReport
from judge.report.terminal import Terminal
from judge.workspace.find import Root
from judge.workspace.puzzles import load, plan, split_command


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_puzzles(parser)
    add("--case", metavar="NAME", action="append", help="only this case; may be repeated")
    add("--watch", action="store_true", help="run again whenever the script or its cases change")
    options.add_judging(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    root = options.announced_root(arguments, terminal)
    if arguments.watch:
        _watch(root, arguments, terminal)
    return judge_once(root, arguments, terminal)


class StaleError(Exception):
    """A file changed, so the run under way is of no more use."""


def _watch(root: Root, arguments: Namespace, terminal: Terminal) -> NoReturn:
    from judge.workspace.changes import Changes

    def abandon_if_stale() -> None:
        if changes.happened():
            raise StaleError

    for argument in arguments.puzzles:  # A wrong name ends here. Missing cases may yet come.
        load(root, argument, vars(arguments))
    # With --command, the program is among its words.
    words = () if arguments.command is None else split_command(arguments.command)
    changes = Changes(root, arguments.puzzles, arguments.cases, words)
    while True:
        terminal.clear()
        with suppress(StaleError):
            try:
                judge_once(root, arguments, terminal, abandon_if_stale)
            except JudgeError as error:
                terminal.warn(*error.args)
            terminal.say(("dim", f"{time.strftime('%X')} Watching for changes. Ctrl-C stops."))
            changes.wait()
        changes.settle()


def judge_once(
    root: Root, arguments: Namespace, terminal: Terminal, tick: Callable[[], None] = lambda: None
) -> int:
    """`tick` is called often, and may raise to abandon the run."""
    puzzles, warnings = plan(root, arguments.puzzles, vars(arguments))
    for warning in warnings:
        terminal.warn(warning)
    tasks = [(puzzle, case) for puzzle, cases in puzzles for case in cases]
    report = RunReport(terminal, partial(options.rerun_command, arguments, root))

    def show_progress() -> None:
        tick()
        terminal.progress(f"judged {report.counts.total()} of {len(tasks)}")

    with Pool(min(len(tasks), arguments.jobs or usable_cores())) as pool:
        results = pool.map(lambda worker, task: grade(worker, *task), tasks, show_progress)
        for (puzzle, _), result in zip(tasks, results, strict=True):
            report.add(puzzle, result)
    return report.finish(arguments.json)
