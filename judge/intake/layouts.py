"""Pair inputs with their answers by name, in the layouts that sites publish."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.workspace.find import natural_order

ANSWER_FOLDERS = {"in": "out", "input": "output", "inputs": "outputs"}
# A pattern for an input's file name, whose group is the case's name, and its answer's file name.
FILE_LAYOUTS = (
    (r"(?P<name>.+)\.in(?P<end>\.txt|)", r"\g<name>.out\g<end>"),
    (r"(?P<name>.+)\.in(?P<end>\.txt|)", r"\g<name>.ans\g<end>"),
    (r"(?P<name>.+)\.in\.(?P<part>\w+)", r"\g<name>.out.\g<part>"),
    (r"in(?P<put>put|)(?P<name>.*?)(?P<end>\.txt|)", r"out\g<put>\g<name>\g<end>"),
    (r"(?P<name>.+[-_.])in(?P<put>put|)(?P<end>\.txt|)", r"\g<name>out\g<put>\g<end>"),
    (r"i\.(?P<name>.+)", r"o.\g<name>"),
    (r"(?P<name>.+)", r"\g<name>.a"),
)
# Kattis and Polygon keep here the inputs that their validators are tested on.
NOT_CASES = re.compile(r"(^|/)(data/(invalid_\w+|valid_output|bad)|files/tests)/")
# In a Kattis package, an .out file beside an .ans is only for show.
KATTIS_FOLDER = re.compile(r"(^|/)(data|sample|secret)/")


class FilePair(NamedTuple):
    name: str
    given: str
    answer: str | None


def pair_up(paths: Sequence[str], lone_inputs: str = "") -> tuple[list[FilePair], list[str]]:
    """The pairs among some paths, and the paths that are left over.

    A path that matches the pattern `lone_inputs` is a case even without an answer.
    """
    left = dict.fromkeys(sorted((p for p in paths if not NOT_CASES.search(p)), key=natural_order))
    for path in list(left):
        if path.endswith(".ans") and KATTIS_FOLDER.search(path):
            left.pop(path.removesuffix(".ans") + ".out", None)
    any_case = {path.lower(): path for path in left}
    found: list[tuple[list[str], str, str | None]] = []
    for path in list(left):
        if path not in left:
            continue
        for parts, wanted in _candidates(path):
            answer = wanted if wanted in left else any_case.get(wanted.lower(), "")
            if answer in left and answer != path:
                del left[path], left[answer]
                found.append((parts, path, answer))
                break
    for path in [path for path in left if lone_inputs and re.search(lone_inputs, path)]:
        del left[path]
        found.append((path.removesuffix(".in").split("/"), path, None))
    # Folders tell sample/1 from secret/1. Those that all cases share tell nothing.
    shared = len(posixpath.commonprefix([parts[:-1] for parts, _, _ in found]))
    pairs = [FilePair("-".join(parts[shared:]), given, answer) for parts, given, answer in found]
    return pairs, list(left)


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
    for pattern, answer in FILE_LAYOUTS:
        if match := re.fullmatch(pattern, file, re.IGNORECASE | re.DOTALL):
            parts = match["name"].strip("-_."), match.groupdict().get("part")
            yield "-".join(filter(None, parts)) or "1", match.expand(answer)
