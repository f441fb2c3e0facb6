"""The report of `judge stress`."""

from judge.report.details import full_message, show_details, show_field, show_headline
from judge.report.terminal import Terminal, plural
from judge.stress.reduce import Reduction
from judge.stress.search import INPUTS_TOLD_APART, Search
from judge.stress.trial import Trial

INPUT_LINES = 20
ROUNDS_PER_INPUT = 10  # More than this, and the generator is repeating itself.


def pace(search: Search) -> str:
    return f"{plural(search.rounds, 'round')} {_speed(search)}"


def _speed(search: Search) -> str:
    rate = search.rounds / search.seconds if search.seconds else 0
    return f"in {search.seconds:.1f} s ({rate:,.0f} a second)"


def measure(text: bytes) -> str:
    return f"{plural(len(text.splitlines()), 'line')}, {plural(len(text), 'byte')}"


def show_search(terminal: Terminal, search: Search) -> None:
    if search.unconfirmed:
        first = search.unconfirmed[0]
        others = len(search.unconfirmed) - 1
        terminal.warn(
            f"seed {first.seed} gave {first.result.verdict} once, but it did not repeat in a fresh "
            f"process{f', nor did {others} more' if others else ''}: {first.result.message}"
        )
    if search.failure:
        terminal.say(f"Seed {search.failure.seed} fails, after {pace(search)}.")
        return
    kinds = len(search.inputs)
    repeats = kinds < INPUTS_TOLD_APART and search.rounds > ROUNDS_PER_INPUT * kinds
    if repeats or (kinds == 1 and search.rounds > 1):
        terminal.warn(
            f"{search.setup.generator} kept printing the same input: "
            f"only {plural(kinds, 'different one')} in {plural(search.rounds, 'round')}"
        )
    passed = search.rounds - len(search.unconfirmed)
    verdict = f"{plural(passed, 'round')} passed" + ("" if search.setup.brute else " (no crash)")
    terminal.say(("yellow" if search.unconfirmed else "green", verdict), f" {_speed(search)}")


def show_failure(terminal: Terminal, reduction: Reduction, saved: str, rerun: str | None) -> None:
    best = reduction.best
    terminal.say()
    show_headline(terminal, reduction.setup.puzzle.name, best.result)
    show_details(terminal, best.result, INPUT_LINES)
    before, after = measure(reduction.found.text), measure(best.text)
    show_field(terminal, "size", f"{before} -> {after}")
    if not reduction.is_recordable:
        terminal.warn(
            f"not shrunk: the randomness of {reduction.setup.generator} cannot be recorded (use "
            f"the random module); this is the smallest failure among further seeds ({best.seed})"
        )
    elif reduction.ran_out_of_time:
        terminal.warn("shrinking reached its time bound; a smaller input may exist")
    if not reduction.is_steady:
        terminal.warn("this failure does not repeat on every run: is it chance, or a set's order?")
    show_field(terminal, "saved", saved)
    if rerun:
        show_field(terminal, "rerun", rerun)


def show_json(terminal: Terminal, search: Search, best: Trial | None, case: str | None) -> None:
    terminal.json(
        puzzle=search.setup.puzzle.name,
        rounds=search.rounds,
        seconds=round(search.seconds, 3),
        failure=best
        and {
            "verdict": best.result.verdict,
            "seed": best.seed,
            "case": case,
            "message": full_message(best.result),
        },
    )
