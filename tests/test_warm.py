"""A fork of a warm interpreter must do what a fresh process does, however often it is run."""

import re
import sys

import pytest

from judge.model import Limits, Program
from judge.process.pool import Pool

SCRIPTS = {
    "open(0)": "print(open(0).read())",
    "os.read": "import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
    "buffers": "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())",
    "seek": "import sys\ninput()\nsys.stdin.seek(0)\nprint(input())",
    "end of input": "input()\ninput()\ninput()",
    "atexit": "import atexit\natexit.register(print, 'last')\nprint('first')",
    "exit": "print(1)\nexit()",
    "sys.exit(3)": "import sys\nprint(1)\nsys.exit(3)",
    "sys.exit(text)": "import sys\nsys.exit('no')",
    "os._exit": "import os\nprint('lost')\nos._exit(0)",
    "thread": "import threading\nthreading.Timer(0.05, print, ['late']).start()",
    "executor": "from concurrent.futures import ThreadPoolExecutor as T\nT().submit(print, 1)",
    "own file": "out = open(1, 'w')\ndef f(): out.write('kept')\nf()",
    "own file, held": "import sys\nsys.out = open(1, 'wb')\nsys.out.write(b'kept')",
    "own stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)",
    "closed stdout": "import sys\nprint(1)\nsys.stdout.close()",
    "destructor": "class A:\n def __del__(self): print('bye', x)\nx = 1\na = A()",
    "names": "import sys\nprint(__name__, __file__, sys.argv, sys.path[0], __doc__, __spec__)",
    "pickle": "import pickle\nclass A: pass\nprint(pickle.loads(pickle.dumps(A())).__class__)",
    "state": "import builtins, math\nprint(hasattr(math, 'x'), 'x' in dir(builtins))\n"
    "math.x = builtins.x = 1",
    "neighbour": "import neighbour\nneighbour.calls += 1\nprint(neighbour.calls)",
    "modules": "import sys\nprint(sorted(sys.modules))",
    "environment": "import os\nprint(sorted(os.environ), os.listdir('/dev/fd'))",
    "signals": "import signal as s\n"
    "print(s.getsignal(s.SIGCHLD), s.getsignal(s.SIGINT), s.pthread_sigmask(0, []))",
    "stack": "import resource as r\nprint(r.getrlimit(r.RLIMIT_STACK))",
    "recursion": "def f(n): return n and f(n - 1) + 1\nprint(f(980))\nf(2000)",
    "exception": "print('é')\ndef f(): 1 / 0\nf()",
    "syntax error": "def (",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_fork_behaves_as_a_fresh_process(tmp_path, name):
    script, given, output = (tmp_path / file for file in ("script.py", "given", "output"))
    script.write_text(SCRIPTS[name])
    given.write_text("1 é\n2\n")
    (tmp_path / "neighbour.py").write_text("calls = 0")
    seen = []
    with Pool(1) as pool:
        for warm in (False, True, True):
            program = Program((sys.executable, str(script)), warm)
            run = pool.workers[0].run(program, str(given), str(output), Limits(20, 60, 256))
            stderr = re.sub(r"repeated \d+", "", run.stderr)
            seen.append((run.status, run.exceeded, output.read_text(), stderr))
    assert any(seen[0]) or name == "os._exit"
    assert seen[1:] == seen[:1] * 2
