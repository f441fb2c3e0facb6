"""What comes into `judge live` from other threads: the user's keys, and the browser's puzzles."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue

from judge.intake import companion
from judge.intake.offers import Arrival, save
from judge.intake.server import Server
from judge.process import system
from judge.report.board import Action
from judge.workspace.find import Root

News = Arrival | Action | str  # A string is a complaint.


class Inbox:
    def __init__(self, root: Root, bell: threading.Event) -> None:
        self.root, self.bell = root, bell
        self.waiting: SimpleQueue[News] = SimpleQueue()
        self.server: Server | None = None

    def put(self, news: News) -> None:
        self.waiting.put(news)
        self.bell.set()

    def listen(self, port: int, stack: ExitStack) -> int:
        """Returns the port, which the system chooses if it is 0."""
        self.server = stack.enter_context(Server(port, self._take, self.put))
        with system.uninterrupted():
            threading.Thread(target=self.server.serve_forever, args=[60], daemon=True).start()
        return int(self.server.server_address[1])

    def _take(self, body: bytes) -> None:
        self.put(save(self.root, companion.parse(body)))

    @contextmanager
    def held_back(self) -> Iterator[list[News]]:
        """All that has come. No puzzle is stored meanwhile, so none is seen half made."""
        with self.server.turn if self.server else ExitStack():
            yield [self.waiting.get() for _ in range(self.waiting.qsize())]
