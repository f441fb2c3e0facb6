"""Declare a command's arguments, and parse them.

`argparse` does the parsing, except of the plainest command lines: importing it and setting it up
takes as long as judging a small case.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import SimpleNamespace as Arguments

from judge.model import JudgeError, UnknownNameError
from judge.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__all__ = ["Argument", "Arguments", "parse"]


class Argument(Record):
    """A flag if its name starts with a dash, and then a switch if it has no metavar."""

    name: str
    metavar: str
    help: str
    convert: Callable[[str], Any] = str  # Raises ValueError with what the value must be.
    is_list: bool = False
    key: str = ""

    @property
    def attribute(self) -> str:
        return self.key or self.name.lstrip("-").replace("-", "_")


def parse(program: str, summary: str, declared: Sequence[Argument], words: list[str]) -> Arguments:
    try:
        return _parse_plain(declared, words)
    except (LookupError, ValueError):
        return _parse_fully(program, summary, declared, words)


def _parse_plain(declared: Sequence[Argument], words: list[str]) -> Arguments:
    """Takes only names, switches and `--flag value`. Anything else is left to argparse."""
    flags = {each.name: each for each in declared if each.name.startswith("-")}
    values: dict[str, Any] = {each.attribute: None for each in declared}
    names, rest = [], words[::-1]
    while rest:
        if not (word := rest.pop()).startswith("-"):
            names.append(word)
        elif not (flag := flags[word]).metavar:
            values[flag.attribute] = True
        elif flag.is_list or rest[-1].startswith("-"):
            raise ValueError
        else:
            values[flag.attribute] = flag.convert(rest.pop())
    for each in declared:
        if each.name not in flags:
            values[each.attribute], names = (names, []) if each.is_list else (names[0], names[1:])
    if names:
        raise ValueError
    return Arguments(**values)


def _parse_fully(
    program: str, summary: str, declared: Sequence[Argument], words: list[str]
) -> Arguments:
    import argparse

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise UnknownNameError(f"{message} (see {program} --help)")

    def converter(argument: Argument) -> Callable[[str], Any]:
        def convert(text: str) -> Any:
            try:
                return argument.convert(text)
            except ValueError as error:
                raise JudgeError(f"{argument.name} must be {error}, not '{text}'") from None

        return convert

    # An abbreviation that works today would break with the next flag.
    parser = Parser(program, description=summary, allow_abbrev=False)
    for each in declared:
        options: dict[str, Any] = {"metavar": each.metavar, "type": converter(each)}
        if not each.name.startswith("-"):
            options |= {"nargs": "*"} if each.is_list else {}
        elif each.metavar:
            options |= {"dest": each.attribute, "action": "append" if each.is_list else "store"}
        else:
            options = {"dest": each.attribute, "action": "store_true", "default": None}
        parser.add_argument(each.name, help=each.help, **options)
    parse_words = parser.parse_args if "--" in words else parser.parse_intermixed_args
    return Arguments(**vars(parse_words(words)))
