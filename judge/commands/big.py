"""Run a solution on the largest legal inputs, and show its time and memory against the limits."""

from dataclasses import replace

from judge.commands import options
from judge.commands.arguments import Arguments
from judge.model import Result
from judge.process.pool import Pool
from judge.report import big as report
from judge.report.details import show_field
from judge.report.run import show_json
from judge.report.shape import show_doubts, show_shape
from judge.report.terminal import Terminal, plural
from judge.search.big import BY_HAND, BigInputs
from judge.search.largest import Largest

ARGUMENTS = (options.PUZZLE, options.SIZE, *options.JUDGING)


def execute(arguments: Arguments, terminal: Terminal) -> int:
    space = options.workspace(arguments, terminal)
    puzzle = space.load(options.completed(space, arguments.puzzle, terminal))
    inputs = BigInputs(puzzle, arguments.size)
    largest = Largest(puzzle, inputs)
    results: list[Result] = []
    patterns, limits = inputs.patterns, largest.limits
    with Pool(arguments.jobs, len(patterns)) as pool:
        for result in largest.results(
            pool, lambda: terminal.progress(f"{len(results)} of {len(patterns)}")
        ):
            results.append(result)
            report.show_row(terminal, result, limits, inputs.sizes.get(result.case, {}))
    for warning in inputs.warnings:
        terminal.warn(warning)
    failures = [result for result in results if result.verdict != "RAN"]
    with Pool(arguments.jobs, 2) as pool:
        results = largest.with_stack_notes(pool, results)
        for failure in {result.verdict: result for result in reversed(failures)}.values():
            rows = report.explanation(failure, largest.diagnose(pool, failure), limits)
            is_doubted = bool(inputs.doubts) and failure.case != BY_HAND
            report.show_failure(
                terminal, f"{puzzle.name}/{failure.case}", failure, rows, is_doubted
            )
            show_field(
                terminal,
                "input",
                options.gen_command(arguments, space, puzzle, "--big", failure.case),
            )
            said = [
                f"{label}: {'; '.join(map(str.strip, texts))}"
                for label, texts in rows.items()
                if texts
            ]
            results[results.index(failure)] = replace(failure, notes=tuple(said))
    report.show_notes(terminal, [result for result in results if result.verdict == "RAN"])
    if inputs.shape:
        show_shape(terminal, inputs.shape)
    show_doubts(terminal, inputs.doubts)
    if arguments.json:
        show_json(terminal, ((puzzle, result) for result in results), doubts=inputs.doubts)
    untried = f", {len(patterns) - len(results)} not tried" * (len(results) < len(patterns))
    outcome = f"{len(failures)} failed{untried}" if failures else "all within the limits"
    colour = "red" if failures else "green"
    if inputs.doubts:
        colour, outcome = (
            "yellow",
            f"{outcome}, on a guess with {plural(len(inputs.doubts), 'doubt')}",
        )
    terminal.say((colour, f"{plural(len(patterns), 'pattern')}: {outcome}"))
    return 2 if any(result.verdict == "JE" for result in failures) else 1 if failures else 0
