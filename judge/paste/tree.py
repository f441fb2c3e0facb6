"""Questions about a script's syntax tree."""

import ast
from collections.abc import Iterator
from importlib import import_module

CERTAIN = ("__name__ == '__main__'", "'__main__' == __name__", "True", "1")
STARRED = ("sys", "bisect", "random", "itertools", "functools")  # `import *` is followed for these.
Function = ast.FunctionDef | ast.AsyncFunctionDef


class SyntaxTree:
    def __init__(self, module: ast.Module) -> None:
        self.nodes = list(ast.walk(module))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.imported: dict[str, str] = {}
        for node in self.nodes:
            if isinstance(node, ast.Import):
                self.imported |= {alias.asname: alias.name for alias in node.names if alias.asname}
            elif isinstance(node, ast.ImportFrom):
                if node.module in STARRED and node.names[0].name == "*":
                    names = (n for n in dir(import_module(node.module)) if not n.startswith("_"))
                    self.imported |= {name: f"{node.module}.{name}" for name in names}
                self.imported |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}

    def name_of(self, node: ast.AST) -> str:
        """A dotted name with its imports undone: `s.stdin` after `import sys as s` is sys.stdin."""
        attributes = ""
        while isinstance(node, ast.Attribute):
            attributes = f".{node.attr}{attributes}"
            node = node.value
        if not isinstance(node, ast.Name):
            return ""
        return (self.imported.get(node.id, node.id) + attributes).removeprefix("builtins.")

    def calls(self, *names: str) -> Iterator[ast.Call]:
        return (n for n in self.nodes if isinstance(n, ast.Call) and self.name_of(n.func) in names)

    def assignments(self) -> Iterator[tuple[ast.expr, ast.expr]]:
        """Each target with its value, from `a = b`, `a, c = b, d` and `with b as a`."""
        for node in self.nodes:
            if isinstance(node, ast.withitem) and node.optional_vars:
                yield node.optional_vars, node.context_expr
            elif isinstance(node, ast.AnnAssign) and node.value:
                yield node.target, node.value
            elif isinstance(node, ast.Assign):
                for target in node.targets:
                    if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                        yield from zip(target.elts, node.value.elts, strict=False)
                    else:
                        yield target, node.value

    def attributes(self) -> set[str]:
        return {node.attr for node in self.nodes if isinstance(node, ast.Attribute)}

    def defines(self, name: str) -> bool:
        is_function = any(isinstance(node, Function) and node.name == name for node in self.nodes)
        return is_function or any(self.name_of(target) == name for target, _ in self.assignments())

    def recursive_functions(self) -> list[Function]:
        functions = (node for node in self.nodes if isinstance(node, Function))
        return [each for each in functions if any(each.name in _words(line) for line in each.body)]

    def is_in_function(self, node: ast.AST) -> bool:
        return any(isinstance(parent, Function) for parent, _ in self.enclosing(node))

    def enclosing(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """From the inside out: each node around this one, with the child that leads here."""
        while parent := self.parents.get(node):
            yield parent, node
            node = parent

    def is_caught(self, node: ast.AST, *errors: str) -> bool:
        """Whether the script carries on if this node raises one of the errors."""
        wanted = {*errors, "Exception", "BaseException"}
        for parent, child in self.enclosing(node):
            if isinstance(parent, Function):
                break
            guards: list[ast.AST | None] = []
            if isinstance(parent, ast.Try) and child in parent.body:
                guards += [h.type for h in parent.handlers if not isinstance(h.body[-1], ast.Raise)]
            elif isinstance(parent, ast.With):
                guards += [i for i in parent.items if "suppress" in _words(i)]
            if any(not guard or wanted & _words(guard) for guard in guards):
                return True
        return False

    def always_runs(self, node: ast.AST, callers: tuple[ast.AST, ...] = ()) -> bool:
        """Whether the node is on no branch, and a missing file there would end the script."""
        if self.is_caught(node, "OSError", "IOError", "FileNotFoundError"):
            return False
        for parent, child in self.enclosing(node):
            if _is_a_branch(parent, child):
                return False
            if isinstance(parent, Function):
                uses = (n for n in self.nodes if _word(n) == parent.name)
                return parent not in callers and any(
                    self.always_runs(use, (*callers, parent)) for use in uses
                )
        return True


def _word(node: ast.AST) -> str:
    """A name, or the last part of a dotted one."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _words(node: ast.AST) -> set[str]:
    return set(map(_word, ast.walk(node)))


def _is_a_branch(parent: ast.AST, child: ast.AST) -> bool:
    if isinstance(parent, ast.If):
        is_certain = _words(parent.test) <= {"", "__name__"} and ast.unparse(parent.test) in CERTAIN
        return child in parent.orelse or (child in parent.body and not is_certain)
    if isinstance(parent, ast.Try):
        return child in parent.handlers or child in parent.orelse
    return isinstance(parent, ast.IfExp | ast.BoolOp | ast.match_case)
