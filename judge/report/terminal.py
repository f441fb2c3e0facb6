"""Write to the user. Every line passes through `visible`, so no escape code gets out raw."""

import os
import re
import sys
import time
from typing import TextIO

COLOURS = {"red": "1;31", "green": "1;32", "yellow": "1;33", "dim": "2", "bold": "1"}
PROGRESS_EVERY_S = 0.1


def visible(text: str) -> str:
    return text if text.isprintable() else "".join(map(_visible_character, text))


def _visible_character(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # A byte that is not UTF-8.
        return f"\\x{ord(char) - 0xDC00:02x}"
    return char if char.isprintable() else ascii(char)[1:-1]


def shell_word(word: str) -> str:
    """The word as it has to be typed. `shlex.quote` would leave control characters raw."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    if word.isprintable():
        return "'" + word.replace("'", "'\\''") + "'"
    escaped = (
        chr(b) if 32 <= b < 127 and b not in b"'\\" else f"\\x{b:02x}" for b in os.fsencode(word)
    )
    return "$'" + "".join(escaped) + "'"


def judge_command(*words: str) -> str:
    """A command of ours, spelt the way that the user started this one."""
    is_module = os.path.basename(sys.argv[0]) == "__main__.py"
    start = [os.path.basename(sys.orig_argv[0]), "-m", "judge"] if is_module else ["judge"]
    return " ".join(map(shell_word, [*start, *words]))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")


class Terminal:
    def __init__(self, quiet: bool = False) -> None:
        """A `quiet` one keeps stdout free for JSON; its warnings still go to stderr."""
        self.quiet = quiet
        self.is_live = not quiet and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self.has_colour = self.is_live and not os.environ.get("NO_COLOR")
        self.has_progress = False
        self.progress_due = time.monotonic() + PROGRESS_EVERY_S

    def say(self, *parts: str | tuple[str, str]) -> None:
        """Print a line. A part is some text, or a colour and some text."""
        if not self.quiet:
            self._write(sys.stdout, "".join(map(self._paint, parts)) + "\n")

    def warn(self, message: str, example: str = "") -> None:
        lines = [f"judge: {message}", *(f"    {line}" for line in example.splitlines())]
        self._write(sys.stderr, "".join(visible(line) + "\n" for line in lines))

    def json(self, **fields: object) -> None:
        import json

        self._write(sys.stdout, json.dumps({"format": 1, **fields}) + "\n")

    def progress(self, text: str) -> None:
        if self.is_live and time.monotonic() >= self.progress_due:
            columns = os.get_terminal_size(sys.stdout.fileno()).columns or 80
            self._write(sys.stdout, visible(text)[: columns - 1])
            self.has_progress = True
            self.progress_due = time.monotonic() + PROGRESS_EVERY_S

    def end_progress(self) -> None:
        if self.has_progress:
            self.has_progress = False
            self._write(sys.stdout, "\r\x1b[K")

    def clear(self) -> None:
        if self.is_live:
            self._write(sys.stdout, "\x1b[H\x1b[2J")

    def offer_to_clipboard(self, text: str) -> bool:
        """Send OSC 52, if there is a terminal. It never says whether it obeyed."""
        if self.is_live:
            from base64 import b64encode

            self._write(sys.stdout, f"\x1b]52;c;{b64encode(text.encode()).decode()}\a")
        return self.is_live

    def _paint(self, part: str | tuple[str, str]) -> str:
        if isinstance(part, str):
            return visible(part)
        colour, text = part[0], visible(part[1])
        return f"\x1b[{COLOURS[colour]}m{text}\x1b[0m" if self.has_colour else text

    def _write(self, stream: TextIO, text: str) -> None:
        self.end_progress()
        stream.write(text.encode(stream.encoding, "backslashreplace").decode(stream.encoding))
        stream.flush()
