import sys

import pytest

from tests.kit import A_PLUS_B, quoted

WITH_FILES = "print(sum(map(int, open('add.in').read().split())), file=open('add.out', 'w'))\n"


@pytest.fixture
def usaco(kit):
    kit.puzzle(WITH_FILES)
    kit.write("testcases/p/puzzle.toml", "input_file = 'add.in'\noutput_file = 'add.out'")
    return kit


@pytest.mark.parametrize(
    ("source", "verdict", "said"),
    [
        (WITH_FILES, "AC", ""),
        (A_PLUS_B, "RE", "the input is in add.in"),
        ("print(3)", "WA", "did not write add.out; it printed to stdout"),
        ("f = open('add.out', 'w')\nwhile True: f.write('x' * 10**6)", "OLE", ""),
    ],
)
def test_named_files(usaco, source, verdict, said):
    usaco.write("solutions/p.py", source)
    before = usaco.files()
    result = usaco.result("--time-limit", 20)
    assert result["verdict"] == verdict and said in result["message"]
    assert usaco.files() == before


def test_one_cases_output_does_not_serve_the_next(usaco):
    usaco.write("solutions/p.py", f"if '1' in open('add.in').read(): {WITH_FILES}")
    usaco.case("2", "3 0\n", "3\n")
    assert [result["verdict"] for result in usaco.results("-j", 1)] == ["AC", "WA"]


def test_a_command_still_finds_its_own_files(usaco):
    assert usaco.verdict("--command", quoted(sys.executable, "solutions/p.py")) == "AC"


@pytest.mark.parametrize("brute", [A_PLUS_B, WITH_FILES])
def test_stress(usaco, brute):
    usaco.write("solutions/p.py", WITH_FILES.replace("sum", "max"))
    usaco.write("testcases/p/brute.py", brute)
    usaco.write(
        "testcases/p/gen.py", "import random\nprint(random.randrange(3), random.randrange(3))"
    )
    assert usaco.shrunk() == "1 1\n"
