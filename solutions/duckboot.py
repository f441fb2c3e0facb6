"""Duck Duck Boot!: boot friends out of a circle and list those who are left.

Source: UCF High School Programming Tournament 2005.
Idea: jump straight to each booted friend with a remainder, never counting ducks one by one.
Complexity: O(rounds * friends) at the speed of a memory move, plus one sort.
"""

from __future__ import annotations

import sys
import unicodedata

NOBODY_LEFT = "Jimmy has friends no more."


def solve(friends: list[str], rounds: int, ducks: int) -> list[str]:
    circle = list(friends)
    place = 0
    for _ in range(min(rounds, len(circle))):
        place = (place + ducks) % len(circle)
        del circle[place]  # The next friend slides into this place, and starts the next round.
    return sorted(circle, key=alphabetical)


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that files an accented letter with its plain one."""
    letters = name.casefold()
    if not letters.isascii():
        decomposed = unicodedata.normalize("NFD", letters)
        letters = "".join(char for char in decomposed if not unicodedata.combining(char))
    return letters, name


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

    def counts(self, what: str, count: int) -> list[int]:
        words = self.words(what, count)
        for word in words:
            if not word.isdecimal():
                raise ValueError(f"expected {what} (0 or more), got {word[:40]!r}")
        return [int(word) for word in words]


def parse(source: Input) -> list[tuple[list[str], int, int]]:
    games = []
    (game_count,) = source.counts("the number of games", 1)
    for _ in range(game_count):
        (friend_count,) = source.counts("the number of friends", 1)
        friends = [source.words("one name", 1)[0] for _ in range(friend_count)]
        rounds, ducks = source.counts("the numbers of rounds and ducks", 2)
        games.append((friends, rounds, ducks))
    return games


def main() -> None:
    source = Input()
    try:
        games = parse(source)
    except ValueError as error:
        sys.exit(f"line {source.line_number}: {error}")
    for number, game in enumerate(games, start=1):
        names = "\n".join(solve(*game)) or NOBODY_LEFT
        sys.stdout.buffer.write(f"Game {number}:\n{names}\n\n".encode("utf-8", "surrogateescape"))


if __name__ == "__main__":
    main()
