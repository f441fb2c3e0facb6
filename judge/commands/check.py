"""Find what works here and would fail on a site. --copy also judges it, and copies it."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import cache

from judge.commands import options
from judge.commands.context import CommandContext
from judge.commands.run import Judging, reported
from judge.model import JudgeError
from judge.paste import clipboard
from judge.paste.gate import Paste, findings_as_it_is, target_for
from judge.paste.target import Finding
from judge.programs.imports import module_names
from judge.report.run import RunReport
from judge.report.terminal import Terminal, plural
from judge.workspace import store
from judge.workspace.find import is_path
from judge.workspace.puzzles import Agenda, Workspace, python_warnings, version_warnings


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzles(parser)
    about = "bundle and judge the one puzzle named, and if all passes, copy it"
    parser.add_argument("--copy", action="store_true", help=about)
    about = "as --copy, but write to a new file, or with - to stdout"
    parser.add_argument("--output", metavar="FILE", help=about)
    options.add_settings(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    delivers = arguments.copy or arguments.output is not None
    if delivers and len(arguments.puzzles) != 1:
        raise JudgeError(f"{'--copy' if arguments.copy else '--output'} is for one puzzle; name it")
    needs_root = delivers or not arguments.puzzles or not all(map(is_path, arguments.puzzles))
    space = options.workspace(arguments, terminal if needs_root else None)
    names = [options.completed(space, name, terminal) for name in arguments.puzzles]
    if delivers:
        return _deliver(space, names[0], arguments, terminal)
    if not (names := names or space.root.solution_names()):
        raise JudgeError(f"nothing was checked: there is no {space.root.script('*')}")
    neighbours, is_blocked = cache(module_names), False
    for puzzle in [space.load(name) for name in dict.fromkeys(names)]:
        script = puzzle.solution.source
        for warning in python_warnings(puzzle) + version_warnings(puzzle):
            terminal.warn(warning)
        beside = neighbours(os.path.dirname(os.path.realpath(script)))
        found = findings_as_it_is(
            puzzle.solution, target_for(puzzle.settings, puzzle.solution), beside
        )
        show_findings(terminal, ((script, finding) for finding in found))
        is_blocked |= any(not finding.is_warning for finding in found)
    if not is_blocked:
        terminal.say(("green", f"{plural(len(set(names)), 'script')} checked: ready to paste"))
    return int(is_blocked)


def show_findings(terminal: Terminal, findings: Iterable[tuple[str, Finding]]) -> None:
    for path, (line, problem, is_warning) in findings:
        terminal.say(
            ("bold", f"{path}:{line}:"),
            ("yellow", " warning:" if is_warning else ""),
            f" {problem}",
        )


def judge_paste(judging: Judging, paste: Paste, agenda: Agenda, terminal: Terminal) -> RunReport:
    with paste.as_puzzle() as pasted:
        agenda = replace(agenda, puzzles=[(pasted, cases) for _, cases in agenda.puzzles])
        return reported(judging, agenda, terminal)


def _deliver(space: Workspace, name: str, arguments: Namespace, terminal: Terminal) -> int:
    output = arguments.output
    if output != "-" and output is not None and os.path.lexists(output):
        raise JudgeError(f"--output {output}: it is there already; name a new file")
    report = Terminal(on_stderr=True) if output == "-" else terminal
    paste, refusal = Paste(space.load(name)), "not copied" if arguments.copy else "not written"
    for warning in version_warnings(paste.puzzle):
        terminal.warn(warning)
    show_findings(report, paste.findings)
    code = int(paste.is_blocked)
    if not code:
        with closing(Judging(CommandContext(space, arguments, report.progress))) as judging:
            code = judge_paste(judging, paste, space.agenda([name]), report).finish(as_json=False)
    if code:
        terminal.warn(refusal)
        return code
    if paste.is_stale:
        raise JudgeError(
            f"{refusal}: {paste.puzzle.solution.source} changed while it was being judged"
        )
    if output == "-":
        terminal.verbatim(paste.text.encode())
    elif output is not None:
        with store.all_or_nothing(os.curdir, is_confined=False) as new:
            new.file(output, paste.text.encode())
        terminal.say(("green", f"Wrote {_what(paste)}"), f" to {output}.")
    if arguments.copy:
        show_copied(report, paste, copy(paste, report))
    return 0


def copy(paste: Paste, terminal: Terminal) -> bool:
    """False if only the terminal could be asked to, which never says whether it did."""
    if clipboard.copy(paste.text):
        return True
    if not terminal.offer_to_clipboard(paste.text):
        names = ", ".join(command[0] for command in clipboard.PROGRAMS)
        raise JudgeError(f"not copied: this is no terminal, and none of {names} worked")
    return False


def show_copied(terminal: Terminal, paste: Paste, is_sure: bool) -> None:
    if is_sure:
        terminal.say(("green", f"Copied {_what(paste)}"), " to the clipboard.")
        return
    terminal.say(f"No clipboard program worked, so the terminal was asked to copy {_what(paste)}.")
    terminal.say("Some terminals ignore that: look at what you paste.")


def _what(paste: Paste) -> str:
    source = paste.puzzle.solution.source
    return f"{source} with {', '.join(paste.bundled)}" if paste.bundled else source
