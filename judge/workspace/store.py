"""Add files to the user's folders. Nothing here replaces a file or leaves half a case."""

import hashlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from judge import casefile
from judge.model import JudgeError
from judge.workspace.find import ANSWER_SUFFIXES, find_cases

LONGEST_NAME = 100  # In bytes. File systems allow 255, and a name gains a number and a suffix.


class NewFiles:
    """The files and folders that one command has made."""

    def __init__(self) -> None:
        self.paths: list[str] = []

    def folder(self, path: str) -> None:
        if path and not os.path.isdir(path):
            self.folder(os.path.dirname(path))
            os.mkdir(path)
            self.paths.append(path)

    def file(self, path: str, content: bytes) -> None:
        self.folder(os.path.dirname(path))
        try:
            with open(path, "xb") as file:
                self.paths.append(path)
                file.write(content)
        except OSError as error:
            raise JudgeError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def all_or_nothing() -> Iterator[NewFiles]:
    new = NewFiles()
    try:
        yield new
    except BaseException:
        for path in reversed(new.paths):
            with suppress(OSError):
                (os.rmdir if os.path.isdir(path) else os.unlink)(path)
        raise


def safe_name(text: str) -> str:
    """A file name that can be seen, typed and given a number."""
    encoding = sys.getfilesystemencoding()  # An old locale cannot spell every letter.
    name = "".join(c if c.isprintable() and c.encode(encoding, "ignore") else "_" for c in text)
    name = name.strip(". -_")
    return name.encode()[: LONGEST_NAME - 10].decode(errors="ignore") or "case"


def numbered(prefix: str, first: int = 1) -> Iterator[str]:
    return (f"{prefix}{number}" for number in itertools.count(first))


def like(name: str) -> Iterator[str]:
    """The name, then what to call a second and a third thing of that name."""
    return itertools.chain([name], numbered(f"{name}-", 2))


class Stored(NamedTuple):
    name: str
    is_new: bool


class CaseFolder:
    """Knows a folder's cases by their content, so that none is stored twice."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.known: dict[bytes, dict[bytes | None, str]] = {}  # By input, then by answer.
        for name, given, answer in find_cases(path)[0]:
            if os.path.isfile(given) and (answer is None or os.path.isfile(answer)):
                answers = self.known.setdefault(_fingerprint(casefile.read(given)), {})
                answers.setdefault(_fingerprint(casefile.read(answer)) if answer else None, name)

    def find(self, given: bytes, answer: bytes | None) -> str | None:
        answers = self.known.get(_fingerprint(given), {})
        if answer is None:
            return next(iter(answers.values()), None)
        return answers.get(_fingerprint(answer))

    def add(
        self, new: NewFiles, names: Iterable[str], given: bytes, answer: bytes | None
    ) -> Stored:
        """Store a case under the first free name. An input that lacks its answer gains it."""
        if name := self.find(given, answer):
            return Stored(name, is_new=False)
        answers = self.known.setdefault(_fingerprint(given), {})
        unanswered = answers.pop(None, None)
        name = unanswered or next(filter(self._is_free, names))
        if answer is not None:  # First, so that a watching judge never sees the input alone.
            new.file(os.path.join(self.path, name + ".out"), answer)
        if not unanswered:
            new.file(os.path.join(self.path, name + ".in"), given)
        answers[None if answer is None else _fingerprint(answer)] = name
        return Stored(name, is_new=True)

    def _is_free(self, name: str) -> bool:
        base = os.path.join(self.path, name)
        return not any(os.path.lexists(base + suffix) for suffix in (".in", *ANSWER_SUFFIXES))


def _fingerprint(content: bytes) -> bytes:
    content = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").removesuffix(b"\n")
    return hashlib.sha256(content).digest()
