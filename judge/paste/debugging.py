"""What helped at the desk, and has to go before the paste."""

import ast
from collections.abc import Iterator

from judge.paste.target import Finding
from judge.paste.tree import SyntaxTree

OPENERS = ("open", "io.open", "io.FileIO", "os.open", "codecs.open", "pathlib.Path")
STREAMS = {"sys.stdin": "stdin", "input": "stdin", "sys.stdout": "stdout"}
DESCRIPTORS = {"0": "stdin", "sys.stdin.fileno()": "stdin", "1": "stdout"}


def debugging_aids(tree: SyntaxTree) -> Iterator[Finding]:
    for call in tree.calls("breakpoint", "pdb.set_trace"):
        yield Finding(call.lineno, f"a leftover {tree.name_of(call.func)}()")
    yield from _prompts(tree)
    yield from _redirects(tree)


def _prompts(tree: SyntaxTree) -> Iterator[Finding]:
    if tree.defines("input"):
        return
    for call in tree.calls("input"):
        if call.args and getattr(call.args[0], "value", None) != "":
            yield Finding(call.lineno, "input() has a prompt, which a site takes for output")


def _redirects(tree: SyntaxTree) -> Iterator[Finding]:
    values: dict[str, list[ast.expr]] = {}
    streams: list[tuple[str | None, ast.expr]] = []
    for target, value in tree.assignments():
        values.setdefault(tree.name_of(target), []).append(value)
        streams.append((STREAMS.get(tree.name_of(target)), value))
    for call in tree.calls("os.dup2"):
        if len(call.args) == 2:
            streams.append((DESCRIPTORS.get(ast.unparse(call.args[1])), call.args[0]))

    def parts(value: ast.AST) -> Iterator[ast.AST]:
        """What a value is always built from, through variables that are set only once."""
        pending, seen = [value], set()
        while pending:
            yield (part := pending.pop())
            if isinstance(part, ast.Name) and len(values.get(part.id, ())) == 1:
                pending += [] if part.id in seen else values[part.id]
                seen.add(part.id)
            elif not isinstance(part, ast.IfExp | ast.BoolOp):
                pending += ast.iter_child_nodes(part)

    def opens_a_local_file(part: ast.AST) -> bool:
        if not (isinstance(part, ast.Call) and tree.name_of(part.func) in OPENERS and part.args):
            return False
        constants = (p.value for p in parts(part.args[0]) if isinstance(p, ast.Constant))
        return any(isinstance(name, str) and not name.startswith("/dev/") for name in constants)

    for stream, value in streams:
        if stream and any(map(opens_a_local_file, parts(value))) and tree.always_runs(value):
            yield Finding(value.lineno, f"{stream} is always redirected to a local file")
