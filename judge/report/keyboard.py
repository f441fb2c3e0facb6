"""Take a paste from the terminal, whole, however long its lines are."""

import time
from contextlib import ExitStack, closing, suppress
from typing import Self

from judge.process import system
from judge.report.terminal import Terminal
from judge.workspace.puzzles import LARGEST_TEXT

START, END = b"\x1b[200~", b"\x1b[201~"  # A terminal puts these around a paste, if it is asked to.
QUIET_S, QUIET_IN_A_PASTE_S = 0.25, 5
SHORTEST_PASTE = 40  # Where nothing marks a paste, this much with no pause is one.
CTRL_D, CTRL_V = b"\x04", b"\x16"


class Keyboard:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal, self.stack = terminal, ExitStack()
        self.held, self.heard_at = b"", 0.0

    def __enter__(self) -> Self:
        with system.uninterrupted():
            self.keys = self.stack.enter_context(closing(system.Keys()))
            self.terminal.mark_pastes(True)
        return self

    def __exit__(self, *_: object) -> None:
        with system.uninterrupted(), self.stack, suppress(OSError):  # The terminal may be gone.
            self.terminal.mark_pastes(False)

    def take(self) -> bytes:
        """A whole paste, CTRL_D or CTRL_V, or b"" if none has come. Other keys are dropped."""
        while data := self.keys.read():
            self.held, self.heard_at = self.held + data, time.monotonic()
            if len(self.held) > 2 * LARGEST_TEXT:  # It will be refused, so only its ends matter.
                self.held = self.held[: LARGEST_TEXT + 99] + self.held[-len(END) :]
        _, is_marked, rest = self.held.partition(START)
        quiet_s = time.monotonic() - self.heard_at
        if is_marked:
            if END not in rest and quiet_s < QUIET_IN_A_PASTE_S:
                return b""
            text, _, self.held = rest.partition(END)
            return text
        if self.held not in (CTRL_D, CTRL_V) and quiet_s < QUIET_S:
            return b""
        text, self.held = self.held, b""
        if text in (CTRL_D, CTRL_V):
            return text
        is_paste = len(text) >= SHORTEST_PASTE and len(text.splitlines()) > 1
        return text.rstrip(CTRL_D + b"\0") if is_paste else b""

    def wait_for_paste(self) -> bytes:
        """b"" if the user gives up."""
        while self.keys.is_open and (text := self.take()) != CTRL_D:
            if text and text != CTRL_V:
                return text
            time.sleep(0.01)
        return b""
