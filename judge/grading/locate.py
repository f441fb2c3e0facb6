"""Turn a position in a file of any size into a `Spot`: its line, column and surroundings."""

import os
from io import BufferedReader

from judge import casefile
from judge.model import Diff, Difference, Excerpt, Matching, Spot

CONTEXT = 30  # Characters kept on each side.
LARGEST_WHOLE = 256 * 1024  # Bytes, for a diff of two whole files.
CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def spot(path: str, line: int, offset: int) -> Spot:
    """The place `offset` bytes into a line."""
    with open(path, "rb") as file:
        _skip_lines(file, line - 1)
        before, column = b"", 1
        while offset and (piece := file.readline(min(offset, casefile.CHUNK))):
            offset = 0 if piece.endswith(b"\n") else offset - len(piece)
            column += len(piece.translate(None, CONTINUATION_BYTES))
            before = (before + piece)[-8 * CONTEXT :]
        near = before if column <= 4 * CONTEXT else before[-4 * CONTEXT :].split(b" ", 1)[-1]
        start, after = file.tell() - len(near), _read_line(file)
    # The two files may part in the middle of a character.
    text = casefile.as_text(before + (after or b""))
    left = casefile.as_text(before)
    if not text.startswith(left):
        column -= 1
        while not text.startswith(left):
            left = left[:-1]
    right = text[len(left) :]
    return Spot(
        line,
        column,
        left if len(left) <= CONTEXT else "..." + left[-CONTEXT:],
        right if len(right) <= CONTEXT else right[:CONTEXT] + "...",
        past_end=after is None and not before,
        start=start,
    )


def token(path: str, index: int, depth: int) -> Spot:
    """The place `depth` bytes into the token at `index`, or the end if there are too few."""
    line, offset, inside_token = 1, 0, False
    for chunk in casefile.chunks(path):
        if inside_token and not chunk[:1].isspace():
            index += 1  # That token was counted already.
        tokens = chunk.split(None, index)
        is_here = len(tokens) > index
        skipped = chunk[: -len(tokens[index])] if is_here else chunk
        line += skipped.count(b"\n")
        _, newline, tail = skipped.rpartition(b"\n")
        offset = len(tail) + (0 if newline else offset)
        if is_here:
            return spot(path, line, offset + depth)
        index -= len(tokens)
        inside_token = not chunk[-1:].isspace()
    return spot(path, line + 1 if offset else line, 0)


def diff(answer: str, output: str, difference: Difference, matching: Matching) -> Diff:
    if max(map(os.path.getsize, (answer, output))) <= LARGEST_WHOLE:
        expected, got = (Excerpt(1, casefile.read(path)) for path in (answer, output))
        return Diff(expected, got, matching, is_whole=True)
    expected, got = _from(answer, difference.expected), _from(output, difference.got)
    return Diff(expected, got, matching, is_whole=False)


def _from(path: str, place: Spot) -> Excerpt:
    with open(path, "rb") as file:
        file.seek(place.start)
        text = file.read(casefile.CHUNK)
    if len(text) == casefile.CHUNK:  # Its last line or token may go on.
        text = text.rpartition(b"\n")[0] or text.rpartition(b" ")[0] or text
    return Excerpt(place.line, text)


def _skip_lines(file: BufferedReader, count: int) -> None:
    while count and (chunk := file.read(casefile.CHUNK)):
        if (newlines := chunk.count(b"\n")) >= count:
            file.seek(-len(chunk.split(b"\n", count)[-1]), 1)
            return
        count -= newlines


def _read_line(file: BufferedReader) -> bytes | None:
    """The start of the next line, or None at the end of the file."""
    start = file.readline(casefile.PREVIEW_WIDTH)
    if not start.endswith(b"\n"):
        return start or None
    return start[:-1].removesuffix(b"\r")
