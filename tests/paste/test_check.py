import base64
import re
import sys

import pytest

from judge.paste.findings import findings
from tests.kit import A_PLUS_B, IS_WINDOWS, REPO, noting, unix_only, windows_only

FINE = [
    "from __future__ import annotations\nimport sys, collections.abc\nfrom os import path",
    "print(open(0).read())",
    "import sys\nsys.stdin = open(0)",
    "import sys\nsys.stdin = open(sys.stdin.fileno(), 'rb')",
    "import sys\nsys.stdin = open('/dev/stdin')",
    "input = open(0, 'rb').readline",
    "import io, os\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline",
    "import os, sys\nif os.path.exists('in.txt'):\n    sys.stdin = open('in.txt')",
    "import sys\nsys.stdin = open('in.txt') if sys.argv[1:] else sys.stdin",
    "import sys\ntry:\n    sys.stdin = open('in.txt')\nexcept OSError:\n    pass",
    "import sys, contextlib\nwith contextlib.suppress(OSError):\n    sys.stdin = open('in.txt')",
    "import sys\ndef local():\n    sys.stdin = open('in.txt')\nif sys.argv[1:]:\n    local()",
    "import sys\ndef unused():\n    sys.stdin = open('in.txt')\n    unused()",
    "try:\n    import numpy\nexcept ImportError:\n    numpy = None",
    "import typing\nif typing.TYPE_CHECKING:\n    import numpy",
    "import pypyjit",
    "import sys\nif sys.version_info[0] < 3:\n    from __builtin__ import xrange",
    "import sys\nif sys.version_info >= (3, 12):\n    from itertools import batched",
    "try:\n    from _thread import get_ident\nexcept ImportError:\n    import dummy_thread",
    "input('')\nx.input('a')",
    "import sys\ninput = sys.stdin.read\ninput(5)",
    "def input(prompt): pass\ninput('n')",
    "# breakpoint()\nprint('import numpy; input(1)')",
    "match 1:\n    case 1: pass\nwith (open(0) as a, open(1) as b): pass",
    "a[(*b, 1)]\na[f(*b), 2 * 3]",
    """f"{'#' * 3:#>9} {a['k']}\\n"\nf'''{"a"}\n{\nb}'''""",
    "'\\d'; 1 is 1",
    "\ufeffprint('é')\r\n",
    "#" * 65535 + "\n",
]
# The last line of each has the problem.
FLAGGED = [
    ("import sys, numpy.linalg as la", "numpy, which is not in the standard library"),
    ("def f():\n    from sortedcontainers import SortedList", "sortedcontainers"),
    ("__import__('numpy')", "numpy"),
    ("try: pass\nexcept ImportError: import numpy", "numpy"),
    ("import sys\nif sys.version_info > (3,):\n    import numpy", "numpy"),
    ("import helper", "helper, a neighbouring file"),
    ("from queue import Queue", "queue, a neighbouring file"),
    ("from . import x", "a neighbouring file"),
    ("import tomllib", "tomllib is newer than Python 3.10"),
    ("from itertools import batched", "itertools.batched is newer"),
    ("import math as m\nm.cbrt(8)", "math.cbrt is newer"),
    ("try:\n    pass\nexcept* OSError: pass", "except* is newer"),
    ("x = 1\na[*b]", "* inside an index is newer"),
    ("a[(1), *(b)]", "* inside an index is newer"),
    ("def f(*a: *T): pass", "starred annotation is newer"),
    ("x = 1\ndef (", "syntax error"),
    ("x = 1\nreturn", "syntax error: 'return' outside function"),
    ("def f():\n    breakpoint()", "leftover breakpoint()"),
    ("from pdb import set_trace\nset_trace()", "leftover pdb.set_trace()"),
    ("n = int(input('n? '))", "prompt"),
    ("input(f'{1}')", "prompt"),
    ("import sys\nsys.stdin = open('in.txt')", "stdin is always redirected"),
    ("import sys as s\nname = 'in.txt'\ns.stdin = open(name)", "stdin is always"),
    ("import sys\nsys.stdin, x = open('in.txt'), 1", "stdin is always"),
    ("import sys\nwith open('in.txt') as sys.stdin: pass", "stdin is always"),
    ("import sys\nwith open('in.txt') as f:\n    sys.stdin = f", "stdin is always"),
    ("import sys\nif __name__ == '__main__':\n    sys.stdin = open('in.txt')", "stdin is always"),
    ("import sys\nlambda: f()\ndef f():\n    sys.stdin = open('in.txt')", "stdin is always"),
    ("input = open('in.txt').readline", "stdin is always"),
    ("import os\nos.dup2(os.open('in.txt', 0), 0)", "stdin is always"),
    ("import sys\nsys.stdout = open('out.txt', 'w')", "stdout is always"),
    ("#" * 65537, "65,537 bytes"),
]
# Python 3.11 cannot parse these. Later ones can, and the judge must then find them itself.
NEWER = [
    "type T = int",
    "def f[T](x): pass",
    'f"{a["k"]}"',
    'f"{f"{1}"}"',
    """f"{'\\n'.join(a)}\"""",
    "f'{\n1}'",
    "f'''{1 # one\n}'''",
    "t'{a}'",
]


def problems(source):
    return findings(source.encode(), {"helper", "queue"})


@pytest.mark.parametrize("source", FINE, ids=lambda source: source[:60])
def test_not_flagged(source):
    assert problems(source) == []


@pytest.mark.parametrize(("source", "problem"), FLAGGED, ids=lambda text: text[:40])
def test_flagged_on_its_line(source, problem):
    (finding,) = problems(source)
    assert finding.line == source.count("\n") + 1 and problem in finding.problem


@pytest.mark.parametrize("source", NEWER)
def test_syntax_from_after_3_11(source):
    (finding,) = problems(source)
    assert re.search("syntax error|newer than Python 3.10", finding.problem)


@pytest.mark.parametrize(
    ("source", "line"),
    [(b"x = 1\n'\xe9'", 2), ("x = 1".encode("utf-16"), 1), (b"\0", 1), (b"-" * 60000 + b"1", 1)],
    ids=["latin-1", "utf-16", "nul", "deep"],
)
def test_a_source_that_cannot_be_read(source, line):
    assert [finding.line for finding in findings(source, ())] == [line]


def test_the_three_solutions_are_ready(kit):
    done = kit.judge("check", cwd=REPO)
    assert (done.returncode, done.stdout) == (0, "3 scripts checked: ready to paste\n")


def test_findings_are_listed_and_nothing_is_run(kit):
    kit.puzzle(noting("ran") + "import helper\nbreakpoint()\n")
    kit.write("solutions/helper.py", "")
    done = kit.judge("check", "p")
    assert done.returncode == 1
    assert [line.split()[0] for line in done.stdout.splitlines()] == [
        "solutions/p.py:2:",
        "solutions/p.py:3:",
    ]
    assert "ran" not in kit.files()


def test_a_script_needs_no_root(kit):
    kit.write("a.py", A_PLUS_B)
    done = kit.judge("check", "a.py")
    assert (done.returncode, done.stderr) == (0, "")


def test_nothing_to_check(kit):
    kit.case("1", "", "")
    assert "nothing was checked" in kit.error("check")
    assert "one puzzle" in kit.error("check", "--copy")


def clipboard(kit, name, exit_code=0):
    """A stand-in for a clipboard program, alone on the PATH."""
    source = f"import sys\nopen('copied', 'wb').write(sys.stdin.buffer.read())\nexit({exit_code})"
    kit.write(f"bin/{name}", f"#!{sys.executable}\n{source}").chmod(0o755)
    if not IS_WINDOWS:
        kit.env["PATH"] = str(kit.root / "bin")


@unix_only
@pytest.mark.parametrize("program", ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"])
def test_copy(kit, program):
    kit.puzzle(f"\ufeff# é\n{A_PLUS_B}")
    clipboard(kit, program)
    done = kit.judge("check", "p", "--copy")
    assert done.returncode == 0 and "to the clipboard" in done.stdout
    encoding = "utf-16-le" if program == "clip.exe" else "utf-8"
    assert kit.files()["copied"].decode(encoding) == f"# é\n{A_PLUS_B}"


@pytest.mark.parametrize(
    ("source", "answer", "code"),
    [
        ("print(4)", "3\n", 1),
        ("print(3)\nif 0: breakpoint()", "3\n", 1),
        ("print(3)", None, 2),
        ("print(3)\n" + noting("solutions/p.py"), "3\n", 2),
    ],
    ids=["wrong", "finding", "nothing compared", "changed meanwhile"],
)
def test_no_copy_unless_all_passes(kit, source, answer, code):
    kit.puzzle(source, answer=answer)
    clipboard(kit, "xclip")
    done = kit.judge("check", "p", "--copy")
    assert done.returncode == code and "not copied" in done.stderr
    assert "copied" not in kit.files()


@unix_only
def test_a_failed_copy_is_never_claimed(kit):
    kit.puzzle()
    clipboard(kit, "xclip", exit_code=1)
    done = kit.judge("check", "p", "--copy")
    assert done.returncode == 2 and "not copied" in done.stderr
    assert "Copied" not in done.stdout and "\x1b" not in done.stdout
    code, shown = kit.on_terminal("check", "p", "--copy")
    assert code == 0 and "Copied" not in shown and "Some terminals ignore" in shown
    assert base64.b64decode(re.search("\x1b]52;c;(.*?)\a", shown)[1]).decode() == A_PLUS_B


@unix_only
def test_pbcopy_is_told_that_the_text_is_utf_8(kit):
    kit.puzzle()
    kit.write("bin/pbcopy", '#!/bin/sh\necho "$LC_ALL" > locale').chmod(0o755)
    kit.judge("check", "p", "--copy", PATH=str(kit.root / "bin"), LC_ALL="C")
    assert kit.files()["locale"] == b"en_US.UTF-8\n"


@windows_only
def test_copy_on_windows(kit):
    import ctypes

    user = ctypes.WinDLL("user32")
    user.GetDesktopWindow()  # Else the judge starts Wine's desktop, which holds its pipes open.
    kit.puzzle(f"# é→\n{A_PLUS_B}")
    assert "Copied" in kit.judge("check", "p", "--copy").stdout
    user.GetClipboardData.restype = ctypes.c_void_p
    lock = ctypes.WinDLL("kernel32").GlobalLock
    lock.restype, lock.argtypes = ctypes.c_wchar_p, [ctypes.c_void_p]
    assert user.OpenClipboard(None)
    text = lock(user.GetClipboardData(13))
    user.CloseClipboard()
    assert text == f"# é→\n{A_PLUS_B}".replace("\n", "\r\n")


@unix_only
def test_wayland_is_told_that_it_is_plain_text(kit):
    kit.puzzle()
    kit.write("bin/wl-copy", '#!/bin/sh\necho "$@" > told').chmod(0o755)
    kit.judge("check", "p", "--copy", PATH=str(kit.root / "bin"))
    assert kit.files()["told"].startswith(b"--type text/plain")
