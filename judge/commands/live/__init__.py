"""One pane for a whole contest: take puzzles as they are pasted or sent, and judge each save.

After a pass it goes on to `judge big` and `judge stress`, until the next save.
"""

from contextlib import ExitStack

from judge.commands import options
from judge.commands.arguments import Argument, Arguments
from judge.commands.live.contest import Contest
from judge.report.terminal import Terminal

ARGUMENTS = (
    Argument("--copy", "", "put each solution that passes on the clipboard"),
    options.PORT,
    options.ROOT,
    *options.SETTINGS,
    options.JOBS,
)


def execute(arguments: Arguments, terminal: Terminal) -> int:
    with ExitStack() as stack:
        Contest(arguments, stack).run()
    return 0
