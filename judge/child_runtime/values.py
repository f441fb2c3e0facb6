"""Note the values of the names on the line that a script crashes at."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType

MOST_VALUES = 8
LIBRARY = os.path.dirname(os.__file__)


def last_own_step(traceback: TracebackType | None) -> TracebackType | None:
    """The innermost that is in the user's code, and not in a library."""
    found = None
    while traceback:
        path = traceback.tb_frame.f_code.co_filename
        if not (path.startswith((LIBRARY, "<", os.path.dirname(__file__))) or "-packages" in path):
            found = traceback
        traceback = traceback.tb_next
    return found


def note_values_at_crash(notes_path: str) -> None:
    def note(_kind: object, _error: object, traceback: TracebackType | None) -> None:
        if step := last_own_step(traceback):
            with open(notes_path, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write("\n".join(_values(step)[:MOST_VALUES]))

    sys.excepthook = note


def _values(step: TracebackType) -> list[str]:
    # These come late, so that the script starts with the modules that it would have alone.
    import linecache
    import re
    import reprlib

    frame, short = step.tb_frame, reprlib.Repr()
    short.maxlist = short.maxtuple = short.maxdeque = short.maxset = 10
    line = linecache.getline(frame.f_code.co_filename, step.tb_lineno)
    line = re.sub(r"""(?<!f)(["']).*?\1|#.*""", "", line)
    known, found = {**frame.f_globals, **frame.f_locals}, []
    for name in dict.fromkeys(re.findall(r"(?<![\w.])[^\W\d]\w*(?:\.\w+)?", line)):
        owner, _, attribute = name.partition(".")
        value = known.get(owner, sys)
        if attribute in getattr(value, "__dict__", ()) and not isinstance(value, type(sys)):
            value = vars(value)[attribute]
        else:
            name = owner
        if not (callable(value) or isinstance(value, type(sys))):
            size = f"  (length {len(value)})" if isinstance(value, (list, tuple, str, dict)) else ""
            is_huge = isinstance(value, int) and value.bit_length() > 1000
            found.append(f"{name} = {'a huge number' if is_huge else short.repr(value)}{size}")
    return list(dict.fromkeys(found))
