"""Measure, cut and pad text by the columns that it takes on a terminal."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width

from judge.report.terminal import Part, visible

Cell = list[Part]
LONGEST_ROW = 20_000  # Characters.


def columns_of(text: str) -> int:
    text = visible(text)
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in text if not combining(c))


def text_of(part: Part) -> str:
    return part if isinstance(part, str) else part[1]


def width_of(cell: Sequence[Part]) -> int:
    return sum(columns_of(text_of(part)) for part in cell)


def clipped(text: str, width: int) -> str:
    text = visible(text[: width + 1])
    if columns_of(text) <= width:
        return text
    while text and columns_of(text) > width - 3:
        text = text[:-1]
    return f"{text}..."


def padded(cell: Sequence[Part], width: int) -> Cell:
    return [*cell, " " * (width - width_of(cell))]


def with_spaces_shown(text: str) -> str:
    """The spaces at its end are drawn as dots."""
    body = text.rstrip(" ")
    return visible(body) + "·" * (len(text) - len(body))


def folded(row: Sequence[Part], width: int, indent: int = 0) -> list[tuple[Part, ...]]:
    """A long row goes on in further ones, and breaks at a space where it can."""
    rows: list[Cell] = [[]]
    for part in row:
        text = visible(text_of(part)[:LONGEST_ROW])
        while text:
            room = width - width_of(rows[-1])
            piece = text[: max(0, room)]
            while columns_of(piece) > room > 0:
                piece = piece[:-1]
            if piece != text and " " in piece and " " in text[len(piece) - 20 : len(piece) + 1]:
                piece = piece[: piece.rindex(" ") + 1]
            rows[-1].append(piece if isinstance(part, str) else (part[0], piece))
            if text := text[len(piece) :]:
                rows.append([" " * max(0, min(indent, width - 4))])
            if width < 4:
                break
    return [tuple(each) for each in rows]
