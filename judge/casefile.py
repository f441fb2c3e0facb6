"""Read case files and outputs a chunk at a time, so that their size costs no memory."""

import codecs
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress

from judge.model import JudgeError, Preview

CHUNK = 64 * 1024
PREVIEW_LINES = 30
PREVIEW_WIDTH = 400
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # It starts with UTF-16's mark, so it goes first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def chunks(path: str) -> Iterator[bytes]:
    with open(path, "rb", buffering=0) as file:
        while chunk := file.read(CHUNK):
            yield chunk


def unix_newlines(stream: Iterable[bytes]) -> Iterator[bytes]:
    held = b""
    for chunk in stream:
        chunk = held + chunk
        held = b"\r" if chunk.endswith(b"\r") else b""
        yield chunk.removesuffix(held).replace(b"\r\n", b"\n") if b"\r" in chunk else chunk
    yield held


def as_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def read(path: str) -> bytes:
    return b"".join(chunks(path))


def vacated(scratch_path: str) -> str:
    """The path, with any old file gone. Truncating it would make ext4 write the new one to disk."""
    with suppress(FileNotFoundError):
        os.unlink(scratch_path)
    return scratch_path


def clean(path: str, spare_path: str) -> str:
    """The path of a case file as UTF-8 with LF: its own if it is so already, else `spare_path`."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise JudgeError(f"cannot read {path}: it is not an ordinary file")
        if all(c.isascii() and b"\r" not in c and b"\0" not in c for c in chunks(path)):
            return path
    except OSError as error:
        raise JudgeError(f"cannot read {path}: {error.strerror}") from None
    with open(vacated(spare_path), "xb") as spare:
        spare.writelines(clean_chunks(path))
    return spare_path


def clean_chunks(path: str) -> Iterator[bytes]:
    return unix_newlines(_utf8_chunks(path))


def _utf8_chunks(path: str) -> Iterator[bytes]:
    line = 1
    with open(path, encoding=_encoding(path), errors="surrogateescape", newline="") as file:
        try:
            while text := file.read(CHUNK):
                yield text.encode()
                line += text.count("\n")
        except UnicodeEncodeError as error:
            line += error.object.count("\n", 0, error.start)
            raise JudgeError(f"{path}, line {line}: not UTF-8; save the file as UTF-8") from None
        except UnicodeError:
            raise JudgeError(f"{path}: damaged {file.encoding}; save it as UTF-8") from None


def _encoding(path: str) -> str:
    with open(path, "rb") as file:
        head = file.read(4)
    for mark, encoding in MARKS:
        if head.startswith(mark):
            return encoding
    if [byte == 0 for byte in head] in ([False, True] * 2, [True, False] * 2):
        raise JudgeError(f"{path}: looks like UTF-16 with no byte-order mark; save it as UTF-8")
    return "utf-8"


def preview(path: str) -> Preview:
    head, newlines, last = b"", 0, b"\n"
    for chunk in chunks(path):
        head, newlines, last = head or chunk, newlines + chunk.count(b"\n"), chunk
    lines = head.replace(b"\r\n", b"\n").removesuffix(b"\n").split(b"\n", PREVIEW_LINES)
    line_count = newlines + (not last.endswith(b"\n"))
    shown = lines[: min(PREVIEW_LINES, line_count)]
    return Preview(tuple(as_text(line[:PREVIEW_WIDTH]) for line in shown), line_count)
