"""Parse a script, by its own Python where that knows syntax which the judge's does not."""

import ast
import marshal
import subprocess
import sys
import warnings
from functools import cache
from typing import Any

from judge.programs.interpreters import PATIENCE_S, describe

# It prints the tree as lists and dicts, or else the line and the message of the error.
PARSE = """import ast, marshal, sys
def plain(value):
    if isinstance(value, ast.AST):
        names = (*value._fields, *value._attributes)
        parts = {name: plain(getattr(value, name, None)) for name in names}
        return {"#kind": type(value).__name__, "#base": type(value).__mro__[1].__name__, **parts}
    return [*map(plain, value)] if isinstance(value, list) else value
source = sys.stdin.buffer.read()
try:
    compile(source, "", "exec")
    found = plain(ast.parse(source))
except SyntaxError as error:
    found = error.lineno, error.msg
sys.stdout.buffer.write(marshal.dumps(found, 2))"""
PLACES = ("lineno", "col_offset", "end_lineno", "end_col_offset")


def parse(source: bytes, python: str = sys.executable) -> ast.Module:
    """May raise SyntaxError, ValueError or RecursionError."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except SyntaxError:
            if describe(python).version <= sys.version_info[:2]:
                raise
    command = [python, "-S", "-W", "ignore", "-c", PARSE]
    done = subprocess.run(command, input=source, capture_output=True, timeout=PATIENCE_S)
    if done.returncode:
        raise ValueError(f"{python} could not parse it")
    if isinstance(found := marshal.loads(done.stdout), tuple):
        raise SyntaxError(found[1], ("", found[0], 0, ""))
    tree: ast.Module = _rebuilt(found)
    return tree


def _rebuilt(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_rebuilt, value)]
    if not isinstance(value, dict):
        return value
    kind, base = value.pop("#kind"), value.pop("#base")
    its_class = _class_for(kind, base, tuple(name for name in value if name not in PLACES))
    node = ast.AST.__new__(its_class)
    vars(node).update({name: _rebuilt(part) for name, part in value.items()})
    return node


@cache
def _class_for(kind: str, base: str, fields: tuple[str, ...]) -> type[ast.AST]:
    """A node that our `ast` lacks, or has fewer fields for, gets a class of the same name."""
    ours = getattr(ast, kind, None) or getattr(ast, base, ast.AST)
    return type(kind, (ours,), {"_fields": fields})


def called(node: ast.AST) -> str:
    """The last name of the function, if the node is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", "") or getattr(function, "attr", ""))
