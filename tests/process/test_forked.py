"""A forked run must pass only where a new interpreter passes, and do no harm where it does not."""

import subprocess
import sys

import pytest

from tests.kit import A_PLUS_B, linux_only

pytestmark = linux_only
GIVEN = "1 é\r\n2\n"
# Each script, and its exit status.
PLAIN = {
    "input": ("print(repr(input()), input())", 0),
    "open(0)": ("print(repr(open(0).read()))", 0),
    "buffers": ("import sys\nsys.stdout.buffer.write(sys.stdin.buffer.readline())", 0),
    "stderr": ("import sys\nprint('debug', file=sys.stderr)", 0),
    "exit": ("print(1)\nexit()", 0),
    "sys.exit(3)": ("import sys\nprint(1)\nsys.exit(3)", 3),
    "failed assert": ("assert False", 1),
    "names": ("import sys\nprint(__name__, __file__, sys.argv, sys.path[0])", 0),
    "a submodule that only the judge imports": ("import collections\ncollections.abc", 1),
    "a neighbour hides a module": ("import operator\nprint(operator.mine)", 0),
    "printing at exit": ("def f():\n try: yield\n finally: print('last')\nx = f()\nnext(x)", 0),
    "a template": (
        "from __future__ import annotations\nimport sys, bisect, heapq, itertools, math\n"
        "sys.setrecursionlimit(10**6)\ninput = sys.stdin.readline\n"
        "class A:\n def __lt__(self, other): return {1: 2}\nprint(f'{input()}', A() < A())",
        0,
    ),
}
DECLINED = {
    "another module": "def f():\n import os",
    "a file": "open('note', 'w')",
    "a hidden import": "__import__('os')",
    "the interpreter's state": "import sys\nsys.modules",
    "a finalizer": "class A:\n def __del__(self): print(1)",
    "a set": "set('ab')",
    "a set display": "x = 'a'\n{x, 'b'}",
    "a set comprehension": "{x for x in 'ab'}",
    "a constant set": "for x in {'a', 'b'}: pass",
    "a set of keys": "dict(a=1).keys() | 'b'",
}
# A launcher is a fork of its judge, so this has to be a small process of its own.
RUN_BOTH_WAYS = """import collections.abc, sys
from judge import casefile
from judge.model import Limits
from judge.process.job import Job
from judge.process.pool import Pool

script, given = sys.argv[1:]
with Pool(1) as pool:
    runner = pool.runners[0]
    job = Job((sys.executable, script), Limits(20, 60, 512), given, runner.scratch("out"))
    for is_forked in (False, True):
        run = runner.run(job._replace(is_forked=is_forked))
        said = (casefile.read(job.stdout), run.stderr.lines) if run.ended_well else ()
        print(ascii((run.status, said)), flush=True)
"""


def new_and_forked(kit, source):
    kit.write("solutions/operator.py", "mine = 1")
    paths = kit.write("solutions/p.py", source), kit.write("given", GIVEN)
    kit.write("drive.py", RUN_BOTH_WAYS)
    command = [sys.executable, "-m", "drive", *paths]
    return map(eval, subprocess.check_output(command, cwd=kit.root, env=kit.env).splitlines())


@pytest.mark.parametrize(("source", "status"), PLAIN.values(), ids=PLAIN)
def test_a_plain_script_does_the_same_in_a_fork(kit, source, status):
    new, forked = new_and_forked(kit, source)
    assert new[0] == status
    assert forked == (min(status, 1), new[1])


@pytest.mark.parametrize("source", DECLINED.values(), ids=DECLINED)
def test_any_other_script_is_declined(kit, source):
    new, forked = new_and_forked(kit, source)
    assert (new[0], forked[0]) == (0, 1)


def test_a_failing_script_that_has_effects_runs_once(kit):
    kit.puzzle(f"print(file=open({str(kit.root / 'runs')!r}, 'a'))\nprint(4)")
    assert kit.verdict() == "WA"
    assert (kit.root / "runs").read_text() == "\n"


def test_each_case_has_a_hash_seed_of_its_own(kit):
    kit.puzzle("print(*{'a', 'b'})", "", "a b\n")
    for number in range(2, 41):
        kit.case(number, "", "a b\n")
    assert {result["verdict"] for result in kit.results()} == {"AC", "WA"}


def test_the_judges_own_options_hide_no_failure(kit):
    kit.puzzle("assert False\n" + A_PLUS_B)
    assert kit.verdict(PYTHONOPTIMIZE="1") == "RE"
    done = subprocess.run([sys.executable, "-O", "-m", "judge"], cwd=kit.root, env=kit.env)
    assert done.returncode == 1


def test_a_slow_plain_script_gets_its_whole_time(kit):
    kit.puzzle("for _ in range(10**7): pass\n" + A_PLUS_B)
    assert kit.verdict("--time-limit", 60) == "AC"
