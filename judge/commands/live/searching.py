"""`big` and `stress` inside `judge live`, in a thread, so that a save never waits for them."""

import os
import threading
from collections.abc import Iterator
from queue import SimpleQueue

from judge.commands import big, stress
from judge.commands.work import Work
from judge.model import JudgeError
from judge.process import system
from judge.process.pool import StoppedError
from judge.report.big import BigReport
from judge.report.pane import Pane
from judge.report.stress import StressReport
from judge.report.terminal import Part
from judge.search.events import BigEvent, PatternRan, SearchStarted, StressEvent
from judge.workspace.puzzles import SHAPE_FILE, STATEMENT_FILE, Puzzle

Event = BigEvent | StressEvent


def stages_for(puzzle: Puzzle) -> list[str]:
    stages = []
    has_size = any(os.path.isfile(puzzle.file(name)) for name in (STATEMENT_FILE, SHAPE_FILE))
    if has_size or puzzle.helper("worst case"):
        stages.append("big")
    if puzzle.helper("brute force"):
        stages.append("stress")
    return stages


class Stage:
    def __init__(self, name: str, work: Work, puzzle: Puzzle) -> None:
        self.name, self.work, self.puzzle = name, work, puzzle
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, daemon=True)
        with system.uninterrupted():
            self.thread.start()

    def _events(self) -> Iterator[Event]:
        if self.name == "big":
            return big.events(self.work, self.puzzle)
        # With one seed, one bug saves one case.
        return stress.Stress(self.work, self.puzzle, stress.Request(seed=1)).events()

    def _run(self) -> None:
        try:
            for event in self._events():
                self.events.put(event)
        except StoppedError:
            pass
        except Exception as error:  # The main thread deals with it.
            self.error = error

    def show(self, pane: Pane) -> Part:
        """Once it has ended. Returns what it adds to the puzzle's row."""
        earlier, pane.report = pane.report, []
        report = (BigReport if self.name == "big" else StressReport)(pane, self.puzzle)
        while not self.events.empty():
            event = self.events.get()
            is_routine = isinstance(event, PatternRan) and event.result.case != "random"
            if not (is_routine or isinstance(event, SearchStarted)):
                report.show(event)
        if report.exit_code != 1:  # A failure gets all the room. The row still tells of the rest.
            pane.report = earlier + pane.report
        if isinstance(self.error, JudgeError | OSError):
            pane.warn(str(self.error), getattr(self.error, "details", ""))
        elif self.error:
            raise self.error
        if self.error or report.exit_code == 2:
            return "yellow", f"no {self.name}"
        if report.doubts:
            return "yellow", f"{self.name} {'fails' if report.exit_code else 'ok'}?"
        return ("red", f"{self.name} FAILS") if report.exit_code else ("green", f"{self.name} ok")
