"""Mend a column of drawn values so that it obeys a rule, changing as little as may be."""

from collections.abc import Iterable
from itertools import count
from operator import le

from judge.shape.expressions import apply

Bounds = int | list[int]  # One for the whole column, or one for each of its values.


class DeadEndError(Exception):
    """The values drawn so far leave no way to obey the rules."""


def each(bounds: Bounds, size: int) -> list[int]:
    return bounds if isinstance(bounds, list) else [bounds] * size


def clamped(values: list[int], low: Bounds, high: Bounds) -> list[int]:
    if not values or (are_in_order(low, values) and are_in_order(values, high)):
        return values
    return list(apply(min, [apply(max, [values, low]), high]))


def are_in_order(small: Bounds, large: Bounds) -> bool:
    if isinstance(small, list) and isinstance(large, list):
        return all(map(le, small, large))
    return max(each(small, 1)) <= min(each(large, 1))


def without_ties(values: list[int], low: int, high: int) -> list[int]:
    """Distinct values between the bounds, in the same order of size."""
    if len(values) > high - low + 1:
        raise DeadEndError
    order = sorted(range(len(values)), key=values.__getitem__)
    spread, last, ceiling = list(values), low - 1, high - len(values)
    for index in order:
        ceiling += 1
        value = values[index]
        spread[index] = last = last + 1 if value <= last else value if value < ceiling else ceiling
    return spread


def avoiding(values: list[int], taken: Iterable[int], low: int) -> list[int]:
    taken = set(taken)
    used = taken.union(values)
    free = (value for value in count(low) if value not in used)
    return [next(free) if value in taken else value for value in values]


def with_total(
    values: list[int], low: Bounds, high: Bounds, most: int, is_exact: bool
) -> list[int]:
    lows, highs = each(low, len(values)), each(high, len(values))
    room, used = most - sum(lows), sum(values) - sum(lows)
    if room < 0:
        raise DeadEndError
    if used > room:
        values = [least + (v - least) * room // used for v, least in zip(values, lows, strict=True)]
    missing = most - sum(values) if is_exact else 0
    for index in range(len(values)):
        if not missing:
            break
        more = min(missing, highs[index] - values[index])
        values[index] += more
        missing -= more
    return values


def with_each_once(words: list[str], once: str, letters: str, places: list[int]) -> list[str]:
    """Each letter of `once` keeps its first place. If it has none, it takes one of `places`."""
    text = "".join(words)
    filler = next((letter for letter in letters if letter not in once), once[0])
    chars = list(text.translate(dict.fromkeys(map(ord, once), filler)))
    if len(chars) < len(once):
        raise DeadEndError
    found = {text.index(letter): letter for letter in once if letter in text}
    free = (place for place in (*places, *range(len(once))) if place not in found)
    for letter in once:
        if letter not in text:
            found[next(free)] = letter
    for place, letter in found.items():
        chars[place] = letter
    return cut("".join(chars), map(len, words))


def cut(text: str, lengths: Iterable[int]) -> list[str]:
    end = 0
    return [text[end : (end := end + length)] for length in lengths]


def without_repeated_letters(word: str, letters: str) -> str:
    spare = (letter for letter in letters if letter not in word)
    return "".join(c if c not in word[:at] else next(spare) for at, c in enumerate(word))
