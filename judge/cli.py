"""Arguments in, exit code out."""

import argparse
import os
import signal
import sys
from functools import partial
from typing import NoReturn

from judge.model import JudgeError
from judge.report.terminal import Terminal

COMMANDS = {
    "run": "judge solutions against their cases (the default)",
    "stress": "find a small input that breaks a solution",
    "check": "find what would fail on a site; with --copy, judge and copy",
    "new": "start a puzzle from a template",
    "add": "add cases from files, a folder, a zip or a paste",
    "listen": "take puzzles from the Competitive Companion browser extension",
}
CANNOT_JUDGE = 2
EXIT_CODES = "exit codes: 0 all is well, 1 a solution failed, 2 could not judge, 130 Ctrl-C"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise JudgeError(f"{message} (see {self.prog} --help)")


def main(argv: list[str] | None = None) -> int:
    if sys.platform == "win32":
        print("judge: runs on Linux, macOS and WSL; on Windows, use WSL", file=sys.stderr)
        return CANNOT_JUDGE
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Obey nohup.
            signal.signal(number, _interrupt)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # Were it ignored, no child could be waited for.
    terminal = Terminal()
    try:
        try:
            return _dispatch(sys.argv[1:] if argv is None else argv, terminal)
        except JudgeError as error:
            terminal.warn(*error.args)
        except BrokenPipeError:
            raise
        except OSError as error:
            terminal.warn(": ".join(map(str, filter(None, (error.filename, error.strerror)))))
        return CANNOT_JUDGE
    except KeyboardInterrupt as interrupt:
        terminal.end_progress()
        return 128 + int(interrupt.args[0] if interrupt.args else signal.SIGINT)
    except BrokenPipeError:
        for fd in (1, 2):  # Python would complain when it flushes them at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), fd)
        return 128 + signal.SIGPIPE


def _interrupt(number: int, _frame: object) -> None:
    raise KeyboardInterrupt(number)


def _dispatch(argv: list[str], terminal: Terminal) -> int:
    if argv[:1] in (["-h"], ["--help"]):
        _show_overview(terminal)
        return 0
    if argv and argv[0] in COMMANDS:
        return _execute(argv[0], argv[1:], terminal)
    try:
        return _execute("run", argv, terminal)
    except JudgeError as error:
        if argv and str(error).startswith((f"no puzzle named '{argv[0]}'", "unrecognized")):
            from judge.workspace.settings import suggestion

            if "did you mean" not in str(error) and (advice := suggestion(argv[0], COMMANDS)):
                raise JudgeError(f"no command or puzzle named '{argv[0]}'{advice}") from None
        raise


def _execute(name: str, rest: list[str], terminal: Terminal) -> int:
    command = __import__(f"judge.commands.{name}", fromlist=["execute"])
    parser = Parser(
        prog=f"judge {name}",
        description=command.__doc__,
        allow_abbrev=False,  # An abbreviation that works today would break with the next flag.
        # Without a width, argparse imports shutil to ask for one.
        formatter_class=partial(argparse.HelpFormatter, width=80),
    )
    command.configure(parser)
    arguments = parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)
    if getattr(arguments, "json", False):
        terminal = Terminal(quiet=True)
    return int(command.execute(arguments, terminal))


def _show_overview(terminal: Terminal) -> None:
    terminal.say("usage: judge [COMMAND] [PUZZLE...] [flags]")
    terminal.say()
    terminal.say("A local judge for solutions/<puzzle>.py and testcases/<puzzle>/<case>.in, .out.")
    terminal.say()
    for name, summary in COMMANDS.items():
        terminal.say(("bold", f"  {name:<8}"), summary)
    terminal.say()
    terminal.say("`judge COMMAND --help` lists a command's flags.")
    terminal.say(EXIT_CODES)
