"""Monopoly as it is played at the table: turn by turn, one square at a time."""

from __future__ import annotations

import itertools
from collections.abc import Iterator


class Player:
    def __init__(self, name: str, square: str) -> None:
        self.name = name
        self.square = int(square)
        self.jailed = False
        self.throws_in_jail = 0

    def go_to_jail(self) -> None:
        self.square = 10
        self.jailed = True
        self.throws_in_jail = 0

    def walk(self, dice: list[int]) -> None:
        for _ in range(sum(dice)):
            self.square = 0 if self.square == 39 else self.square + 1
        if self.square == 30:
            self.go_to_jail()

    def jailed_turn(self, rolls: Iterator[list[int]]) -> None:
        dice = next(rolls)
        self.throws_in_jail += 1
        if dice[0] == dice[1] or self.throws_in_jail == 3:
            self.jailed = False
            self.walk(dice)

    def free_turn(self, rolls: Iterator[list[int]]) -> None:
        for throw in ("first", "second", "third"):
            dice = next(rolls)
            if dice[0] == dice[1] and throw == "third":
                self.go_to_jail()
                return
            self.walk(dice)
            if self.jailed or dice[0] != dice[1]:
                return


players = [Player(*input().split()) for _ in range(int(input()))]
rolls = iter([[int(die) for die in input().split()] for _ in range(int(input()))])
try:
    for player in itertools.cycle(players):
        if player.jailed:
            player.jailed_turn(rolls)
        else:
            player.free_turn(rolls)
except StopIteration:
    for player in players:
        print(player.name, player.square)
