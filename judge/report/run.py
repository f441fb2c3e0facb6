"""The report of `judge run`: failures as they come, then a line for each puzzle."""

from collections import Counter
from collections.abc import Callable

from judge.model import Puzzle, Result, Verdict
from judge.report.details import colour_of, full_message, show_details, show_field, show_headline
from judge.report.terminal import Terminal, plural, some_of

SHOWN_IN_FULL = 3
NAMED_IN_A_NOTE = 3


class RunReport:
    def __init__(self, terminal: Terminal, command_for: Callable[[Puzzle, str], str]) -> None:
        self.terminal, self.command_for = terminal, command_for
        self.results: dict[Puzzle, list[Result]] = {}
        self.counts: Counter[Verdict] = Counter()
        self.shown: Counter[bool] = Counter()

    def add(self, puzzle: Puzzle, result: Result) -> None:
        self.results.setdefault(puzzle, []).append(result)
        self.counts[result.verdict] += 1
        if result.verdict is Verdict.AC:
            return
        show_headline(self.terminal, f"{puzzle.name}/{result.case}", result)
        # Cases that merely ran must not use up the room for failures.
        self.shown[result.verdict.is_failure] += 1
        if self.shown[result.verdict.is_failure] <= SHOWN_IN_FULL:
            show_details(self.terminal, result)
            show_field(self.terminal, "rerun", self.command_for(puzzle, result.case))
            self.terminal.say()

    def finish(self, as_json: bool) -> int:
        """Print the summary and return the exit code."""
        if max(self.shown.values(), default=0) > SHOWN_IN_FULL:
            self.terminal.say()
        for puzzle, results in self.results.items():
            self._summarise(puzzle, results)
        if as_json:
            cases = [_as_json(p, result) for p in self.results for result in self.results[p]]
            self.terminal.json(cases=cases)
        passed, total = self.counts[Verdict.AC], self.counts.total()
        failed = sum(count for verdict, count in self.counts.items() if verdict.is_failure)
        if not (passed or failed or self.counts[Verdict.JE]):
            reason = "no case has an expected output" if total else "there are no cases to run"
            self.terminal.warn(f"nothing was checked: {reason}")
            return 2
        totals = {
            "passed": passed,
            "failed": failed,
            "could not be judged": self.counts[Verdict.JE],
            "had no expected output": self.counts[Verdict.RAN],
        }
        code = 2 if self.counts[Verdict.JE] else 1 if failed else 0
        text = ", ".join(f"{count:,} {what}" for what, count in totals.items() if count)
        self.terminal.say(("red" if code else "green", f"{plural(total, 'case')}: {text}"))
        return code

    def _summarise(self, puzzle: Puzzle, results: list[Result]) -> None:
        counts = Counter(result.verdict for result in results)
        self.terminal.say(
            puzzle.name.ljust(max(len(other.name) for other in self.results)),
            *((colour_of(v), f"  {counts[v]:>2} {v}") for v in Verdict if counts[v]),
            ("dim", f"  max {max(result.time_s for result in results):.2f} s"),
            ("dim", f", {max(result.memory_mb for result in results):.0f} MB"),
        )
        for note in dict.fromkeys(note for result in results for note in result.notes):
            names = [result.case for result in results if note in result.notes]
            listed = some_of(names, NAMED_IN_A_NOTE)
            self.terminal.say(("yellow", "  note: "), f"{note} ({listed}); a site may be stricter")


def _as_json(puzzle: Puzzle, result: Result) -> dict[str, object]:
    return {
        "puzzle": puzzle.name,
        "case": result.case,
        "verdict": result.verdict,
        "time_s": round(result.time_s, 3),
        "memory_mb": round(result.memory_mb, 1),
        "message": full_message(result),
    }
