"""Annotations that name something unbound. Python evaluates them at once, until version 3.14."""

import ast
import builtins
from collections.abc import Iterator
from importlib import import_module

from judge.paste.target import Finding, Target
from judge.paste.tree import Function, SyntaxTree

LAZY_SINCE = (3, 14)
SAFE_TO_IMPORT = ("typing", "collections", "itertools", "math", "heapq", "bisect", "functools")


def unbound_annotations(tree: SyntaxTree, target: Target) -> Iterator[Finding]:
    names = [name for node in _evaluated(tree) for name in ast.walk(node)]
    if not names or tree.imported.get("annotations") == "__future__.annotations":
        return
    if (bound := _first_bound(tree)) is None:
        return
    for name in names:
        if isinstance(name, ast.Name) and not hasattr(builtins, name.id):
            # In a function, the line may run long after those below it.
            inside = [node for node, child in tree.enclosing(name) if child in _body_of(node)]
            is_later = bound.get(name.id, 0) > name.lineno and not inside
            if (name.id not in bound or is_later) and not tree.is_caught(name, "NameError"):
                what = f"an annotation that names {name.id} before it is defined"
                yield from target.too_new(name.lineno, what, LAZY_SINCE)


def _body_of(node: ast.AST) -> list[ast.stmt]:
    return node.body if isinstance(node, Function) else []


def _evaluated(tree: SyntaxTree) -> Iterator[ast.expr]:
    """Python never evaluates that of a function's variable."""
    for node in tree.nodes:
        if isinstance(node, ast.arg) and node.annotation:
            yield node.annotation
        elif isinstance(node, Function) and node.returns:
            yield node.returns
        elif isinstance(node, ast.AnnAssign) and not tree.is_in_function(node):
            yield node.annotation


def _first_bound(tree: SyntaxTree) -> dict[str, int] | None:
    """The line after which each name is bound. None if a `*` may have brought any."""
    bound: dict[str, int] = {}
    for node in tree.nodes:
        names, line = [], getattr(node, "lineno", 0)
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            if node.module not in SAFE_TO_IMPORT:
                return None
            names = dir(import_module(node.module))
        elif isinstance(node, ast.alias):
            names = [(node.asname or node.name).partition(".")[0]]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names = [node.id]
        elif isinstance(node, ast.ClassDef):
            names, line = [node.name], (node.end_lineno or line) + 1
        elif isinstance(name := getattr(node, "name", None) or getattr(node, "arg", None), str):
            names, line = [name], 0  # A function, a parameter or a type parameter.
        if names and not _is_for_checkers(tree, node):
            bound |= {name: min(line, bound.get(name, line)) for name in names}
    return bound


def _is_for_checkers(tree: SyntaxTree, node: ast.AST) -> bool:
    return any(
        isinstance(around, ast.If)
        and child in around.body
        and tree.name_of(around.test).endswith("TYPE_CHECKING")
        for around, child in tree.enclosing(node)
    )
