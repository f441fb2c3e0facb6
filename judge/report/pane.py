"""The screen of `judge live`: a line for each puzzle, then the report on the current one."""

import sys
from contextlib import suppress

from judge.report.details import columns_of
from judge.report.terminal import Part, Terminal, visible
from judge.workspace.find import natural_order

Row = tuple[Part, ...]
LEAST_REPORT_ROWS = 13
LONGEST_NAME = 28


class Pane(Terminal):
    """What is said to it goes into the report. With no terminal, it is printed line by line."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = self.notice = self.current = ""
        self.standings: dict[str, Row] = {}  # In the order that they were last touched.
        self.report: list[Row] = []
        self.drawn = ""

    @property
    def size(self) -> tuple[int, int]:
        """That of the room for the report, and of a prompt that a report leaves a row for."""
        columns, rows = super().size
        if self.is_live:
            rows -= len(self._listed()) + (2 if self.notice else 1)
        return columns, rows

    def say(self, *parts: Part) -> None:
        if not self.is_live:
            super().say(*parts)
        elif parts:
            self.report.append(parts)

    def warn(self, message: str, details: str = "") -> None:
        for line in (message, *details.splitlines()):
            self.say(("yellow", line))

    def progress(self, text: str) -> None:
        self.draw()

    def tell(self, notice: str) -> None:
        """Something that is about no one run."""
        self.notice = notice
        if not self.is_live:
            self.say(notice)

    def stand(self, name: str, *standing: Part, is_news: bool = True) -> None:
        self.standings.pop(name, None)
        self.standings[name] = standing
        if is_news and not self.is_live:
            self.say(f"{name}: ", *standing)

    def remove(self, name: str) -> None:
        if self.standings.pop(name, None) and not self.is_live:
            self.say(f"{name}: removed")
        if name == self.current:
            self.current, self.report = "", []

    def leave(self) -> None:
        if self.is_live:
            with suppress(OSError):  # The terminal may be gone.
                self._write(sys.stdout, "\n")

    def _listed(self) -> list[str]:
        room = max(1, super().size[1] - LEAST_REPORT_ROWS - 3)
        names = [*(name for name in self.standings if name != self.current), self.current]
        return sorted([name for name in names if name in self.standings][-room:], key=natural_order)

    def draw(self) -> None:
        if not self.is_live:
            return
        columns, height = super().size
        names = self._listed()
        width = min(LONGEST_NAME, max(map(columns_of, names), default=0))
        more = len(self.standings) - len(names)
        heading = f"{self.heading} ({more} more puzzles)" if more else self.heading
        rows: list[Row] = [(("dim", heading),)]
        for name in names:
            label = "".join(_clipped([name], width))
            mark = "> " if name == self.current else "  "
            rows.append(
                (
                    ("bold", mark + label),
                    " " * (width + 2 - columns_of(label)),
                    *self.standings[name],
                )
            )
        if self.notice:
            rows.append((("yellow", self.notice),))
        rows.append((("dim", "-" * columns),))
        for row in self.report:
            rows += _folded(row, columns)
        if len(rows) > height:
            rows[height - 1 :] = [(("dim", f"({len(rows) - height + 1} more lines)"),)]
        lines = ("".join(map(self._paint, _cut(row, columns))) for row in rows)
        screen = "\x1b[H" + "\n".join(f"\x1b[2K{line}" for line in lines)
        if len(rows) < height:
            screen += "\r\x1b[1B\x1b[J"  # Clear what is below.
        if screen != self.drawn:
            self.drawn = screen
            self._write(sys.stdout, screen)


def _text(part: Part) -> str:
    return visible(part if isinstance(part, str) else part[1])


def _clipped(texts: list[str], columns: int) -> list[str]:
    kept = []
    for text in texts:
        while columns_of(text := text[: max(0, columns)]) > columns > 0:
            text = text[:-1]
        kept.append(text)
        columns -= columns_of(text)
    return kept


def _cut(row: Row, columns: int) -> Row:
    texts = _clipped([*map(_text, row)], columns)
    return tuple(
        text if isinstance(part, str) else (part[0], text)
        for part, text in zip(row, texts, strict=True)
    )


def _folded(row: Row, columns: int) -> list[Row]:
    """A long row goes on in a second, as a message's end is often its point."""
    rest = "".join(map(_text, row))[len("".join(map(_text, _cut(row, columns)))) :]
    return [row, (rest,)] if rest else [row]
