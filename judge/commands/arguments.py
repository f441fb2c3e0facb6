"""Declare a command's arguments, and parse them."""

import argparse
from argparse import Namespace as Arguments
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from judge.model import JudgeError, UnknownNameError

__all__ = ["Argument", "Arguments", "parse"]

HELP_WIDTH = 80


class Argument(NamedTuple):
    """A flag if its name starts with a dash, and then a switch if it has no metavar."""

    name: str
    metavar: str
    help: str
    convert: Callable[[str], Any] = str  # Raises ValueError with what the value must be.
    is_list: bool = False
    key: str = ""
    is_optional: bool = False

    @property
    def attribute(self) -> str:
        return self.key or self.name.lstrip("-").replace("-", "_")


def parse(program: str, summary: str, declared: Sequence[Argument], words: list[str]) -> Arguments:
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

    formatter = partial(argparse.HelpFormatter, width=HELP_WIDTH)
    # An abbreviation that works today would break with the next flag.
    parser = Parser(program, description=summary, allow_abbrev=False, formatter_class=formatter)
    for each in declared:
        options: dict[str, Any] = {"metavar": each.metavar, "type": converter(each)}
        if not each.name.startswith("-"):
            if each.is_list or each.is_optional:
                options["nargs"] = "*" if each.is_list else "?"
        elif each.metavar:
            options |= {"dest": each.attribute, "action": "append" if each.is_list else "store"}
        else:
            options = {"dest": each.attribute, "action": "store_true", "default": None}
        parser.add_argument(each.name, help=each.help, **options)
    parse_words = parser.parse_args if "--" in words else parser.parse_intermixed_args
    return parse_words(words)
