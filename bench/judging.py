"""`judge run` and `judge check`."""

import os
import time
from collections.abc import Iterator

from bench.rig import A_PLUS_B, JUDGE, PYTHON, Command, Rig, Row

COPY = "import shutil, sys\nshutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)\n"
# Starts the solution on three inputs, two at a time, and judges nothing.
FLOOR = """import os, sys
for number in range(3):
    if number == 2:
        os.wait()
    stdin = (os.POSIX_SPAWN_OPEN, 0, f"testcases/{sys.argv[1]}/{number}.in", os.O_RDONLY, 0)
    command = [sys.executable, f"solutions/{sys.argv[1]}.py"]
    os.posix_spawn(sys.executable, command, os.environ, file_actions=[stdin])
os.wait(), os.wait()
"""
# Joins the two sides with unnamed pipes. A named one is slower, and would flatter the judge.
BARE_PIPES = """import sys
from subprocess import PIPE, Popen, run
echo = Popen([sys.executable, "solutions/echo.py"], stdin=PIPE, stdout=PIPE)
ask = [sys.executable, "testcases/echo/interact.py"]
run(ask, stdin=echo.stdout, stdout=echo.stdin, check=True)
"""
ECHO = "for _ in range(100_000):\n    print(input(), flush=True)\n"
ASK = "for n in range(100_000):\n    print(n, flush=True)\n    assert int(input()) == n\n"


def bare_starts(rig: Rig, name: str) -> float:
    """The seconds that a resident program needs to start three cases, two at a time."""
    command, started = [PYTHON, f"{rig.root}/solutions/{name}.py"], time.perf_counter()
    running: list[int] = []
    for number in range(3):
        if len(running) == 2:
            os.waitpid(running.pop(0), 0)
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, f"{rig.root}/testcases/{name}/{number}.in", os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        ]
        running.append(os.posix_spawn(PYTHON, command, rig.environment, file_actions=streams))
    for pid in running:
        os.waitpid(pid, 0)
    return time.perf_counter() - started


def small(rig: Rig) -> Iterator[Row]:
    name = rig.sums(3)
    rig.write("floor.py", FLOOR)
    floor = Command([PYTHON, "-m", "floor", name])
    ours, least, theirs = rig.race(41, rig.judge(name), floor, rig.oj(name))
    measured = f"{ours * 1000:.0f} ms, floor {least * 1000:.0f} ms, oj {theirs * 1000:.0f} ms"
    yield Row("3 small cases", measured, theirs / ours, "x faster", 3, False)


def many(rig: Rig) -> Iterator[Row]:
    name = rig.sums(200)
    loop = f'for f in testcases/{name}/*[{{}}].in; do "$0" solutions/{name}.py <"$f"; done'
    floor = Command(["sh", "-c", f"{loop.format('02468')} & {loop.format('13579')}; wait", PYTHON])
    ours, least, theirs = rig.race(7, rig.judge(name), floor, rig.oj(name))
    measured = f"{ours:.2f} s, floor {least:.2f} s, oj {theirs:.2f} s"
    yield Row("200 small cases", measured, ours / least, "x the floor", 1.25)
    (tenfold,) = rig.race(1, rig.judge(rig.sums(2000)))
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
        peak, least = rig.peak_mb(judge), rig.peak_mb(rig.judge(rig.sums(3)))
        yield Row(work, f"{peak:.0f} MB", peak / least, "x a small run's memory", 1.5)
    once, tenfold = rig.race(5, *(rig.judge(numbers(f"mb{n}", n, "\n"), 1) for n in (20, 200)))
    yield Row("200 against 20 MB", f"{tenfold:.2f} s", tenfold / once, "x the time", 12)


def interactive(rig: Rig) -> Iterator[Row]:
    rig.puzzle("echo", ECHO, [("", "")])
    rig.write("testcases/echo/interact.py", ASK)
    rig.write("testcases/echo/puzzle.toml", "time_limit = 20")
    ours, bare = rig.race(7, rig.judge("echo"), Command([PYTHON, "-c", BARE_PIPES]))
    measured = f"{ours:.2f} s, bare pipes {bare:.2f} s"
    yield Row("100,000 exchanges", measured, ours / bare, "x bare pipes", 1.5)


def check(rig: Rig) -> Iterator[Row]:
    for count in (200, 2000):
        for number in range(count):
            rig.write(f"check{count}/solutions/p{number}.py", A_PLUS_B)
    few, tenfold = rig.race(
        3, *(Command([*JUDGE, "check", "--root", f"check{n}"]) for n in (200, 2000))
    )
    yield Row(
        "check 2,000 against 200 scripts", f"{tenfold:.2f} s", tenfold / few, "x the time", 12
    )
