"""The languages that the judge runs, by the suffix of their source files."""

import os
import sys
from collections.abc import Callable

from judge.programs.program import Program, Script


def _cpp(source: str, _python: str) -> Program:
    from judge.programs.cpp import CppProgram

    return CppProgram(source)


LANGUAGES: dict[str, Callable[[str, str], Program]] = {
    ".py": Script,
    ".cpp": _cpp,
    ".cc": _cpp,
}
SUFFIXES = tuple(LANGUAGES)


def program_for(source: str, python: str = sys.executable) -> Program:
    """A file with no known suffix is taken for Python."""
    return LANGUAGES.get(os.path.splitext(source)[1], Script)(source, python)


def find_source(stem: str) -> str | None:
    """The path with a language's suffix. Of several that exist, the first language wins."""
    return next((stem + suffix for suffix in SUFFIXES if os.path.lexists(stem + suffix)), None)
