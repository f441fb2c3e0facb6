"""Syntax that Python 3.10 refuses.

`ast.parse(feature_version=...)` lets some of it through, and misplaces the line of the rest, so it
is only the last resort.
"""

import ast
import io
import tokenize
from collections.abc import Iterator

from judge.paste.tree import Finding, Tree

SITE_PYTHON = (3, 10)
NEW_NODES = {
    "TryStar": "except*",
    "TypeAlias": "a type statement",
    "TypeVar": "a type parameter",
    "ParamSpec": "a type parameter",
    "TypeVarTuple": "a type parameter",
    "TemplateStr": "a t-string",
}


def too_new(line: int, what: str) -> Finding:
    return Finding(line, f"{what} is newer than Python 3.10")


def new_syntax(text: str, tree: Tree) -> list[Finding]:
    found = [*_new_nodes(text, tree), *_new_f_strings(text)]
    if not found:
        try:
            ast.parse(text, feature_version=SITE_PYTHON)
        except SyntaxError as error:
            return [too_new(error.lineno or 1, f"this syntax ({error.msg})")]
    return found


def _new_nodes(text: str, tree: Tree) -> Iterator[Finding]:
    for node in tree.nodes:
        if what := NEW_NODES.get(type(node).__name__):
            place = node.handlers[0] if isinstance(node, ast.TryStar) else node
            yield too_new(getattr(place, "lineno", 1), what)
        elif isinstance(node, ast.arg) and isinstance(node.annotation, ast.Starred):
            yield too_new(node.lineno, "a starred annotation")
        elif isinstance(node, ast.Subscript) and _has_bare_star(text, node.slice):
            yield too_new(node.slice.lineno, "a * inside an index")


def _has_bare_star(text: str, index: ast.expr) -> bool:
    """True for `a[*b]`, but not for `a[(*b,)]`, which has the same tree."""
    if not (isinstance(index, ast.Tuple) and any(isinstance(e, ast.Starred) for e in index.elts)):
        return False
    source, depth = ast.get_source_segment(text, index) or "", 0
    for token in tokenize.generate_tokens(io.StringIO(f"[{source}]").readline):
        depth += (token.string in ("(", "[", "{")) - (token.string in (")", "]", "}"))
        if depth == 1 and token.string in ("*", ","):
            return True
    return False


def _new_f_strings(text: str) -> Iterator[Finding]:
    """Before 3.12, an f-string was read as a plain string first. Only 3.12 and up get this far."""
    quotes: list[str] = []  # Of the f-strings that are open.
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind, line = tokenize.tok_name[token.type], token.start[0]
        if kind == "FSTRING_END":
            quotes.pop()
        elif quotes:
            # An f-string's own text is only inside the f-strings around it.
            around = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes
            if any(quote in token.string for quote in around):
                yield too_new(line, "reusing an f-string's quotes inside its braces")
            elif around and ("\\" in token.string or kind == "COMMENT"):
                yield too_new(line, "a backslash or a comment inside an f-string's braces")
            elif "\n" in token.string and min(map(len, around), default=3) == 1:
                yield too_new(line, "a line break inside an f-string's braces")
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
