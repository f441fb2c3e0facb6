"""Puzzles that come into `judge live` from the browser."""

import select
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from judge.intake import companion
from judge.intake.server import Server
from judge.workspace.find import Root


class Arrivals:
    def __init__(self, root: Root) -> None:
        self.root = root
        self.server: Server | None = None
        self.waiting: deque[companion.Arrival | str] = deque()  # A string is a complaint.

    def listen(self, port: int, stack: ExitStack) -> int:
        """Returns the port, which the system chooses if it is 0."""
        self.server = stack.enter_context(Server(port, self._take, self.waiting.append))
        return int(self.server.server_address[1])

    def _take(self, body: bytes) -> None:
        self.waiting.append(companion.save(self.root, companion.parse(body)))

    @property
    def descriptors(self) -> list[int]:
        return [self.server.fileno()] if self.server else []

    @contextmanager
    def held_back(self) -> Iterator[list[companion.Arrival | str]]:
        """Those that have come. No other is stored meanwhile, so none is seen half made."""
        if self.server and select.select([self.server], [], [], 0)[0]:
            self.server.handle_request()
        with self.server.turn if self.server else ExitStack():
            yield [self.waiting.popleft() for _ in range(len(self.waiting))]
