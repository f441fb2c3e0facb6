import re

import pytest

from judge.shape.drawing.feasible import plan_for
from judge.shape.notation.parsing import parse
from judge.starts.generator import drawing_code
from tests.shape import shapes

TESTS = "Input\nLine 1 has the number of test cases t (t <= 9). Each has n (1 <= n <= 9).\n"
PAIR = "for _ in range(int(input())):\n    n = int(input())\n    print({})"


def finish(kit, role, *lines):
    path = kit.root / kit.judge("helper", "p", role).stdout.strip()
    text = path.read_text()
    path.write_text(
        re.sub(r"( *)raise NotImpl.*", lambda m: "\n".join(m[1] + line for line in lines), text)
    )


@pytest.mark.parametrize("role", ["brute", "check", "interact", "gen"])
def test_a_start_judges_nothing_and_is_never_overwritten(kit, role):
    kit.puzzle("print(4)")
    assert kit.judge("helper", "p", role).stdout == f"testcases/p/{role}.py\n"
    before, done = kit.files(), kit.judge("run", "p")
    assert 'expected "3"' in done.stdout and re.search(rf"{role}.py:\d+ is still", done.stderr)
    assert "is there already" in kit.error("helper", "p", role) and kit.files() == before


def test_a_brute_force_needs_one_line(kit):
    kit.puzzle(PAIR.format("n * n % 50"), "2\n2\n3\n", "4\n9\n")
    kit.write("testcases/p/statement.txt", TESTS)
    finish(kit, "brute", "print(n * n)")
    assert kit.shrunk() == "1\n8\n"


@pytest.mark.parametrize(
    ("answer", "condition", "right", "wrong"),
    [
        ("1 1\n1 2\n", "sum(out) == n", "0, n", "1, n"),
        ("1\n2\n2\n1 2\n", "sum(out[1]) == n", "n, '\\n', *[1] * n", "1, '\\n', 2"),
        ("1 2\n3 4\n1 1\n2 2\n3 3\n", "len(out) == n", "'7 7\\n' * n", "'7 7\\n' * (n - 1)"),
        ("NO\nYES\n1 2\n", "sum(out) == n", "'no' if n == 2 else 'yes\\n3 0'", "'NO'"),
        ("-1\n1 2\n", "sum(out) == n", "-1 if n == 2 else '3 0'", "-1"),
    ],
)
def test_a_checker_needs_only_its_condition(kit, answer, condition, right, wrong):
    kit.puzzle(PAIR.format(right), "2\n2\n3\n", answer)
    kit.write("testcases/p/statement.txt", TESTS)
    finish(kit, "check", f"assert {condition}")
    assert kit.verdict() == "AC"
    kit.write("solutions/p.py", PAIR.format(wrong))
    assert kit.verdict() == "WA"


def test_such_a_checker_serves_stress_with_no_brute_force(kit):
    kit.puzzle(PAIR.format("-1 if n == 2 else f'1 {min(n, 7) - 1}'"), "2\n2\n3\n", "-1\n1 2\n")
    kit.write("testcases/p/statement.txt", TESTS)
    finish(kit, "check", "assert sum(out) == n")
    assert kit.shrunk() == "1\n8\n"


def test_an_interactor_has_read_the_case(kit):
    kit.puzzle("print(int(input()) * 2)", "21\n", None)
    kit.write("testcases/p/shape.txt", "secret")
    finish(kit, "interact", "say(secret)", "assert int(input()) == 42")
    assert kit.verdict() == "AC"


@pytest.mark.parametrize(
    "is_legal", [shapes.several_tests, shapes.sentinel, shapes.signs_between, shapes.queries]
)
def test_a_generator_obeys_all_but_the_rules_that_it_lists(is_legal, capsys):
    import random

    code = drawing_code(plan_for(parse(shapes.SHAPES[is_legal])))
    rng, legal = random.Random(1), 0
    for _ in range(60):
        exec(
            code, {name: getattr(rng, name) for name in ("choice", "choices", "randint", "sample")}
        )
        try:
            is_legal(capsys.readouterr().out)
            legal += 1
        except AssertionError:
            assert "# Not seen to yet" in code
    assert legal >= 10
