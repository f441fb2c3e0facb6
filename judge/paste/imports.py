"""Imports that a site cannot satisfy."""

import ast
import sys
from collections.abc import Collection, Iterator

from judge.paste.syntax import too_new
from judge.paste.tree import Finding, Tree

PYPY_MODULES = ("__pypy__", "pypyjit")
# What came after 3.10, as far as a contestant is likely to reach for it.
NEW_NAMES = frozenset(
    """annotationlib compression copy.replace enum.StrEnum heapq.heapify_max heapq.heappop_max
    heapq.heappush_max heapq.heappushpop_max heapq.heapreplace_max itertools.batched math.cbrt
    math.exp2 math.fma math.sumprod operator.call random.binomialvariate tomllib typing.Never
    typing.Self typing.override""".split()  # noqa: SIM905
)


def missing_imports(tree: Tree, neighbours: Collection[str]) -> Iterator[Finding]:
    for node, name in _imports(tree):
        if tree.is_caught(node, "ImportError", "ModuleNotFoundError") or _is_for_types(tree, node):
            continue
        top = name.partition(".")[0]
        if not top or (top in neighbours and top not in sys.builtin_module_names):
            problem = f"imports {top or name}, a neighbouring file; paste its code into this one"
            yield Finding(node.lineno, problem)
        elif top in NEW_NAMES or name in NEW_NAMES:
            yield too_new(node.lineno, top if top in NEW_NAMES else name)
        elif top not in sys.stdlib_module_names and top not in PYPY_MODULES:
            yield Finding(node.lineno, f"imports {top}, which is not in the standard library")
    for used in tree.nodes:
        is_new = isinstance(used, ast.Attribute) and tree.name_of(used) in NEW_NAMES
        if is_new and not tree.is_caught(used, "AttributeError"):
            yield too_new(getattr(used, "lineno", 1), tree.name_of(used))


def _imports(tree: Tree) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    for node in tree.nodes:
        if isinstance(node, ast.Import):
            yield from ((node, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (f"{node.module}." if node.module else "")
            yield from ((node, start + alias.name) for alias in node.names)
    for call in tree.calls("__import__", "importlib.import_module"):
        if call.args and isinstance(name := call.args[0], ast.Constant):
            yield call, str(name.value)


def _is_for_types(tree: Tree, node: ast.AST) -> bool:
    return any(
        isinstance(parent, ast.If)
        and child in parent.body
        and tree.name_of(parent.test).endswith("TYPE_CHECKING")
        for parent, child in tree.enclosing(node)
    )
