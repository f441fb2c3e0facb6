"""Add cases to a puzzle, and start the puzzle if it is new."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from judge.commands import options
from judge.model import JudgeError
from judge.report.terminal import Terminal, plural, some_of
from judge.workspace import sources, store
from judge.workspace.find import name_and_script
from judge.workspace.scaffold import check_name, start_puzzle, writable_root

NAMES_SHOWN = 10
TERMINAL_LINE_BYTES = 4095  # Linux drops the rest of a longer line without a word.
NewCase = tuple[Iterable[str], bytes, bytes | None]  # Names to try, the input, the answer.


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzle", metavar="PUZZLE", help="the puzzle's name")
    add(
        "sources",
        metavar="SOURCE",
        nargs="*",
        help="a folder, a zip file, or an input file and its answer (default: paste them)",
    )
    options.add_root(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    root, name = writable_root(arguments.root), arguments.puzzle
    has_own_script = name.endswith(".py") and os.path.isfile(name)
    name = name_and_script(root, name)[0] if has_own_script else name
    check_name(name)
    pasted = [] if arguments.sources else [_pasted(terminal)]
    with sources.opened(arguments.sources) as found, store.all_or_nothing() as new:
        made = start_puzzle(new, root, name, with_template=not has_own_script)
        folder = store.CaseFolder(root.folder(name))
        stored = [folder.add(new, *case) for case in pasted or _published(found, terminal)]
    if made:
        terminal.say(f"Made {' and '.join(made)}")
    if added := [case.name for case in stored if case.is_new]:
        title = f"Added {plural(len(added), 'case')}"
        terminal.say(("green", title), f" to {folder.path}: {some_of(added, NAMES_SHOWN)}")
    if known := [case.name for case in stored if not case.is_new]:
        terminal.say(f"Skipped {len(known):,} already there: {some_of(known, NAMES_SHOWN)}")
    terminal.say("Next: ", options.command_line(arguments, "run", arguments.puzzle))
    return 0


def _published(found: list[sources.Source], terminal: Terminal) -> Iterator[NewCase]:
    if unpaired := [path for source in found for path in source.unpaired]:
        terminal.warn(f"could not pair {some_of(unpaired, NAMES_SHOWN)}")
    if not any(source.pairs for source in found):
        raise JudgeError("nothing was added: no input has an answer to match, as 1.in has 1.out")
    for pairs, _, read in found:
        for name, given, answer in pairs:
            yield store.like(store.safe_name(name)), read(given), read(answer)


def _pasted(terminal: Terminal) -> NewCase:
    if not os.isatty(0):
        raise JudgeError("there is no terminal to paste at; name a folder, a zip or two files")
    given = _ask(terminal, "the input")
    answer = _ask(terminal, "the expected output, if you have it")
    if not (given.strip() or answer.strip()):
        raise JudgeError("nothing was added: nothing was pasted")
    return store.numbered(""), given, answer or None


def _ask(terminal: Terminal, what: str) -> bytes:
    terminal.say(("bold", f"Paste {what}."), " Then press Ctrl-D on a new line.")
    text = sys.stdin.buffer.read()
    if any(len(line) >= TERMINAL_LINE_BYTES for line in text.splitlines()):
        raise JudgeError("nothing was added: the terminal cut a long line short; use two files")
    return text
