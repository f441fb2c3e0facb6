"""One paste makes the puzzle. The pages are our own, in the sites' styles."""

import os
import subprocess
import sys
import tomllib

import pytest

from judge.intake.page import offer_from
from tests.intake.test_listen import Listener

STORY = "B. Jars\ntime limit per test1.5 seconds\nmemory limit per test64 megabytes\nSum them.\n"
FORMAT = """Input
The first line contains an integer n (1 <= n <= 100).
The second line contains n integers a_1, ..., a_n (0 <= a_i <= 9).
Output
Print the sum.
"""
NUMBERED = """Sample Input 1Copy
Copy
2
1 2
Sample Output 1Copy
Copy
3
The jars hold 1 and 2, which is 3 in all.
Sample Input 2
1
7
Sample Output 2
7
"""
BOXED = "Examples\ninputCopy\n2\n1 2\noutputCopy\n3\ninputCopy\n1\n7\noutputCopy\n7\n"
TABLES = "Sample Input 1\tSample Output 1\n2\n1 2\n3\nSample Input 2\tSample Output 2\n1\n7\n7\n"
PAGE = STORY + FORMAT + NUMBERED
CASES = [(b"2\n1 2\n", b"3\n"), (b"1\n7\n", b"7\n")]


@pytest.mark.parametrize("samples", [NUMBERED, BOXED, TABLES])
@pytest.mark.parametrize(
    "foot",
    [
        "",
        "Note\nThe first has 2 jars.",
        "Language\nSource Code\n1",
        "Powered by jars\n",
        '"""\nn = int(input())',
        "*/\nint main() {}",
        "--------\n",
    ],
)
def test_samples_come_whole_and_alone(samples, foot):
    assert offer_from((STORY + FORMAT + samples + foot).encode()).cases == CASES


@pytest.mark.parametrize(
    "copy",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\n\n").encode(),
        lambda text: text.replace("\n", " \n    ").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
    ],
)
def test_however_it_was_copied(copy):
    assert offer_from(copy(STORY + FORMAT + BOXED + "Note\nNone.")).cases == CASES


def test_a_column_of_remarks_is_left_out():
    samples = "Sample Input\nSTDIN  Function\n-----  --------\n2      n = 2\n1 2    a = [1, 2]\n"
    assert offer_from(f"{FORMAT}{samples}Sample Output\n3".encode()).cases == CASES[:1]


def test_a_table_that_the_statement_does_not_settle_gives_no_sample():
    offer = offer_from((STORY + "Input\nSome jars.\nOutput\nTheir sum.\n" + TABLES).encode())
    assert offer.cases == [] and "`judge add`" in offer.warnings[0]


def test_a_page_makes_the_puzzle_and_a_second_paste_changes_nothing(kit):
    done = kit.judge("page", stdin=PAGE)
    assert done.returncode == 0 and "2 / 1 2  ->  3" in done.stdout and "1.5" in done.stdout
    files = kit.files()
    assert files["testcases/b-jars/statement.txt"] == PAGE.encode()
    assert files["testcases/b-jars/2.in"] == b"1\n7\n" and "solutions/b-jars.py" in files
    assert "already here" in kit.judge("page", stdin=PAGE).stdout and kit.files() == files


def test_it_joins_a_puzzle_and_nothing_of_the_users_is_lost(kit):
    kit.puzzle(given="2\n1  2", answer="3")
    kit.write("testcases/p/puzzle.toml", "time_limit = 9  # slow laptop")
    kit.write("testcases/p/statement.txt", "mine")
    before = kit.files()
    assert "keeps its time_limit" in kit.judge("page", "p", stdin=PAGE).stderr
    files = kit.files()
    assert files["testcases/p/earlier/statement.txt"] == before.pop("testcases/p/statement.txt")
    assert all(files[name].startswith(before[name]) for name in before)
    toml = tomllib.loads(files["testcases/p/puzzle.toml"].decode())
    assert toml == {"time_limit": 9, "memory_limit": 64}
    added = {name.removeprefix("testcases/p/") for name in files.keys() - before.keys()}
    assert added == {"2.in", "2.out", "statement.txt", "earlier/statement.txt"}


def test_it_joins_what_the_extension_sent(kit):
    browser = Listener(kit)
    tests = [{"input": given.decode(), "output": answer.decode()} for given, answer in CASES]
    assert browser.post(name="Jars", tests=tests) == 200
    assert "added the statement" in kit.judge("page", stdin=PAGE).stdout
    assert os.listdir(kit.root / "testcases") == ["jars"]
    assert sum(name.endswith(".in") for name in kit.files()) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("n = int(input())\nprint(n)\n", "no statement"), (PAGE * 3000, "over 1 MB")],
    ids=["empty", "code", "huge"],
)
def test_what_is_no_page_stores_nothing(kit, text, cause):
    assert cause in kit.error("page", stdin=text) and kit.files() == {}


def test_a_title_stays_text(kit):
    done = kit.judge("page", stdin=PAGE.replace("Jars", '../\x1b[31m"Jars" $(x)'))
    assert "\x1b" not in done.stdout and os.listdir(kit.root / "testcases") == ["b-31m-jars-x"]


def test_another_right_answer_is_not_called_wrong(kit):
    kit.puzzle("print(2, 1)", given="3\n", answer="1 2\n")
    kit.write("testcases/p/brute.py", "print(1, int(input()) - 1)")
    kit.write("testcases/p/puzzle.toml", "any_answer = true")
    done = kit.judge("run", "p")
    assert done.returncode == 0 and "not checked" in done.stdout and "check.py" in done.stdout
    assert kit.verdict() == "RAN" and kit.stress(rounds=20)["failure"] is None
    assert kit.judge("check", "p", "--output", "-").stdout == "print(2, 1)"
    kit.write("testcases/p/check.py", "assert False")
    assert kit.verdict() == "WA"


@pytest.mark.parametrize(
    ("shape", "given", "names", "values"),
    [
        ("n k\na[n]", "2 5\n1 -2\n", "n, k, a", (2, 5, [1, -2])),
        ("m\nrepeat m: u v", "2\n1 2\n3 4\n", "u, v", ([1, 3], [2, 4])),
        ("h w\nrepeat h: a[w]", "2 2\n1 2\n3 4\n", "a", [[1, 2], [3, 4]]),
        ('h\nrepeat h: s\nletters(s, ".#")', "2\n.#\n##\n", "s", [".#", "##"]),
        ('s x\nletters(s, "a-z")\ndecimals(x, 1)', "ab 1.5\n", "s, x", ("ab", 1.5)),
        ("q\nrepeat q: 1 l r | 2 x", "2\n1 2 3\n2 9\n", "l, r, x", (2, 3, 9)),
        ("repeat until 0 0: a b", "1 2\n0 0\n", "a, b", ([1], [2])),
        ("t\nrepeat t:\n    n\n    a[n]", "2\n1\n5\n2\n6 7\n", "n, a", (2, [6, 7])),
        ('n\na[n] ~ o[n - 1]\no in {"+"}', "2\n4 + 5\n", "a, o", ([4, 5], ["+"])),
        ("input k b[k]", "4 2 8 9\n", "input_, b", (4, [8, 9])),
    ],
)
def test_the_reading_code_reads_all_of_an_input(kit, shape, given, names, values):
    kit.puzzle(given=given)
    kit.write("testcases/p/shape.txt", shape)
    code = kit.judge("shape", "p", "--code").stdout
    check = f"import sys\nassert not sys.stdin.read()\nprint(repr(({names})))"
    done = subprocess.run(
        [sys.executable, "-c", code + check], input=given, capture_output=True, text=True
    )
    assert done.stdout.strip() == repr(values), code + done.stderr


def test_a_template_can_ask_for_the_reading_code(kit):
    kit.write("judge.toml", "template = 'start.py'")
    kit.write("start.py", "def main():\n    # judge: read\n    print(sum(a))\n\nmain()\n")
    kit.judge("page", "p", stdin=PAGE)
    assert [case["verdict"] for case in kit.results()] == ["AC", "AC"]


@pytest.mark.parametrize(
    ("told", "given"),
    [
        (
            "The first line has the number of tests T. The first line of each test has a and b. "
            "The second line has the integers c and d.",
            "2\n1 2\n3 4\n5 6\n7 8\n",
        ),
        ("T\ncase_1\n⋮\ncase_T\nEach case is in this format:\nA B", "3\n1 2\n3 4\n5 6\n"),
        ("N Q\nquery_1\n⋮\nquery_Q\nEach is in this format:\nL R", "2 3\n1 2\n1 1\n2 2\n"),
        ("The input has 7 lines, each with 3 characters.", "..#\n" * 7),
        (
            "The first line has an integer N. Each of the next n lines has integers x and y.",
            "3\n1 2\n3 4\n5 6\n",
        ),
    ],
)
def test_a_table_is_cut_after_all_that_the_statement_describes(told, given):
    page = f"{STORY}Input\n{told}\nOutput\nPrint it.\nSample Input 1\tSample Output 1\n"
    assert offer_from(f"{page}{given}No\nYes\n".encode()).cases == [(given.encode(), b"No\nYes\n")]


def test_a_title_starts_with_its_letter_so_that_the_letter_finds_it():
    assert offer_from(PAGE.replace("B. Jars", "Problem B. Jars").encode()).title == "B. Jars"


def test_every_one_of_many_samples_is_stored():
    samples = "".join(f"Sample Input {n}\n1\n{n}\nSample Output {n}\n{n}\n" for n in range(1, 121))
    assert len(offer_from((STORY + FORMAT + samples).encode()).cases) == 120
