"""The report of `judge stress`."""

from judge import casefile
from judge.model import Preview
from judge.report.details import (
    first_rows,
    full_message,
    show_details,
    show_field,
    show_headline,
)
from judge.report.shape import show_doubts, show_shape
from judge.report.terminal import Terminal, plural
from judge.search.reduce import Reduction
from judge.search.rounds import Trial
from judge.search.search import TOLD_APART, Search

ROOM = 27  # Rows, enough for a short input whole.
ROUNDS_PER_INPUT = 10  # More than this, and the source is repeating itself.
SKIPS = {
    "crashed": "the brute force crashed on",
    "hung": "the brute force was too slow on",
    "undrawn": "no input could be drawn for",
}


def pace(search: Search) -> str:
    return f"{plural(search.tally.rounds, 'round')} {_speed(search)}"


def _speed(search: Search) -> str:
    rate = search.tally.rounds / search.seconds if search.seconds else 0
    return f"in {search.seconds:.1f} s ({rate:,.0f} a second)"


def measure(text: bytes) -> str:
    return f"{plural(len(text.splitlines()), 'line')}, {plural(len(text), 'byte')}"


def excerpt(text: bytes) -> list[str]:
    lines = casefile.split_lines(text)
    return first_rows(Preview(lines, len(lines)), 10)


def show_search(terminal: Terminal, search: Search) -> None:
    tally = search.tally
    if tally.first_unconfirmed:
        seed, verdict = tally.first_unconfirmed
        others = f", nor did {tally.unconfirmed - 1} more" if tally.unconfirmed > 1 else ""
        terminal.warn(
            f"seed {seed} gave {verdict} once, but it did not repeat in a fresh process{others}"
        )
    if skips := [f"{SKIPS[why]} {plural(count, 'seed')}" for why, count in tally.skipped.items()]:
        terminal.say(("dim", f"Skipped: {'; '.join(skips)}."))
    if tally.failure:
        terminal.say(f"Seed {tally.failure.round.seed} fails, after {pace(search)}.")
        return
    _warn_of_empty_search(terminal, search)
    passed = tally.rounds - tally.unconfirmed
    verdict = f"{plural(passed, 'round')} passed" + (
        "" if search.executor.compares else " (no crash)"
    )
    worst = f"; at worst {tally.worst_s:.2f} s and {tally.worst_mb:.0f} MB"
    if tally.rounds:
        doubts = search.source.doubts
        colour = "yellow" if tally.unconfirmed or doubts else "green"
        terminal.say((colour, verdict), f" {_speed(search)}{worst}")
        if doubts:
            terminal.say(("yellow", "The inputs are a guess, and the real ones may go further:"))
            show_doubts(terminal, doubts)


def _warn_of_empty_search(terminal: Terminal, search: Search) -> None:
    """A pass says little if the rounds were all alike, or mostly skipped."""
    tally, name = search.tally, search.source.name
    rounds, kinds = tally.rounds, len(tally.inputs)
    if tally.skipped.total() > rounds:
        terminal.warn(
            f"most inputs were skipped: {name} may allow illegal ones, or the brute force is wrong"
        )
    if tally.inputs == {hash(b"")} or tally.inputs == {hash(b"\n")}:
        terminal.warn(f"every input was empty: {name} must print to stdout")
    elif (
        kinds < TOLD_APART and rounds > ROUNDS_PER_INPUT * kinds > 0 and not search.source.shape
    ) or kinds == 1 < rounds:
        different = f"only {plural(kinds, 'different one')} in {plural(rounds, 'round')}"
        terminal.warn(f"{name} kept printing the same input: {different}")
    if tally.answers and tally.answers <= {hash(b""), hash(b"\n")}:
        terminal.warn("every answer was empty, so the rounds compared nothing")
    elif len(tally.answers) == 1 < kinds:
        terminal.warn("every answer was the same, so these inputs may miss what the puzzle asks")


def show_failure(terminal: Terminal, reduction: Reduction) -> None:
    best, source = reduction.best, reduction.source
    terminal.say()
    show_headline(terminal, reduction.executor.puzzle.name, best.result, bool(source.doubts))
    show_details(terminal, best.result, ROOM)
    show_field(
        terminal, "size", f"{measure(reduction.found.round.text)} -> {measure(best.round.text)}"
    )
    if source.shape:
        show_shape(terminal, source.shape)
        if not source.doubts:
            show_field(terminal, "", f"The input is only as legal as {source.name}.")
    show_doubts(terminal, source.doubts)
    if not reduction.is_recordable:
        terminal.warn(
            f"not shrunk: the randomness of {reduction.source.name} cannot be recorded (use "
            f"Python's random); this is the smallest failure among further seeds ({best.round.seed})"
        )
    elif not reduction.is_confirmed:
        terminal.warn("the shrunk failure did not repeat, so this is the input as found")
    elif reduction.ran_out_of_time:
        terminal.warn("shrinking gave up for lack of time or gain; a smaller input may exist")
    if best is reduction.found and reduction.brute_failures and reduction.ran_out_of_time:
        terminal.warn(
            "the brute force crashed or was too slow on the smaller inputs that were tried"
        )
    if not reduction.is_steady:
        terminal.warn("this failure does not repeat on every run: is it chance, or a set's order?")


def show_json(
    terminal: Terminal,
    name: str,
    rounds: int,
    seconds: float,
    best: Trial | None,
    case: str | None,
    doubts: list[str],
) -> None:
    terminal.json(
        doubts=doubts,
        puzzle=name,
        rounds=rounds,
        seconds=round(seconds, 3),
        failure=best
        and {
            "verdict": best.result.verdict,
            "seed": best.round.seed,
            "case": case,
            "message": full_message(best.result),
        },
    )
