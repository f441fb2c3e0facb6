"""Tell when a slow line is slow for its many calls of input() or print()."""

import ast
import re
from collections.abc import Iterator

from judge import casefile
from judge.programs import trees
from judge.search.slowness import SourceLine

CURES = {
    "input": "most of the time is in input(); put input = sys.stdin.readline first",
    "print": 'most of the time is in print(); collect the lines, and print "\\n".join(lines) once',
}
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
MAY_REPEAT = ast.For | ast.While | ast.FunctionDef | ast.Lambda | COMPREHENSIONS


def cures(lines: list[SourceLine]) -> Iterator[str]:
    sources = {line.path: casefile.read(line.path) for line in lines}
    for name, cure in CURES.items():
        calling = {path: _lines_that_repeat(name, source) for path, source in sources.items()}
        if sum(line.share for line in lines if line.number in calling[line.path]) > 0.5:
            yield cure


def _lines_that_repeat(name: str, source: bytes) -> set[int]:
    """A call that is made once, or that has a loop in its arguments, is not what takes the time."""
    if re.search(rf"\b{name} *=(?!=)|def {name}\b", casefile.as_text(source)):
        return set()
    try:
        tree = trees.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # It may be for a newer Python.
        return set()
    return {
        call.lineno
        for outer in ast.walk(tree)
        if isinstance(outer, MAY_REPEAT)
        for call in ast.walk(outer)
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") == name
        and not any(isinstance(inner, COMPREHENSIONS) for inner in ast.walk(call))
    }
