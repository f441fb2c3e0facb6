"""Patterns of strings."""

from itertools import product

from judge.shape.patterns.columns import grids, strings
from judge.shape.patterns.pattern import Clues, Pattern
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step

FEW_LETTERS = 3


def usual_letters(step: Step) -> str:
    rare = step.rare_letters
    return "".join(letter for letter in step.type.letters if letter not in rare + " ")


def named_in(step: Step, clues: Clues) -> list[str]:
    """The named words that its letters can spell, and then the letters themselves."""
    letters = usual_letters(step)
    return [*dict.fromkeys(word for word in (*clues.words, *letters) if set(word) <= set(letters))]


def repeated(word: str, length: int, start: int = 0) -> str:
    start %= len(word)
    return (word * (length // len(word) + 2))[start : start + length]


class OneLetter(Pattern):
    name = "one-letter"
    turn = 2

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return bool(strings(plan))

    def word(self, letters: str, length: int) -> str:
        return letters[0] * length

    def words(self, step: Step, letters: str, lengths: list[int]) -> list[str] | None:
        if not set(self.variant) <= {*letters, ","}:  # It was made for another string.
            return None
        return [self.word(letters, length) for length in lengths]


class Periodic(OneLetter):
    name = "periodic"
    turn = 4

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return any(
            step not in grids(plan) and len(usual_letters(step)) > 1 for step in strings(plan)
        )

    @classmethod
    def variants(cls, plan: Plan, clues: Clues) -> list[str]:
        step = max(strings(plan), key=lambda each: len(usual_letters(each)) > 1)
        named = [word for word in named_in(step, clues) if len(set(word)) > 1]
        return [*dict.fromkeys([*named[:1], usual_letters(step)[:2]])]

    def word(self, letters: str, length: int) -> str:
        return repeated(self.variant, length)


class Alike(Periodic):
    """One letter but for the end, where any two strings first differ."""

    name = "alike"

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        """Rows of one length may be words as well as a grid."""
        return super().is_of_use(plan, clues) or any(s.type.letters.isalnum() for s in grids(plan))

    @classmethod
    def variants(cls, plan: Plan, clues: Clues) -> list[str]:
        return [""]

    def words(self, step: Step, letters: str, lengths: list[int]) -> list[str]:
        others = letters[1:] or letters
        if len(lengths) == 1:
            end = others[strings(self.plan).index(step) % len(others)]
            return [end.rjust(lengths[0], letters[0])[: lengths[0]]]
        ends = product(letters, repeat=len(lengths).bit_length())
        if len(letters) == 1:
            return [letters * length for length in lengths]
        return [
            "".join(end).rjust(length, letters[0])[-length:] if length else ""
            for length, end in zip(lengths, ends, strict=False)
        ]


class Halves(Periodic):
    """One short word again and again, and then another."""

    name = "halves"
    is_for_scouting = True

    @classmethod
    def variants(cls, plan: Plan, clues: Clues) -> list[str]:
        step = max(strings(plan), key=lambda each: len(usual_letters(each)) > 1)
        letters = [*dict.fromkeys("".join(named_in(step, clues)).replace(",", ""))][:FEW_LETTERS]
        words = [*letters, *(a + b for a, b in product(letters, repeat=2) if a < b)]
        return [f"{first},{second}" for first, second in product(words, repeat=2)]

    def word(self, letters: str, length: int) -> str:
        first, second = self.variant.split(",")
        return repeated(first, length // 2) + repeated(second, length - length // 2)
