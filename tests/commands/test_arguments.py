import pytest

from judge.cli import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_help(kit, name):
    assert kit.judge(name, "--help").stdout.startswith(f"usage: judge {name} ")
