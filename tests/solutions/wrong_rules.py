"""One rule broken at a time: a name, a piece of the solution, and what replaces that piece."""

JAILED = "            squares[player], throws_left[player] = JAIL, THROWS_PER_STAY\n"
FREED = "squares[player], throws_left[player] = target, 0"
NEXT_PLAYER = "player, doubles = (player + 1) % len(starts), 0"
TO_JAIL = "target == GO_TO_JAIL"
PLACE = "place = (place + ducks) % len(circle)"
LOOK = "        found = world.get((row, column), 0)\n"
TOLL = "gold -= GOBLIN_TOLL"

WRONG_RULES = {
    "monopoly": {
        "the board does not wrap": (" % SQUARES", ""),
        "the board has 41 squares": (" % SQUARES", " % 41"),
        "turns go backwards": ("(player + 1)", "(player - 1)"),
        "squares cannot be shared": (
            FREED,
            FREED.replace("target", "target + (target in squares)"),
        ),
        "a double ends the turn": ("= is_double and not in_jail", "= False"),
        "the second double jails": ("DOUBLES_TO_JAIL = 3", "DOUBLES_TO_JAIL = 2"),
        "the third double is moved": ("DOUBLES_TO_JAIL = 3", "DOUBLES_TO_JAIL = 4"),
        "the third double is only a visit": (JAILED, JAILED[:-1] + " * (doubles < 3)\n"),
        "the third double throws again": ("throws_again = False", "throws_again = doubles == 3"),
        "doubles carry to the next turn": (NEXT_PLAYER, "player = (player + 1) % len(starts)"),
        "30 is an ordinary square": (TO_JAIL, "False"),
        "30 is only a visit to jail": (JAILED, JAILED[:-1] + " * (doubles == 3)\n"),
        "a double onto 30 throws again": ("throws_again = False", "throws_again &= doubles < 3"),
        "a double onto 30 is safe": (TO_JAIL, TO_JAIL + " and not is_double"),
        "passing 30 jails": (TO_JAIL, "squares[player] < GO_TO_JAIL <= target"),
        "landing on 10 jails": (TO_JAIL, "target in (JAIL, GO_TO_JAIL)"),
        "starting on 10 jails": ("[0] * len(starts)", "[3 * (s == JAIL) for s in starts]"),
        "a double does not free": ("> 1 and not is_double", "> 1"),
        "a freeing double throws again": ("is_double and not in_jail", "is_double"),
        "a double on the last throw throws again": ("[player] > 0", "[player] > 1"),
        "the second throw frees": ("THROWS_PER_STAY = 3", "THROWS_PER_STAY = 2"),
        "the fourth throw frees": ("THROWS_PER_STAY = 3", "THROWS_PER_STAY = 4"),
        "the freeing throw is not moved": (
            FREED,
            FREED.replace("target", "10 if in_jail else target"),
        ),
        "throws carry over from an earlier stay": (
            f"{JAILED}            throws_again = False\n        else:\n            {FREED}",
            f"{JAILED[:-1]} - vars(solve).get(player, 0)\n            throws_again = False\n"
            "        else:\n"
            "            if in_jail: vars(solve)[player] = 3 - throws_left[player]\n"
            f"            {FREED}",
        ),
        "prisoners share one count": (
            "throws_left[player] -= 1",
            "throws_left = [left - (left > 1) for left in throws_left]",
        ),
        "an unfinished turn is dropped": (
            "    squares = list(starts)\n",
            "    squares = list(starts)\n"
            "    while rolls and len(set(rolls[-1])) == 1: rolls.pop()\n",
        ),
        "no rolls means no output": ("    return squares\n", "    return rolls and squares\n"),
        "names are unique": (
            "zip(names, solve(starts, rolls))",
            "dict(zip(names, solve(starts, rolls))).items()",
        ),
        "output is sorted": (
            "zip(names, solve(starts, rolls))",
            "sorted(zip(names, solve(starts, rolls)))",
        ),
    },
    "duckboot": {
        "starts at the second name": ("place = 0", "place = 1"),
        "boots the last duck": ("place + ducks", "place + ducks - 1"),
        "each round starts at the first name": ("place + ducks", "ducks"),
        "the next round skips a friend": ("del circle[place]", "del circle[place]; place += 1"),
        "the count does not wrap": (PLACE, "place = min(place + ducks, len(circle) - 1)"),
        "the count wraps once": ("place + ducks", "min(place + ducks, 2 * len(circle) - 1)"),
        "the count wraps on the first size": ("% len(circle)", "% len(friends) % len(circle)"),
        "one round too few": ("min(rounds, ", "min(rounds - 1, "),
        "the last friend is kept": ("rounds, len(circle))", "rounds, len(circle) - 1)"),
        "names stay in circle order": ("sorted(circle, key=alphabetical)", "circle"),
        "names sort by length": ("key=alphabetical", "key=lambda name: (len(name), name)"),
        "names sort by their start": ("key=alphabetical", "key=lambda name: name[:19]"),
        "the place carries to the next game": (
            PLACE,
            "place = solve.last = (getattr(solve, 'last', 0) + ducks) % len(circle)",
        ),
        "games count from 0": ("start=1", "start=0"),
        "no message when nobody is left": (" or NOBODY_LEFT", ""),
        "no blank line between games": ("{names}\\n\\n", "{names}\\n"),
    },
    "adventure": {
        "up and down are swapped": ("row + down", "row - down"),
        "left and right are swapped": ("column + right", "column - right"),
        "the column comes first": ("int(row), int(column)", "int(column), int(row)"),
        "starts with no gold": ("STARTING_GOLD = 50", "STARTING_GOLD = 0"),
        "money comes back": ("world[row, column] = 0", "pass"),
        "the last step has no effect": (
            "    for letter in path:\n        down",
            "    for step, letter in enumerate(path, 1):\n"
            "        if step == len(path): world = {}\n        down",
        ),
        "50G is not enough": ("gold >= GOBLIN_TOLL", "gold > GOBLIN_TOLL"),
        "49G is enough": ("gold >= GOBLIN_TOLL", "gold >= 49"),
        "a goblin takes everything": (TOLL, "gold = 0"),
        "a paid goblin leaves": (TOLL, TOLL + "; world[row, column] = 0"),
        "any enemy can be paid": ("found == GOBLIN and ", ""),
        "a hobgoblin is a goblin": ("found == GOBLIN", "found.endswith(GOBLIN)"),
        "a goblin king is a goblin": ("found == GOBLIN", "found.startswith(GOBLIN)"),
        "a name is one word": ("G {found}", "G {found.split()[0]}"),
        "a fight ends on the square before": (
            'f"{row} {column}',
            'f"{row - down} {column - right}',
        ),
        "the start takes effect at once": (
            "    for letter in path:\n        down, right = STEPS[letter]",
            "    for letter in ' ' + path:\n        down, right = STEPS.get(letter, (0, 0))",
        ),
        "the start never takes effect": (LOOK, "        world[0, 0] = 0\n" + LOOK),
        "the earlier entry holds": (
            'dict(parse_entry(source.line("an entry")) for _ in range(int(count)))',
            'dict([parse_entry(source.line("an entry")) for _ in range(int(count))][::-1])',
        ),
        "the map has a wall": ("column + right", "max(-50, column + right)"),
    },
}
