"""The arguments that several commands share, and the `Workspace` that they describe."""

import os
from collections.abc import Callable

from judge.commands.arguments import Argument, Arguments
from judge.model import JudgeError
from judge.report.terminal import Terminal, judge_command, some_of
from judge.workspace.find import Root, find_root
from judge.workspace.puzzles import Puzzle, Workspace
from judge.workspace.settings import KEYS, Layer, Requirement, flag_for


def converter(requirement: Requirement) -> Callable[[str], object]:
    def convert(text: str) -> object:
        try:
            if requirement.allows(value := requirement.from_text(text)):
                return value
        except ValueError:
            pass
        raise ValueError(requirement.wanted)

    return convert


def whole_number(low: float, high: float = float("inf")) -> Callable[[str], object]:
    bounds = f", {low} or more" if high == float("inf") else f", from {low} to {high}"
    wanted = "a whole number" + (bounds if low >= 0 else "")
    return converter(Requirement(wanted, lambda value: low <= value <= high, int))


def _size(text: str) -> int:
    if not (number := float(text.replace(",", ""))).is_integer():
        raise ValueError
    return int(number)


PUZZLE = Argument("puzzle", "PUZZLE", "a name, the start of one, or a script's path")
PUZZLES = Argument("puzzles", "PUZZLE", f"{PUZZLE.help} (default: all)", is_list=True)
ROOT = Argument("--root", "DIR", "the folder that holds testcases/ (default: the nearest)")
CASES = Argument("--cases", "DIR", "take one puzzle's cases and helpers from DIR")
COMMAND = Argument("--command", "CMD", "run this instead of the script, with no shell")
JOBS = Argument("-j", "N", "jobs at a time (default: cores)", whole_number(1), key="jobs")
JSON = Argument("--json", "", "print one JSON object, and nothing else")
PORT = Argument("--port", "N", "the port on 127.0.0.1 (default: 27121)", whole_number(0, 65535))
SEED = Argument("--seed", "N", "the first round's seed (default: random)", whole_number(-1e100))
SIZE = Argument(
    "--size",
    "N",
    "the bound on each count, such as 2e5 (default: the statement's)",
    converter(
        Requirement("a whole number, such as 2e5", lambda value: 1 <= value <= 10**18, _size)
    ),
)
SETTINGS = [
    Argument(flag_for(name), key.flag.replace("switch", ""), key.help, converter(key.requirement))
    for name, key in KEYS.items()
    if key.flag
]
PYTHON = next(each for each in SETTINGS if each.name == "--python")
# These can change a verdict, and so belong in a command that is suggested to the user.
DECIDING = (ROOT, CASES, COMMAND, *SETTINGS)
JUDGING = (*DECIDING, JOBS, JSON)


def workspace(arguments: Arguments, terminal: Terminal | None = None) -> Workspace:
    """With a terminal, it says so if it falls back on the bundled puzzles."""
    given = {key: value for key, value in vars(arguments).items() if value is not None}
    if "python" in given and "command" in given:
        raise JudgeError("--command is not allowed with --python")
    flags = Layer("", {key: given[key] for key in KEYS if key in given})
    found = Workspace(find_root(arguments.root), flags, given.get("cases"), given.get("command"))
    if terminal and found.has_only_bundled_cases:
        terminal.warn("no testcases/ here or above, so these are the bundled puzzles")
    return found


def completed(space: Workspace, argument: str, terminal: Terminal) -> str:
    """The puzzle that the start of a name stands for."""
    if not (names := space.complete(argument)):
        return argument
    if len(names) > 1:
        others = some_of(names[1:], 3)
        terminal.warn(f"'{argument}' is {names[0]}, which was saved after {others}")
    return names[0]


def warn_of_longer_name(root: Root, name: str, terminal: Terminal) -> None:
    """Where a puzzle is made, a name is taken as it is, and not as the start of another."""
    if names := Workspace(root).complete(name):
        terminal.warn(f"'{name}' is a new puzzle, and no longer stands for {names[0]}")


def first_seed(arguments: Arguments) -> int:
    """One left to chance starts a thousand, where a shape's inputs are tiny."""
    if arguments.seed is not None:
        return int(arguments.seed)
    return int.from_bytes(os.urandom(2)) * 1000 + 1


def flag_words(arguments: Arguments, flags: tuple[Argument, ...] = DECIDING) -> list[str]:
    """Those of the flags that were given, as words."""
    words = []
    for flag in flags:
        if (value := getattr(arguments, flag.attribute, None)) is not None:
            text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
            words += with_value(flag.name, text) if flag.metavar else [flag.name]
    return words


def with_value(flag: str, text: str) -> list[str]:
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def command_line(arguments: Arguments, *words: str) -> str:
    """A command to suggest, on the same root as this one."""
    return judge_command(*words, *flag_words(arguments, (ROOT,)))


def on_puzzle(command: str, space: Workspace, puzzle: Puzzle, *flags: str) -> str:
    """A command to suggest for this puzzle, by its name where that is enough."""
    source = puzzle.solution.source
    target = puzzle.name if source in ("", space.root.script(puzzle.name)) else source
    if target.startswith("-"):
        return judge_command(command, *flags, "--", target)
    return judge_command(command, target, *flags)


def rerun_command(arguments: Arguments, space: Workspace, puzzle: Puzzle, case: str) -> str:
    return on_puzzle("run", space, puzzle, *with_value("--case", case), *flag_words(arguments))


def gen_command(arguments: Arguments, space: Workspace, puzzle: Puzzle, *flags: str) -> str:
    if "colliding" in flags:  # That input is made for one kind of Python.
        flags += (*flag_words(arguments, (PYTHON,)),)
    return on_puzzle("gen", space, puzzle, *flags, *flag_words(arguments, (ROOT, CASES, SIZE)))
