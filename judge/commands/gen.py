"""Print the input that `judge stress` tries for a seed, or that `judge big` tries for a pattern."""

from judge.commands import options
from judge.commands.arguments import Argument, Arguments
from judge.model import JudgeError
from judge.process.pool import Pool
from judge.report.terminal import Terminal
from judge.search.sources import source_for

ARGUMENTS = (
    options.PUZZLE,
    options.SEED._replace(help="the round's seed (default: random)"),
    Argument("--big", "PATTERN", "a pattern of judge big, such as random"),
    options.SIZE,
    options.PYTHON,
    options.ROOT,
    options.CASES,
)


def execute(arguments: Arguments, terminal: Terminal) -> int:
    if arguments.big is None and arguments.size:
        raise JudgeError("--size is for --big; try --big random")
    space = options.workspace(arguments, terminal)
    puzzle = space.load(options.completed(space, arguments.puzzle, terminal), needs_solution=False)
    with Pool(1) as pool:
        if arguments.big is None:
            source, seed = source_for(puzzle), options.first_seed(arguments)
            if (text := next(source.inputs(pool.runners[0], [seed]))) is None:
                raise JudgeError(f"no input of seed {seed} obeys all the rules of {source.name}")
        else:
            from judge.search.big import BigInputs

            inputs = BigInputs(puzzle, arguments.size)
            text = inputs.make(pool.runners[0], arguments.big)
            for warning in inputs.warnings:
                terminal.warn(warning)
    terminal.verbatim(text)
    return 0
