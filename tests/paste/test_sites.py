import sys

import pytest

from judge.paste.findings import findings
from judge.paste.target import Target
from judge.programs.interpreters import installed
from judge.workspace.sites import SITES, Site
from tests.kit import unix_only


@pytest.mark.parametrize(
    ("site", "is_pypy", "source", "outcome"),
    [
        ("atcoder", False, "import numpy, numba, tomllib", "fine"),
        ("atcoder", True, "import numba", "blocked"),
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
