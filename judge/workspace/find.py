"""Find the root, a puzzle's files and its cases."""

import os
import re
from typing import NamedTuple

import judge
from judge.model import Case, JudgeError

PACKAGE = os.path.dirname(os.path.realpath(judge.__file__))
ANSWER_SUFFIXES = (".out", ".ans")


class Root(NamedTuple):
    path: str  # Relative where that is shorter, since it shows up in messages.
    is_bundled: bool = False

    def script(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.path, "solutions", name + ".py"))

    def folder(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.path, "testcases", name))

    def solution_names(self) -> list[str]:
        files = listing(os.path.join(self.path, "solutions"))
        return [name[:-3] for name in files if name.endswith(".py") and name != "__init__.py"]

    def folder_names(self) -> list[str]:
        names = listing(self.folder(""))
        return [n for n in names if os.path.isdir(self.folder(n)) and n != "__pycache__"]

    def names(self) -> list[str]:
        return sorted({*self.solution_names(), *self.folder_names()}, key=natural_order)


def is_inside(path: str, folder: str) -> bool:
    path, folder = os.path.realpath(path), os.path.realpath(folder)
    return os.path.commonpath([path, folder]) == folder


def find_root(given: str | None) -> Root:
    """The root for reading: the user's if there is one, else the puzzles that came with us."""
    if given is not None:
        if not os.path.isdir(given):
            raise JudgeError(f"--root {given}: no such folder")
        return Root(given)
    here = folder = os.getcwd()
    while not os.path.isdir(os.path.join(folder, "testcases")):
        if folder == os.path.dirname(folder):
            in_wheel = os.path.join(PACKAGE, "bundled")
            return Root(in_wheel if os.path.isdir(in_wheel) else os.path.dirname(PACKAGE), True)
        folder = os.path.dirname(folder)
    return Root(os.path.relpath(folder, here))


def is_path(argument: str) -> bool:
    return os.sep in argument or argument.endswith(".py")


def name_and_script(root: Root, argument: str) -> tuple[str, str]:
    """What a PUZZLE argument stands for. The script need not exist."""
    if not is_path(argument):
        return argument, root.script(argument)
    return os.path.splitext(os.path.basename(os.path.normpath(argument)))[0], argument


def natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def listing(folder: str) -> list[str]:
    """A folder's names in natural order, less the hidden ones that editors and macOS leave."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted((name for name in names if not name.startswith(".")), key=natural_order)


def module_names(folder: str) -> set[str]:
    """What a script in this folder could import from it."""
    names = listing(folder)
    packages = {name for name in names if os.path.isfile(os.path.join(folder, name, "__init__.py"))}
    return packages | {name[:-3] for name in names if name.endswith(".py")}


def find_cases(folder: str) -> tuple[list[Case], list[str]]:
    """A folder's cases, and the paths of the answers there that no case uses."""
    names = listing(folder)
    unused = dict.fromkeys(name for name in names if name.endswith(ANSWER_SUFFIXES))
    cases = []
    for stem in sorted((name[:-3] for name in names if name.endswith(".in")), key=natural_order):
        base = os.path.join(folder, stem)
        if suffix := next((suffix for suffix in ANSWER_SUFFIXES if stem + suffix in unused), None):
            del unused[stem + suffix]
        if suffix or not os.path.isdir(base + ".in"):
            cases.append(Case(stem, base + ".in", suffix and base + suffix))
    return cases, [os.path.join(folder, name) for name in unused]
