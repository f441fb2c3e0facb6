"""Read the files in folders, zip files and loose files, a piece at a time."""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, partial

from judge import casefile
from judge.model import MB, JudgeError
from judge.workspace.store import Content

MOST_UNPACKED_MB = 512
MOST_ENTRIES = 20_000
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
ENCRYPTED = 0x1


@dataclass(frozen=True)
class Source:
    paths: list[str]  # With forward slashes, on any system.
    chunks: Callable[[str], Iterator[bytes]]
    is_on_disk: bool
    refused: tuple[str, ...] = ()  # Links in a zip.

    def content(self, path: str) -> Content:
        return partial(self.chunks, path)

    def read(self, path: str) -> bytes:
        return b"".join(self.chunks(path))


@contextmanager
def opened(paths: Sequence[str]) -> Iterator[list[Source]]:
    """A source for each zip, and one for all the rest, so that `in/ out/` pair up."""
    with ExitStack() as stack:
        sources = []
        files: list[str] = []
        for path in paths:
            if not os.path.exists(path):
                raise JudgeError(f"no such file or folder: {path}")
            if os.path.isdir(path):
                files += _files_under(path)
            elif _is_zip(path):
                with _damage_reported(path):
                    sources.append(_zip(path, stack.enter_context(zipfile.ZipFile(path))))
            else:
                files.append(path)
        loose = Source([path.replace(os.sep, "/") for path in files], _read_twice(), True)
        yield [*sources, loose]


def _read_twice() -> Callable[[str], Iterator[bytes]]:
    """A reader of files that keeps what came from a pipe, since that comes only once."""
    from_pipe = cache(casefile.read)
    return lambda path: casefile.chunks(path) if os.path.isfile(path) else iter([from_pipe(path)])


def _is_litter(path: str) -> bool:
    return any(re.match(r"\.(?!$|timelimit$)|__MACOSX$", part) for part in path.split("/"))


def _files_under(top: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, folders, files in os.walk(top, onerror=refuse):
        folders[:] = [name for name in folders if not _is_litter(name)]
        paths = (os.path.join(folder, name) for name in files if not _is_litter(name))
        yield from filter(os.path.isfile, paths)  # Reading a named pipe would wait for ever.


def _is_zip(path: str) -> bool:
    if path.lower().endswith(".zip"):
        return True
    return os.path.isfile(path) and next(casefile.chunks(path), b"").startswith(b"PK\3\4")


@contextmanager
def _damage_reported(path: str) -> Iterator[None]:
    try:
        yield
    except ZIP_ERRORS as error:
        raise JudgeError(f"{path} is damaged or is no zip: {str(error) or 'cut short'}") from None


def _zip(path: str, archive: zipfile.ZipFile) -> Source:
    if problem := _objection(archive.infolist()):
        raise JudgeError(f"{path} is refused: {problem}")
    entries = {
        name: entry
        for entry in archive.infolist()
        if not (name := entry.filename.replace("\\", "/")).endswith("/") and not _is_litter(name)
    }
    links = {name for name, entry in entries.items() if stat.S_ISLNK(entry.external_attr >> 16)}
    files = [name for name in entries if name not in links]
    return Source(files, partial(_unpack, path, archive, entries), False, tuple(sorted(links)))


def _objection(entries: list[zipfile.ZipInfo]) -> str:
    if len(entries) > MOST_ENTRIES:
        return f"it holds more than {MOST_ENTRIES:,} files"
    if sum(entry.file_size for entry in entries) > MOST_UNPACKED_MB * MB:
        return f"it unpacks to more than {MOST_UNPACKED_MB} MB"
    for entry in entries:
        parts = re.split(r"[/\\]", entry.filename)
        if ".." in parts or re.fullmatch("([A-Za-z]:)?", parts[0]):
            return f"it names a path outside itself, {entry.filename}"
        if entry.flag_bits & ENCRYPTED:
            return "it needs a password; unpack it, and add the folder"
        # `zipfile` cannot hold the other methods to the size that an entry claims.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return "its compression is not deflate; unpack it, and add the folder"
    return ""


def _unpack(
    path: str, archive: zipfile.ZipFile, entries: dict[str, zipfile.ZipInfo], name: str
) -> Iterator[bytes]:
    with _damage_reported(path), archive.open(entries[name]) as file:
        yield from iter(partial(file.read, casefile.CHUNK), b"")
