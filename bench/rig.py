"""A scratch project, and a stopwatch for whole commands."""

import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

REPO = Path(__file__).resolve().parent.parent
PYTHON = sys.executable
JUDGE = [PYTHON, "-m", "judge"]
OJ = [str(Path(PYTHON).with_name("oj"))]
JOBS = 2
A_PLUS_B = "print(sum(map(int, input().split())))\n"
# A child's peak memory starts at its parent's, so a small go-between does the measuring.
PEAK = """import os, sys
pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
print("\\n", os.wait4(pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))"""


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    figure: float
    unit: str
    target: float
    is_ceiling: bool = True


@dataclass(frozen=True)
class Command:
    words: list[str]
    exit_code: int = 0
    stdin: Path = Path(os.devnull)


class Rig:
    def __init__(self, root: Path) -> None:
        self.root = root
        no_update_check = {"time": 4000000000, "version": "0.0.0"}
        packages = ("online-judge-tools", "online-judge-api-client")
        self.write(
            "cache/online-judge-tools/pypi.json",
            json.dumps(dict.fromkeys(packages, no_update_check)),
        )
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        self.environment["XDG_CACHE_HOME"] = str(root / "cache")

    def write(self, name: str, text: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def puzzle(self, name: str, source: str, cases: Iterable[tuple[str, str]]) -> None:
        self.write(f"solutions/{name}.py", source)
        for number, (given, answer) in enumerate(cases):
            self.write(f"testcases/{name}/{number}.in", given)
            self.write(f"testcases/{name}/{number}.out", answer)

    def sums(self, count: int) -> str:
        self.puzzle(f"sums{count}", A_PLUS_B, ((f"{n} 1\n", f"{n + 1}\n") for n in range(count)))
        return f"sums{count}"

    def output(self, *words: str) -> str:
        done = subprocess.run(
            [*JUDGE, *words], cwd=self.root, env=self.environment, capture_output=True
        )
        return done.stdout.decode()

    def judge(self, name: str, exit_code: int = 0) -> Command:
        return Command([*JUDGE, "run", name, "-j", str(JOBS)], exit_code)

    def oj(self, name: str, exit_code: int = 0) -> Command:
        solution = shlex.join([PYTHON, f"solutions/{name}.py"])
        words = [*OJ, "test", "-j", str(JOBS), "-c", solution, "-d", f"testcases/{name}"]
        return Command(words, exit_code)

    def time_once(self, command: Command) -> float:
        with command.stdin.open() as stdin:
            started = time.perf_counter()
            code = subprocess.call(
                command.words,
                cwd=self.root,
                env=self.environment,
                stdin=stdin,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        if code != command.exit_code:
            sys.exit(f"bench: {shlex.join(command.words)} exited with {code}")
        return time.perf_counter() - started

    def race(self, repeats: int, *commands: Command) -> list[float]:
        """Median seconds. The commands take turns, so that a slow spell hits them all alike."""
        turns = [[self.time_once(command) for command in commands] for _ in range(repeats)]
        return [statistics.median(times) for times in zip(*turns, strict=True)]

    def in_starts(self, repeats: int, *commands: Command) -> list[float]:
        """Their times, in starts of an empty script."""
        start, *times = self.race(repeats, Command([PYTHON, "-c", ""]), *commands)
        return [seconds / start for seconds in times]

    def peak_mb(self, command: Command) -> float:
        words = [PYTHON, "-c", PEAK, *command.words]
        done = subprocess.run(words, cwd=self.root, env=self.environment, capture_output=True)
        return float(done.stdout.split()[-1])
