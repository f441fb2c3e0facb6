"""The report of `judge run`: failures as they come, then a line for each puzzle."""

from collections import Counter
from collections.abc import Callable, Iterable

from judge.model import FAILURES, VERDICTS, Result, Verdict
from judge.report import details
from judge.report.terminal import Terminal, plural, removal_command, some_of
from judge.workspace.puzzles import Puzzle

SHOWN_IN_FULL = 3
NAMED_IN_A_NOTE = 3
FRAME_ROWS = 6  # A rerun command, a blank line, the summary and the prompt.


class RunReport:
    def __init__(
        self,
        terminal: Terminal,
        command_for: Callable[[Puzzle, str], str],
        case_count: int,
        shows_all: bool = False,
    ) -> None:
        self.terminal, self.command_for, self.shows_all = terminal, command_for, shows_all
        self.case_count = case_count
        self.results: dict[Puzzle, list[Result]] = {}
        self.counts: Counter[str] = Counter()
        self.shown: Counter[bool] = Counter()
        self.said: set[tuple[str, str]] = set()
        # On a small terminal, a second failure in full would push the first off the screen.
        screens = terminal.size[1] // 24 if terminal.is_live else SHOWN_IN_FULL
        self.most_in_full = max(1, min(SHOWN_IN_FULL, screens))

    def add(self, puzzle: Puzzle, result: Result) -> None:
        self.results.setdefault(puzzle, []).append(result)
        self.counts[result.verdict] += 1
        if result.is_about_program:
            if (puzzle.name, result.message) in self.said:
                return
            self.said.add((puzzle.name, result.message))
        if result.verdict != "AC" or self.shows_all:
            self._show(puzzle, result)

    @property
    def worst_verdict(self) -> Verdict:
        order: tuple[Verdict, ...] = ("JE", *FAILURES, "AC")
        return next((verdict for verdict in order if self.counts[verdict]), "RAN")

    @property
    def other_answers(self) -> int:
        return sum(1 for results in self.results.values() for r in results if r.is_other_answer)

    @property
    def has_only_doubted_failures(self) -> bool:
        """Some case has passed, and those that failed may be illegal."""
        others = (
            puzzle.is_doubted(result.case)
            for puzzle, results in self.results.items()
            for result in results
            if result.verdict not in ("AC", "RAN")
        )
        return (
            bool(self.counts["AC"] or self.other_answers) and all(others) and not self.counts["JE"]
        )

    def _show(self, puzzle: Puzzle, result: Result) -> None:
        # Cases that merely ran must not use up the room for failures.
        self.shown[result.is_failure] += 1
        is_in_full = self.shown[result.is_failure] <= self.most_in_full
        if self.terminal.is_live and not (is_in_full or self.shows_all):
            if self.shown[result.is_failure] > self.most_in_full + 2:
                return  # The summary names them.
            room = self.terminal.size[0] - len(f"WA  {puzzle.name}/{result.case}: ...")
            if len(result.message) > room:
                result = result._replace(message=result.message[: max(0, room)] + "...")
        is_doubted = result.is_failure and puzzle.is_doubted(result.case)
        title = f"{puzzle.name}/{result.case}"
        used = details.show_headline(self.terminal, title, result, is_doubted)
        if self.shows_all:
            details.show_all(self.terminal, result)
            self.terminal.say()
        elif is_in_full:
            later = min(2, self.case_count - self.counts.total()) if self.terminal.is_live else 0
            room = min(24, self.terminal.size[1]) + 1 - FRAME_ROWS - used - later
            details.show_details(self.terminal, result, room)
            details.show_field(self.terminal, "rerun", self.command_for(puzzle, result.case))
            if is_doubted:
                details.show_field(self.terminal, "to drop", drop_command(puzzle, result.case))
            self.terminal.say()

    def finish(self, as_json: bool) -> int:
        """Print the summary and return the exit code."""
        if max(self.shown.values(), default=0) > self.most_in_full and not self.terminal.is_live:
            self.terminal.say()
        for puzzle, results in self.results.items():
            self._summarise(puzzle, results)
        if as_json:
            show_json(
                self.terminal, ((p, result) for p in self.results for result in self.results[p])
            )
        passed, total = self.counts["AC"], self.counts.total()
        failed = total - passed - self.counts["JE"] - self.counts["RAN"]
        others = self.other_answers
        if not (passed or failed or others or self.counts["JE"]):
            reason = "no case has an expected output" if total else "there are no cases to run"
            self.terminal.warn(f"nothing was checked: {reason}")
            return 2
        totals = {
            "passed": passed,
            "failed": failed,
            "could not be judged": self.counts["JE"],
            "had no expected output": self.counts["RAN"] - others,
            "not checked, as any answer may be right": others,
        }
        code = exit_code(self.counts)
        text = ", ".join(f"{count:,} {what}" for what, count in totals.items() if count)
        if self.terminal.is_live and self.shown[True] > self.most_in_full + 2:
            names = [r.case for results in self.results.values() for r in results if r.is_failure]
            text += f" ({some_of(names, 5)})"
        colour = "yellow" if others else "green"
        self.terminal.say(("red" if code else colour, f"{plural(total, 'case')}: {text}"))
        return code

    def _summarise(self, puzzle: Puzzle, results: list[Result]) -> None:
        counts = Counter(result.verdict for result in results)
        self.terminal.say(
            puzzle.name.ljust(max(len(other.name) for other in self.results)),
            *((details.colour_of(v), f"  {counts[v]:>2} {v}") for v in VERDICTS if counts[v]),
            ("dim", f"  max {max(result.time_s for result in results):.2f} s"),
            ("dim", f", {max(result.memory_mb for result in results):.0f} MB"),
        )
        for note in dict.fromkeys(note for result in results for note in result.notes):
            names = [result.case for result in results if note in result.notes]
            listed = some_of(names, NAMED_IN_A_NOTE)
            self.terminal.say(("yellow", "  note: "), f"{note} ({listed}); a site may be stricter")
        talkers = [r.case for r in results if r.verdict == "AC" and r.stderr.lines]
        if talkers and not self.shows_all:
            listed = some_of(talkers, NAMED_IN_A_NOTE)
            self.terminal.say(("dim", f"  stderr is not shown for {listed}; judge run -v shows it"))


def exit_code(verdicts: Iterable[str]) -> int:
    seen = set(verdicts)
    if "JE" in seen:
        return 2
    return 1 if seen.intersection(FAILURES) else 0


def drop_command(puzzle: Puzzle, case: str) -> str:
    return removal_command(puzzle.file(case))


def show_json(terminal: Terminal, results: Iterable[tuple[Puzzle, Result]], **more: object) -> None:
    cases = [
        {
            "puzzle": puzzle.name,
            "case": result.case,
            "verdict": result.verdict,
            "time_s": round(result.time_s, 3),
            "memory_mb": round(result.memory_mb, 1),
            "message": details.full_message(result),
        }
        for puzzle, result in results
    ]
    terminal.json(cases=cases, **more)
