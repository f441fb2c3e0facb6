"""Random games with look-alike names, counts that wrap, and circles that empty."""

import itertools
import random

NAMES = [
    "".join(letters).capitalize()
    for length in (1, 2, 3)
    for letters in itertools.product("abz", repeat=length)
] + ["A" + "b" * 18 + last for last in "az"]

games = random.randint(1, 4)
print(games)
for _ in range(games):
    friends = random.randint(1, 12)
    print(friends)
    print("\n".join(random.sample(NAMES, friends)))
    print(random.randint(1, 14), random.randint(1, random.choice([5, 30, 2000])))
