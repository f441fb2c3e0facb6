"""What a command's events are made with, whether it runs alone or inside `judge live`."""

from argparse import Namespace
from collections.abc import Callable

from judge.process.pool import Pool, Stopper
from judge.workspace.puzzles import Workspace


class CommandContext:
    def __init__(
        self, space: Workspace, arguments: Namespace, show_progress: Callable[[str], None]
    ) -> None:
        """`show_progress` is called often, and may raise to end the work."""
        self.space, self.arguments, self.show_progress = space, arguments, show_progress
        self.stopper = Stopper()

    def pool(self, most: float) -> Pool:
        return Pool(self.arguments.jobs, most, self.stopper)

    def progress(self, text: str) -> None:
        self.stopper.check()
        self.show_progress(text)
