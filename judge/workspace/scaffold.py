"""Start a puzzle: where it may go, what it may be called, and its first files."""

import os
import sys

from judge.model import JudgeError
from judge.workspace.find import PACKAGE, Root, find_root, is_inside, is_path
from judge.workspace.store import LONGEST_NAME, NewFiles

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


def objection(name: str) -> str:
    """Why a puzzle cannot have this name, or "" if it can."""
    if is_path(name) or "\\" in name:
        return "it is a path; give a plain name, such as two-sums"
    if name in sys.stdlib_module_names:
        return f"{name}.py would hide that standard module from every solution"
    if not name or name != name.strip() or not name.isprintable():
        return "it is empty, or has characters that cannot be seen"
    if name.startswith((".", "-", "__")):
        return "it starts with a dot, a dash or two underscores"
    return f"it is over {LONGEST_NAME} bytes long" if len(name.encode()) > LONGEST_NAME else ""


def check_name(name: str) -> None:
    if problem := objection(name):
        raise JudgeError(f"a puzzle cannot be named '{name}': {problem}")


def start_puzzle(new: NewFiles, root: Root, name: str, with_template: bool = True) -> list[str]:
    """Make the template and the cases folder, if they are missing. Returns the paths made."""
    made = []
    if with_template and not os.path.lexists(script := root.script(name)):
        new.file(_within(root, script), TEMPLATE)
        made.append(script)
    if not os.path.isdir(folder := _within(root, root.folder(name))):
        new.folder(folder)
        made.append(folder + os.sep)
    return made


def _within(root: Root, path: str) -> str:
    if not is_inside(path, root.path):
        raise JudgeError(f"will not write to {path}: a link takes it outside the root")
    return path
