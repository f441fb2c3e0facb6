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
    calls = {path: _repeated_calls(path) for path in {line.path for line in lines}}
    for name, cure in CURES.items():
        if sum(line.share for line in lines if (name, line.number) in calls[line.path]) > 0.5:
            yield cure


def _repeated_calls(path: str) -> set[tuple[str, int]]:
    """The name and the line of each.

    A call that is made once, or that has a loop in its arguments, is not what takes the time.
    """
    source = casefile.read(path)
    try:
        tree = trees.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # It may be for a newer Python.
        return set()
    text = casefile.as_text(source)
    built_in = [name for name in CURES if not re.search(rf"\b{name} *=(?!=)|def {name}\b", text)]
    return {
        (call.func.id, call.lineno)
        for outer in ast.walk(tree)
        if isinstance(outer, MAY_REPEAT)
        for call in ast.walk(outer)
        if isinstance(call, ast.Call)
        and isinstance(call.func, ast.Name)
        and call.func.id in built_in
        and not any(isinstance(inner, COMPREHENSIONS) for inner in ast.walk(call))
    }
