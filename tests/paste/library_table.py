"""Write judge/paste/library.txt anew: python -m tests.paste.library_table"""

import ast
import textwrap
from collections import defaultdict
from pathlib import Path

import mypy
from vermin import Config, rules

from judge.paste.library import PATH

TYPESHED = Path(mypy.__file__).parent / "typeshed" / "stdlib"
OLDEST = (3, 6)  # That any site runs.
# Every module is listed, but only these have their members listed too.
USED = """array bisect cmath collections contextlib copy dataclasses datetime decimal enum fractions
functools gc graphlib heapq io itertools math operator queue random re statistics string sys
threading time types typing unicodedata""".split()
BACKPORTED = ("sys.get_int_max_str_digits", "sys.set_int_max_str_digits")  # To 3.7 and on.
TYPES = (int, float, str, bytes, list, dict, set, tuple)
HEADING = """# When each part of the standard library came or went, and what Windows lacks.
# The facts are those that vermin and typeshed keep. tests/paste/library_table.py writes this file.
# `.name` is a method of a built-in type, and `name(key=)` is a keyword argument.
"""


def additions():
    members = rules.MOD_MEM_REQS(Config())
    for name, (_, since) in members.items():
        owner, _, member = name.partition(".")
        if not since or since <= OLDEST or "." in member or "__" in name or name in BACKPORTED:
            continue
        if owner in USED and member:
            yield since, name
        elif owner in (each.__name__ for each in TYPES):
            owners = [each.__name__ for each in TYPES if hasattr(each, member)]
            if owners and all(members.get(f"{each}.{member}") == (None, since) for each in owners):
                yield since, f".{member}"
    for (name, keyword), (_, since) in rules.KWARGS_REQS(Config()).items():
        owner, _, member = name.partition(".")
        is_used = (owner in USED and "." not in member) or name in ("zip", "sum", "pow", "map")
        if since and since > OLDEST and is_used:
            yield since, f"{name}({keyword}=)"


def module_lives():
    for line in (TYPESHED / "VERSIONS").read_text().splitlines():
        name, _, span = line.partition("#")[0].strip().partition(": ")
        if name.isidentifier() and not name.startswith("_"):
            first, last = (tuple(map(int, v.split("."))) if v else () for v in span.split("-"))
            yield name, first, last


def unix_only(module):
    """The public names that a stub gives only where the platform is not Windows."""
    stub = TYPESHED / f"{module}.pyi"
    tree = ast.parse((stub if stub.exists() else TYPESHED / module / "__init__.pyi").read_text())
    unix, everywhere = set(), set()
    for node in tree.body:
        test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
        if test in ("sys.platform != 'win32'", "sys.platform == 'win32'"):
            branches = (node.body, node.orelse) if "!=" in test else (node.orelse, node.body)
            unix.update(*map(defined_by, branches[0]))
            everywhere.update(*map(defined_by, branches[1]))
    return {f"{module}.{name}" for name in unix - everywhere if not name.startswith("_")}


def defined_by(node):
    if isinstance(node, ast.AnnAssign):
        return [node.target.id]
    return [node.name] if isinstance(node, ast.FunctionDef) else []


def table():
    groups = defaultdict(set)
    for since, name in additions():
        groups["since", since].add(name)
    for name, first, last in module_lives():
        if first > OLDEST:
            groups["since", first].add(name)
        if last:
            groups["until", last].add(name)
    rows = [(f"{kind} 3.{minor}", names) for (kind, (_, minor)), names in sorted(groups.items())]
    modules = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}
    rows.append(("unix only", modules | unix_only("os") | unix_only("signal")))
    lines = (
        f"{label}: {line}\n"
        for label, names in rows
        for line in textwrap.wrap(" ".join(sorted(names)), 86)
    )
    return HEADING + "".join(lines)


if __name__ == "__main__":
    Path(PATH).write_text(table())
