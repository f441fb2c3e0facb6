"""What the site's standard library lacks: for its version of Python, or for being on Windows."""

import ast
import os
from collections.abc import Iterator

from judge import casefile
from judge.paste.target import Finding, Target, Version, spelt
from judge.paste.tree import SyntaxTree

PATH = os.path.join(os.path.dirname(__file__), "library.txt")
SINCE: dict[str, Version] = {}
UNTIL: dict[str, Version] = {}  # The last version that has it.
UNIX_ONLY: set[str] = set()
WHOLE_BOUNDS_SINCE = (3, 12)  # `randint` and `randrange` then stopped taking floats.


def _load() -> None:
    for line in casefile.read_text(PATH).splitlines():
        match line.replace(":", " ", 1).split():
            case ["unix", "only", *names]:
                UNIX_ONLY.update(names)
            case ["since" | "until" as side, version, *names]:
                table = SINCE if side == "since" else UNTIL
                table |= dict.fromkeys(names, (3, int(version.removeprefix("3."))))


_load()


def lack_of(name: str, line: int, target: Target) -> list[Finding]:
    """`name` is a module, a dotted name in one, or as library.txt spells a method or a keyword."""
    if name in SINCE:
        return target.too_new(line, name.removeprefix("."), SINCE[name])
    if name in UNTIL and target.version > UNTIL[name]:
        return [target.finding(line, f"{name} is gone from Python {spelt(target.version)}")]
    if name in UNIX_ONLY and target.site.is_windows:
        return [Finding(line, f"{target.site.name} runs on Windows, which lacks {name}")]
    return []


def uses_in(tree: SyntaxTree) -> Iterator[tuple[ast.expr, str]]:
    """Each name that the table could have, apart from the imports."""
    for node in tree.nodes:
        if isinstance(node, ast.Attribute):
            yield node, tree.name_of(node)
            if f".{node.attr}" in SINCE and not tree.defines(node.attr):
                yield node, f".{node.attr}"
        elif isinstance(node, ast.Call):
            for name in (f"{tree.name_of(node.func)}({each.arg}=)" for each in node.keywords):
                if name in SINCE and not tree.defines(tree.name_of(node.func)):
                    yield node, name


def float_bounds(tree: SyntaxTree, target: Target) -> Iterator[Finding]:
    for call in tree.calls("random.randint", "random.randrange"):
        if target.version >= WHOLE_BOUNDS_SINCE and any(map(_is_a_float, call.args)):
            problem = f"{tree.name_of(call.func)} takes no float on Python {spelt(target.version)}"
            yield target.finding(call.lineno, f"{problem}; write 10**9 for 1e9")


def _is_a_float(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(left, _, right):
            return _is_a_float(left) or _is_a_float(right)
        case ast.UnaryOp(_, operand):
            return _is_a_float(operand)
    return isinstance(node, ast.Constant) and isinstance(node.value, float)


def unix_devices(tree: SyntaxTree, target: Target) -> Iterator[Finding]:
    if not target.site.is_windows:
        return
    for call in tree.calls("open", "io.open", "os.open"):
        path = getattr(call.args[0], "value", "") if call.args else ""
        if isinstance(path, str) and path.startswith("/dev/") and tree.always_runs(call):
            problem = f"{target.site.name} runs on Windows, which has no {path}; use open(0)"
            yield Finding(call.lineno, problem)
