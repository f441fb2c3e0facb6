"""The flags that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from judge.model import COMPARE_MODES, Puzzle
from judge.report.terminal import Terminal, judge_command
from judge.workspace import settings
from judge.workspace.find import Root, find_root

# The flags that change a verdict, and so belong in the command that runs a case again.
RERUN_FLAGS = "root cases python command time_limit memory_limit compare tolerance"


def setting(key: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = -1
        if problem := settings.requirement(key, value):
            raise ArgumentTypeError(f"{problem}, not '{text}'")
        return value

    return parse


def whole_number(low: int, high: float = float("inf")) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            bounds = f"{low} or more" if high == float("inf") else f"from {low} to {high}"
            raise ArgumentTypeError(f"must be a whole number, {bounds}, not '{text}'")
        return int(text)

    return parse


def add_puzzles(parser: ArgumentParser) -> None:
    parser.add_argument(
        "puzzles", metavar="PUZZLE", nargs="*", help="a name or a script's path (default: all)"
    )


def add_root(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--root", metavar="DIR", help="the folder that holds testcases/ (default: the nearest)"
    )


def add_judging(parser: ArgumentParser) -> None:
    add_root(parser)
    add = parser.add_argument
    add("--cases", metavar="DIR", help="take one puzzle's cases and helpers from DIR")
    runner = parser.add_mutually_exclusive_group().add_argument
    runner("--python", metavar="EXE", help="the solution's interpreter, such as pypy3")
    runner("--command", metavar="CMD", help="run this instead of the script, with no shell")
    add("--time-limit", metavar="S", type=setting("time_limit"), help="CPU seconds (default: 2)")
    add(
        "--memory-limit",
        metavar="MB",
        type=setting("memory_limit"),
        help="peak resident memory (default: 256)",
    )
    add("--compare", metavar="MODE", choices=COMPARE_MODES, help="lines (default), exact or tokens")
    add(
        "--tolerance",
        metavar="E",
        type=setting("tolerance"),
        help="compare as tokens, and let decimal numbers differ by E",
    )
    add(
        "-j", metavar="N", dest="jobs", type=whole_number(1), help="jobs at a time (default: cores)"
    )
    add("--json", action="store_true", help="print one JSON object, and nothing else")


def announced_root(arguments: Namespace, terminal: Terminal) -> Root:
    root = find_root(arguments.root)
    if root.is_bundled and getattr(arguments, "cases", None) is None:
        terminal.warn("no testcases/ here or above, so these are the bundled puzzles")
    return root


def command_line(arguments: Namespace, *words: str) -> str:
    """A command to suggest, on the same root as this one."""
    return judge_command(*words, *(() if arguments.root is None else ("--root", arguments.root)))


def rerun_command(arguments: Namespace, root: Root, puzzle: Puzzle, case: str) -> str:
    target = puzzle.name if puzzle.script in (None, root.script(puzzle.name)) else puzzle.script
    flags = {"case": case} | {key: getattr(arguments, key, None) for key in RERUN_FLAGS.split()}
    words = []
    for key, value in flags.items():
        if value is not None:
            flag, text = "--" + key.replace("_", "-"), str(value)
            text = text.removesuffix(".0") if isinstance(value, float) else text
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    if target and target.startswith("-"):
        return judge_command("run", *words, "--", target)
    return judge_command("run", target or puzzle.name, *words)
