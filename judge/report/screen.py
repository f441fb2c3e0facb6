"""The pane of `judge live`. It runs in a thread of its own, and passes on what the user does."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from judge.model import needing_packages
from judge.process import system
from judge.report.board import Action, Board, Prompt, Row, Section, Sheet
from judge.report.columns import clipped, columns_of, folded, text_of
from judge.report.terminal import visible
from judge.workspace.find import natural_order

with needing_packages("the pane of judge live"):
    from prompt_toolkit import Application
    from prompt_toolkit.buffer import Buffer
    from prompt_toolkit.document import Document
    from prompt_toolkit.filters import Condition
    from prompt_toolkit.formatted_text import StyleAndTextTuples
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.keys import Keys
    from prompt_toolkit.layout import ConditionalContainer, Dimension, HSplit, Layout, Window
    from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl

STYLES = {"red": "bold ansired", "green": "bold ansigreen", "yellow": "bold ansiyellow"}
STYLES |= {"dim": "ansibrightblack", "bold": "bold"}
FOOTER = "t try  d debug  a ask  b brute  v whole  y keep  x drop  up/down  ? help"
HELP = """t        try an input: type it, or just paste it into the pane
d        debug the case shown: breakpoint() works, and a crash stops at its line
a        ask me for the answers to tiny inputs
y        keep the case shown as it is; e keeps it with an answer that you type
x        drop the case shown; its files move to earlier/
b c i g  start a brute force, a checker, an interactor or a generator
s        write the input's shape to shape.txt, to be corrected
v        the whole report, or the short one again
up down  choose a puzzle
PgUp PgDn, or k j, scroll the report
Ctrl-V   paste from the clipboard; Ctrl-C stops"""
LEAST_REPORT_ROWS, LONGEST_NAME, MOST_TYPED_ROWS = 14, 24, 8
FIRST_SIZE_CHECK_S = 0.7
BURST_OF_KEYS, QUIET_S = 20, 0.25  # Where a terminal marks no paste, so many keys at once are one.


class Screen:
    def __init__(self, board: Board, act: Callable[[Action], None]) -> None:
        self.board, self.act = board, act
        self.prompt_for: Callable[[str], Prompt | None] = lambda key: None
        self.prompt: Prompt | None = None
        self.is_whole = self.shows_help = False
        self.scroll = 0
        self.burst: list[str] = []
        self.written: tuple[object, list[Row]] = (None, [])
        self.shown: list[Section] = []
        self.buffer = Buffer(multiline=True)
        self.app: Application[None] = self._application()

    def __enter__(self) -> "Screen":
        started = threading.Event()

        def begin() -> None:
            if self.app.loop:  # The library misses a resize that comes before its first look.
                self.app.loop.call_later(FIRST_SIZE_CHECK_S, self.app.invalidate)
            started.set()

        def run() -> None:
            try:
                self.app.run(begin, handle_sigint=False, set_exception_handler=False)
            except (EOFError, OSError):  # The terminal has gone.
                system.interrupt_main_thread()
            finally:
                started.set()

        with system.uninterrupted():
            self.thread = threading.Thread(target=run, daemon=True)
            self.thread.start()
            started.wait()
        self.board.redraw = self.app.invalidate
        return self

    def __exit__(self, *_: object) -> None:
        with system.uninterrupted():
            if self.thread.is_alive() and self.app.loop:
                self.app.loop.call_soon_threadsafe(self.app.exit)
            self.thread.join(2)

    @contextmanager
    def stepped_aside(self) -> Iterator[None]:
        """The terminal is an ordinary one meanwhile."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def ask(self, prompt: Prompt | None) -> None:
        """Open the box to type in, or close it."""
        self.prompt = prompt
        self.buffer.reset(Document(""))
        self.app.invalidate()

    def _application(self) -> Application[None]:
        is_typing = Condition(lambda: self.prompt is not None)
        box = Window(
            BufferControl(self.buffer),
            height=Dimension(max=MOST_TYPED_ROWS),
            dont_extend_height=True,
        )
        request = Window(FormattedTextControl(self._request), height=1, style="reverse")
        footer = Window(FormattedTextControl(self._footer), height=1, style="reverse")
        parts = [
            Window(FormattedTextControl(self._page), always_hide_cursor=True),
            ConditionalContainer(HSplit([request, box]), is_typing),
            footer,
        ]
        app: Application[None] = Application(
            Layout(HSplit(parts), box), key_bindings=self._bindings(is_typing), full_screen=True
        )
        app.ttimeoutlen = app.timeoutlen = 0.05  # Esc must not wait for a key to follow it.
        return app

    def _bindings(self, is_typing: Condition) -> KeyBindings:
        keys = KeyBindings()
        keys.add("c-c")(lambda _: system.interrupt_main_thread())
        keys.add("<any>", filter=~is_typing)(self._on_key)
        for key in (
            "up",
            "down",
            "pageup",
            "pagedown",
            "enter",
            "c-j",
            "tab",
            "c-v",
            "c-z",
            "escape",
        ):
            keys.add(key, filter=~is_typing, eager=True)(self._on_key)
        keys.add(Keys.BracketedPaste, filter=~is_typing)(
            lambda e: self.act(Action("paste", e.data))
        )
        keys.add("escape", filter=is_typing, eager=True)(lambda _: self._submit(None))
        keys.add("c-d", filter=is_typing)(lambda _: self._submit(self.buffer.text))
        keys.add("enter", filter=is_typing)(self._on_enter)
        return keys

    def _on_enter(self, event: KeyPressEvent) -> None:
        is_on_empty_line = (
            not self.buffer.document.current_line and self.buffer.document.on_last_line
        )
        is_pasting = len(event.app.key_processor.input_queue) > BURST_OF_KEYS
        if (self.prompt and self.prompt.is_one_line) or (is_on_empty_line and not is_pasting):
            self._submit(self.buffer.text)
        else:
            self.buffer.insert_text("\n")

    def _submit(self, text: str | None) -> None:
        prompt = self.prompt
        self.ask(None)
        if prompt:
            self.act(
                Action(f"{prompt.key} cancelled") if text is None else Action(prompt.key, text)
            )

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        key = key.value if isinstance(key, Keys) else key
        if self.burst or len(event.app.key_processor.input_queue) >= BURST_OF_KEYS:
            if not self.burst:
                self._end_burst_when_quiet(0)
            self.burst.append(event.data)
            return
        was_help, self.shows_help = self.shows_help, key == "?" and not self.shows_help
        page = self._report_size()[1] - 1
        steps = {"pageup": -page, "k": -1, "pagedown": page, " ": page, "j": 1}
        if key in steps:
            self.scroll += steps[key]
        elif key == "v":
            self.is_whole, self.scroll = not self.is_whole, 0
        elif prompt := self.prompt_for(key):  # At once, so that what is typed next goes into it.
            self.ask(prompt)
        elif not (was_help and key == "escape"):
            self.act(Action(key))

    def _end_burst_when_quiet(self, length: int) -> None:
        if length and length == len(self.burst):
            self.act(Action("paste", "".join(self.burst)))
            self.burst = []
        elif self.app.loop:
            self.app.loop.call_later(QUIET_S, self._end_burst_when_quiet, len(self.burst))

    def _request(self) -> str:
        if not self.prompt:
            return ""
        how = "Enter" if self.prompt.is_one_line else "an empty line"
        return f"{self.prompt.request} End with {how}; Esc goes back."

    def _footer(self) -> str:
        hidden = len(self._report()) - self.scroll - self._report_size()[1]
        return FOOTER.replace("up/down", "PgDn more") if hidden > 0 else FOOTER

    def _top(self) -> list[Row]:
        """The heading, the rows of as many puzzles as leave room for a report, and any notice."""
        board, (height, width) = self.board, self.app.output.get_size()
        entries = dict(board.entries)
        names, room = sorted(entries, key=natural_order), max(1, height - LEAST_REPORT_ROWS - 4)
        at = names.index(board.current) if board.current in names else 0
        listed = names[max(0, min(at - room // 2, len(names) - room)) :][:room]
        more = f" ({len(names) - len(listed)} more puzzles)" if listed != names else ""
        rows: list[Row] = [(("dim", clipped(board.heading, width - len(more)) + more),)]
        widest = min(LONGEST_NAME, max(map(columns_of, listed), default=0))
        for name in listed:
            entry, label = entries[name], clipped(name, widest)
            mark, gap = "> " if name == board.current else "  ", widest + 2 - columns_of(label)
            row: Row = (("bold", mark + label), " " * gap, *entry.row)
            key = f"  [{entry.next_key}]" if entry.next_key else ""
            if name != board.current:  # It gets one line, and its key must not be what is cut.
                row = folded(row, max(width // 2, width - len(key)))[0]
            rows += folded((*row, ("bold", key)), width, indent=widest + 4)
        if board.notice:
            rows += folded((("yellow", board.notice),), width)[:2]
        return [*rows, (("dim", "-" * width),)]

    def _report_size(self) -> tuple[int, int]:
        height, width = self.app.output.get_size()
        typed = 1 + min(MOST_TYPED_ROWS, self.buffer.document.line_count) if self.prompt else 0
        return width, max(1, height - len(self._top()) - typed - 1)

    def _report(self) -> list[Row]:
        if self.shows_help:
            return [(line,) for line in HELP.split("\n")]
        entry, size = self.board.entries.get(self.board.current), self._report_size()
        sections = entry.sections if entry else []
        sections = [entry.overlay] if entry and entry.overlay else sections
        if sections[:1] != self.shown[:1]:
            self.scroll = 0
        if self.written[0] != (key := (sections, size, self.is_whole)):
            sheet = Sheet((size[0], size[1] + 2), self.is_whole)
            for section in sections:
                section(sheet)
            self.written = key, [line for row in sheet.rows for line in folded(row, size[0])]
        self.shown = sections
        return self.written[1]

    def _page(self) -> StyleAndTextTuples:
        report, height = self._report(), self._report_size()[1]
        self.scroll = max(0, min(self.scroll, len(report) - height))
        styles = {} if os.environ.get("NO_COLOR") else STYLES
        fragments: StyleAndTextTuples = []
        for row in (*self._top(), *report[self.scroll : self.scroll + height]):
            for part in row:
                style = "" if isinstance(part, str) else styles.get(part[0], "")
                fragments.append((style, visible(text_of(part))))
            fragments.append(("", "\n"))
        return fragments[:-1]
