"""Run a solution on the largest legal inputs, and show its time and memory against the limits."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from judge.commands import options
from judge.commands.context import CommandContext
from judge.model import Result
from judge.report.big import BigReport
from judge.report.terminal import Terminal
from judge.search.big.diagnosis import diagnose
from judge.search.big.inputs import BigInputs
from judge.search.big.runs import BigRuns
from judge.search.events import BigEnded, BigEvent, PatternExplained, PatternRan, Warned
from judge.workspace.puzzles import Puzzle, python_warnings


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser)
    options.add_size(parser)
    options.add_judging(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    space = options.workspace(arguments, terminal)
    puzzle = space.load(options.completed(space, arguments.puzzle, terminal))
    report = BigReport(terminal, puzzle)
    for event in events(
        CommandContext(space, arguments, terminal.progress), puzzle, arguments.size
    ):
        report.show(event)
    if arguments.json:
        report.show_json()
    return report.exit_code


def events(context: CommandContext, puzzle: Puzzle, size: int | None = None) -> Iterator[BigEvent]:
    inputs = BigInputs(puzzle, size, context.stopper)
    runs, patterns = BigRuns(puzzle, inputs), inputs.patterns
    results: list[Result] = []
    yield from map(Warned, python_warnings(puzzle))
    with context.pool(len(patterns)) as pool:
        for result in runs.results(
            pool, lambda: context.progress(f"{len(results)} of {len(patterns)}")
        ):
            results.append(result)
            yield PatternRan(result, runs.limits, inputs.sizes.get(result.case, {}))
    yield from map(Warned, inputs.warnings)
    firsts = {result.verdict: result for result in reversed(results) if result.verdict != "RAN"}
    with context.pool(2) as pool:
        results = runs.with_stack_notes(pool, results)
        for failure in firsts.values():
            command = options.gen_command(
                context.arguments, context.space, puzzle, "--big", failure.case
            )
            yield PatternExplained(failure, diagnose(runs, pool, failure), command)
    patterns = list(dict.fromkeys([*patterns, *(result.case for result in results)]))
    yield BigEnded(results, patterns, inputs.shape, inputs.is_scaled_down)
