"""Changes to a script that must not change its answers. Each kind finds its places in a tree."""

import ast
import copy
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Change(NamedTuple):
    line: int
    complaint: str  # What is wrong with that line, if the change alters an answer.
    replacements: dict[ast.AST, Callable[[ast.AST], ast.AST]]  # Each gets its node's copy.
    doubt: str = ""


# In a twin, `_exact` is the module `inside/exact.py`.
FLOAT_FUNCTIONS = ("sqrt", "pow", "log", "log2", "log10", "float")
MUTABLE = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
CONTAINERS = ("list", "set", "dict", "deque", "defaultdict", "Counter")


def changed(node: ast.AST, changes: list[Change]) -> ast.AST:
    """A copy of the tree, with the changes made."""
    replacements = {old: new for change in changes for old, new in change.replacements.items()}

    def rebuilt(value: object) -> object:
        if isinstance(value, list):
            return [*map(rebuilt, value)]
        if not isinstance(value, ast.AST):
            return value
        twin = copy.copy(value)
        for name, part in ast.iter_fields(value):
            setattr(twin, name, rebuilt(part))
        return replacements[value](twin) if value in replacements else twin

    result = rebuilt(node)
    assert isinstance(result, ast.AST)
    return ast.fix_missing_locations(result)


def shown(node: ast.AST) -> str:
    text = ast.unparse(node).replace(" ** ", "**")
    return f"`{text[:37]}...`" if len(text) > 40 else f"`{text}`"


def called(node: ast.AST) -> str:
    """The last name of the function, if the node is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", "") or getattr(function, "attr", ""))


def spelt(template: str, *parts: ast.AST) -> ast.AST:
    """The statement or the expression that the template gives, with the parts in its braces."""
    statement = ast.parse(template.format(*map(ast.unparse, parts))).body[0]
    return statement.value if isinstance(statement, ast.Expr) else statement


def _exact(node: ast.AST) -> ast.AST:
    match node:
        case ast.BinOp(left, ast.Div(), right):
            return spelt("_exact.divide({}, {})", left, right)
        case ast.BinOp(left, ast.Pow(), right):
            return spelt("_exact.power({}, {})", left, right)
        case ast.AugAssign(target, _, value):
            return spelt("{0} = _exact.divide({0}, {1})", target, value)
        case ast.Call(function, values):
            return ast.Call(ast.Name("_exact.call"), [function, *values], [])
        case ast.Constant(float(value)) if value.is_integer():
            return ast.Constant(int(value))
    return spelt('_exact.Fraction("{}")', node)


def _makes_a_float(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(op=ast.Div()):
            return True
        case ast.AugAssign(target, ast.Div()):  # Its target is about to be evaluated twice.
            return not any(map(called, ast.walk(target)))
        case ast.BinOp(_, ast.Pow(), exponent):
            return any(map(_makes_a_float, ast.walk(exponent)))
        case ast.Constant(float(value)):
            return abs(value) < 1e30
        case ast.Call(_, [first, *others], []) if called(node) in FLOAT_FUNCTIONS:
            if isinstance(node.func, ast.Name) and called(node) == "pow":
                return len(others) == 1 and any(map(_makes_a_float, ast.walk(others[0])))
            return not isinstance(first, ast.Constant | ast.Starred)
    return False


def exact_arithmetic(tree: ast.AST) -> Iterator[Change]:
    """One change for each line, as a line's floats are only exact together."""
    lines: dict[int, list[ast.AST]] = {}
    for node in ast.walk(tree):
        if _makes_a_float(node):
            lines.setdefault(getattr(node, "lineno", 0), []).append(node)
    for line, nodes in sorted(lines.items()):
        complaint = f"{shown(nodes[0])} is a float, and is not exact for this input"
        yield Change(line, complaint, dict.fromkeys(nodes, _exact))


def halves_rounded_up(tree: ast.AST) -> Iterator[Change]:
    def half_up(node: ast.AST) -> ast.AST:
        assert isinstance(node, ast.Call)
        return ast.Call(ast.Name("_exact.half_up"), node.args, [])

    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("round"), _, []):
                complaint = f"{shown(node)} takes a half to the even neighbour, and not up"
                doubt = "The puzzle may allow a half to be rounded either way."
                yield Change(node.lineno, complaint, {node: half_up}, doubt)


def modular_division(tree: ast.AST, modulus: int) -> Iterator[Change]:
    """Once a number has been taken modulo something, `//` no longer divides it."""

    def by_inverse(node: ast.AST) -> ast.AST:
        assert isinstance(node, ast.BinOp)
        return spelt(f"_exact.modular({{}}, {{}}, {modulus})", node.left, node.right)

    if not modulus:
        return
    reduced = [
        node.left
        for node in ast.walk(tree)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod)
    ]
    reduced += [
        node.target
        for node in ast.walk(tree)
        if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Mod)
    ]
    names = set(map(ast.unparse, reduced))
    for node in ast.walk(tree):
        match node:
            case ast.Assign([target], value) | ast.AugAssign(target, _, value):
                if ast.unparse(target) in names:
                    reduced.append(value)
    for node in dict.fromkeys(term for each in reduced for term in _terms(each)):
        match node:
            case ast.BinOp(_, ast.FloorDiv(), ast.Constant(int(divisor))) if 1 < divisor < 999:
                complaint = f"{shown(node)} drops a remainder; multiply by the divisor's inverse"
                doubt = "That division may be meant to round down."
                yield Change(node.lineno, complaint, {node: by_inverse}, doubt)


def _terms(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a sum or a product, but no index or argument."""
    yield node
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Pow | ast.LShift):
        yield from _terms(node.left)
        yield from _terms(node.right)


def _is_container(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return _is_container(node.left)
    return isinstance(node, MUTABLE) or called(node) in CONTAINERS


def _apart(node: ast.AST) -> ast.AST:
    match node:
        case ast.BinOp(ast.List([row]), _, count):
            return spelt("[{} for _row in range({})]", row, count)
        case ast.Assign(targets, value):
            return ast.Assign([ast.Tuple(targets)], ast.Tuple([value] * len(targets)))
        case ast.Compare(left, [sign], [right]):
            return spelt(
                "({}) == ({})" if isinstance(sign, ast.Is) else "({}) != ({})", left, right
            )
    return node


def without_identity(tree: ast.AST) -> Iterator[Change]:
    """One list under two names, and `is` between numbers, work only by luck."""
    doubt = "The line may be meant to rely on one object having two names."
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(ast.List([row]), ast.Mult()) if _is_container(row):
                complaint = f"every row of {shown(node)} is the same object"
            case ast.Assign([_, _, *_], value) if _is_container(value) and "input" not in shown(
                value
            ):
                complaint = f"{shown(node)} gives one object two names"
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [right]) if not _is_singleton(right):
                complaint = f"{shown(node)} compares objects, and not their values"
            case _:
                continue
        yield Change(node.lineno, complaint, {node: _apart}, doubt)


def _is_singleton(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and (node.value is None or type(node.value) is bool)
