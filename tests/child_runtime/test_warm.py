"""A warm run must do what a fresh process does, whatever ran before it, or else decline to say."""

import sys

import pytest

from bench.template import SOURCE as TEMPLATE
from judge.model import Limits
from judge.process.job import Job
from judge.process.pool import Pool
from judge.programs.program import Script
from judge.programs.warm import WarmRun, warm
from tests.kit import PYPY, needs_pypy

LIMITS = Limits(20, 60, 512, 64)
FIRST, SECOND = "1 é\n2\n3\n".encode(), b"5\n6\n"
ON_FIRST = "import sys\nfirst = input() != '5'\n"
DEEP = "def f(n): return n and f(n - 1) + 1\nprint(f(30000))"
# Each script, and its exit status on the two inputs. Those with ON_FIRST change something on the
# first input that would hide the failure, or change the output, on the second.
WARM = {
    "open(0)": ("print(open(0).read())", 0, 0),
    "with open(0)": ("with open(0, 'rb') as f: print(f.read())", 0, 0),
    "modes": (
        "import sys\nprint([(f.mode, f.name, f.buffer.mode) for f in (sys.stdin, sys.stdout)])",
        0,
        0,
    ),
    "fast streams": (TEMPLATE.replace("sum(numbers())", "sys.stdin.readline()"), 0, 0),
    "one library in another's table": ("import copy\nimport re\nimport typing", 0, 0),
    "a table that a later, hidden import fills": (
        "from copy import deepcopy\nfrom typing import *\nprint(deepcopy([1]))",
        0,
        0,
    ),
    "any standard module": (
        "import asyncio, csv, difflib, email, shlex, timeit, uuid, weakref",
        0,
        0,
    ),
    "typing": ("from typing import *\nprint(List[int], Pattern)", 0, 0),
    "warnings": (
        ON_FIRST + "import warnings as w\nif first: w.simplefilter('error')\nw.warn('')",
        1,
        0,
    ),
    "logging": (
        ON_FIRST
        + "import logging as g\nif first: g.basicConfig(stream=sys.stdout, level=1)\ng.info(1)",
        0,
        0,
    ),
    "signal": (
        ON_FIRST
        + "import signal as s\nif first: s.signal(15, print)\nprint(callable(s.getsignal(15)))",
        0,
        0,
    ),
    "fileinput": ("import fileinput\nprint(next(fileinput.input()))", 0, 0),
    "mmap": (
        "import mmap\nprint(mmap.mmap(0 if hasattr(mmap, 'PROT_READ') else -1, 2, access=1)[:])",
        0,
        0,
    ),
    "os.read": ("import os\nos.write(1, os.read(0, os.fstat(0).st_size))", 0, 0),
    "buffers": ("import sys\nsys.stdout.buffer.write(sys.stdin.buffer.readline())", 0, 0),
    "seek": ("import sys\ninput()\nsys.stdin.seek(0)\nprint(input())", 0, 0),
    "end of input": ("input()\ninput()\nprint(input())", 0, 1),
    "exit": ("print(input())\nexit()", 0, 0),
    "sys.exit(3)": ("import sys\nprint(1)\nsys.exit(3)", 3, 3),
    "sys.exit(text)": ("import sys\nsys.exit('no')", 1, 1),
    "exception": ("print('é')\ndef f(): 1 / 0\nf()", 1, 1),
    "syntax error": ("def (", 1, 1),
    "names": ("import sys\nprint(__name__, __file__, sys.argv, sys.path[0], __spec__)", 0, 0),
    "pickle": ("import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))", 0, 0),
    "own file": ("out = open(1, 'w')\ndef f(): out.write('kept')\nf()", 0, 0),
    "closed stdout": ("import sys\nprint(1)\nsys.stdout.close()", 0, 0),
    "thread": ("import threading\nthreading.Timer(0.02, print, ['late']).start()", 0, 0),
    "a template": (
        "import sys, bisect, collections, decimal, fractions, functools, heapq, itertools, math\n"
        "import copy, random, re, string, typing\nfrom dataclasses import dataclass\n"
        "sys.setrecursionlimit(10**6)\ninput = sys.stdin.readline\n@dataclass\nclass A: x: int\n"
        "print(A(input()), re.split('a', 'bab'), copy.deepcopy(collections.Counter('aa')))",
        0,
        0,
    ),
    "globals": (ON_FIRST + "if first: x = 1\nprint(x)", 0, 1),
    "builtins": (ON_FIRST + "import builtins\nif first: builtins.x = 1\nprint(x)", 0, 1),
    "atexit": (ON_FIRST + "import atexit\nif first: atexit.register(print, 'last')", 0, 0),
    "recursion limit": (ON_FIRST + "if first: sys.setrecursionlimit(10**5)\n" + DEEP, 0, 1),
    "digit limit": (ON_FIRST + "if first: sys.set_int_max_str_digits(0)\nprint(10**5000)", 0, 1),
    "decimal": (
        ON_FIRST
        + "import decimal as d\nif first: d.getcontext().prec = 50\nprint(1 / d.Decimal(3))",
        0,
        0,
    ),
    "own module": ("import neighbour\nneighbour.calls += 1\nprint(neighbour.calls)", 0, 0),
    "patched stdin": (
        ON_FIRST + "import io\nif first: sys.stdin = io.StringIO('x')\nprint(input())",
        0,
        0,
    ),
    "patched stream": (
        ON_FIRST + "if first: sys.stdin.readline = str\nprint(sys.stdin.readline())",
        0,
        0,
    ),
    "patched stdout": (
        ON_FIRST + "import io\nif first: sys.stdout = io.StringIO()\nprint(1)",
        0,
        0,
    ),
    "sys.path": (ON_FIRST + "if first: sys.path.append('x')\nprint('x' in sys.path)", 0, 0),
    "thread stack": (
        ON_FIRST + "import threading as t\nprint(t.stack_size(1 << 26 if first else 0))",
        0,
        0,
    ),
    "seeded random": (
        ON_FIRST + "import random\nif first: random.seed(1)\n"
        "print(random.getstate() == random.Random(1).getstate())",
        0,
        0,
    ),
}
# These taint their interpreter on the first input.
SPOILING = {
    "os._exit": ("import os\nprint('lost')\nos._exit(0)", 0, 0),
    "patched module": (ON_FIRST + "import math\nif first: math.x = 1\nprint(math.x)", 0, 1),
    "patched class": (
        ON_FIRST + "from fractions import Fraction as F\nif first: F.x = 1\nprint(F.x)",
        0,
        1,
    ),
    "environment": (
        ON_FIRST + "import os\nif first: os.environ['X_'] = '1'\nos.environ['X_']",
        0,
        1,
    ),
    "a file": (ON_FIRST + "if first: open('f', 'w').close()\nopen('f')", 0, 1),
    "daemon": (
        "import threading as t, time\nt.Thread(target=time.sleep, args=[9], daemon=True).start()",
        0,
        0,
    ),
    "executor": (
        "from concurrent.futures import ThreadPoolExecutor as T\nT().submit(print, 1).result()",
        0,
        0,
    ),
    "crashed thread": ("import threading\nthreading.Thread(target=lambda: 1 / 0).start()", 0, 0),
    "cpu clock": ("import time\nprint(time.process_time() < 5)", 0, 0),
    "own stdout": (
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)",
        0,
        0,
    ),
    "destructor": ("class A:\n def __del__(self): pass\na = A()", 0, 0),
}


@pytest.mark.parametrize(
    "python", [sys.executable, pytest.param(PYPY, marks=needs_pypy)], ids=["own", "pypy"]
)
@pytest.mark.parametrize("name", WARM | SPOILING)
def test_a_warm_run_is_like_a_fresh_one(tmp_path, name, python):
    compare_runs(tmp_path, python, name in WARM, *(WARM | SPOILING)[name])


def test_a_library_with_compiled_parts_stays_warm(tmp_path):
    pytest.importorskip("numpy")
    source = "import numpy\nprint(numpy.arange(len(input())).sum())"
    compare_runs(tmp_path, sys.executable, True, source, 0, 0)


def compare_runs(tmp_path, python, stays_warm, source, *statuses):
    (tmp_path / "script.py").write_text(source, encoding="utf-8")
    (tmp_path / "neighbour.py").write_text("calls = 0")
    script, given, output = (
        Script(str(tmp_path / "script.py"), python),
        tmp_path / "in",
        tmp_path / "out",
    )
    fresh = []
    with Pool(1) as pool:
        (runner,) = pool.runners
        for text in (FIRST, SECOND):
            given.write_bytes(text)
            job = Job(script.words, LIMITS, str(given), str(output), runner.empty_folder("fresh"))
            fresh.append((runner.run(job).status, output.read_bytes().replace(b"\r\n", b"\n")))
        calls = [((), text, False) for text in (FIRST, SECOND) * 2]
        runs = list(warm(runner, "solution", "script", script).run_each(calls, LIMITS))
    assert [status for status, _ in fresh] == [*statuses]
    assert isinstance(runs[0], WarmRun) == stays_warm
    for run, expected in zip(runs, fresh * 2, strict=True):
        if stays_warm or isinstance(run, WarmRun):
            assert (run.status, run.output.replace(b"\r\n", b"\n")) == expected
