"""What a command's events are made with, whether it runs alone or inside `judge live`."""

from collections.abc import Callable
from dataclasses import dataclass, field

from judge.commands.arguments import Arguments
from judge.process.pool import Pool, Stopper
from judge.workspace.puzzles import Workspace


@dataclass(frozen=True)
class Work:
    space: Workspace
    arguments: Arguments
    show_progress: Callable[[str], None]  # It is called often, and may raise to end the work.
    stopper: Stopper = field(default_factory=Stopper)

    def pool(self, most: float) -> Pool:
        return Pool(self.arguments.jobs, most, self.stopper)

    def progress(self, text: str) -> None:
        self.stopper.check()
        self.show_progress(text)
