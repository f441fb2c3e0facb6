"""Simplified Monopoly Turns Prediction: replay the dice and say where each player ends up.

Source: CodinGame.
Idea: play turn by turn. A free player and a jailed one each have their own kind of turn.
Complexity: O(players + rolls) time and memory.
"""

from __future__ import annotations

import sys

SQUARES = 40
JAIL = 10
GO_TO_JAIL = 30
DOUBLES_TO_JAIL = 3
THROWS_PER_STAY = 3


class Player:
    def __init__(self, square: int) -> None:
        self.square = square
        self.throws_to_freedom = 0  # Above zero only in jail.

    def go_to_jail(self) -> None:
        self.square, self.throws_to_freedom = JAIL, THROWS_PER_STAY

    def advance(self, steps: int) -> None:
        self.square = (self.square + steps) % SQUARES
        if self.square == GO_TO_JAIL:
            self.go_to_jail()


def free_turn(player: Player, rolls: list[tuple[int, int]]) -> None:
    doubles = 0
    while rolls:
        first, second = rolls.pop()
        doubles += first == second
        if doubles == DOUBLES_TO_JAIL:
            player.go_to_jail()
        else:
            player.advance(first + second)
        if first != second or player.throws_to_freedom:
            return


def jailed_turn(player: Player, rolls: list[tuple[int, int]]) -> None:
    first, second = rolls.pop()
    player.throws_to_freedom = 0 if first == second else player.throws_to_freedom - 1
    if not player.throws_to_freedom:
        player.advance(first + second)


def solve(starts: list[int], rolls: list[tuple[int, int]]) -> list[int]:
    players = [Player(square) for square in starts]
    rolls = rolls[::-1]  # Each throw takes the next roll from the end.
    turn = 0
    while rolls:
        player = players[turn % len(players)]
        if player.throws_to_freedom:
            jailed_turn(player, rolls)
        else:
            free_turn(player, rolls)
        turn += 1
    return [player.square for player in players]


class Input:
    """The non-blank lines of stdin, read only when they are asked for."""

    def __init__(self) -> None:
        self.stream = open(0, encoding="utf-8-sig", errors="surrogateescape")
        self.line_number = 0

    def words(self, what: str, count: int) -> list[str]:
        self.line_number += 1
        for line in self.stream:
            if "\0" in line:
                raise ValueError("this looks like UTF-16; save the input as UTF-8")
            if words := line.split():
                if len(words) != count:
                    raise ValueError(f"expected {what}, got {line.strip()[:40]!r}")
                return words
            self.line_number += 1
        raise ValueError(f"expected {what}, but the input ends")

    def count(self, what: str, low: int) -> int:
        return number(self.words(what, 1)[0], what, low)


def number(word: str, what: str, low: int, high: float = float("inf")) -> int:
    if word.isdecimal() and low <= (value := int(word)) <= high:
        return value
    raise ValueError(f"expected {what}, got {word[:40]!r}")


def parse(source: Input) -> tuple[list[str], list[int], list[tuple[int, int]]]:
    names, starts, rolls = [], [], []
    for _ in range(source.count("the number of players (1 or more)", low=1)):
        name, start = source.words("a name and a square", 2)
        names.append(name)
        starts.append(number(start, "a square from 0 to 39", 0, SQUARES - 1))
    for _ in range(source.count("the number of rolls (0 or more)", low=0)):
        first, second = source.words("two dice", 2)
        die = "a die from 1 to 6"
        rolls.append((number(first, die, 1, 6), number(second, die, 1, 6)))
    return names, starts, rolls  # The square names that follow are never needed.


def main() -> None:
    source = Input()
    try:
        names, starts, rolls = parse(source)
    except ValueError as error:
        sys.exit(f"line {source.line_number}: {error}")
    answer = "".join(f"{name} {square}\n" for name, square in zip(names, solve(starts, rolls)))
    sys.stdout.buffer.write(answer.encode("utf-8", "surrogateescape"))


if __name__ == "__main__":
    main()
