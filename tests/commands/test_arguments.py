import importlib
import random

import pytest

from judge.cli import COMMANDS
from judge.commands import arguments


@pytest.mark.parametrize("name", COMMANDS)
def test_the_quick_parser_agrees_with_argparse(name):
    declared = importlib.import_module(f"judge.commands.{name}").ARGUMENTS
    flags = [each.name for each in declared if each.name.startswith("-")]
    rng, parsed = random.Random(1), 0
    for _ in range(300):
        words = rng.choices([*flags, *["p", "2", "tokens"] * 4, "-3", ""], k=rng.randrange(5))
        try:
            quick = arguments._parse_plain(declared, words)
        except (LookupError, ValueError):
            continue
        parsed += 1
        assert quick == arguments._parse_fully("judge", "", declared, words), words
    assert parsed > 20


@pytest.mark.parametrize("name", COMMANDS)
def test_help(kit, name):
    assert kit.judge(name, "--help").stdout.startswith(f"usage: judge {name} ")
