import sys
from pathlib import Path

import pytest

from judge.paste.findings import findings
from judge.paste.library import PATH
from judge.paste.target import Target
from judge.programs.interpreters import installed
from judge.workspace.sites import SITES, Site
from tests.kit import unix_only

DEEP = "import functools, sys\nsys.setrecursionlimit(10**6)\n{}\ndef f(n): return n and f(n - 1)\n"


@pytest.mark.parametrize(
    ("site", "is_pypy", "source", "outcome"),
    [
        ("atcoder", False, "import numpy, numba, tomllib", "fine"),
        ("atcoder", True, "import numba", "blocked"),
        ("atcoder", True, "import mpmath, pandas, acl_cpp", "fine"),
        ("atcoder", False, "import distutils", "blocked"),
        ("codingame", False, "import distutils", "fine"),
        ("atcoder", False, "import random\nrandom.randint(1, 1e9)", "blocked"),
        ("atcoder", False, "import random\nrandom.randint(1, int(1e9))", "fine"),
        ("atcoder", True, "import random\nrandom.randint(1, 1e9)", "fine"),
        ("cses", True, "int(input()).bit_count()", "blocked"),
        ("cses", True, "def bit_count(x): pass\nthing.bit_count()", "fine"),
        ("cses", True, "from bisect import *\nbisect_left([], 1, key=abs)", "blocked"),
        ("cses", True, "import bisect, sys\nbisect.bisect([], 1, lo=0)", "fine"),
        ("codeforces", True, "import sys\nsys.set_int_max_str_digits(0)", "fine"),
        ("codeforces", False, "open('/dev/stdin')", "blocked"),
        ("codeforces", False, "import signal\nsignal.alarm(1)", "blocked"),
        ("codeforces", False, "from os import fork", "blocked"),
        ("codeforces", False, "import os\nif hasattr(os, 'fork'): os.fork()", "fine"),
        ("codeforces", False, "import os\nos.read(0, os.fstat(0).st_size)", "fine"),
        ("atcoder", False, "import os, signal\nopen('/dev/stdin'), os.fork, signal.alarm", "fine"),
        ("codeforces", True, DEEP.format(""), "warned"),
        ("atcoder", True, DEEP.format(""), "fine"),
        ("atcoder", False, "import sys\nsys.stdin.readline()[:-1]", "warned"),
        ("atcoder", False, "import sys\ninput = sys.stdin.readline\ninput()[:-1]", "warned"),
        ("atcoder", False, "input()[:-1]", "fine"),
        ("codeforces", False, "import numpy", "blocked"),
        ("codeforces", False, "import resource", "blocked"),
        ("codeforces", True, "import math\nmath.cbrt(8)", "blocked"),
        ("codeforces", False, "import math\nmath.cbrt(8)", "warned"),
        ("codeforces", False, "#" * 70000, "warned"),
        ("kattis", False, "#" * 70000, "fine"),
        ("kattis", False, "#" * 140000, "blocked"),
        ("codingame", False, "#" + "é" * 99000, "fine"),
        ("cses", True, "match 1:\n    case 1: pass", "blocked"),
        ("usaco", False, "print(x := 1)", "warned"),
        ("dmoj", False, "exit()", "blocked"),
        ("dmoj", False, "from sys import exit\nexit()", "fine"),
    ],
    ids=lambda each: ascii(each)[:20],
)
def test_a_site_decides_the_findings(site, is_pypy, source, outcome):
    found = findings(source.encode(), (), Target(SITES[site], is_pypy=is_pypy))
    assert {"warned" if each.is_warning else "blocked" for each in found} == {outcome} - {"fine"}


def test_packages_and_a_warning_leave_a_script_ready(kit):
    kit.puzzle("import numpy\n" + "#" * 70000)
    kit.write("judge.toml", "site = 'codeforces'\npackages = ['numpy']")
    done = kit.judge("check")
    assert done.returncode == 0 and "p.py:1: warning: the source is" in done.stdout


@unix_only
def test_the_sites_own_python_has_the_last_word(tmp_path, monkeypatch):
    version = sys.version_info[:2]
    (tmp_path / f"python3.{version[1]}").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path))
    (finding,) = findings(b"x = 1\ndef (", (), Target(Site("here", "", cpython=version)))
    assert finding.line == 2
    monkeypatch.setattr("judge.paste.findings.new_syntax", None)  # The rules of our own go unasked.
    assert findings(b"x = 1", (), Target(Site("here", "", cpython=version))) == []


def test_atcoder_lifts_the_limit_on_digits(kit):
    kit.puzzle("print(len(str(10**5000)))", answer="5001\n")
    assert [kit.verdict(), kit.verdict("--site", "atcoder")] == ["RE", "AC"]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("def f(a: List[int]): pass", 1),
        ("class Node:\n    def join(self, other: Node): pass", 2),
        ("def f() -> Late: pass\nclass Late: pass", 1),
        ("from math import *\nx: Optional[int] = 1", 2),
        ("TYPE_CHECKING = False\nif TYPE_CHECKING:\n    from typing import Any\nx: Any", 4),
        ("from typing import *\ndef f(a: List[int]): pass", 0),
        ("class Node:\n    def join(self, other: 'Node'): pass", 0),
        ("def f():\n    x: Gone = 1\n    def g(a: Late): pass\nclass Late: pass", 0),
        ("from __future__ import annotations\ndef f(a: Gone): pass", 0),
    ],
)
def test_an_annotation_is_judged_by_the_sites_python(kit, source, line):
    kit.puzzle(source)
    done = kit.judge("check", "p")
    assert done.returncode == (1 if line else 0)
    assert not line or f"p.py:{line}: an annotation" in done.stdout


def test_syntax_is_judged_by_the_solutions_python(kit):
    if not (python := installed("python3.14", "python3.13", "python3.12")):
        pytest.skip("needs Python 3.12 or later on the path")
    source = "from plus import plus\ntype Pair = tuple[int, int]\nprint(plus(1, 2))\n"
    kit.puzzle(source)
    kit.write("solutions/plus.py", "def plus[T](a: T, b: T):\n    return a + b")
    flags = "--python", python.path, "--output", "-"
    assert source in kit.judge("check", "p", "--site", "atcoder", *flags).stdout
    assert "p.py:2: a type statement is newer than" in kit.judge("check", "p", *flags).stderr
    kit.write("solutions/p.py", "import numpy\ntype Pair = int")
    assert "numpy" in kit.judge("check", "p", "--site", "cses", *flags[:2]).stdout


def test_atcoder_has_more_itertools_and_bitarray(kit):
    kit.puzzle("import more_itertools, bitarray")
    assert kit.judge("check", "p", "--site", "atcoder").returncode == 0


def test_the_table_of_the_library_is_up_to_date():
    pytest.importorskip("vermin")
    from tests.paste import library_table

    assert Path(PATH).read_text() == library_table.table()


@unix_only
@pytest.mark.skipif(sys.version_info[:2] == (3, 13), reason="needs a Python that AtCoder lacks")
def test_the_sites_version_runs_the_solution_if_it_is_there(kit):
    kit.puzzle(DEEP.format("@functools.lru_cache(None)") + "import os\nprint(os.environ.get('V'))")
    kit.env["PATH"] = str(kit.root / "bin")
    done = kit.judge("check", "p", "--site", "atcoder")
    assert "ignores setrecursionlimit" in done.stdout and "install python3.13" in done.stderr
    assert kit.verdict("--site", "atcoder") == "WA"
    wrapper = f'#!/bin/sh\nV=3 exec {sys.executable} "$@"'
    kit.write("bin/python3.13", wrapper).chmod(0o755)
    assert (kit.verdict("--site", "atcoder"), kit.verdict()) == ("AC", "WA")
