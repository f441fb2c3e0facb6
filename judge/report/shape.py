"""Show the shape that inputs were drawn from, and the doubts about it."""

from collections.abc import Sequence

from judge.report.details import WIDTH, show_field, wrapped
from judge.report.terminal import Terminal
from judge.search.oracles import Oracle
from judge.search.shapes import KnownShape
from judge.shape.notation.writing import layout_lines, rule_lines

MOST_DOUBTS = 3  # More would push the failure off the screen.


def show_shape(terminal: Terminal, known: KnownShape) -> None:
    """Rules stand side by side, to save rows."""
    shape = known.written
    if shape.source:
        rules = list(dict.fromkeys(map(shape.quote, shape.rules)))
    else:
        rules = rule_lines(shape.rules)
    rows: list[str] = []
    for rule in rules:
        if rows and len(f"{rows[-1]};  {rule}") <= WIDTH:
            rows[-1] += f";  {rule}"
        else:
            rows.append(rule)
    show_field(terminal, "shape", *layout_lines(shape.layout), *rows)


def show_doubts(terminal: Terminal, doubts: Sequence[str]) -> None:
    doubts = [doubt for doubt in doubts if terminal.is_news(doubt)]
    shown = doubts if terminal.is_verbose else doubts[:MOST_DOUBTS]
    for doubt in shown:
        show_field(terminal, "doubt", *wrapped(doubt))
    if others := len(doubts) - len(shown):
        show_field(terminal, "", f"({others} more; {terminal.way_to_more})")


def show_checks(terminal: Terminal, oracles: Sequence[Oracle]) -> None:
    show_field(terminal, "checked", *(each.checks for each in oracles))
