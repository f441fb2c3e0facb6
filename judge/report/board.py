"""What `judge live` has to show: a row for each puzzle, and its report.

A report is kept as the functions that write it, so it can be written again at another width, or
whole.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from judge.report.terminal import Part, Terminal

Section = Callable[[Terminal], object]
Row = tuple[Part, ...]
MOST_ROWS = 5000


@dataclass(frozen=True)
class Action:
    key: str  # A key's name, or "paste", or the key that a text was typed for.
    text: str | None = None


@dataclass(frozen=True)
class Prompt:
    key: str
    request: str
    is_one_line: bool = False


@dataclass(frozen=True)
class Shown:
    """The case that the keys act on: a stored one, or an input that was tried."""

    case: str = ""
    given: bytes | None = None
    answer: bytes | None = None
    is_passing: bool = False


@dataclass
class Entry:
    row: Row = ()
    next_key: str = ""  # The key that would settle a yellow row, and what it does.
    sections: list[Section] = field(default_factory=list)
    shown: Shown | None = None
    overlay: Section | None = None  # It hides the report until Esc or the next save.
    shown_in_overlay: Shown | None = None
    overlay_stays: bool = False  # It outlasts the next report, which its own key has asked for.
    lacks_a_jury: bool = False

    @property
    def case_on_show(self) -> Shown | None:
        return self.shown_in_overlay if self.overlay else self.shown


class Board:
    """With no screen, each piece of news is printed as it comes."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.redraw: Callable[[], None] | None = None  # A screen sets it.
        self.entries: dict[str, Entry] = {}
        self.heading = self.notice = self.current = ""

    def entry(self, name: str) -> Entry:
        return self.entries.setdefault(name, Entry())

    def head(self, heading: str) -> None:
        self.heading = heading
        self._tell_of(lambda terminal: terminal.say(heading))

    def choose(self, name: str) -> None:
        self.current = name
        self._tell_of(lambda terminal: None)

    def begin(self, name: str, shown: Shown | None) -> None:
        """A new report, which takes the screen."""
        entry, self.current = self.entry(name), name
        entry.sections, entry.shown = [], shown
        if not entry.overlay_stays:
            entry.overlay = None
        entry.overlay_stays = False

    def lay_over(
        self, name: str, section: Section | None, shown: Shown | None = None, stays: bool = False
    ) -> None:
        entry = self.entry(name)
        entry.overlay, entry.shown_in_overlay, entry.overlay_stays = section, shown, stays
        self._tell_of(lambda terminal: None)

    def show(self, name: str, section: Section, is_first: bool = False) -> None:
        entry = self.entry(name)
        entry.sections = [section] if is_first else [*entry.sections, section]
        self._tell_of(section)

    def stand(self, name: str, *row: Part, next_key: str = "", is_news: bool = True) -> None:
        entry = self.entry(name)
        entry.row, entry.next_key = row, next_key
        if is_news or self.redraw:
            self._tell_of(lambda terminal: terminal.say(f"{name}: ", *row))

    def tell(self, notice: str) -> None:
        """Something that is about no one run. It stays until the next key or save."""
        self.notice = notice
        self._tell_of(lambda terminal: terminal.say(notice))

    def remove(self, name: str) -> None:
        if self.entries.pop(name, None):
            self._tell_of(lambda terminal: terminal.say(f"{name}: removed"))

    def _tell_of(self, section: Section) -> None:
        if self.redraw:
            self.redraw()
        else:
            section(self.terminal)


class PlainLines(Terminal):
    """For a board with no screen. Warnings belong in its one stream too."""

    def warn(self, message: str, details: str = "") -> None:
        for line in (message, *details.splitlines()):
            self.say(("yellow", line))


class Sheet(PlainLines):
    """It keeps what is said to it, for a screen of this size."""

    way_to_more, has_keys = "v shows all", True

    def __init__(self, size: tuple[int, int], is_verbose: bool) -> None:
        super().__init__(is_verbose=is_verbose)
        self.room = size
        self.rows: list[Row] = []

    @property
    def size(self) -> tuple[int, int]:
        return self.room

    def say(self, *parts: Part) -> None:
        if len(self.rows) < MOST_ROWS and (parts or (self.rows and self.rows[-1])):
            self.rows.append(parts)
        elif len(self.rows) == MOST_ROWS:
            self.rows.append((("dim", "(the rest is left out; judge try prints it all)"),))

    def warn(self, message: str, details: str = "") -> None:
        if self.is_news(message):
            super().warn(message, details)
