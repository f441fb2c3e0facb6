"""`big` and `stress` inside `judge live`, in a thread, so that a save never waits for them."""

import os
import threading
from collections.abc import Iterator
from dataclasses import replace
from queue import SimpleQueue

from judge.commands import big, stress
from judge.commands.context import CommandContext
from judge.commands.live.references import Version, request_for
from judge.model import JudgeError, Outcome, Result
from judge.process.pool import StoppedError
from judge.report.big import BigReport
from judge.report.details import COLOURS
from judge.report.pane import Pane
from judge.report.stress import StressReport
from judge.report.terminal import Part
from judge.search.events import BigEvent, PatternRan, SearchEnded, SearchStarted, StressEvent
from judge.workspace.puzzles import SHAPE_FILE, STATEMENT_FILE, Puzzle

Event = BigEvent | StressEvent


def stages_for(puzzle: Puzzle) -> list[str]:
    stages = []
    has_size = any(os.path.isfile(puzzle.file(name)) for name in (STATEMENT_FILE, SHAPE_FILE))
    if has_size or puzzle.helper("worst case"):
        stages.append("big")
    return [*stages, "stress"]


class Stage:
    def __init__(
        self, name: str, context: CommandContext, puzzle: Puzzle, reference: Version | None
    ) -> None:
        self.name, self.context, self.puzzle, self.reference = name, context, puzzle, reference
        self.verdicts: set[str] = set()  # Those of its failures, once it has been shown.
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.failure: Result | None = None  # It is known before the failure is made small.
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, daemon=True)

    def _events(self) -> Iterator[Event]:
        if self.name == "big":
            return big.events(self.context, self.puzzle)
        return stress.Stress(self.context, self.puzzle, request_for(self.reference)).events()

    def _run(self) -> None:
        try:
            for event in self._events():
                self.events.put(event)
                match event:
                    case PatternRan(result) if result.is_failure:
                        self.failure = result
                    case SearchEnded(search) if search.tally.failure:
                        found = search.tally.failure.result
                        self.failure = replace(found, doubts=(*found.doubts, *search.source.doubts))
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
        if isinstance(report, BigReport):
            self.verdicts = {result.verdict for result in report.results if result.is_failure}
        elif report.failure:
            self.verdicts = {report.failure.result.verdict}
            if self.reference and report.case:
                self.reference.case = report.case
        elif self.reference and report.exit_code == 0 and not self.error:
            pane.say(("dim", f"It was compared with {self.reference.name}."))
        if report.exit_code != 1:  # A failure gets all the room. The row still tells of the rest.
            pane.report = earlier + pane.report
        if isinstance(self.error, JudgeError | OSError):
            pane.warn(str(self.error), getattr(self.error, "details", ""))
        elif self.error:
            raise self.error
        if self.error or report.exit_code == 2:
            return "yellow", f"no {self.name}"
        if report.exit_code:
            return self.failing(report.outcome)
        if report.outcome is Outcome.PASSED:
            return "green", f"{self.name} ok"
        if isinstance(report, StressReport) and report.search:
            return "yellow", f"no bug seen, but {report.search.shortfall}"
        return "yellow", f"{self.name} ok?"

    def failing(self, outcome: Outcome) -> Part:
        return COLOURS[outcome], f"{self.name} {'FAILS' if outcome is Outcome.FAILED else 'fails?'}"
