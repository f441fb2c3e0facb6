import os
import subprocess
import sys

import pytest

from tests.kit import A_PLUS_B

LIBRARY = {
    "lib/__init__.py": '"""Licence: yours."""\nfrom .used import add\nfrom .unused import other\n',
    "lib/used.py": "from . import quotes\ndef add(a, b): return a + b + len(quotes.TEXT) - 8\n",
    "lib/quotes.py": "TEXT = '''\"\"\"''' + \"\"\"'''\"\"\" + '\\\\\\n'\n",
    "lib/unused.py": "other = 'never wanted'\n",
}
USES_IT = "from __future__ import annotations\nfrom lib import add\n"
USES_IT += "print(add(*map(int, input().split())))\n"


def write_all(kit, files, folder="solutions"):
    for name, text in files.items():
        kit.write(f"{folder}/{name}", text)


def bundle(kit, *flags, **variables):
    return kit.judge("check", "p", "--output", "-", *flags, **variables)


def run_alone(kit, text):
    command = [sys.executable, "-I", kit.write("alone/main.py", text)]
    return subprocess.run(command, input="1 2\n", capture_output=True, text=True).stdout


def test_only_what_is_imported_goes_in_and_it_runs_alone(kit):
    kit.puzzle(USES_IT)
    write_all(kit, LIBRARY)
    before = kit.files()
    done = bundle(kit)
    assert "1 case: 1 passed" in done.stderr and kit.files() == before
    assert (
        "Licence: yours." in done.stdout
        and "def add(a, b)" in done.stdout
        and "never wanted" not in done.stdout
    )
    assert run_alone(kit, done.stdout) == "3\n"


def test_an_installed_package_that_extends_its_path(kit):
    kit.puzzle("from kit.sums import add\nprint(add(1, 2))")
    init = "import os\n__path__.append(os.path.join(os.path.dirname(__file__), 'maths'))"
    write_all(kit, {"kit/__init__.py": init, "kit/maths/sums.py": "add = int.__add__"}, "site")
    path = kit.env["PYTHONPATH"] + os.pathsep + str(kit.root / "site")
    assert run_alone(kit, bundle(kit, PYTHONPATH=path).stdout) == "3\n"


def test_a_script_with_nothing_to_bundle_is_unchanged(kit):
    kit.puzzle()
    assert kit.judge("check", "p", "--output", "out.py").returncode == 0
    assert kit.files()["out.py"] == A_PLUS_B.encode()
    assert "there already" in kit.error("check", "p", "--output", "out.py")


@pytest.mark.parametrize(
    "source",
    [
        "name = 'helper'\nprint(__import__(name).X)",
        "try:\n from helper import X\nexcept ImportError:\n X = 4\nprint(X)",
    ],
)
def test_the_text_is_judged_with_its_modules_out_of_reach(kit, source):
    kit.puzzle(source)
    kit.write("lib/helper.py" if "try" in source else "solutions/helper.py", "X = 3")
    kit.env["PYTHONPATH"] += os.pathsep + str(kit.root / "lib")
    assert kit.verdict() == "AC"
    done = bundle(kit)
    assert (done.returncode, done.stdout) == (1, "")


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "p.py:1: imports helper, which a site lacks, and which is not here"),
        ({"helper/__init__.py": "", "helper/fast.so": ""}, "only pure Python can be bundled"),
        ({"helper.py": "\nimport missing"}, "helper.py:2: imports missing"),
        ({"helper.py": "def ("}, "helper.py:1: syntax error"),
        ({"helper.py": "#" * 70000}, "over the limit of 64 KB"),
        (
            {"helper.py": "from other import b\na = 1", "other.py": "from helper import a\nb = 1"},
            "a circular import",
        ),
    ],
    ids=lambda each: each[:12] if isinstance(each, str) else "",
)
def test_what_cannot_be_bundled(kit, files, said):
    kit.puzzle("import helper\nprint(3)")
    write_all(kit, files)
    done = bundle(kit)
    assert (done.returncode, done.stdout) == (1, "") and said in done.stderr


def test_a_package_that_the_site_has_is_left_out(kit):
    kit.puzzle("import sortedcontainers\nprint(3)")
    kit.write("site/sortedcontainers.py", "marker = 1")
    kit.env["PYTHONPATH"] += os.pathsep + str(kit.root / "site")
    assert "marker" in bundle(kit, "--site", "codeforces").stdout
    assert bundle(kit, "--site", "atcoder").stdout == "import sortedcontainers\nprint(3)"


def test_a_long_module_loses_its_docstrings_but_not_its_header(kit):
    kit.puzzle("import helper\nprint(helper.f())")
    kit.write(
        "solutions/helper.py",
        f'# Licence: kept.\ndef f():\n    """{"words " * 12000}"""\n    return 3\n',
    )
    text = bundle(kit).stdout
    assert "# Licence: kept.\ndef f():\n    return 3\n" in text
