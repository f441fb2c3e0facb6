"""One case in full, on one screen."""

import textwrap
from dataclasses import replace
from unicodedata import combining, east_asian_width

from judge.model import Difference, Outcome, Preview, Result, Spot
from judge.report.terminal import Terminal, plural, visible

WIDTH = 66
MARGIN = 12
ROOM = 18  # Rows. With a headline, a rerun command and a summary, that is a screen of 24.
SHORT_INPUT = 20  # Lines. Of a longer one, the first few say as much as the first many.
LONG_INPUT_ROWS = 6
OUTPUT_ROWS = 4
DIFFERENCE_ROWS = 3
COLOURS = {Outcome.PASSED: "green", Outcome.FAILED: "red", Outcome.UNKNOWN: "yellow"}


def label_of(result: Result) -> str:
    """Its verdict, with a question mark if that rests on a guess."""
    is_doubted = result.is_failure and result.outcome is Outcome.UNKNOWN
    return f"{result.verdict}?" if is_doubted else result.verdict


def full_message(result: Result) -> str:
    said = result.stderr.lines if result.verdict in ("CE", "JE") else ()
    errors = [line for line in said if "error" in line][:1]
    return "; ".join(filter(None, (result.message, *errors, result.hint, *result.notes)))


def show_headline(terminal: Terminal, title: str, result: Result) -> int:
    """Returns the rows that it takes."""
    text = f"{title}: {result.message}" if result.message else title
    terminal.say((COLOURS[result.outcome], f"{label_of(result):<3} "), text)
    return (len(visible(text)) + 3) // terminal.size[0] + 1


def show_field(terminal: Terminal, label: str, *rows: str) -> None:
    for row in rows:
        terminal.say(("dim", f"  {label}".ljust(MARGIN)), row)
        label = ""


def show_all(terminal: Terminal, result: Result) -> None:
    """For `-v`: nothing is cut."""
    texts = {
        "input": result.input,
        "expected": result.answer,
        "printed": result.output,
        "dialogue": result.dialogue,
        "stderr": result.stderr if result.stderr.lines else None,
    }
    for label, text in texts.items():
        if text:
            cut = text.line_count - len(text.lines)
            rows = [*map(_marked, text.lines)]
            if cut:
                rows.insert(0, f"({plural(cut, 'earlier line')})")
            show_field(terminal, label, *rows or ["(nothing)"])
    show_field(terminal, "hint", *filter(None, [result.hint]))


def show_details(terminal: Terminal, result: Result, room: int = ROOM) -> None:
    """Each part gets its least, and the rows left over go to the parts that need them most."""
    label, stderr = _stderr_of(result)
    given, dialogue = result.input or Preview(), result.dialogue or Preview()
    test = result.failed_test.input if result.failed_test else Preview()
    outputs = _outputs_of(result)
    context = max(len(spot.above) for spot in result.difference.spots) if result.difference else 0
    hint = wrapped(result.hint)
    wishes = {
        "input": given.line_count if given.line_count <= SHORT_INPUT else LONG_INPUT_ROWS,
        "test": test.line_count,
        "dialogue": min(dialogue.line_count, 10),
        "stderr": stderr.line_count,
        **{name: min(text.line_count, OUTPUT_ROWS) for name, text in outputs.items()},
    }
    rows = {name: min(wish, 2) for name, wish in wishes.items()}
    room -= sum(max(1, count) for count in rows.values() if count) + len(hint)
    room -= sum(1 for text in outputs.values() if not text.line_count)
    if result.difference:
        room -= DIFFERENCE_ROWS
    turns = [
        ("dialogue", 10),
        ("stderr", 0 if result.verdict == "WA" else 4),
        ("test", SHORT_INPUT),
        ("input", SHORT_INPUT),
    ]
    for name, most in [*turns, *((name, OUTPUT_ROWS) for name in outputs), ("stderr", 5)]:
        more = max(0, min(room, min(most, wishes[name]) - rows[name]))
        rows[name], room = rows[name] + more, room - more
    context = max(0, min(context, room // 2))
    rows["stderr"] += max(0, room - 2 * context)
    if result.input:
        show_field(terminal, "input", *first_rows(given, rows["input"]))
    if result.failed_test:
        show_field(terminal, f"test {result.failed_test.number}", *first_rows(test, rows["test"]))
    if result.dialogue:
        show_field(terminal, "dialogue", *_dialogue_rows(dialogue, rows["dialogue"]))
    if result.difference:
        _show_difference(terminal, result.difference, context)
    for name, text in outputs.items():
        show_field(terminal, name, *first_rows(text, rows[name]))
    is_compilers = result.verdict in ("CE", "JE")
    take = first_rows if is_compilers and stderr.lines else _last_rows
    show_field(terminal, "compiler" if is_compilers else label, *take(stderr, rows["stderr"]))
    show_field(terminal, "hint", *hint)


def _outputs_of(result: Result) -> dict[str, Preview]:
    outputs = {}
    if result.answer and (result.verdict == "WA" or result.is_other_answer):
        outputs["expected"] = result.answer
    if result.output and (result.output.line_count or not result.stderr.lines):
        outputs["printed"] = result.output
    return {} if result.difference else outputs


def _stderr_of(result: Result) -> tuple[str, Preview]:
    """Without the lines of a traceback that say nothing."""
    lines = [line for line in result.stderr.lines if not line.startswith("Traceback (most")]
    while lines and not lines[-1].strip():
        lines.pop()
    if result.verdict == "TLE" and lines[-1:] == ["KeyboardInterrupt"]:
        starts = [number for number, line in enumerate(lines) if line.startswith("  File")]
        lines = lines[starts[-1] if starts else -1 : -1]
        return "stuck at", Preview(tuple(lines), len(lines))
    dropped = len(result.stderr.lines) - len(lines)
    return "stderr", Preview(tuple(lines), result.stderr.line_count - dropped)


def wrapped(text: str) -> list[str]:
    if len(text) <= WIDTH:
        return [text] if text else []
    return textwrap.wrap(text, WIDTH, break_on_hyphens=False, break_long_words=False)


def _marked(text: str) -> str:
    """Text with the spaces at its end drawn as dots."""
    body = text.rstrip(" ")
    return visible(body) + "·" * (len(text) - len(body))


def _row(text: str, width: int = WIDTH) -> str:
    text = _marked(text)
    if len(text) <= width:
        return text
    # A traceback's path is long, and it is the end of that line that matters.
    return "..." + text[3 - width :] if text.startswith("  File") else text[: width - 3] + "..."


def first_rows(text: Preview, most: int) -> list[str]:
    shown = text.lines if text.line_count <= most else text.lines[: most - 1]
    rows = [_row(line) for line in shown]
    if hidden := text.line_count - len(shown):
        rows.append(f"({plural(hidden, 'more line')})")
    return rows or ["(nothing)"]


def _last_rows(text: Preview, most: int) -> list[str]:
    shown = text.lines if text.line_count <= most else text.lines[1 - most :]
    hidden = text.line_count - len(shown)
    mark = [f"({plural(hidden, 'earlier line')} cut; judge run -v shows all)"] if hidden else []
    return mark + [_row(line) for line in shown]


def _dialogue_rows(dialogue: Preview, most: int) -> list[str]:
    speakers = {">": "solution:  ", "<": "interactor:"}
    lines = tuple(speakers[line[0]] + line[1:] for line in dialogue.lines)
    return _last_rows(replace(dialogue, lines=lines), most) or ["(nothing was sent)"]


def _show_difference(terminal: Terminal, difference: Difference, context: int) -> None:
    digits = len(str(max(spot.line for spot in difference.spots)))

    def rows(spot: Spot) -> list[str]:
        here = "(end of output)" if spot.past_end else _marked(spot.left + spot.right)
        above = spot.above[max(0, len(spot.above) - context) :]
        texts = [*(_row(row, WIDTH - digits - 3) for row in above), here]
        return [f"{n:>{digits}} | {text}" for n, text in enumerate(texts, spot.line - len(above))]

    show_field(terminal, "expected", *rows(difference.expected))
    show_field(terminal, "got", *rows(difference.got))
    terminal.say(" " * (MARGIN + digits + 3 + columns_of(difference.got.left)), ("red", "^"))


def columns_of(text: str) -> int:
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in visible(text) if not combining(c))
