"""The loop of `judge live`: judge what was saved, and then search until the next save."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from judge import casefile
from judge.commands import check, options, run
from judge.commands.context import CommandContext
from judge.commands.live.arrivals import Arrivals
from judge.commands.live.references import References
from judge.commands.live.searching import Stage, stages_for
from judge.commands.run import Judging, StaleError
from judge.intake.offers import Arrival
from judge.intake.server import DEFAULT_PORT
from judge.model import Case, JudgeError
from judge.paste.gate import Paste
from judge.process import system
from judge.programs.languages import SUFFIXES
from judge.report.arrival import outcome
from judge.report.details import COLOURS, ROOM, first_rows, show_field
from judge.report.pane import Pane
from judge.report.run import RunReport, score_of
from judge.report.terminal import Part
from judge.workspace.find import saved_at
from judge.workspace.puzzles import HELPERS, SHAPE_FILE, STATEMENT_FILE, Agenda, Puzzle, Workspace
from judge.workspace.scaffold import template, writable_root
from judge.workspace.watcher import Watcher

SEARCH_FILES = (
    STATEMENT_FILE,
    SHAPE_FILE,
    *(name + end for name in HELPERS.values() for end in SUFFIXES),
)
CONTEST_NS = 6 * 3600 * 10**9
MOST_LISTED_AT_START = 26
SWITCH_S = 0.0005  # A search that is being dropped may still compute for a moment.


class Contest:
    def __init__(self, arguments: Namespace, stack: ExitStack) -> None:
        sys.setswitchinterval(SWITCH_S)
        self.arguments, self.pane = arguments, Pane()
        self.root = writable_root(arguments.root)
        self.space = Workspace(self.root, options.workspace(arguments).flags)
        self.watcher, self.arrivals = (
            Watcher(self.space, SEARCH_FILES),
            Arrivals(self.root, self.pane, stack),
        )
        context = CommandContext(self.space, arguments, lambda _: self._look())
        self.judging = stack.enter_context(closing(Judging(context)))
        self.judging.finds_tests = False
        self.references = References(stack)
        self.source = b""  # The current puzzle's solution, as it was judged.
        self.due: list[str] = []  # The puzzles to judge. The last stays on show.
        self.stages: list[Stage] = []  # Those whose threads may be alive.
        self.standing: list[Part] = []
        stack.callback(self._end_stages)
        self.pane.clear()
        stack.callback(self.pane.leave)
        self._listen()
        self._list_recent()

    def run(self) -> None:
        while True:
            with suppress(StaleError):
                while self.due:
                    self._attend(self.due[0])
                    del self.due[0]
                self._wait_for(lambda: False)

    def _listen(self) -> None:
        port = DEFAULT_PORT if self.arguments.port is None else self.arguments.port
        listening = ""
        try:
            listening = f" Listening on port {self.arrivals.listen(port)}."
            template(self.root)
        except JudgeError as error:
            self.pane.tell(str(error))
        self.pane.heading = f"judge live: paste a page, or save a file.{listening} Ctrl-C stops."
        if not self.pane.is_live:
            self.pane.say(self.pane.heading)

    def _list_recent(self) -> None:
        names = self.watcher.by_age()[:MOST_LISTED_AT_START]
        times = [saved_at(self.root.script(name)) for name in names]
        for name, time_ns in reversed(list(zip(names, times, strict=True))):
            if time_ns > times[0] - CONTEST_NS:
                self.pane.stand(name, ("dim", "not judged yet"), is_news=False)
        self.due = names[:1]

    def _wait_for(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            self.pane.draw()
            self.watcher.rest(*self.arrivals.descriptors)
            self._look()

    def _look(self, at_once: bool = False) -> None:
        """Raises StaleError when there is something new to judge."""
        with self.arrivals.held_back() as arrivals:
            for arrival in arrivals:
                self._announce(arrival)
            if text := self.arrivals.pasted():
                self._take_page(text)
            names = self.watcher.changed(at_once)
        if not names:
            return
        if self.pane.current in names and not self._is_saved_last(names[-1]):
            names = [*(name for name in names if name != self.pane.current), self.pane.current]
        self.due = [name for name in self.due if name not in names] + names
        self.pane.notice = ""
        if self.standing and self.pane.current not in names:
            self._drop_search()
        self.standing = []
        for name in self.due:
            self.pane.stand(name, ("dim", "not judged yet"), is_news=False)
        for name in names:
            self.watcher.follow(name)
        raise StaleError

    def _take_page(self, text: bytes) -> None:
        try:
            arrival = self.arrivals.take_page(text)
        except (JudgeError, OSError) as error:
            self.pane.tell(str(error))
            return
        self._announce(replace(arrival, warnings=[]))
        if self.standing:  # A search would put its report in place of the page's.
            self._drop_search()
            raise StaleError

    def _drop_search(self) -> None:
        """The current puzzle has its verdict, and keeps it."""
        self.pane.stand(self.pane.current, *self.standing, is_news=False)
        self.due = [name for name in self.due if name != self.pane.current]
        self.standing = []

    def _is_saved_last(self, name: str) -> bool:
        """Else a module that it shares with the current puzzle has changed."""
        return saved_at(self.root.script(name)) > saved_at(self.root.script(self.pane.current))

    def _announce(self, arrival: Arrival | str) -> None:
        if isinstance(arrival, str):
            self.pane.tell(arrival)
            return
        self.watcher.overlook(arrival.name)
        is_news = arrival.is_new or arrival.added or arrival.has_gained_statement
        if is_news or arrival.name not in self.pane.standings:
            news = f"{outcome(arrival)}: {self.root.script(arrival.name)}"
            self.pane.stand(arrival.name, ("dim", news))
        for warning in arrival.warnings:
            self.pane.tell(warning)

    def _attend(self, name: str) -> None:
        if not (os.path.lexists(self.root.script(name)) or os.path.isdir(self.root.folder(name))):
            self.pane.remove(name)
            return
        if name not in self.watcher.paths:
            self.watcher.follow(name)
        self.pane.current, self.pane.report, self.standing = name, [], []
        is_last = len(self.due) == 1
        try:
            self._stand(("dim", "judging"), is_final=False)
            puzzle = self._judge(name, self.arguments.copy and is_last)
            if puzzle and is_last:
                self._search(puzzle)
        except (JudgeError, OSError) as error:
            if isinstance(error, OSError) and error.filename is None:
                raise
            self.pane.warn(str(error), getattr(error, "details", ""))
            self._stand(("yellow", "error"))

    def _stand(self, news: Part, is_final: bool = True) -> None:
        parts = [*self.standing, "  ", news] if self.standing else [news]
        if is_final:
            self.standing = parts
        self.pane.stand(self.pane.current, *parts, is_news=is_final)

    def _judge(self, name: str, copies: bool) -> Puzzle | None:
        """The puzzle, if it passed."""
        agenda = self.space.agenda([name])
        ((puzzle, cases),) = agenda.puzzles
        self.source = casefile.read(puzzle.solution.source)
        report = run.reported(self.judging, agenda, self.pane)
        self._look(at_once=True)  # No verdict may be on a file that has changed since.
        code = report.finish(as_json=False)
        self._stand((COLOURS[report.outcome], score_of(report.all_results)))
        self.pane.draw()  # Bundling can take a while, and the verdict must not wait for it.
        if code and set(report.counts) - {"RAN"} == {"AC", "TLE"}:
            self._remember(puzzle)
        if code:
            self._show_failed_test(report, puzzle, cases)
            return None
        paste = Paste(puzzle)
        check.show_findings(self.pane, paste.findings)
        if paste.is_blocked or (copies and not self._passes_too(paste, agenda)):
            self._stand(("red", "not fit to paste"))
        elif copies:
            self._look(at_once=True)  # What is copied must be what was judged.
            try:
                self._stand(("green", check.copy(paste, self.pane)))
            except JudgeError as error:
                self.pane.warn(str(error))
        return paste.puzzle

    def _show_failed_test(self, report: RunReport, puzzle: Puzzle, cases: list[Case]) -> None:
        results = report.results[puzzle]
        at = next((at for at, result in enumerate(results) if result.is_failure), 0)
        case = next(case for case in cases if case.name == results[at].case)
        results[at] = run.with_its_test(puzzle, case, results[at])
        if test := results[at].failed_test:
            if not self.pane.is_live:
                show_field(self.pane, f"test {test.number}", *first_rows(test.input, ROOM))
                return
            self.pane.report = []
            again = RunReport(self.pane, report.command_for, len(results))
            for result in results:
                again.add(puzzle, result)
            again.finish(as_json=False)

    def _remember(self, puzzle: Puzzle) -> None:
        if self.references.remember(puzzle, self.source):
            self.pane.tell(
                f"{puzzle.name} is only too slow, so your next saves are compared with it"
            )

    def _passes_too(self, paste: Paste, agenda: Agenda) -> bool:
        if not paste.may_run_otherwise:
            return True
        self.pane.say("As it would be pasted:")
        return not check.judge_paste(self.judging, paste, agenda, self.pane).finish(as_json=False)

    def _search(self, puzzle: Puzzle) -> None:
        self.stages = [stage for stage in self.stages if stage.thread.is_alive()]
        self.watcher.saving_cases_of = puzzle.name
        try:
            for name in stages_for(puzzle):
                self._run_stage(name, puzzle)
        finally:
            self.watcher.saving_cases_of = ""

    def _run_stage(self, name: str, puzzle: Puzzle) -> None:
        self._stand(("dim", f"{name}..."), is_final=False)
        stage = Stage(
            name,
            CommandContext(self.space, self.arguments, lambda _: None),
            puzzle,
            self.references.version_for(puzzle, self.source),
        )
        with system.uninterrupted():  # Else Ctrl-C could leave a thread that nobody waits for.
            self.stages.append(stage)
            stage.thread.start()
        try:
            self._wait_for(lambda: not stage.thread.is_alive())
            self._look(at_once=True)
        except StaleError:
            stage.context.stopper.stop()
            if stage.failure and puzzle.name not in self.due:
                row = self.pane.standings.get(puzzle.name, ())
                self.pane.stand(puzzle.name, *row, "  ", stage.failing(stage.failure.outcome))
            raise
        finally:
            stage.context.stopper.stop()
        self._stand(stage.show(self.pane))
        if stage.verdicts == {"TLE"}:
            self._remember(puzzle)

    def _end_stages(self) -> None:
        """Each thread removes its own processes and scratch files."""
        for stage in self.stages:
            stage.context.stopper.stop()
            stage.thread.join()
