"""Start a puzzle: where it may go, what it may be called, and its first files."""

import os
import re
import sys
from collections.abc import Callable

from judge import casefile
from judge.model import JudgeError
from judge.programs.languages import SUFFIXES
from judge.workspace.find import PACKAGE, Root, find_root, is_inside, is_path
from judge.workspace.puzzles import Workspace
from judge.workspace.store import DEVICE_NAME, FORBIDDEN_CHARACTERS, LONGEST_NAME, NewFiles

READING_MARK = re.compile(rb"(?m)^([ \t]*)# *judge: *read *(\r?)$")
TEMPLATE = b"""import sys


def solve(lines):
    return "not solved yet"


def main():
    print(solve(sys.stdin.read().splitlines()))


if __name__ == "__main__":
    main()
"""


def writable_root(given: str | None) -> Root:
    """The user's root, else the current folder."""
    root = find_root(given)
    root = Root(os.curdir) if root.is_bundled else root
    if is_inside(root.path, PACKAGE):
        raise JudgeError(f"{os.path.abspath(root.path)} is part of the judge; use another folder")
    return root


def objection(root: Root, name: str) -> str:
    """Why a puzzle cannot have this name, or "" if it can."""
    if is_path(name) or "\\" in name:
        return "it is a path; give a plain name, such as two-sums"
    if name in sys.stdlib_module_names:
        return f"{name}.py would hide that standard module from every solution"
    if not name or name != name.strip() or not name.isprintable():
        return "it is empty, or has characters that cannot be seen"
    if name.startswith((".", "-", "__")):
        return "it starts with a dot, a dash or two underscores"
    is_unusual = DEVICE_NAME.match(name) or name.endswith(".") or {*name} & {*FORBIDDEN_CHARACTERS}
    if is_unusual and not os.path.isdir(root.folder(name)):
        return "Windows allows no file of that name"
    return f"it is over {LONGEST_NAME} bytes long" if len(name.encode()) > LONGEST_NAME else ""


def check_name(root: Root, name: str) -> None:
    if problem := objection(root, name):
        raise JudgeError(f"a puzzle cannot be named '{name}': {problem}")


def start_puzzle(
    new: NewFiles,
    root: Root,
    name: str,
    with_template: bool = True,
    reading: Callable[[], str] = str,
) -> list[str]:
    """Make the template and the cases folder, if they are missing. Returns the paths made.

    `reading` gives the code that reads the input, for a template that asks for it.
    """
    made = []
    if with_template and not os.path.lexists(root.script(name)):
        suffix, source = template(root)
        if suffix == ".py" and (mark := READING_MARK.search(source)) and (code := reading()):
            lines = (mark[1] + line + mark[2] for line in code.encode().splitlines())
            source = source[: mark.start()] + b"\n".join(lines) + source[mark.end() :]
        script = os.path.join(root.solutions, name + suffix)
        new.file(script, source)
        made.append(script)
    if not os.path.isdir(folder := root.folder(name)):
        made.append(folder + os.sep)
    new.folder(folder)
    return made


def template(root: Root) -> tuple[str, bytes]:
    """The suffix and the text that a new solution starts with."""
    settings = Workspace(root).settings(None)
    if not settings.template:
        return ".py", TEMPLATE
    if not os.path.isfile(path := settings.path("template")):
        raise JudgeError(f"{settings.origin('template')}: there is no file {path}")
    suffix = os.path.splitext(path)[1]
    return suffix if suffix in SUFFIXES else ".py", casefile.read(path)
