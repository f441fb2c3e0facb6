"""Turn the arguments of a command into puzzles that are ready to judge."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from judge.model import Case, JudgeError, Limits, Program, Puzzle
from judge.workspace import settings
from judge.workspace.find import Root, find_cases, is_path, listing, name_and_script
from judge.workspace.settings import suggestion

Flags = Mapping[str, Any]


class Plan(NamedTuple):
    puzzles: list[tuple[Puzzle, list[Case]]]
    warnings: list[str]


def find_script(root: Root, argument: str) -> str:
    name, script = name_and_script(root, argument)
    if os.path.isfile(script):
        return script
    if is_path(argument):
        advice = suggestion(argument, [*root.names(), *map(root.script, root.solution_names())])
        raise JudgeError(f"no such script: {argument}{advice}")
    if name in root.folder_names():
        raise JudgeError(f"{name} has no solution: {script} is missing")
    advice = suggestion(name, root.names())
    if os.path.isfile(name + ".py"):
        advice = f"; did you mean '{name}.py'?"
    raise JudgeError(f"no puzzle named '{name}'{advice}")


def load(root: Root, argument: str, flags: Flags) -> Puzzle:
    name = name_and_script(root, argument)[0]
    if flags.get("command") is None:
        script = find_script(root, argument)
        interpreter = flags.get("python")
        python = sys.executable if interpreter is None else _executable(interpreter, "--python")
        command: tuple[str, ...] = (python, os.path.abspath(script))
    else:
        script, command = None, split_command(flags["command"])
    folder = flags.get("cases")
    if folder is None:
        folder = root.folder(name)
        if not script and not os.path.isdir(folder):
            raise JudgeError(f"no puzzle named '{name}'{suggestion(name, root.names())}")
    elif not os.path.isdir(folder):
        raise JudgeError(f"--cases {folder}: no such folder")
    chosen = settings.resolve(folder, flags)
    checker = os.path.join(folder, "check.py")
    return Puzzle(
        name,
        folder,
        script,
        Program(command),
        Limits(chosen["time_limit"], 2 * chosen["time_limit"] + 1, chosen["memory_limit"]),
        chosen["compare"],
        chosen["tolerance"],
        checker if os.path.lexists(checker) else None,
    )


def plan(root: Root, arguments: Sequence[str], flags: Flags) -> Plan:
    """What `judge run` is to judge. A puzzle that was asked for by name is never skipped."""
    has_command, folder = flags.get("command") is not None, flags.get("cases")
    if folder is not None and not arguments:
        name = os.path.basename(os.path.abspath(folder))
        if has_command or name in root.solution_names():
            arguments = [name]
    wanted = list(dict.fromkeys(arguments)) or root.names()
    if len(wanted) > 1 and (has_command or folder is not None):
        raise JudgeError(f"{'--command' if has_command else '--cases'} is for one puzzle; name it")
    puzzles, warnings = [], []
    for argument in wanted:
        if not (arguments or has_command or os.path.isfile(script := root.script(argument))):
            warnings.append(f"{argument} has no solution: {script} is missing")
            continue
        puzzle = load(root, argument, flags)
        cases, unused_answers = find_cases(puzzle.folder)
        warnings += [f"{path} is not used: {_why_unused(path)}" for path in unused_answers]
        if cases:
            puzzles.append((puzzle, cases))
        elif arguments:
            raise JudgeError(_no_cases(root, puzzle, flags))
        else:
            warnings.append(_no_cases(root, puzzle, flags))
    return Plan(_only_cases(puzzles, flags["case"]) if flags.get("case") else puzzles, warnings)


def _why_unused(answer: str) -> str:
    has_input = os.path.isfile(os.path.splitext(answer)[0] + ".in")
    return "the case has an .out file too" if has_input else "it has no .in file"


def _no_cases(root: Root, puzzle: Puzzle, flags: Flags) -> str:
    if root.is_bundled and flags.get("cases") is None:
        advice = "; use --cases DIR" if "cases" in flags else ""
        return f"{puzzle.name} has no cases: there is no testcases/ here or above{advice}"
    return f"{puzzle.name} has no cases: there is no .in file in {puzzle.folder}"


def _only_cases(
    puzzles: list[tuple[Puzzle, list[Case]]], names: list[str]
) -> list[tuple[Puzzle, list[Case]]]:
    known = {case.name for _, cases in puzzles for case in cases}
    wanted = [name if name in known else name.removesuffix(".in") for name in names]
    for name in wanted:
        if name not in known:
            raise JudgeError(f"no case named '{name}'{suggestion(name, known)}")
    kept = [(puzzle, [case for case in cases if case.name in wanted]) for puzzle, cases in puzzles]
    return [(puzzle, cases) for puzzle, cases in kept if cases]


def split_command(command: str) -> tuple[str, ...]:
    import shlex

    try:
        words = shlex.split(command)
    except ValueError as error:
        raise JudgeError(f"--command: {str(error).lower()}") from None
    if not words:
        raise JudgeError("--command is empty")
    return (_executable(words[0], "--command"), *words[1:])


def _executable(name: str, flag: str) -> str:
    folders = [""] if os.sep in name else os.get_exec_path()
    for folder in folders:
        if os.path.isfile(path := os.path.join(folder, name)) and os.access(path, os.X_OK):
            return path
    if os.path.isfile(name):
        advice = "it is not executable" if os.sep in name else f"did you mean './{name}'?"
        raise JudgeError(f"{flag}: cannot run '{name}'; {advice}")
    known = (
        program for folder in folders if os.access(folder, os.R_OK) for program in listing(folder)
    )
    raise JudgeError(f"{flag}: no program named '{name}'{suggestion(name, known)}")
