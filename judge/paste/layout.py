"""Write a bundle's text: each module's source as it reads, a small importer, then the script."""

import ast
import os
from collections.abc import Sequence
from dataclasses import dataclass

from judge.paste.tree import Function, SyntaxTree
from judge.programs.imports import Module

LONGEST_WITH_DOCSTRINGS = 8000
HEAD = """# The solution is at the end. First come the modules that it imports and the site lacks.
_MODULES = {}
"""
# It has to run on every site's Python, from 3.6 on.
IMPORTER = """

class _Importer:
    def find_spec(self, name, path=None, target=None):
        if name in _MODULES:
            from importlib.machinery import ModuleSpec

            return ModuleSpec(name, self, is_package=name in {packages})

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.__file__ = module.__name__ + ".py"
        code = compile(_MODULES[module.__name__], module.__file__, "exec", dont_inherit=True)
        exec(code, vars(module))


__import__("sys").meta_path.insert(0, _Importer())

# The solution.
"""


@dataclass(frozen=True)
class ModuleText:
    name: str
    is_package: bool
    text: str
    credit: str


def bundled(script: str, nodes: Sequence[ast.AST], sources: Sequence[ModuleText]) -> str:
    modules = [
        f"\n# {source.credit or source.name}\n_MODULES[{source.name!r}] = {_quoted(source.text)}\n"
        for source in sources
    ]
    packages = [source.name for source in sources if source.is_package]
    futures = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    lines, first = script.split("\n"), futures[-1].end_lineno if futures else 0
    start = "".join(line + "\n" for line in lines[:first])  # Python wants these at the very top.
    return (
        start
        + HEAD
        + "".join(modules)
        + IMPORTER.format(packages=packages)
        + "\n".join(lines[first:])
    )


def _quoted(text: str) -> str:
    text = text.removesuffix("\n") + "\n"
    for quotes in ("'''", '"""'):
        if quotes not in text:
            return f"r{quotes}{text}{quotes}" if text.strip() else '""'
    return "'''" + text.replace("\\", "\\\\").replace("'''", "\\'\\'\\'") + "'''"


def trimmed(text: str, tree: SyntaxTree, unused: Sequence[ast.stmt]) -> str:
    """Without these statements. A long module also loses all docstrings but its own."""
    lines: list[str | None] = [*text.split("\n")]
    gone = list(unused)
    if len(text) > LONGEST_WITH_DOCSTRINGS:
        owners = (node for node in tree.nodes if isinstance(node, Function | ast.ClassDef))
        gone += [node.body[0] for node in owners if ast.get_docstring(node) and node.body[1:]]
    for statement in gone:
        first, last = statement.lineno - 1, statement.end_lineno or 0
        before = (lines[first] or "").encode()[: statement.col_offset]
        after = (lines[last - 1] or "").encode()[statement.end_col_offset :]
        if not before.strip() and after.strip()[:1] in (b"", b"#"):  # It has its lines to itself.
            lines[first:last] = [None] * (last - first)
    return "\n".join(line for line in lines if line is not None)


def credit(module: Module) -> str:
    """The name, version and licence that an installed package declares."""
    from importlib.metadata import distributions

    home = os.path.dirname(module.folders[0] if module.folders else module.path)
    for package in distributions(path=[home]):
        if module.name in (package.read_text("top_level.txt") or package.name or "").split():
            facts = package.metadata.json
            licence = str(facts.get("license_expression") or facts.get("license") or "")
            licence = (
                f", licence: {licence.splitlines()[0]}"
                if licence.strip() not in ("", "UNKNOWN")
                else ""
            )
            return " ".join(f"{package.name} {package.version}{licence}".split())
    return ""
