"""Integers that make a hash table slow: keys in the slots that it tries for 1, and then many 1s.

The probing and the growth are those of CPython's dictobject.c and setobject.c, and of PyPy's
rordereddict.py, which serves its sets too.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

FEWEST_SLOTS = 1 << 11
NEIGHBOURS = 10


@dataclass(frozen=True)
class HashTable:
    first_size: int
    capacity: Callable[[int], int]  # The keys that so many slots hold, before the table grows.
    wanted: Callable[[int], int]  # With so many keys, it grows to a power of two above this.
    second_slot: int  # The one that is tried for 1 after its own.
    run: int = 1  # How many slots in a row it tries before it leaps.


CPYTHON_DICT = HashTable(8, lambda slots: 2 * slots // 3, lambda keys: 3 * keys - 1, 6)
CPYTHON_SET = HashTable(
    8,
    lambda slots: (3 * (slots - 1) - 1) // 5,
    lambda keys: 2 * keys if keys > 50_000 else 4 * keys,
    6,
    NEIGHBOURS,
)
PYPY_DICT = HashTable(
    16, lambda slots: (2 * slots - 1) // 3, lambda keys: 2 * (keys + min(keys + 1, 30_000)), 7
)


def colliding_keys(table: HashTable, size: int, most: int) -> list[int]:
    """`size` numbers from 1 to `most`, or none if that is too little room."""
    slots, fewest = table.first_size, 1
    choices = []
    while slots < most and fewest < size:
        count = max(fewest, min(size // 2, table.capacity(slots) - 2))
        if slots >= FEWEST_SLOTS:
            choices.append((count * (size - count), slots, count))
        fewest = table.capacity(slots) + 2
        slots = 1 << table.wanted(table.capacity(slots)).bit_length()
    if not choices:
        return []
    _, slots, count = max(choices)
    keys = {slots + 1: None}  # It takes the slot of 1.
    for slot in _tried_for_one(table, slots):
        if len(keys) == count:
            break
        if slot != 1:
            keys[slot or slots] = None
    return [*keys] + [1] * (size - len(keys))


def _tried_for_one(table: HashTable, slots: int) -> Iterator[int]:
    yield from range(1, 1 + table.run)
    slot = table.second_slot
    for _ in range(slots):
        yield from range(slot, slot + table.run if slot + table.run <= slots else slot + 1)
        slot = (5 * slot + 1) % slots
