"""Judge solutions against their cases."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from judge.commands import options
from judge.grade import grade
from judge.process.pool import Pool, usable_cores
from judge.report.run import RunReport
from judge.report.terminal import Terminal
from judge.workspace.find import Root
from judge.workspace.puzzles import plan


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzles", metavar="PUZZLE", nargs="*", help="a name or a script's path (default: all)")
    add("--case", metavar="NAME", action="append", help="only this case; may be repeated")
    options.add_judging(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    return judge_once(options.announced_root(arguments, terminal), arguments, terminal)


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
