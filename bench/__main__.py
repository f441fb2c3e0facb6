"""Print each figure beside its target. `python -m bench NAME...` runs only those parts."""

import itertools
import os
import random
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.rig import JOBS, JUDGE, OJ, PYTHON, REPO, Command, Rig

A_PLUS_B = "print(sum(map(int, input().split())))\n"
GENERATOR = "import random\nprint(random.randint(1, 10**9), random.randint(1, 10**9))\n"
COPY = "import shutil, sys\nshutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)\n"


class Row(NamedTuple):
    work: str
    measured: str
    figure: float
    unit: str
    target: float
    is_ceiling: bool = True


def sums(rig: Rig, count: int) -> str:
    rig.puzzle(f"sums{count}", A_PLUS_B, ((f"{n} 1\n", f"{n + 1}\n") for n in range(count)))
    return f"sums{count}"


def small(rig: Rig) -> Iterator[Row]:
    name = sums(rig, 3)
    ours, theirs = rig.race(21, rig.judge(name), rig.oj(name))
    measured = f"{ours * 1000:.0f} ms, oj {theirs * 1000:.0f} ms"
    yield Row("3 small cases", measured, theirs / ours, "x faster", 4, False)


def many(rig: Rig) -> Iterator[Row]:
    name = sums(rig, 200)
    loop = f'for f in testcases/{name}/*[{{}}].in; do "$0" solutions/{name}.py <"$f"; done'
    floor = Command(["sh", "-c", f"{loop.format('02468')} & {loop.format('13579')}; wait", PYTHON])
    ours, least, theirs = rig.race(7, rig.judge(name), floor, rig.oj(name))
    measured = f"{ours:.2f} s, floor {least:.2f} s, oj {theirs:.2f} s"
    yield Row("200 small cases", measured, ours / least, "x the floor", 1.25)
    (tenfold,) = rig.race(1, rig.judge(sums(rig, 2000)))
    yield Row("2,000 against 200 cases", f"{tenfold:.1f} s", tenfold / ours, "x the time", 12)


def large(rig: Rig) -> Iterator[Row]:
    def numbers(name: str, megabytes: int, separator: str) -> str:
        text = "".join(f"{n:09}{separator}" for n in range(megabytes * 100_000))
        rig.puzzle(name, COPY, [(text + "1\n", text + "2\n")])
        return name

    for name, separator in (("lines", "\n"), ("one line", " ")):
        judge = rig.judge(numbers(name, 20, separator), exit_code=1)
        (ours,), (theirs,) = rig.race(5, judge), rig.race(1, rig.oj(name, exit_code=1))
        work = f"20 MB as {name}, wrong at the end"
        yield Row(work, f"{ours:.2f} s, oj {theirs:.1f} s", theirs / ours, "x faster", 10, False)
        yield Row(work, "peak memory", rig.peak_mb(judge), "MB", 100)
    once, tenfold = rig.race(5, *(rig.judge(numbers(f"mb{n}", n, "\n"), 1) for n in (20, 200)))
    yield Row("200 against 20 MB", f"{tenfold:.2f} s", tenfold / once, "x the time", 12)


def stress(rig: Rig) -> Iterator[Row]:
    name = sums(rig, 1)
    solution = rig.root / f"solutions/{name}.py"
    brute = rig.write(f"testcases/{name}/brute.py", A_PLUS_B)
    generator = rig.write(f"testcases/{name}/gen.py", GENERATOR)
    ours, theirs = [], []
    for _ in range(3):
        words = [*JUDGE, "stress", name, "-j", str(JOBS), "--rounds", "2000"]
        ours.append(2000 / rig.time_once(Command(words)))
        theirs.append(oj_rounds_a_second(rig, solution, brute, generator))
    our_rate, their_rate = statistics.median(ours), statistics.median(theirs)
    measured = f"{our_rate:.0f} rounds/s, oj {their_rate:.0f}"
    yield Row("stress on A+B", measured, our_rate / their_rate, "x faster", 7, False)


def oj_rounds_a_second(rig: Rig, *scripts: Path) -> float:
    """oj stops only at a failure, so count the rounds in its log from the first one on."""
    solution, brute, generator = (shlex.join([PYTHON, str(script)]) for script in scripts)
    words = [*OJ, "generate-input", "-j", str(JOBS), "-d", "found", "--hack-actual", solution]
    words += ["--hack-expected", brute, generator, "1"]
    with subprocess.Popen(
        words,
        cwd=rig.root,
        env=rig.environment | {"PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        process_group=0,
    ) as process:
        rounds = (time.perf_counter() for line in process.stdout or () if b"-th attempt" in line)
        times = list(itertools.islice(rounds, 151))
        os.killpg(process.pid, 9)
    return (len(times) - 1) / (times[-1] - times[0])


def shrink(rig: Rig) -> Iterator[Row]:
    generator = (
        "import random\nn = random.randint(2, 200)\nprint(n)\n"
        "print(*[random.randint(-1000, 1000) for _ in range(n)])\n"
    )
    bugs = {
        "sum": ("sum(map(abs, a))", "sum(a)"),
        "sort": ("*sorted(set(a))", "*sorted(a)"),
        "max": ("max(a[:-1])", "max(a)"),
    }
    template = "input()\na = list(map(int, input().split()))\nprint({})\n"
    for name, (wrong, right) in bugs.items():
        rig.write(f"solutions/{name}.py", template.format(wrong))
        rig.write(f"testcases/{name}/brute.py", template.format(right))
        rig.write(f"testcases/{name}/gen.py", generator)
        runs = (Command([*JUDGE, "stress", name, "--seed", f"{n}000"], 1) for n in range(1, 6))
        slowest = max(rig.race(1, *runs))
        yield Row(f"find and shrink a wrong {name}", "slowest of 5 seeds", slowest, "s", 3)


def watch(rig: Rig) -> Iterator[Row]:
    name = sums(rig, 3)

    def watched(saves: int, idle_s: float) -> tuple[list[float], float]:
        """The delay after each save, and the CPU seconds of the whole command."""
        words, delays = [*rig.judge(name).words, "--watch", "--json"], []
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with subprocess.Popen(
            words, cwd=rig.root, env=rig.environment, stdout=subprocess.PIPE
        ) as process:
            verdicts = iter(process.stdout or ())
            next(verdicts)
            for _ in range(saves):
                time.sleep(random.uniform(0.1, 0.3))
                saved = time.perf_counter()
                rig.write(f"solutions/{name}.py", A_PLUS_B)
                next(verdicts)
                delays.append(time.perf_counter() - saved)
            time.sleep(idle_s)
            process.terminate()
        return delays, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])

    delays = watched(20, 0)[0]
    measured = f"slowest of 20, median {statistics.median(delays) * 1000:.0f} ms"
    yield Row("--watch: from save to verdict", measured, max(delays), "s", 0.3)
    idle_cpu_s = watched(0, 20)[1] - watched(0, 0)[1]
    yield Row("--watch: idle", "over 20 s", idle_cpu_s / 20 * 100, "% of a core", 1)


def solutions(rig: Rig) -> Iterator[Row]:
    def solve(name: str, path: Path) -> Command:
        return Command([PYTHON, str(REPO / f"solutions/{name}.py")], stdin=path)

    empty = Command([PYTHON, str(rig.write("empty.py", ""))])
    for name in ("monopoly", "duckboot", "adventure"):
        ours, least = rig.race(101, solve(name, REPO / f"testcases/{name}/1.in"), empty)
        measured = f"{ours * 1000:.1f} ms, empty {least * 1000:.1f} ms"
        yield Row(f"{name} example", measured, ours / least, "x an empty script", 1.3)

    def rolls(count: int) -> str:
        dice = (f"{random.randint(1, 6)} {random.randint(1, 6)}\n" for _ in range(count))
        return f"2\nA 0\nB 0\n{count}\n{''.join(dice)}"

    def friends(count: int) -> str:
        names = ("".join(random.choices("abcdefgh", k=20)).title() + "\n" for _ in range(count))
        return f"1\n{count}\n{''.join(names)}2000 2000\n"

    random.seed(1)
    for name, make, count in (("monopoly", rolls, 10**6), ("duckboot", friends, 10**5)):
        inputs = (rig.write(f"{name}{n}.in", make(n)) for n in (count // 10, count))
        tenth, whole = rig.race(5, *(solve(name, path) for path in inputs))
        work = f"{count:,} {make.__name__} against a tenth"
        yield Row(work, f"{whole:.2f} s", whole / tenth, "x the time", 12)


def main() -> int:
    parts = {part.__name__: part for part in (small, many, large, stress, shrink, watch, solutions)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"bench: no part named {unknown.pop()}; the parts are {', '.join(parts)}")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(Path(folder))
        for name in sys.argv[1:] or parts:
            for row in parts[name](rig):
                is_met = row.figure <= row.target if row.is_ceiling else row.figure >= row.target
                missed += not is_met
                target = f"{'at most' if row.is_ceiling else 'at least'} {row.target:g}"
                print(
                    f"{'ok' if is_met else 'MISS':<5}{row.work:<37}"
                    f"{row.figure:6.2f} {row.unit} ({target}): {row.measured}",
                    flush=True,
                )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
