import ast
import os
import subprocess
import sys

import pytest

from tests.kit import PATIENCE_S, PUZZLES, REPO

AS_SAVED = {
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "byte-order mark": lambda text: b"\xef\xbb\xbf" + text,
    "blank lines": lambda text: b"\n" + text.replace(b"\n", b"\n \n\n"),
    "tabs and spaces": lambda text: text.replace(b" ", b" \t ").replace(b"\n", b"  \n\t"),
    "no final newline": lambda text: text.rstrip(),
}


def command(puzzle):
    return [sys.executable, REPO / f"solutions/{puzzle}.py"]


def solve(puzzle, given, **variables):
    environment = {**os.environ, **variables}
    return subprocess.run(command(puzzle), input=given, capture_output=True, env=environment)


def example(puzzle):
    return [(REPO / f"testcases/{puzzle}/1.{suffix}").read_bytes() for suffix in ("in", "out")]


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("form", AS_SAVED)
def test_input_as_people_save_it(puzzle, form):
    given, answer = example(puzzle)
    assert solve(puzzle, AS_SAVED[form](given)).stdout == answer


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.parametrize(
    ("puzzle", "given", "answer"),
    [
        ("monopoly", "2\nZoë 0\nÅsa 1\n1\n1 2\n", "Zoë 3\nÅsa 1\n"),
        ("duckboot", "1\n3\nZoë\nBo\nJosé\n1 1\n", "Game 1:\nJosé\nZoë\n\n"),
        ("adventure", "R\n1\n0 1 enemy bête noire\n", "0 1 50G bête noire\n"),
    ],
)
def test_accents_survive_an_ascii_locale(puzzle, given, answer, encoding):
    done = solve(
        puzzle, given.encode(encoding), LC_ALL="C", PYTHONUTF8="0", PYTHONIOENCODING="ascii"
    )
    assert done.stdout == answer.encode(encoding)


def test_an_accented_name_is_filed_under_its_plain_letter():
    done = solve("duckboot", "1\n5\nZoe\nBo\nÉmile\nEva\nEd\n1 1\n".encode())
    assert done.stdout.decode() == "Game 1:\nEd\nÉmile\nEva\nZoe\n\n"


def test_keywords_and_directions_in_any_case():
    given = b"rRr\n3\n0 1 MONEY 7g\n0 2 Enemy GOBLIN\n0 3 enemy Slime\n"
    assert solve("adventure", given).stdout == b"0 3 7G Slime\n"


@pytest.mark.parametrize(
    ("puzzle", "given", "line", "cause"),
    [
        *((puzzle, b"", 1, "input ends") for puzzle in PUZZLES),
        *((puzzle, "2\n".encode("utf-16"), 1, "UTF-16") for puzzle in PUZZLES),
        ("monopoly", b"two\n", 1, "'two'"),
        ("monopoly", b"0\n1\n1 2\n", 1, "players"),
        ("monopoly", b"2\nA 0\nB 40\n0\n", 3, "'40'"),
        ("monopoly", b"2\nA 0\nB 0\n-1\n", 4, "'-1'"),
        ("monopoly", b"2\nA 0\n\nB 0\n1\n7 1\n", 6, "a die from 1 to 6, got '7'"),
        ("monopoly", b"2\nA 0\nB 0\n2\n1 2\nGo\n", 6, "two dice"),
        ("monopoly", b"2\nA 0\nB 0\n99999999999999\n", 5, "input ends"),
        ("duckboot", b"1\n3\nAnn Bob Cy 11\n", 3, "one name"),
        ("duckboot", b"1\n1\nAnn\n22\n", 4, "rounds and ducks"),
        ("duckboot", b"1\n-2\n", 2, "'-2'"),
        ("duckboot", b"2\n1\nAnn\n1 1\n99999999999999\n", 6, "input ends"),
        ("adventure", b"RXL\n0\n", 1, "direction (R, L, U or D), got 'X'"),
        ("adventure", b"R\n-1\n", 2, "'-1'"),
        ("adventure", b"R\n1\n0 one money 5G\n", 3, "'one'"),
        ("adventure", b"R\n1\n0 1 gold 5G\n", 3, "'gold'"),
        ("adventure", b"R\n1\n0 1 money 5", 3, "amount"),
        ("adventure", b"R\n1\n0 1 enemy\n", 3, "a value"),
        ("adventure", b"R\n99999999999999\n", 3, "input ends"),
    ],
)
def test_input_with_no_meaning(puzzle, given, line, cause):
    done = solve(puzzle, given)
    (message,) = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout) == (1, b"")
    assert message.startswith(f"line {line}: ")
    assert cause in message


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_answers_while_stdin_is_still_open(puzzle):
    given, answer = example(puzzle)
    with subprocess.Popen(
        command(puzzle), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(given.partition(b"Go\n")[0])
        process.stdin.flush()
        assert process.wait(PATIENCE_S) == 0
        assert process.stdout.read() == answer


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_is_ascii_in_the_grammar_of_python_3_8(puzzle):
    source = (REPO / f"solutions/{puzzle}.py").read_bytes()
    assert source.isascii()
    assert ast.parse(source, feature_version=(3, 8)).body
