"""Rules that say what kind of value a field holds. Reading an input tests them."""

import re
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Self

from judge.shape.expressions import Expr
from judge.shape.inequalities import Inequality, at_most
from judge.shape.layout import Line, walk
from judge.shape.rules.base import Rule, Shape, Type
from judge.shape.rules.repairing import Words
from judge.shape.scopes import Scopes
from judge.shape.tokens import Tokens, quoted

MOST_DECIMALS = 9
RUNS = {"a-z": ascii_lowercase, "A-Z": ascii_uppercase, "0-9": digits}


class Declaration(Rule):
    @property
    def numbers(self) -> frozenset[str]:
        return frozenset()

    @property
    def type(self) -> Type:
        raise NotImplementedError

    def declare(self, types: dict[str, Type]) -> None:
        types[self.fields[0]] = self.type


@dataclass(frozen=True)
class OneOf(Declaration):
    """`x in {1, 2, 5}`"""

    options: tuple[int | str, ...]

    def __str__(self) -> str:
        options = (quoted(each) if isinstance(each, str) else str(each) for each in self.options)
        return f"{self.fields[0]} in {{{', '.join(options)}}}"

    @property
    def type(self) -> Type:
        has_spaces = any(" " in str(option) for option in self.options)
        return Type(options=self.options, is_line=has_spaces)

    def implied(self, count: Expr | None, shape: Shape) -> list[Inequality]:
        numbers = [option for option in self.options if isinstance(option, int)]
        if not numbers or shape.types[self.fields[0]] != self.type:
            return []
        return at_most(min(numbers), self.fields[0]) + at_most(self.fields[0], max(numbers))


@dataclass(frozen=True)
class Decimals(Declaration):
    word = "decimals"
    places: int

    @classmethod
    def read(cls, tokens: Tokens) -> Self:
        name = tokens.name()
        tokens.require(",")
        places = tokens.expression()
        if not (isinstance(places, int) and 1 <= places <= MOST_DECIMALS):
            raise tokens.error(f"the number of decimals must be from 1 to {MOST_DECIMALS}")
        return cls((name,), places)

    def __str__(self) -> str:
        return f"decimals({self.fields[0]}, {self.places})"

    @property
    def type(self) -> Type:
        return Type(decimals=self.places)


@dataclass(frozen=True)
class Letters(Declaration):
    word = "letters"
    letters: str

    @classmethod
    def read(cls, tokens: Tokens) -> Self:
        name = tokens.name()
        tokens.require(",")
        return cls((name,), expanded(tokens.quoted(may_have_spaces=cls is Text)))

    def __str__(self) -> str:
        return f"{self.word}({self.fields[0]}, {quoted(abridged(self.letters))})"

    @property
    def type(self) -> Type:
        return Type(letters=self.letters)


class Text(Letters):
    """A string that takes the rest of its line."""

    word = "text"

    @property
    def type(self) -> Type:
        return Type(letters=self.letters, is_line=True)

    def objection(self, scopes: Scopes) -> str:
        if not self.letters.strip():
            return "text needs some letter besides the space"
        lines = (item for item in walk(scopes.layout) if isinstance(item, Line))
        ends = [form[-1] for line in lines for form in line.forms]
        places = [place for place in scopes.places if place.field.name == self.fields[0]]
        if any(place.field.size is not None or place.field not in ends for place in places):
            return f"text is for the last value of a line, which {self.fields[0]} is not"
        return ""

    def repair_words(self, words: Words) -> None:
        """No line of a test starts or ends with a space, or has two in a row."""
        filler = self.letters.replace(" ", "")[0]
        words.words[:] = [re.sub("^ | $|(?<= ) ", lambda _: filler, word) for word in words.words]


def expanded(text: str) -> str:
    """a-c is abc. A dash anywhere else stands for itself."""

    def run(match: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(match[0][0]), ord(match[0][2]) + 1))) or match[0]

    return "".join(dict.fromkeys(re.sub(r"[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]", run, text)))


def abridged(letters: str) -> str:
    written, rest = "", set(letters)
    for short, run in RUNS.items():
        if rest.issuperset(run):
            written, rest = written + short, rest.difference(run)
    dash = "-" if "-" in rest else ""  # At the end, it is no run.
    return written + "".join(sorted(rest - {"-"})) + dash
