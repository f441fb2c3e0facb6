"""Hand text to the system's clipboard program."""

import subprocess
from contextlib import suppress

PATIENCE_S = 5
# One that is missing, or has no display to talk to, fails at once and the next is tried.
PROGRAMS = (
    ("pbcopy",),
    ("clip.exe",),
    ("wl-copy",),
    ("xclip", "-selection", "clipboard"),
    ("xsel", "--clipboard", "--input"),
)


def copy(text: str) -> str | None:
    """The name of the program that took the text, if any did."""
    for command in PROGRAMS:
        # clip.exe reads bytes in a legacy code page, unless they are UTF-16.
        encoding = "utf-16-le" if command[0] == "clip.exe" and not text.isascii() else "utf-8"
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(
                command,
                input=text.encode(encoding),
                # Not pipes: xclip and wl-copy stay behind to serve the text, and would hold them.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=PATIENCE_S,
                check=True,
            )
            return command[0]
    return None
