"""Find a small input that breaks a solution, and save it as a case.

Inputs come from gen.py in the puzzle's cases folder, else from shape.txt there, else from a shape
guessed from its cases and statement.txt. brute.py, beside them, prints the right answer.
"""

import os
from contextlib import suppress
from dataclasses import replace

from judge.commands import options
from judge.commands.arguments import Argument, Arguments
from judge.model import JudgeError
from judge.process import system
from judge.process.pool import Pool
from judge.report import stress as report
from judge.report.details import show_details, show_field, show_headline
from judge.report.run import drop_command
from judge.report.terminal import Terminal
from judge.search import start
from judge.search.executor import Executor, brute_force_of
from judge.search.helpers import HelperError
from judge.search.reduce import Reduction
from judge.search.rounds import Trial
from judge.search.search import Search
from judge.search.sources import InputSource, source_for
from judge.workspace import settings, store
from judge.workspace.find import DOUBT_SUFFIX, find_cases
from judge.workspace.puzzles import SAVED_PREFIX, only_cases, set_up_warnings

DEFAULT_SECONDS = 10
DOUBT_HEADING = "This case may be illegal. If it is legal, delete this file."
ARGUMENTS = (
    options.PUZZLE,
    Argument(
        "--seconds",
        "S",
        f"search for this long (default, without --rounds: {DEFAULT_SECONDS})",
        options.converter(settings.SECONDS),
    ),
    Argument("--rounds", "N", "try at most this many inputs", options.whole_number(1)),
    options.SEED,
    Argument("--case", "NAME", "shrink this stored case instead of searching"),
    *options.JUDGING,
)


def execute(arguments: Arguments, terminal: Terminal) -> int:
    return Stress(arguments, terminal).run()


class Stress:
    def __init__(self, arguments: Arguments, terminal: Terminal) -> None:
        self.arguments, self.terminal = arguments, terminal
        self.space = options.workspace(arguments, terminal)
        self.puzzle = self.space.load(options.completed(self.space, arguments.puzzle, terminal))
        self.executor = Executor(self.puzzle, brute_force_of(self.puzzle))
        self.search: Search | None = None
        self.doubts: list[str] = []

    def run(self) -> int:
        reduction = None
        try:
            with Pool(self.arguments.jobs, self.arguments.rounds or float("inf")) as pool:
                if unbuilt := start.compile_error(pool.runners[0], self.executor):
                    return self._report_unbuilt(unbuilt)
                reduction = (
                    self._search(pool) if self.arguments.case is None else self._stored(pool)
                )
                if reduction:
                    reduction.run(pool, lambda: self._show_progress(reduction))
        except KeyboardInterrupt:
            if reduction:
                with Pool(1) as pool, suppress(KeyboardInterrupt):
                    reduction.confirm(pool)
            self._finish(reduction)
            raise
        self._finish(reduction)
        if self.search and not self.search.tally.rounds:
            raise JudgeError("nothing was checked: every input was skipped")
        return 1 if reduction else 0

    def _search(self, pool: Pool) -> Reduction | None:
        arguments, terminal, runner = self.arguments, self.terminal, pool.runners[0]
        source = source_for(self.puzzle)
        self.doubts = source.doubts
        self._warn(source)
        limits = self.executor.limits.for_helpers()
        if source.shape:
            limits = start.patience_for(
                runner, self.executor, start.smallest_input(self.executor), 0.2
            )
        seed = options.first_seed(arguments)
        terminal.say(f"Searching from seed {seed}, with {source.name}.")
        self.search = search = Search(self.executor, source, seed, limits)
        seconds = arguments.seconds or (None if arguments.rounds else DEFAULT_SECONDS)
        try:
            search.run(
                pool, arguments.rounds, seconds, lambda: terminal.progress(report.pace(search))
            )
        except HelperError as error:
            raise self._explained(error) from None
        except KeyboardInterrupt:
            report.show_search(terminal, search)
            raise
        report.show_search(terminal, search)
        if not (found := search.tally.failure):
            return None
        pool.stop()
        return Reduction(
            self.executor,
            source,
            found,
            start.patience_for(runner, self.executor, found.round.text, 0.5),
        )

    def _warn(self, source: InputSource) -> None:
        for doubt in (
            *set_up_warnings(self.puzzle, bool(self.executor.brute)),
            *(source.shape.warnings if source.shape else ()),
        ):
            self.terminal.warn(doubt)
        if not self.executor.compares:
            path = self.puzzle.file("brute.py")
            self.terminal.warn(f"there is no {path}, so only crashes and limits are looked for")

    def _explained(self, error: HelperError) -> JudgeError:
        """With the input that a helper failed on, and the command that prints it."""
        lines = [error.details] * bool(error.details)
        if error.given is not None:
            flags = options.with_value("--seed", str(error.seed))
            command = options.gen_command(self.arguments, self.space, self.puzzle, *flags)
            lines += [f"The input, which `{command}` prints:", *report.excerpt(error.given)]
        return JudgeError(f"seed {error.seed}: {error}", "\n".join(lines))

    def _stored(self, pool: Pool) -> Reduction | None:
        from judge.search.drawn import source_that_fits

        cases = only_cases(
            [(self.puzzle, find_cases(self.puzzle.folder)[0])], [self.arguments.case]
        )
        case = cases[0][1][0]
        found = start.stored_failure(pool.runners[0], self.executor, case)
        if found.result.verdict == "RAN":
            raise JudgeError(
                f"case {case.name} has no expected output, and there is no brute force"
            )
        if not found.result.is_failure:
            self.terminal.say(
                ("green", f"Case {case.name} passes"), ", so there is nothing to shrink."
            )
            return None
        source = source_that_fits(self.puzzle, case, found.round.text.decode())
        self.doubts = source.doubts
        limits = replace(self.executor.limits.for_helpers(), time_s=1.5, wait_s=3)
        return Reduction(self.executor, source, found, limits)

    def _show_progress(self, reduction: Reduction) -> None:
        if self.terminal.is_due:
            size = report.measure(reduction.smallest.round.text)
            self.terminal.progress(f"shrinking: {size} (Ctrl-C keeps this)")

    def _report_unbuilt(self, trial: Trial) -> int:
        show_headline(self.terminal, self.puzzle.name, trial.result)
        show_details(self.terminal, trial.result)
        self._show_json(trial, None)
        return 1

    def _finish(self, reduction: Reduction | None) -> None:
        if not reduction:
            self._show_json(None, None)
            return
        with system.uninterrupted():
            case, saved = self._save(reduction.best)
            report.show_failure(self.terminal, reduction)
            show_field(self.terminal, "saved", saved)
            if case:
                rerun = options.rerun_command(self.arguments, self.space, self.puzzle, case)
                show_field(self.terminal, "rerun", rerun)
                if self.puzzle.is_doubted(case):
                    show_field(self.terminal, "to drop", drop_command(self.puzzle, case))
            self._show_json(reduction.best, case)

    def _show_json(self, best: Trial | None, case: str | None) -> None:
        if self.arguments.json:
            rounds, seconds = (
                (self.search.tally.rounds, self.search.seconds) if self.search else (0, 0.0)
            )
            report.show_json(
                self.terminal, self.puzzle.name, rounds, seconds, best, case, self.doubts
            )

    def _save(self, best: Trial) -> tuple[str | None, str]:
        """The case's name, and a line that says where it is."""
        if self.puzzle.is_bundled:
            return None, "no: the bundled puzzles are read-only"
        folder = self.puzzle.folder
        answer = None if best.round.answer is None else store.held(best.round.answer)
        try:
            with store.all_or_nothing(self.space.root.path) as new:
                names = store.numbered(SAVED_PREFIX)
                name, is_new = store.CaseFolder(folder).add(
                    new, names, store.held(best.round.text), answer
                )
                if is_new and self.doubts and name.startswith(SAVED_PREFIX):
                    note = "\n".join([DOUBT_HEADING, *self.doubts, ""])
                    if not self.puzzle.is_doubted(name):
                        new.file(self.puzzle.file(name + DOUBT_SUFFIX), note.encode())
        except JudgeError as error:
            return None, f"no: {error}"
        return name, os.path.join(folder, name + ".in") + ("" if is_new else " (already there)")
