"""One case in full, on one screen."""

from judge.model import Difference, Preview, Result, Spot, Verdict
from judge.report.terminal import Terminal, plural, visible

WIDTH = 66
INPUT_LINES = 6
OUTPUT_LINES = 4
STDERR_LINES = 5
MARGIN = 12


def colour_of(verdict: Verdict) -> str:
    return "green" if verdict is Verdict.AC else "red" if verdict.is_failure else "yellow"


def full_message(result: Result) -> str:
    return "; ".join(filter(None, (result.message, result.hint, *result.notes)))


def show_headline(terminal: Terminal, title: str, result: Result) -> None:
    terminal.say((colour_of(result.verdict), f"{result.verdict:<4}"), f"{title}: {result.message}")


def show_field(terminal: Terminal, label: str, *rows: str) -> None:
    for row in rows:
        terminal.say(("dim", f"  {label}".ljust(MARGIN)), row)
        label = ""


def show_details(terminal: Terminal, result: Result, input_lines: int = INPUT_LINES) -> None:
    if result.verdict is Verdict.JE:
        return
    show_field(terminal, "input", *_preview_rows(result.input, input_lines))
    if result.difference:
        _show_difference(terminal, result.difference)
    else:
        if result.verdict is Verdict.WA:
            show_field(terminal, "expected", *_preview_rows(result.answer, OUTPUT_LINES))
        if result.output.line_count or not result.stderr:
            show_field(terminal, "printed", *_preview_rows(result.output, OUTPUT_LINES))
    stderr = result.stderr.rstrip().split("\n") if result.stderr.strip() else []
    if result.verdict is Verdict.TLE and stderr[-1:] == ["KeyboardInterrupt"]:
        show_field(terminal, "stuck at", *_stderr_rows(stderr[:-1], 3))
    else:
        show_field(terminal, "stderr", *_stderr_rows(stderr, STDERR_LINES))
    if result.hint:
        show_field(terminal, "hint", result.hint)


def _marked(text: str) -> str:
    """Text with the spaces at its end drawn as dots."""
    body = text.rstrip(" ")
    return visible(body) + "·" * (len(text) - len(body))


def _row(text: str, width: int = WIDTH) -> str:
    text = _marked(text)
    return text if len(text) <= width else text[: width - 3] + "..."


def _stderr_rows(lines: list[str], most: int) -> list[str]:
    rows = [visible(line) for line in lines[-most:] if not line.startswith("Traceback (most")]
    # A traceback's path is long, and it is the end of that line that matters.
    return [
        "..." + row[3 - WIDTH :] if len(row) > WIDTH and row.startswith("  File") else _row(row)
        for row in rows
    ]


def _preview_rows(preview: Preview, most: int) -> list[str]:
    shown = preview.lines if preview.line_count <= most else preview.lines[: most - 1]
    rows = [_row(line) for line in shown]
    if hidden := preview.line_count - len(shown):
        rows.append(f"({plural(hidden, 'more line')})")
    return rows or ["(nothing)"]


def _show_difference(terminal: Terminal, difference: Difference) -> None:
    digits = len(str(max(spot.line for spot in difference)))

    def rows(spot: Spot) -> list[str]:
        here = "(end of output)" if spot.past_end else _marked(spot.left + spot.right)
        texts = [*(_row(row, WIDTH - digits - 3) for row in spot.above), here]
        first = spot.line - len(spot.above)
        return [f"{number:>{digits}} | {text}" for number, text in enumerate(texts, first)]

    show_field(terminal, "expected", *rows(difference.expected))
    show_field(terminal, "got", *rows(difference.got))
    terminal.say(" " * (MARGIN + digits + 3 + _columns(difference.got.left)), ("red", "^"))


def _columns(text: str) -> int:
    from unicodedata import combining, east_asian_width

    return sum(1 + (east_asian_width(c) in "WF") for c in visible(text) if not combining(c))
