"""One pane for a whole contest: take puzzles as they are pasted or sent, and judge each save.

After a pass it goes on to `judge big` and `judge stress`, until the next save.
"""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from judge.commands import options
from judge.commands.live.contest import Contest
from judge.report.terminal import Terminal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--copy", action="store_true", help="copy each solution that passes")
    options.add_port(parser)
    options.add_root(parser)
    options.add_settings(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    with ExitStack() as stack:
        Contest(arguments, stack).run()
    return 0
