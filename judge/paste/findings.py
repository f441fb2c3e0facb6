"""All that is wrong with one script, in the order of its lines."""

import ast
import warnings
from collections.abc import Collection
from importlib.util import decode_source

from judge.paste.imports import missing_imports
from judge.paste.leftovers import leftovers
from judge.paste.syntax import new_syntax
from judge.paste.tree import Finding, Tree

MOST_BYTES = 64 * 1024


def findings(source: bytes, neighbours: Collection[str]) -> list[Finding]:
    found = []
    if len(source) > MOST_BYTES:
        found.append(Finding(1, f"the source is {len(source):,} bytes, over the limit of 64 KB"))
    with warnings.catch_warnings(action="ignore"):
        try:
            text = decode_source(source)
            compile(text, "", "exec", dont_inherit=True)  # It refuses more than the parser does.
            tree = Tree(ast.parse(text))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return [*found, _unreadable(source, error)]
        found += [*new_syntax(text, tree), *missing_imports(tree, neighbours), *leftovers(tree)]
    return sorted(set(found))


def _unreadable(source: bytes, error: Exception) -> Finding:
    try:
        source.decode()
    except UnicodeDecodeError as bad:
        return Finding(source.count(b"\n", 0, bad.start) + 1, "not UTF-8; save the file as UTF-8")
    if isinstance(error, SyntaxError):
        return Finding(error.lineno or 1, f"syntax error: {error.msg}")
    return Finding(1, f"Python cannot read it: {str(error) or 'it is nested too deeply'}")
