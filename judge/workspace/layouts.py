"""Pair inputs with their answers by name, in the layouts that sites publish."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.workspace.find import natural_order

ANSWER_FOLDERS = {"in": "out", "input": "output", "inputs": "outputs"}


class Pair(NamedTuple):
    name: str
    given: str
    answer: str


def pair_up(paths: Sequence[str]) -> tuple[list[Pair], list[str]]:
    """The pairs among some paths, and the paths that are left over."""
    left = dict.fromkeys(sorted(paths, key=natural_order))
    any_case = {path.lower(): path for path in left}
    found = []
    for path in list(left):
        for parts, wanted in _candidates(path) if path in left else ():
            answer = wanted if wanted in left else any_case.get(wanted.lower(), "")
            if answer in left and answer != path:
                del left[path], left[answer]
                found.append((parts, path, answer))
                break
    # Folders tell sample/1 from secret/1. Those that all cases share tell nothing.
    shared = len(posixpath.commonprefix([parts[:-1] for parts, _, _ in found]))
    return [Pair("-".join(parts[shared:]), *files) for parts, *files in found], list(left)


def _candidates(path: str) -> Iterator[tuple[list[str], str]]:
    """Were this an input: the parts of the case's name, and where its answer could be."""
    *folders, file = path.split("/")
    files = list(_answer_files(file))
    for name, answer in files:
        yield [*folders, name], "/".join([*folders, answer])
    for depth, folder in enumerate(folders):
        if other := ANSWER_FOLDERS.get(folder.lower()):
            above, below = folders[:depth], folders[depth + 1 :]
            for name, answer in [*files, (file.removesuffix(".txt").removesuffix(".in"), file)]:
                yield [*above, *below, name], "/".join([*above, other, *below, answer])


def _answer_files(file: str) -> Iterator[tuple[str, str]]:
    if match := re.fullmatch(r"(?is)(.+)\.in(\.txt|)", file):
        yield match[1], f"{match[1]}.out{match[2]}"
        yield match[1], f"{match[1]}.ans{match[2]}"
    if match := re.fullmatch(r"(?is)in(put|)(.*)", file):
        name = match[2].removesuffix(".txt").lstrip("-_.")
        yield name or "1", f"out{match[1]}{match[2]}"
    yield file, file + ".a"
