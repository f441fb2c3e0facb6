"""An adventure in the fantasy world: walk a planned path past money and enemies.

Source: CodinGame.
Idea: keep the squares that hold something in a dict, and follow the path step by step.
Complexity: O(steps + entries) time and memory.
"""

from __future__ import annotations

import sys

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
STARTING_GOLD = 50
GOBLIN = "goblin"
GOBLIN_TOLL = 50


def solve(path: str, entries: dict[tuple[int, int], int | str]) -> str:
    world = dict(entries)
    row, column, gold = 0, 0, STARTING_GOLD
    for letter in path:
        down, right = STEPS[letter]
        row, column = row + down, column + right
        found = world.get((row, column), 0)
        if isinstance(found, int):
            gold += found
            world[row, column] = 0
        elif found == GOBLIN and gold >= GOBLIN_TOLL:
            gold -= GOBLIN_TOLL
        else:
            return f"{row} {column} {gold}G {found}"
    return f"GameClear {row} {column} {gold}G"


class Input:
    """The non-blank lines of stdin, read only when they are asked for."""

    def __init__(self) -> None:
        self.stream = open(0, encoding="utf-8-sig", errors="surrogateescape")
        self.line_number = 0

    def line(self, what: str) -> str:
        self.line_number += 1
        for line in self.stream:
            if "\0" in line:
                raise ValueError("this looks like UTF-16; save the input as UTF-8")
            if words := line.split():
                return " ".join(words)
            self.line_number += 1
        raise ValueError(f"expected {what}, but the input ends")


def require(is_valid: bool, what: str, text: str) -> None:
    if not is_valid:
        raise ValueError(f"expected {what}, got {text[:40]!r}")


def parse_entry(line: str) -> tuple[tuple[int, int], int | str]:
    """A square and what it holds: an amount of gold, or an enemy's name."""
    require(line.count(" ") >= 3, "a row, a column, 'money' or 'enemy', and a value", line)
    row, column, kind, value = line.split(" ", 3)
    for word in (row, column):
        require(word[word[0] in "+-" :].isdecimal(), "a whole number as a coordinate", word)
    square = int(row), int(column)
    if kind.lower() == "enemy":
        return square, GOBLIN if value.lower() == GOBLIN else value
    require(kind.lower() == "money", "'money' or 'enemy'", kind)
    require(value[:-1].isdecimal() and value[-1] in "Gg", "an amount such as 83G", value)
    return square, int(value[:-1])


def parse(source: Input) -> tuple[str, dict[tuple[int, int], int | str]]:
    path = source.line("the path").replace(" ", "").upper()
    for letter in path:
        require(letter in STEPS, "a direction (R, L, U or D)", letter)
    count = source.line("the number of entries")
    require(count.isdecimal(), "the number of entries (0 or more)", count)
    return path, dict(parse_entry(source.line("an entry")) for _ in range(int(count)))


def main() -> None:
    source = Input()
    try:
        path, entries = parse(source)
    except ValueError as error:
        sys.exit(f"line {source.line_number}: {error}")
    sys.stdout.buffer.write(f"{solve(path, entries)}\n".encode("utf-8", "surrogateescape"))


if __name__ == "__main__":
    main()
