"""Puzzles that come into `judge live` from the browser extension, or as a pasted page."""

import select
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from judge.intake import companion
from judge.intake.offers import Arrival, save
from judge.intake.page import offer_from
from judge.intake.server import Server
from judge.paste import clipboard
from judge.report.arrival import show_arrival
from judge.report.keyboard import CTRL_D, CTRL_V, Keyboard
from judge.report.pane import Pane
from judge.report.terminal import has_keyboard
from judge.workspace.find import Root


class Arrivals:
    def __init__(self, root: Root, pane: Pane, stack: ExitStack) -> None:
        self.root, self.pane, self.stack = root, pane, stack
        self.keyboard = stack.enter_context(Keyboard(pane)) if has_keyboard() else None
        self.server: Server | None = None
        self.waiting: deque[Arrival | str] = deque()  # A string is a complaint.

    def listen(self, port: int) -> int:
        """Returns the port, which the system chooses if it is 0."""
        self.server = self.stack.enter_context(Server(port, self._take, self.waiting.append))
        return int(self.server.server_address[1])

    def _take(self, body: bytes) -> None:
        self.waiting.append(save(self.root, companion.parse(body)))

    @property
    def descriptors(self) -> list[int]:
        keys = self.keyboard.keys.descriptors if self.keyboard else []
        return [self.server.fileno(), *keys] if self.server else keys

    def pasted(self) -> bytes:
        text = self.keyboard.take() if self.keyboard else b""
        if text == CTRL_V and not (text := clipboard.paste()):
            self.pane.tell("no clipboard could be read; paste with the terminal's own keys")
        return b"" if text == CTRL_D else text

    def take_page(self, text: bytes) -> Arrival:
        """Its report replaces the pane's. May raise JudgeError."""
        offer = offer_from(text)
        arrival = save(self.root, offer)
        self.pane.report, self.pane.notice = [], ""
        show_arrival(self.pane, self.root, offer, arrival)
        return arrival

    @contextmanager
    def held_back(self) -> Iterator[list[Arrival | str]]:
        """Those that have come. No other is stored meanwhile, so none is seen half made."""
        if self.server and select.select([self.server], [], [], 0)[0]:
            self.server.handle_request()
        with self.server.turn if self.server else ExitStack():
            yield [self.waiting.popleft() for _ in range(len(self.waiting))]
