"""Patterns of numbers that are hard to factor, to divide up, or to take apart into bits."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from judge.shape.expressions import WITNESSES, is_prime
from judge.shape.patterns.columns import quantities, weights_of
from judge.shape.patterns.pattern import Clues, Pattern, Wanted
from judge.shape.planning.plan import Plan
from judge.shape.rules.repairing import each

LARGE, LARGEST = 10**4, 2**64
CHOICES = 300  # More would take long to find, and fewer could be remembered.
PRIMES = (*WITNESSES, 41, 43, 47)


class Special(Pattern):
    turn = 7

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        steps = (step for step in quantities(plan) if step not in weights_of(plan))
        return any(step.most >= LARGE and not step.type.decimals for step in steps)

    def best(self, most: int) -> list[int]:
        """The hardest comes first."""
        raise NotImplementedError

    def values(self, wanted: Wanted) -> list[int] | None:
        most = min(LARGEST, *each(wanted.high, 1))
        if most < LARGE or wanted.step not in quantities(self.plan):
            return None
        best = self.best(most)
        if wanted.size == 1:  # Two numbers that are alike often make for an easy case.
            return [best[quantities(self.plan).index(wanted.step) % len(best)]]
        return self.random.choices(best, k=wanted.size)


class Primes(Special):
    name = "primes"

    def best(self, most: int) -> list[int]:
        return _largest_primes(most)


class ManyDivisors(Special):
    name = "many-divisors"

    def best(self, most: int) -> list[int]:
        return _most_divisible(most)


class PowersOfTwo(Special):
    name = "powers-of-two"

    def best(self, most: int) -> list[int]:
        powers = (1 << bits for bits in range(most.bit_length(), 0, -1))
        near = (power + step for power in powers for step in (-1, 1, 0))
        return [number for number in near if number <= most][:9]


@cache
def _largest_primes(most: int) -> list[int]:
    return list(islice(filter(is_prime, range(most, 1, -1)), CHOICES))


@cache
def _most_divisible(most: int) -> list[int]:
    def products(number: int, divisors: int, at: int, highest: int) -> Iterator[tuple[int, int]]:
        """In the best numbers, no larger prime has a higher power."""
        yield divisors, number
        for power in range(1, highest + 1):
            if at == len(PRIMES) or (number := number * PRIMES[at]) > most:
                break
            yield from products(number, divisors * (power + 1), at + 1, power)

    return [number for _, number in sorted(products(1, 1, 0, 9), reverse=True)[:9]]
