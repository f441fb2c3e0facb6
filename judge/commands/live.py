"""One pane for a whole contest: take puzzles from the browser, and judge whichever is saved.

After a pass it goes on to `judge big` and `judge stress`, until the next save.
"""

import os
import select
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial

from judge import casefile
from judge.commands import check, listen, options, run
from judge.commands.arguments import Argument, Arguments
from judge.commands.run import StaleError
from judge.intake import companion
from judge.intake.server import DEFAULT_PORT, Server
from judge.model import FAILURES, JudgeError
from judge.paste.gate import Paste
from judge.process.scratch import Scratch
from judge.programs.languages import SUFFIXES
from judge.programs.program import HOME
from judge.report.details import colour_of
from judge.report.pane import Pane
from judge.report.terminal import Part, Terminal
from judge.workspace.changes import POLL_S, Changes, judged_files
from judge.workspace.find import saved_at
from judge.workspace.puzzles import (
    HELPERS,
    SAVED_PREFIX,
    SHAPE_FILE,
    STATEMENT_FILE,
    Agenda,
    Puzzle,
)
from judge.workspace.saves import Saves
from judge.workspace.scaffold import template, writable_root

ARGUMENTS = (
    Argument("--copy", "", "put each solution that passes on the clipboard"),
    options.PORT,
    options.ROOT,
    *options.SETTINGS,
    options.JOBS,
)
SEARCH_FILES = (
    STATEMENT_FILE,
    SHAPE_FILE,
    *(name + end for name in HELPERS.values() for end in SUFFIXES),
)
CONTEST_NS = 6 * 3600 * 10**9
MOST_LISTED_AT_START = 26
START_JUDGE = """import sys
sys.path[0] = sys.argv.pop(1)
sys.argv.pop(0)
from judge.cli import main
main()"""


def execute(arguments: Arguments, terminal: Terminal) -> int:
    with ExitStack() as stack:
        live = Live(arguments, stack)
        while True:
            with suppress(StaleError):
                live.follow_current()
                live.wait_for(lambda: False)


class Live:
    def __init__(self, arguments: Arguments, stack: ExitStack) -> None:
        self.arguments, self.pane = arguments, Pane()
        self.space = replace(options.workspace(arguments), root=writable_root(arguments.root))
        self.root, self.saves = self.space.root, Saves(self.space.root)
        self.changes = Changes(list)
        self.arrivals: deque[companion.Arrival | str] = deque()  # A string is a complaint.
        self.standing: list[Part] = []
        self.is_searching = False
        self.server: Server | None = None
        self.pane.clear()
        stack.callback(self.pane.leave)
        self._listen(stack)
        self._list_recent()

    def _listen(self, stack: ExitStack) -> None:
        port = DEFAULT_PORT if self.arguments.port is None else self.arguments.port
        listening = ""
        try:
            self.server = stack.enter_context(Server(port, self._take, self.arrivals.append))
            listening = f" Listening on port {self.server.server_address[1]}."
            template(self.root)
        except JudgeError as error:
            self.pane.tell(str(error))
        self.pane.heading = f"judge live: save a solution to judge it.{listening} Ctrl-C stops."
        if not self.pane.is_live:
            self.pane.say(self.pane.heading)

    def _take(self, body: bytes) -> None:
        self.arrivals.append(companion.save(self.root, companion.parse(body)))

    def _list_recent(self) -> None:
        names = self.saves.by_age()[:MOST_LISTED_AT_START]
        times = [saved_at(self.root.script(name)) for name in names]
        for name, time_ns in reversed(list(zip(names, times, strict=True))):
            if time_ns > times[0] - CONTEST_NS:
                self.pane.stand(name, ("dim", "not judged yet"), is_news=False)
        self.pane.current = names[0] if names else ""

    def wait_for(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            self.pane.draw()
            self._tick(POLL_S)

    def _tick(self, rest_s: float = 0) -> None:
        """Raises StaleError when there is something new to judge."""
        if self.server is None:
            time.sleep(rest_s)
        elif select.select([self.server], [], [], rest_s)[0]:
            self.server.handle_request()
        with self.server.turn if self.server else ExitStack():  # No template is half stored then.
            while self.arrivals:
                self._announce(self.arrivals.popleft())
            saved = self.saves.since_last_call()
        if saved:
            self.pane.current, self.pane.notice = saved[0], ""
            raise StaleError
        if self.changes.happened():
            names = [os.path.basename(path) for path in self.changes.only_new_files()]
            if not (self.is_searching and names and all(n.startswith(SAVED_PREFIX) for n in names)):
                raise StaleError
            self.changes.settle()  # Stress has saved a case, and its own report is to stay.

    def _announce(self, arrival: companion.Arrival | str) -> None:
        if isinstance(arrival, str):
            self.pane.tell(arrival)
            return
        self.saves.overlook(self.root.script(arrival.name))
        if arrival.is_new or arrival.added or arrival.name not in self.pane.standings:
            self.pane.stand(
                arrival.name,
                ("dim", f"{listen.outcome(arrival)}: {self.root.script(arrival.name)}"),
            )
        for warning in arrival.warnings:
            self.pane.tell(warning)

    def follow_current(self) -> None:
        if not (name := self.pane.current):
            return
        self.changes = Changes(partial(judged_files, self.space, [name], SEARCH_FILES))
        self.changes.settle()
        self.saves.overlook(self.root.script(name))
        self.pane.report, self.standing = [], []
        try:
            self._stand(name, ("dim", "judging"), is_final=False)
            if puzzle := self._judge(name):
                self._search(puzzle)
        except (JudgeError, OSError) as error:
            if isinstance(error, OSError) and error.filename is None:
                raise
            self.pane.warn(str(error), getattr(error, "details", ""))
            self._stand(name, ("yellow", "error"))
        except StaleError:
            self.pane.stand(name, *self.standing or [("dim", "not judged yet")], is_news=False)
            raise

    def _stand(self, name: str, news: Part, is_final: bool = True) -> None:
        parts = [*self.standing, *["  "] * bool(self.standing), news]
        self.standing = parts if is_final else self.standing
        self.pane.stand(name, *parts, is_news=is_final)

    def _judge(self, name: str) -> Puzzle | None:
        """The puzzle, if it passed."""
        agenda = self.space.agenda([name])
        report = run.judge(self.space, agenda, self.arguments, self.pane, self._tick)
        code, verdict = check.obstacle(report), report.worst_verdict
        score = f"{verdict} {report.counts['AC']}/{report.counts.total()}"
        is_doubted = verdict in FAILURES and not code
        self._stand(
            name, ("yellow", f"{score} (doubted)") if is_doubted else (colour_of(verdict), score)
        )
        if code:
            return None
        self.pane.draw()  # Bundling can take a while, and the verdict must not wait for it.
        paste = Paste(agenda.puzzles[0][0])
        check.show_findings(self.pane, paste.findings)
        if paste.is_blocked or (self.arguments.copy and not self._passes_too(paste, agenda)):
            self._stand(name, ("red", "not fit to paste"))
        elif self.arguments.copy:
            self.changes.due = 0
            self._tick()  # What is copied must be what was judged.
            try:
                self._stand(name, ("green", check.copy(paste, self.pane)))
            except JudgeError as error:
                self.pane.warn(str(error))
        return paste.puzzle

    def _passes_too(self, paste: Paste, agenda: Agenda) -> bool:
        if not paste.may_run_otherwise:
            return True
        self.pane.say("As it would be pasted:")
        report = check.judge_paste(self.space, paste, agenda, self.arguments, self.pane, self._tick)
        return not check.obstacle(report)

    def _search(self, puzzle: Puzzle) -> None:
        has_size = any(os.path.isfile(puzzle.file(name)) for name in (STATEMENT_FILE, SHAPE_FILE))
        if has_size or puzzle.helper("worst case"):
            self._stage(puzzle.name, "big")
        if puzzle.helper("brute force"):
            try:
                self.is_searching = True
                self._stage(puzzle.name, "stress", "--seed", "1")  # One seed saves one case.
                self.changes.due = 0
                self._tick()
            finally:
                self.is_searching = False

    def _stage(self, name: str, command: str, *flags: str) -> None:
        """In a judge of its own, which a save can end at once, whatever it is doing."""
        self._stand(name, ("dim", f"{command}..."), is_final=False)
        flags += tuple(options.flag_words(self.arguments, (*options.DECIDING, options.JOBS)))
        start = [sys.executable, "-c", START_JUDGE, os.path.dirname(HOME), sys.argv[0]]
        variables = os.environ | {"PYTHONIOENCODING": "utf-8"}
        with closing(Scratch()) as scratch, open(os.path.join(scratch.path, "log"), "xb") as log:
            words = [*start, command, *flags, "--", name]
            with subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=variables
            ) as judge:
                try:
                    self.wait_for(lambda: judge.poll() is not None)
                finally:
                    judge.kill()
            lines = casefile.split_lines(casefile.read(log.name))
        self._show_stage(name, command, judge.returncode, [line for line in lines if line])

    def _show_stage(self, name: str, command: str, code: int, lines: list[str]) -> None:
        lines = [line for line in lines if not line.startswith(("RAN ", "Searching from"))]
        if code == 1:  # The newest failure gets the room. The standing still tells of the rest.
            self.pane.report = []
        for line in lines:
            is_verdict = line.partition(" ")[0] in FAILURES
            self.pane.say(("red", line[:4]) if is_verdict else line[:4], line[4:])
        standings = {0: ("green", f"{command} ok"), 1: ("red", f"{command} FAILS")}
        if any(line.startswith("  doubt") for line in lines):
            standings = {0: ("yellow", f"{command} ok?"), 1: ("yellow", f"{command} fails?")}
        self._stand(name, standings.get(code, ("yellow", f"no {command}")))
