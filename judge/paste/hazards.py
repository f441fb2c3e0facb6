"""What passes here and may fail on the site, though that cannot be told for sure: the warnings."""

import ast
from collections.abc import Iterator

from judge.paste.target import Finding, Target, spelt
from judge.paste.tree import SyntaxTree
from judge.programs.interpreters import describe

CACHES = ("functools.lru_cache", "functools.cache")
SHALLOW_CACHES = ((3, 12), (3, 13))  # They ignore setrecursionlimit: python/cpython issue 112215.
USUAL_STACK_MB = 8


def hazards(tree: SyntaxTree, target: Target) -> Iterator[Finding]:
    yield from _cut_line_ends(tree)
    if any(tree.calls("sys.setrecursionlimit")):
        yield from _deep_recursion(tree, target)


def _cut_line_ends(tree: SyntaxTree) -> Iterator[Finding]:
    assigned = tree.assignments()
    readers = {
        tree.name_of(name) for name, value in assigned if getattr(value, "attr", "") == "readline"
    }
    for node in tree.nodes:
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Call):
            name = tree.name_of(node.value.func)
            if ast.unparse(node.slice) == ":-1" and (
                name.endswith("readline") or name in readers - {""}
            ):
                problem = "[:-1] is wrong if a line has no newline, or ends in CRLF; use rstrip()"
                yield Finding(node.lineno, problem, is_warning=True)


def _deep_recursion(tree: SyntaxTree, target: Target) -> Iterator[Finding]:
    site, runs_here = target.site, describe(target.python).version
    has_own_stack = any(tree.calls("threading.stack_size"))
    for function in tree.recursive_functions():
        decorators = (getattr(each, "func", each) for each in function.decorator_list)
        is_cached = any(tree.name_of(each) in CACHES for each in decorators)
        is_shallow = not target.is_pypy and target.version in SHALLOW_CACHES
        if is_cached and is_shallow and runs_here != target.version:
            problem = (
                f"on {site.name}'s Python {spelt(target.version)}, a cached function ignores "
                "setrecursionlimit, and may fail where it passes here; keep its results in a dict"
            )
            yield Finding(function.lineno, problem, is_warning=True)
        elif site.stack_mb < USUAL_STACK_MB and (target.is_pypy or is_cached) and not has_own_stack:
            problem = (
                f"{site.name}'s stack may be too small for a recursion some thousands deep; "
                "if it goes that deep, keep a stack of your own"
            )
            yield Finding(function.lineno, problem, is_warning=True)
