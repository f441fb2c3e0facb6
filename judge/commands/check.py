"""Find what passes here and fails on a site, without running the script."""

import os
from argparse import ArgumentParser, Namespace
from importlib.util import decode_source

from judge import casefile, clipboard
from judge.commands import options, run
from judge.model import JudgeError
from judge.paste.findings import findings
from judge.report.terminal import Terminal, plural
from judge.workspace.find import Root, find_root, is_path, module_names
from judge.workspace.puzzles import find_script


def configure(parser: ArgumentParser) -> None:
    options.add_puzzles(parser)
    parser.add_argument(
        "--copy",
        action="store_true",
        help="also judge the one puzzle named and, if all passes, copy it to the clipboard",
    )
    options.add_root(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    if arguments.copy and len(arguments.puzzles) != 1:
        raise JudgeError("--copy is for one puzzle; name it")
    needs_root = arguments.copy or not arguments.puzzles or not all(map(is_path, arguments.puzzles))
    root = options.announced_root(arguments, terminal) if needs_root else find_root(arguments.root)
    scripts = [find_script(root, argument) for argument in arguments.puzzles]
    scripts = scripts or [root.script(name) for name in root.solution_names()]
    if not scripts:
        raise JudgeError(f"nothing was checked: there is no {root.script('*')}")
    sources = {script: casefile.read(script) for script in scripts}
    code = 0
    for script, source in sources.items():
        neighbours = module_names(os.path.dirname(os.path.realpath(script)))
        for line, problem in findings(source, neighbours):
            terminal.say(("bold", f"{script}:{line}:"), f" {problem}")
            code = 1
    if not arguments.copy:
        if not code:
            terminal.say(("green", f"{plural(len(sources), 'script')} checked: ready to paste"))
        return code
    if code := code or _judge(root, arguments, terminal):
        terminal.warn("not copied")
        return code
    _copy(scripts[0], sources[scripts[0]], terminal)
    return 0


def _judge(root: Root, arguments: Namespace, terminal: Terminal) -> int:
    return run.judge_once(root, Namespace(**vars(arguments), jobs=None, json=False), terminal)


def _copy(script: str, source: bytes, terminal: Terminal) -> None:
    if casefile.read(script) != source:
        raise JudgeError(f"not copied: {script} changed while it was being judged")
    text = decode_source(source)  # Without a byte-order mark, which a site would refuse.
    if program := clipboard.copy(text):
        terminal.say(("green", f"Copied {script}"), f" to the clipboard with {program}.")
    elif terminal.offer_to_clipboard(text):
        terminal.say(f"No clipboard program worked, so {script} was sent to the terminal (OSC 52).")
        terminal.say("Some terminals ignore that: look at what you paste.")
    else:
        names = ", ".join(command[0] for command in clipboard.PROGRAMS)
        raise JudgeError(f"not copied: this is no terminal, and none of {names} worked")
