"""Find a small input that breaks a solution, and save it as a case.

gen.py, in the puzzle's cases folder, prints one random input. brute.py, beside it, prints the
right answer.
"""

import os
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.model import JudgeError
from judge.process.pool import uninterrupted, usable_cores
from judge.report import stress as report
from judge.report.terminal import Terminal
from judge.stress.reduce import Reduction
from judge.stress.search import Search
from judge.stress.trial import Setup, Trial
from judge.workspace import store
from judge.workspace.find import PACKAGE, Root, is_inside
from judge.workspace.puzzles import load

DEFAULT_SECONDS = 10
EXAMPLE = """import random
n = random.randint(1, 20)
print(n)
print(*[random.randint(-9, 9) for _ in range(n)])"""


def configure(parser: ArgumentParser) -> None:
    add, whole_number = parser.add_argument, options.whole_number
    add("puzzle", metavar="PUZZLE", help="a name or a script's path")
    add(
        "--seconds",
        metavar="S",
        type=options.setting("time_limit"),
        help=f"search for this long (default, without --rounds: {DEFAULT_SECONDS})",
    )
    add("--rounds", metavar="N", type=whole_number(1), help="try at most this many inputs")
    add("--seed", metavar="N", type=int, help="the first round's seed (default: random)")
    options.add_judging(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    root = options.announced_root(arguments, terminal)
    setup = _set_up(root, arguments, terminal)
    seed = int.from_bytes(os.urandom(3)) if arguments.seed is None else arguments.seed
    seconds = arguments.seconds or (None if arguments.rounds else DEFAULT_SECONDS)
    terminal.say(f"Searching from seed {seed}.")
    search = Search(setup, seed)
    try:
        jobs = arguments.jobs or usable_cores()
        search.run(jobs, arguments.rounds, seconds, lambda: terminal.progress(report.pace(search)))
    except KeyboardInterrupt:
        _finish_search(search, arguments, terminal)
        raise
    if not search.failure:
        _finish_search(search, arguments, terminal)
        return 0
    report.show_search(terminal, search)
    _shrink_and_save(root, search, search.failure, arguments, terminal)
    return 1


def _set_up(root: Root, arguments: Namespace, terminal: Terminal) -> Setup:
    puzzle = load(root, arguments.puzzle, vars(arguments))
    generator, brute = (os.path.join(puzzle.folder, name) for name in ("gen.py", "brute.py"))
    if not os.path.isfile(generator):
        if root.is_bundled and arguments.cases is None:
            raise JudgeError(f"{puzzle.name} has no gen.py; name its folder with --cases DIR")
        purpose = "It prints a random input for brute.py to answer, like this:"
        raise JudgeError(f"{generator} is missing. {purpose}", EXAMPLE)
    if not (has_brute := os.path.lexists(brute)):
        terminal.warn(f"there is no {brute}, so only crashes and limits are looked for")
    can_fork = arguments.python is None and arguments.command is None
    return Setup(
        puzzle, generator, brute if has_brute else None, can_fork, puzzle.limits.for_helpers()
    )


def _finish_search(search: Search, arguments: Namespace, terminal: Terminal) -> None:
    report.show_search(terminal, search)
    if arguments.json:
        report.show_json(terminal, search, search.failure, None)


def _shrink_and_save(
    root: Root, search: Search, found: Trial, arguments: Namespace, terminal: Terminal
) -> None:
    def show_progress() -> None:
        terminal.progress(f"shrinking: {report.measure(reduction.best.text)} (Ctrl-C keeps this)")

    reduction = Reduction(search.setup, found, show_progress)
    try:
        try:
            reduction.run()
        finally:
            if not reduction.confirm():
                terminal.warn("the shrunk failure did not repeat, so this is the input as found")
    finally:
        with uninterrupted():
            case, saved = _save(root, reduction, arguments)
            rerun = case and options.rerun_command(arguments, root, search.setup.puzzle, case)
            report.show_failure(terminal, reduction, saved, rerun)
            if arguments.json:
                report.show_json(terminal, search, reduction.best, case)


def _save(root: Root, reduction: Reduction, arguments: Namespace) -> tuple[str | None, str]:
    """The case's name, and a line that says where it is."""
    folder, best = reduction.setup.puzzle.folder, reduction.best
    if (root.is_bundled and arguments.cases is None) or is_inside(folder, PACKAGE):
        return None, "no: the bundled puzzles are read-only"
    try:
        with store.all_or_nothing() as new:
            names = store.numbered("stress-")
            name, is_new = store.CaseFolder(folder).add(new, names, best.text, best.answer)
    except JudgeError as error:
        return None, f"no: {error}"
    return name, os.path.join(folder, name + ".in") + ("" if is_new else " (already there)")
