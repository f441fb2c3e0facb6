"""Each kind of bug is found with no brute force, and its corrected version passes."""

import json
import os

import pytest

from tests.kit import A_PLUS_B, needs_compiler, read_until

PAIR = "Input\nThe only line contains two integers a and b (1 <= a, b <= 10^18).\nOutput\n"
LIST = """Input
The first line contains an integer n (1 <= n <= 100).
The second line contains n integers a_1, ..., a_n (1 <= a_i <= 10^12).
Output
"""
TESTS = """Input
The first line contains the number of test cases t (1 <= t <= 100).
The first line of each test case contains an integer n (1 <= n <= 9).
The second line contains n integers a_1, ..., a_n (1 <= a_i <= 9).
Output
For each test case, print the largest.
"""
WORDS = "Input\nThe only line contains a string s of 1 to 9 lowercase letters.\nOutput\nPrint it."
READS = {
    PAIR: "import math\na, b = map(int, input().split())\n",
    LIST: "n = int(input())\na = list(map(int, input().split()))\n",
    TESTS: "",
    WORDS: "s = input()\n",
}
EACH_TEST = """best = 0
for _ in range(int(input())):
    input()
    {}best = max(best, *map(int, input().split()))
    print(best)"""
SAMPLE_TESTS = ("3\n1\n2\n2\n3 5\n3\n7 1 1\n", "2\n5\n7\n")
# The statement, its sample, the code with a gap, the wrong and the right filling, and the message.
BUGS = {
    "misspelt": (
        (PAIR, 'Print "Yes" if a is less than b, and "No" otherwise.'),
        ("1 2\n", "Yes\n"),
        "print('Yes' if a < b else {})",
        ("'NO'", "'No'", '"NO" is no word'),
    ),
    "float": (
        (PAIR, "Print the answer."),
        ("1 2\n", "1\n"),
        "print(a if a < b else b {} 1)",
        ("/", "//", "is a float"),
    ),
    "None": (
        (PAIR, "Print the smaller."),
        ("1 2\n", "1\n"),
        "print(a if a < b else {})",
        ("None", "b", '"None" is no number'),
    ),
    "brackets": (
        (LIST, "Print n integers."),
        ("2\n2 1\n", "1 2\n"),
        "print(*sorted(a)) if n > 1 else print({}a)",
        ("", "*", '"[1]" is no number'),
    ),
    "modulus": (
        (PAIR, "Print the product modulo 998244353."),
        ("2 3\n", "6\n"),
        "print(a * b{})",
        ("", " % 998244353", "not taken modulo 998244353"),
    ),
    "negative remainder": (
        (PAIR, "Print b - a modulo 998244353."),
        ("2 3\n", "1\n"),
        "M = 998244353\nprint((b % M - a % M){})",
        ("", " % M", "not taken modulo 998244353"),
    ),
    "debug line": (
        (PAIR, "Print the sum."),
        ("2 3\n", "5\n"),
        "if a == b: {}(a)\nprint(a + b)",
        ("print", "str", "values printed is 2"),
    ),
    "missing line": (
        (LIST, "Print n lines."),
        ("2\n2 1\n", "2\n1\n"),
        "for x in {}(a): print(x)",
        ("dict.fromkeys", "list", "should be n = 2"),
    ),
    "nothing": (
        (PAIR, "Print the smaller."),
        ("1 2\n", "1\n"),
        "if a < b: print(a)\nif b {} a: print(b)",
        ("<", "<=", "printed nothing"),
    ),
    **{
        f"infinity {small}": (
            (LIST, "Print the smallest."),
            ("2\n2 1\n", "1\n"),
            "import sys\nbest = {}\nfor x in a: best = min(best, x)\nprint(int(best))",
            (small, "sys.maxsize", "is too small for this input"),
        )
        for small in ("10**9", "1 << 30", "1e9", "int(1e9) + 1", "0x3f3f3f3f", "999")
    },
    "named infinity": (
        (LIST, "Print the smallest."),
        ("2\n2 1\n", "1\n"),
        "INF, MOD = {}, 10**9\nd = [INF] * 2\nprint(min(*d, *a) + 0 % MOD)",
        ("10**9", "10**13", "line 3: `10**9` is too small"),
    ),
    **{
        f"inexact {wrong}": (
            (PAIR, "Print the answer."),
            ("4 2\n", "2\n"),
            "print({})",
            (wrong, right, "line 3: `"),
        )
        for wrong, right in {
            "int(a / b)": "a // b",
            "math.ceil(a / b)": "-(-a // b)",
            "int(math.sqrt(a))": "math.isqrt(a)",
            "int(a ** 0.5)": "math.isqrt(a)",
            "int(math.log2(a))": "a.bit_length() - 1",
            "round(a % 9 / 2)": "(a % 9 + 1) // 2",
        }.items()
    },
    "division": (
        (PAIR, "Print half of a(a+1) modulo 998244353."),
        ("2 3\n", "3\n"),
        "M = 998244353\nprint(a * (a + 1) {} // 2 % M)",
        ("% M", "", "drops a remainder"),
    ),
    "shared rows": (
        (LIST, "Print the answer."),
        ("1\n2\n", "2\n"),
        "rows = {}\nrows[0][0] = a[0]\nprint(sum(map(sum, rows)))",
        ("[[0]] * n", "[[0] for _ in a]", "is the same object"),
    ),
    "is": (
        (PAIR, "Print the answer."),
        ("2 2\n", "1\n"),
        "print(int(a + b - b {} a))",
        ("is", "==", "compares objects"),
    ),
    "a set's order": (
        (WORDS, ""),
        ("aa\n", "a\n"),
        "print(''.join({}(set(s))))",
        ("list", "sorted", "order of a set"),
    ),
    "left over": ((TESTS, ""), SAMPLE_TESTS, EACH_TEST, ("", "best = 0; ", "test 2 gets another")),
}


def set_up(kit, name, filling):
    (statement, output), sample, code, _ = BUGS[name]
    kit.puzzle(READS[statement] + code.format(filling), *sample)
    kit.write("testcases/p/statement.txt", statement + output)


@pytest.mark.parametrize("name", BUGS)
def test_the_bug_is_found_and_its_fix_passes(kit, name):
    wrong, right, message = BUGS[name][-1]
    set_up(kit, name, right)
    assert kit.stress(rounds=300)["failure"] is None
    set_up(kit, name, wrong)
    before = kit.files()
    failure = kit.stress(rounds=3000)["failure"]
    assert failure["verdict"] == "WA" and message in failure["message"]
    files = kit.files()
    assert files.items() >= before.items() and len(files["testcases/p/stress-1.in"]) < 45
    assert "testcases/p/stress-1.out" not in files


@pytest.mark.parametrize(
    "code",
    [
        "MOD = 10**9 + 7\nprint(min(a) % MOD)",
        "seen = [0] * 10**5\nseen[min(a) % 10**5] = 1\nprint(min(a))",
        "import sys\nLIMIT = 10**6\nsys.setrecursionlimit(LIMIT)\nprint(min(a))",
        "print(min(min(a), 10**9))",
        "best = 10**9\nfor x in a: best = min(best, x)\nprint(best if best < 10**9 else 10**9)",
    ],
)
def test_a_number_that_is_no_infinity_stays(kit, code):
    kit.puzzle(READS[LIST] + code, "2\n2 1\n", "1\n")
    kit.write("testcases/p/statement.txt", LIST + "Print the answer, but at most 1000000000.")
    assert kit.stress(rounds=300)["failure"] is None


def test_a_pass_says_what_was_checked_and_a_rule_can_be_switched_off(kit):
    set_up(kit, "modulus", "")
    assert 'output rule "modulus"' in kit.judge("shape", "p").stderr
    done = kit.judge("stress", "p", "--seed", 1)
    assert 'skip_checks = ["modulus"]' in done.stdout and "stress p --case stress-1" in done.stdout
    assert kit.judge("stress", "p", "--case", "stress-1").returncode == 1
    kit.write("testcases/p/puzzle.toml", 'skip_checks = ["modulus"]')
    said = kit.judge("stress", "p", "--rounds", 50).stdout
    assert "no answer was compared" in said and "whole:" in said and "modulus" not in said
    assert kit.judge("stress", "p", "--case", "stress-1").returncode == 0


def test_a_rule_that_only_the_samples_suggest_is_doubted(kit):
    kit.puzzle("print(3.0 if input() != '1 2' else 3)")
    kit.write("testcases/p/gen.py", "print(2, 2)")
    assert "Only the samples" in kit.stress()["doubts"][0]


def test_a_twin_names_the_line_beside_a_brute_force(kit):
    set_up(kit, "infinity 10**9", "10**9")
    kit.write("testcases/p/brute.py", READS[LIST] + "print(min(a))")
    assert "line 4: `10**9` is too small" in kit.stress()["failure"]["message"]


@pytest.mark.parametrize("bug", ["print(best + (best == 5))", "print(best); 1 / (best - 5)"])
def test_a_sample_shows_the_one_test_that_failed(kit, bug):
    set_up(kit, "left over", "")
    kit.write("solutions/p.py", EACH_TEST.format("").replace("print(best)", bug))
    assert "test 2    2\n            3 5\n" in kit.judge("run", "p").stdout
    shown = f"test 2    2{os.linesep}            3 5"
    assert shown in read_until(kit.start("live", "--port", 0).stdout, shown)


def test_against_and_brute(kit):
    kit.puzzle("from plus import plus\nprint(plus(*map(int, input().split())))")
    kit.write("solutions/plus.py", "from operator import add as plus")
    kit.write("testcases/p/shape.txt", "a b\n-9 <= a, b <= 9")
    kit.write("friend.py", A_PLUS_B)
    assert kit.stress("--against", "friend.py")["failure"] is None
    assert "gone.py" in kit.error("stress", "p", "--against", "gone.py")
    assert kit.judge("brute", "p").returncode == 0
    kept = kit.files()["testcases/p/brute.py"]
    assert "there already" in kit.error("brute", "p", "friend.py")
    kit.write("solutions/plus.py", "def plus(a, b): return abs(a + b)")
    assert sum(map(int, kit.shrunk().split())) == -1
    assert kit.files()["testcases/p/brute.py"] == kept


@needs_compiler
def test_against_cpp(kit):
    kit.puzzle("print(3)")
    kit.write("testcases/p/shape.txt", "a b\n1 <= a, b <= 9")
    source = (
        '#include <cstdio>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'
    )
    kit.write("friend.cpp", source)
    assert kit.shrunk("--against", "friend.cpp") == "1 1\n"


def test_live_finds_a_crash_with_no_brute_force(kit):
    kit.puzzle(READS[PAIR] + "print(a // (b - a) + 2)")
    kit.write("testcases/p/statement.txt", PAIR)
    said = read_until(kit.start("live", "--port", 0).stdout, "stress FAILS")
    assert "ZeroDivisionError" in said


def test_live_compares_with_a_version_that_was_only_too_slow(kit):
    kit.puzzle(READS[PAIR] + "print(sum(1 for _ in range(a)) + b)")
    kit.write("testcases/p/statement.txt", PAIR + "Print the sum.")
    process = kit.start("live", "--port", 0, "--time-limit", 0.5)
    read_until(process.stdout, "only too slow")
    kit.write("solutions/p.py", READS[PAIR] + "print(a | b)")
    said = read_until(process.stdout, "stress fails?")
    assert "your slow version of" in said and "Either" in said
    kit.stop(process)
    assert not any("brute" in name or "slow" in name for name in kit.files())
    saved = json.loads(kit.judge("run", "p", "--json").stdout)["cases"][-1]
    assert saved["verdict"] == "WA" and f"testcases/p/{saved['case']}.doubt" in kit.files()
