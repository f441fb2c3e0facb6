"""Inputs that a person can work out on paper: one test, few values, small numbers."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from judge.shape.drawing.drawer import draw
from judge.shape.drawing.small import SmallValues
from judge.shape.layout import Repeat, ShapeError
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step
from judge.shape.rules.repairing import Bounds, each

MOST_VALUES, LONGEST_NUMBER, LONGEST_WORD = 24, 3, 10
LARGEST = 10**LONGEST_NUMBER - 1
REACHES = (1, 2, 3, 3, 4, 4, 5, 6, 7, 9)
WIDTHS = (1, 2, 3, 4, 6, 9, 9, 15, 30, 120, LARGEST)
DRAWS, MOST_VALUES_DRAWN, GENERATOR_RUNS = 300, 12_000, 200
NUMBER = re.compile(rb"-?[0-9]+")


class TinyValues(SmallValues):
    most_values = 2000

    def __init__(self, plan: Plan, seed: int, tests: Repeat | None) -> None:
        super().__init__(plan, seed)
        self.reach, self.tests = REACHES[seed % len(REACHES)], tests or plan.tests

    def _style(self) -> tuple[str, int]:
        if self.random.random() < 0.1:
            return "ends", 1
        return "near", self.random.choice(WIDTHS)

    def try_again(self) -> bool:
        return self.tries < 4 and super().try_again()

    def numbers(self, step: Step, low: Bounds, high: Bounds, size: int) -> list[int]:
        if self.tests and self.tests.times == step.name:
            return [max(1, least) for least in each(low, size)]
        return super().numbers(step, low, high, size)

    def _value(self, style: str, width: int, low: int, high: int) -> int:
        """A bound that is too large to work with gives way to a modest one."""
        if high > LARGEST >= low:
            high = min(LARGEST, max(0, low) + width)
        if low < -LARGEST <= high:
            low = max(-LARGEST, min(0, high) - width)
        return super()._value(style, width, low, high)


def drawn_inputs(plan: Plan, tests: Repeat | None, seed: int) -> Iterator[bytes]:
    values = 0
    for number in range(DRAWS):
        chooser = TinyValues(plan, seed * DRAWS + number, tests)
        with suppress(ShapeError):
            yield draw(chooser).encode()
        if (values := values + chooser.values_drawn) > MOST_VALUES_DRAWN:
            return


def tiny_ones(texts: Iterable[bytes], samples: list[bytes]) -> list[bytes]:
    """Some problems have no tiny input, so one that is no longer than a sample will do too."""
    known, shortest = [text.split() for text in samples], min(map(len, samples), default=0)
    new = (text for text in dict.fromkeys(texts) if text.split() not in known)
    return [text for text in new if _is_tiny(text) or len(text) <= shortest]


def _is_tiny(text: bytes) -> bool:
    words = text.split()
    return 0 < len(words) <= MOST_VALUES and all(
        len(word) <= (LONGEST_NUMBER if NUMBER.fullmatch(word) else LONGEST_WORD) for word in words
    )


def effort_of(text: bytes) -> int:
    """Roughly how long it takes on paper. Each further digit of a number costs more."""
    return sum(len(w) ** 2 if NUMBER.fullmatch(w) else len(w) for w in text.split())
