"""Read a terminal's keys as they come. In its usual mode, it would cut a long line short."""

import os
import select
import signal
import sys
import termios
from contextlib import suppress

assert sys.platform != "win32"

MODES, SPECIAL_KEYS = 3, 6  # Places in the list of a terminal's attributes.


class Keys:
    def __init__(self) -> None:
        self.usual = termios.tcgetattr(0)
        self.is_open = True
        self.is_ours = False
        self._take_terminal()
        signal.signal(signal.SIGCONT, lambda *_: self._take_terminal())  # After Ctrl-Z and fg.

    @property
    def descriptors(self) -> list[int]:
        return [0] if self.is_open and self.is_ours else []

    def _take_terminal(self) -> None:
        self.is_ours = True
        with suppress(OSError):  # A job in the background would be stopped for touching it.
            self.is_ours = os.tcgetpgrp(0) == os.getpgrp()
        if self.is_ours:
            raw = termios.tcgetattr(0)
            raw[0] &= ~termios.ICRNL
            raw[MODES] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
            raw[SPECIAL_KEYS][termios.VMIN], raw[SPECIAL_KEYS][termios.VTIME] = 1, 0
            raw[SPECIAL_KEYS][termios.VQUIT] = os.fpathconf(0, "PC_VDISABLE")  # It skips clean-up.
            termios.tcsetattr(0, termios.TCSANOW, raw)

    def read(self) -> bytes:
        """b"" if nothing is waiting."""
        data = b""
        if select.select(self.descriptors, [], [], 0)[0]:
            with suppress(OSError):
                data = os.read(0, 65536)
            self.is_open = bool(data)
        return data

    def close(self) -> None:
        """What was typed and not read must not reach the shell."""
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        if self.is_ours:
            with suppress(termios.error):
                termios.tcflush(0, termios.TCIFLUSH)
                termios.tcsetattr(0, termios.TCSANOW, self.usual)
