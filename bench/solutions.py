"""The three solutions."""

import random
from collections.abc import Iterator
from pathlib import Path

from bench.rig import PYTHON, REPO, Command, Rig, Row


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
