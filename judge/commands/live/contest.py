"""The loop of `judge live`: attend to what was saved, and to what the user and the browser send."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress

from judge.commands import options
from judge.commands.live.attending import NOT_JUDGED, Attendant
from judge.commands.live.inbox import Inbox
from judge.commands.live.keys import Keys, announce
from judge.commands.run import StaleError
from judge.intake.offers import Arrival
from judge.intake.server import DEFAULT_PORT
from judge.model import JudgeError
from judge.programs.languages import SUFFIXES
from judge.report.board import Action, Board, PlainLines
from judge.report.terminal import has_keyboard
from judge.workspace.find import saved_at
from judge.workspace.puzzles import HELPERS, SHAPE_FILE, STATEMENT_FILE, Workspace
from judge.workspace.scaffold import template, writable_root
from judge.workspace.watcher import Watcher

SEARCH_FILES = (
    STATEMENT_FILE,
    SHAPE_FILE,
    *(name + end for name in HELPERS.values() for end in SUFFIXES),
)
CONTEST_NS = 6 * 3600 * 10**9
MOST_LISTED_AT_START = 26
SWITCH_S = 0.0001  # A search that is being dropped may still compute for a moment.


class Contest:
    def __init__(self, arguments: Namespace, stack: ExitStack) -> None:
        sys.setswitchinterval(SWITCH_S)
        self.board, self.root = Board(PlainLines()), writable_root(arguments.root)
        space = Workspace(self.root, options.workspace(arguments).flags)
        self.watcher = Watcher(space, SEARCH_FILES)
        self.inbox = Inbox(self.root, self.watcher.bell)
        self.attendant = Attendant(space, arguments, self.board, self.watcher, self, stack)
        self.due: list[str] = []  # The puzzles to judge. The last stays on show.
        self.actions: list[Action] = []
        self.keys: Keys | None = None
        if self.board.terminal.is_live and has_keyboard():
            from judge.report.screen import Screen

            screen = stack.enter_context(Screen(self.board, self.inbox.put))
            self.keys = Keys(space, screen, self.watcher, self._ask_for)
        self._listen(DEFAULT_PORT if arguments.port is None else arguments.port, stack)
        self._list_recent()

    def run(self) -> None:
        while True:
            with suppress(StaleError):
                while self.due:
                    self.attendant.attend(self.due[0], is_last=len(self.due) == 1)
                    del self.due[0]
                self.wait_for(lambda: False)

    def _listen(self, port: int, stack: ExitStack) -> None:
        listening = ""
        try:
            listening = f" Listening on port {self.inbox.listen(port, stack)}."
            template(self.root)
        except JudgeError as error:
            self.board.tell(str(error))
        self.board.head(f"judge live: paste a page, or save a file.{listening} Ctrl-C stops.")

    def _list_recent(self) -> None:
        names = self.watcher.by_age()[:MOST_LISTED_AT_START]
        times = [saved_at(self.root.script(name)) for name in names]
        for name, time_ns in zip(names, times, strict=True):
            if time_ns > times[0] - CONTEST_NS:
                self.board.stand(name, NOT_JUDGED, is_news=False)
        self.due = names[:1]

    def wait_for(self, is_done: Callable[[], bool]) -> None:
        """Keys are dealt with only here, so they never come between a save and its verdict."""
        while not is_done():
            if self.keys and self.actions:
                self.keys.handle(self.actions.pop(0))
            else:
                self.watcher.rest()
            self.look()

    def look(self, at_once: str | None = None) -> None:
        """Raises StaleError when there is something new to judge."""
        with self.inbox.held_back() as all_news:
            for news in all_news:
                if isinstance(news, Action):
                    self.actions.append(news)
                elif isinstance(news, Arrival):
                    announce(self.board, self.watcher, news)
                else:
                    self.board.tell(news)
            names = self.watcher.changed(at_once)
        if names:
            self.board.notice = ""
            current = self.board.current
            if current in names and not self._is_saved_after(names[-1], current):
                names = [*(name for name in names if name != current), current]
            self._ask_for(*names)

    def _ask_for(self, *names: str) -> None:
        """Drop the work under way, and judge these."""
        searched = self.attendant.drop_search()
        self.due = [name for name in self.due if name not in (*names, searched)] + [*names]
        for name in names:
            self.watcher.follow(name)
        for name in self.due[:-1]:
            self.board.stand(name, NOT_JUDGED, is_news=False)
        raise StaleError

    def _is_saved_after(self, name: str, other: str) -> bool:
        """If it is not, a module that the two share has changed."""
        return saved_at(self.root.script(name)) > saved_at(self.root.script(other))
