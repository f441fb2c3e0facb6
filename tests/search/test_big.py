import json
import math
import re
import sys

import pytest

from judge.search import slow_calls
from judge.search.slowness import SourceLine, growth
from tests.kit import PYPY, needs_compiler, needs_pypy, unix_only

READ = "n = int(input())\na = list(map(int, input().split()))\n"
LIST = "n\na[n]\n1 <= n <= 2e5\n1 <= a <= 1e9"
TREE = "n\nrepeat n - 1: u v\n2 <= n <= 5000\ntree(u, v)"


def big(kit, source, shape=LIST, *flags):
    kit.puzzle(source, "2\n5 7\n", None)
    kit.write("testcases/p/shape.txt", shape)
    before = kit.files()
    done = kit.judge("big", "p", "--json", *flags)
    results = {result["case"]: result for result in json.loads(done.stdout)["cases"]}
    assert done.returncode == any(result["verdict"] != "RAN" for result in results.values())
    assert kit.files() == before
    return results


def test_a_sound_solution_runs_on_every_pattern(kit):
    results = big(kit, READ + "assert n == len(a) == 3000", LIST, "--size", "3e3")
    assert {result["verdict"] for result in results.values()} == {"RAN"} and len(results) == 8


def test_a_quadratic_solution_is_told_its_line(kit):
    source = READ + "seen = []\nfor x in a:\n    if x not in seen:\n        seen.append(x)\n"
    (result,) = big(kit, source, LIST, "--time-limit", 0.5).values()
    assert result["verdict"] == "TLE"
    assert "p.py:5  if x not in seen:" in result["message"].split("time in:")[1].split(";")[0]
    assert "growth: " in result["message"]
    assert (
        "judge gen p --big random --size 150000"
        in kit.judge("big", "p", "--size", "1.5e5", "--time-limit", 0.3).stdout
    )


@pytest.mark.parametrize(
    ("seconds", "name"),
    [
        (lambda n: 2e-5 * n * math.log(n), "about n"),
        (lambda n: 0.03 + 1e-7 * n**1.5, "about n^1.5"),
        (lambda n: 1e-6 * n + 5e-8 * n**2, "about n^2"),
        (lambda n: 3e-8 * n**3, "about n^3"),
        (lambda n: 1e-7 * 2 ** min(n, 99), "faster than n^3"),
    ],
)
def test_growth_is_named_from_the_times(seconds, name):
    found = growth(lambda cap: (cap, seconds(cap) if seconds(cap) < 1.2 else None), 200_000)
    assert found.name == name
    assert name.startswith("faster") or 0.5 < found.full_s / seconds(200_000) < 2


@pytest.mark.parametrize("slowed", [1024, 2048, 4096])
def test_one_slowed_run_does_not_change_the_growth(slowed):
    waiting = [slowed]

    def measure(cap):
        is_slowed = cap in waiting and waiting.pop()
        return cap, 1.5e-8 * cap**2 * (2 if is_slowed else 1)

    assert growth(measure, 200_000).name == "about n^2"
    assert not waiting


def test_deep_recursion_fails_on_a_path_with_its_line(kit):
    source = (
        "n = int(input())\nkids = [[] for _ in range(n + 1)]\nfor _ in range(n - 1):\n"
        "    u, v = map(int, input().split())\n    kids[u].append(v)\n"
        "def size(u):\n    return 1 + sum(size(v) for v in kids[u])\nprint(size(1))"
    )
    results = big(kit, source, TREE, "--time-limit", 20)
    assert {name: result["verdict"] for name, result in results.items()} == {
        "random": "RAN",
        "path": "RE",
        "star": "RAN",
    }
    assert "p.py:7  return 1 + sum" in results["path"]["message"]


def test_too_much_memory_is_told_its_line(kit):
    results = big(
        kit,
        "n = int(input())\nrows = [[0] * n for _ in range(n)]",
        "n\ns\nlen(s) = n\n1 <= n <= 1e5",
        "--memory-limit",
        99,
    )
    assert results["random"]["verdict"] == "MLE" and "p.py:2  rows" in results["random"]["message"]


@pytest.mark.parametrize(
    ("site", "verdict"), [("codeforces", "TLE"), ("cses", "TLE"), ("atcoder", "RAN")]
)
def test_colliding_keys(kit, site, verdict):
    source = READ + "import collections\ncollections.Counter(a)"
    result = big(kit, source, LIST, "--site", site, "--time-limit", 1)["colliding"]
    assert result["verdict"] == verdict and "collide in a dict" in result["message"]


@pytest.mark.parametrize(
    ("python", "pattern"),
    [(sys.executable, "colliding-set"), pytest.param(PYPY, "colliding", marks=needs_pypy)],
)
def test_keys_collide_in_a_set_and_the_cure_works(kit, python, pattern):
    flags = "--site", "codeforces", "--time-limit", 1, "--python", python
    result = big(kit, READ + "set(a)", LIST, *flags)[pattern]
    assert result["verdict"] == "TLE" and "xor" in result["message"]
    assert "PyPy" not in result["message"]
    cured = READ + "import random\nsalt = random.getrandbits(60)\n{x ^ salt for x in a}"
    assert big(kit, cured, LIST, *flags)[pattern]["verdict"] == "RAN"


@needs_pypy
def test_the_slow_line_is_named_under_pypy(kit):
    source = READ + "def main():\n    seen = []\n    for x in a:\n        if x not in seen:\n"
    source += "            seen.append(x)\nmain()"
    message = big(kit, source, LIST, "--python", PYPY, "--time-limit", 1)["random"]["message"]
    assert re.search(r"time in: \d+% solutions.p.py:\d  if x not in seen", message)


def test_a_tle_with_no_count_is_explained(kit):
    source = "a, b = map(int, input().split())\nwhile a > 0:\n    a -= 1"
    result = big(kit, source, "a b\n1 <= b <= a <= 1e10", "--time-limit", 0.5)["random"]
    assert result["verdict"] == "TLE" and "grows with its values" in result["message"]


@unix_only
@needs_compiler
def test_a_pass_that_needs_a_large_stack_is_noted(kit):
    kit.write(
        "solutions/q.cpp",
        "int f(int n) { volatile char a[999]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }"
        "\nint main() { return !f(40000); }",
    )
    kit.write("testcases/q/shape.txt", "n\n1 <= n <= 9")
    done = kit.judge("big", "q")
    assert done.returncode == 0 and "more than 8 MB of stack" in done.stdout


def test_with_no_bound_it_asks_for_one(kit):
    kit.puzzle(READ, "3\n5 7 9\n", None)
    kit.case("2", "1\n4\n", None)
    assert "statement.txt, or give one, as in --size 2e5" in kit.error("big", "p")
    assert kit.judge("gen", "p", "--big", "random", "--size", "1e3").stdout.startswith("1000\n")
    assert "did you mean 'random'" in kit.error("gen", "p", "--big", "randon", "--size", 5)
    kit.write("testcases/p/big.py", "print(1)\nprint('x')")
    done = kit.judge("big", "p", "--python", sys.executable)
    assert done.returncode == 1 and "RE  p/by-hand" in done.stdout


@pytest.mark.parametrize(
    ("source", "blamed"),
    [
        ("for x in a:\n    print(x)", ["print()"]),
        ("n = 9\na = [int(input()) for _ in range(n)]", ["input()"]),
        ("def solve():\n    n = int(input())", ["input()"]),
        ("a = []\nprint(len(set(a)))", []),
        ("n = 9\na = sorted(input().split())", []),
        ("for a in tests:\n    print(sum(a.count(x) for x in a))", []),
        ("input = sys.stdin.readline\na = [input() for _ in range(n)]", []),
    ],
)
def test_only_a_repeated_call_is_blamed_for_its_line(tmp_path, source, blamed):
    (path := tmp_path / "p.py").write_text(source)
    cures = slow_calls.cures([SourceLine(str(path), 2, 0.9)])
    assert [re.search(r"\w+\(\)", cure)[0] for cure in cures] == blamed
