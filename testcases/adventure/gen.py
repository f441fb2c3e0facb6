"""A random walk on a small, crowded map, so that squares are revisited and listed twice."""

import random

ENEMIES = ["goblin"] * 5 + ["slime", "hobgoblin", "goblin king"]
AMOUNTS = [1, 49, 50, 51, 99, 100]

# Now and then the walk is straight, so that it leaves the map.
letters = "RLUD" if random.randrange(8) < 7 else random.choice("RLUD")
print("".join(random.choice(letters) for _ in range(random.randint(1, 100))))
entries = random.randint(0, 20)
print(entries)
for _ in range(entries):
    row, column = random.randint(-2, 2), random.randint(-2, 2)
    if random.randrange(5) < 3:
        print(row, column, "money", f"{random.choice(AMOUNTS)}G")
    else:
        print(row, column, "enemy", random.choice(ENEMIES))
