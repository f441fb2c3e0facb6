"""A random game, rich in doubles and in starts near the jail and Go To Jail."""

import random

NAMES = ["Car", "Cat", "Boot", "Horse", "TopHat"]
STARTS = [square for square in range(40) if square != 30]
TELLING_STARTS = [10, *range(18, 29)]
BOARD = """Go,Mediterranean Avenue,Community Chest,Baltic Avenue,Income Tax,Reading Railroad
Oriental Avenue,Chance,Vermont Avenue,Connecticut Avenue,Visit Only / In Jail,St. Charles Place
Electric Company,States Avenue,Virginia Avenue,Pennsylvania Railroad,St. James Place
Community Chest,Tennessee Avenue,New York Avenue,Free Parking,Kentucky Avenue,Chance
Indiana Avenue,Illinois Avenue,B. & O. Railroad,Atlantic Avenue,Ventnor Avenue,Water Works
Marvin Gardens,Go To Jail,Pacific Avenue,North Carolina Avenue,Community Chest
Pennsylvania Avenue,Short Line,Chance,Park Place,Luxury Tax,Boardwalk"""

players = random.randint(2, 6)
print(players)
for _ in range(players):
    print(random.choice(NAMES), random.choice(STARTS + 3 * TELLING_STARTS))
rolls = random.randint(0, 80)
print(rolls)
for _ in range(rolls):
    first, second = random.randint(1, 6), random.randint(1, 6)
    print(first, first if random.randrange(3) == 2 else second)
print(BOARD.replace(",", "\n"))
