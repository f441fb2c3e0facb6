import sys

import pytest

from judge.paste.findings import findings
from judge.paste.target import Target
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
