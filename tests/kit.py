"""Drive the real judge, in a real folder, as a user does."""

import json
import os
import pty
import select
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

REPO = Path(__file__).resolve().parent.parent
PUZZLES = ["adventure", "duckboot", "monopoly"]
JUDGE = [sys.executable, "-m", "judge"]
PATIENCE_S = 120  # Turns a hang into a failure. No test is meant to come near it.
A_PLUS_B = "print(sum(map(int, input().split())))\n"


class Kit:
    def __init__(self, base):
        self.base, self.root, self.scratch = base, base / "root", base / "scratch"
        self.root.mkdir()
        self.scratch.mkdir()
        self.started = []
        self.env = {**os.environ, "PYTHONPATH": str(REPO), "TMPDIR": str(self.scratch)}
        self.env["TERM"] = "xterm"
        for name in ("NO_COLOR", "PYTHONDONTWRITEBYTECODE", "PYTHONHASHSEED"):
            self.env.pop(name, None)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def case(self, name, given, answer, puzzle="p"):
        self.write(f"testcases/{puzzle}/{name}.in", given)
        if answer is not None:
            self.write(f"testcases/{puzzle}/{name}.out", answer)

    def puzzle(self, source=A_PLUS_B, given="1 2\n", answer="3\n", name="p"):
        self.write(f"solutions/{name}.py", source)
        self.case("1", given, answer, name)

    def copy_bundled(self, name, old="", new=""):
        """One of the three puzzles, with `old` in its solution replaced by `new`."""
        source = (REPO / f"solutions/{name}.py").read_text()
        assert not old or source.count(old) == 1
        self.write(f"solutions/{name}.py", source.replace(old, new))
        shutil.copytree(REPO / "testcases" / name, self.root / "testcases" / name)

    def files(self):
        found = (path for path in self.root.rglob("*") if path.is_file())
        return {str(path.relative_to(self.root)): path.read_bytes() for path in found}

    def judge(self, *arguments, cwd=None, stdin="", **variables):
        done = subprocess.run(
            [*JUDGE, *map(str, arguments)],
            cwd=cwd or self.root,
            env=self.env | variables,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_S,
        )
        assert "Traceback" not in done.stderr
        return done

    def results(self, *arguments, **variables):
        return json.loads(self.judge("run", "--json", *arguments, **variables).stdout)["cases"]

    def result(self, *arguments, **variables):
        (result,) = self.results(*arguments, **variables)
        return result

    def verdict(self, *arguments, **variables):
        return self.result(*arguments, **variables)["verdict"]

    def error(self, *arguments, **options):
        """The one line of a command that is refused."""
        done = self.judge(*arguments, **options)
        assert (done.returncode, done.stdout) == (2, "")
        (line,) = done.stderr.splitlines()
        return line

    def start(self, *arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [*JUDGE, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=self.root, **({"env": self.env} | pipes | options))
        self.started.append(process)
        return process

    def on_terminal(self, *arguments, typed=b"", **variables):
        """The exit code, and all that a terminal would be sent."""
        ours, theirs = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        process = self.start(*arguments, env=self.env | variables, **streams)
        os.close(theirs)
        os.write(ours, typed)
        shown = b""
        with suppress(OSError):
            while select.select([ours], [], [], PATIENCE_S)[0] and (data := os.read(ours, 65536)):
                shown += data
        os.close(ours)
        return process.wait(PATIENCE_S), shown.decode()


def read_until(stream, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([stream], [], [], PATIENCE_S)[0], seen
        data = os.read(stream.fileno(), 65536)
        assert data, seen
        seen += data
    return seen.decode()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")
