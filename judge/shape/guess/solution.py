"""What a Python solution reads, in order. The code is parsed, and never run."""

import ast
import re
import warnings
from collections.abc import Iterator

from judge.shape.statement.slots import MOST_SLOTS, Slot

READS = re.compile(r"\b(?:input|readline)\(\)")
CONVERTS = re.compile(r"\b(?:int|float)\b")


def reads_of(source: str) -> list[Slot]:
    """Nothing if it reads in some way that we do not follow."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        slots = list(_reads(tree, depth=0))
    except (SyntaxError, ValueError, RecursionError):
        return []
    has_own_reader = re.search(
        r"\.read\(|readlines|open\(0|(?:return|lambda).*(?:input|readline)\(", source
    )
    return [] if has_own_reader else slots[:MOST_SLOTS]


def _reads(node: ast.AST, depth: int) -> Iterator[Slot]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.For | ast.While):
            header = child.iter if isinstance(child, ast.For) else child.test
            if READS.search(ast.unparse(header)):
                yield Slot("", is_list=False, is_firm=True, is_count=True)
            yield from _reads(child, depth + 1)
        elif isinstance(child, ast.Assign | ast.Expr):
            yield from _read_by(child, depth)
        elif isinstance(child, ast.stmt):
            yield from _reads(child, depth)


def _read_by(statement: ast.Assign | ast.Expr, depth: int) -> Iterator[Slot]:
    code = ast.unparse(statement.value)
    if not READS.search(code):
        return
    target = statement.targets[0] if isinstance(statement, ast.Assign) else None
    is_text = not CONVERTS.search(code)
    if isinstance(target, ast.Tuple | ast.List) and "range" not in code:
        for each in target.elts:
            yield Slot("", is_text=is_text, is_list=isinstance(each, ast.Starred), is_firm=True)
    elif "split" not in code:
        yield Slot("", is_text=is_text, is_list=False, is_firm=True)
    else:  # A row that is kept whole may be a list, or a few singles.
        is_row = depth > 0 or "range" in code
        yield Slot("", is_text=is_text, is_list=None if is_row else True, is_firm=not is_row)
