"""One rule broken at a time: a name, a piece of the solution, and what replaces that piece."""

TO_JAIL = "self.square == GO_TO_JAIL"
THIRD_DOUBLE = "            player.go_to_jail()\n"
ONTO_30 = "            self.go_to_jail()\n"
TURN_ENDS = "first != second or player.throws_to_freedom"
FREEING_MOVE = "    if not player.throws_to_freedom:\n        player.advance(first + second)\n"
FREE_MOVE = "            player.advance(first + second)\n"
COUNTDOWN = "    player.throws_to_freedom = 0 if"
PLACE = "place = (place + ducks) % len(circle)"
LOOK = "        found = world.get((row, column), 0)\n"
TOLL = "gold -= GOBLIN_TOLL"

WRONG_RULES = {
    "monopoly": {
        "the board does not wrap": (" % SQUARES", ""),
        "the board has 41 squares": (" % SQUARES", " % 41"),
        "turns go backwards": ("turn += 1", "turn -= 1"),
        "squares cannot be shared": (
            "        turn += 1",
            "        player.square += [p.square for p in players].count(player.square) > 1\n"
            "        turn += 1",
        ),
        "a double ends the turn": (TURN_ENDS, "True"),
        "the second double jails": ("DOUBLES_TO_JAIL = 3", "DOUBLES_TO_JAIL = 2"),
        "the third double is moved": ("DOUBLES_TO_JAIL = 3", "DOUBLES_TO_JAIL = 4"),
        "the third double is only a visit": (
            THIRD_DOUBLE,
            "            player.square = 10; break\n",
        ),
        "the third double throws again": (
            THIRD_DOUBLE,
            THIRD_DOUBLE + "            if rolls: jailed_turn(player, rolls); break\n",
        ),
        "doubles carry to the next turn": (
            "        doubles += first == second\n",
            "        doubles = free_turn.n = getattr(free_turn, 'n', 0) % 3 + (first == second)\n",
        ),
        "30 is an ordinary square": (TO_JAIL, "False"),
        "30 is only a visit to jail": (ONTO_30, "            self.square = JAIL\n"),
        "a double onto 30 throws again": (TURN_ENDS, "first != second or doubles == 3"),
        "a double onto 30 is safe": (
            FREE_MOVE,
            "            if first == second: player.square = (player.square + 2 * first) % 40\n"
            f"            else: {FREE_MOVE.lstrip()}",
        ),
        "passing 30 jails": (TO_JAIL, "self.square - steps < GO_TO_JAIL <= self.square"),
        "landing on 10 jails": (TO_JAIL, "self.square in (JAIL, GO_TO_JAIL)"),
        "starting on 10 jails": ("= 0  # Above", "= 3 * (square == JAIL)  # Above"),
        "a double does not free": ("0 if first == second else ", ""),
        "a freeing double throws again": (
            FREEING_MOVE,
            FREEING_MOVE + "        if first == second: free_turn(player, rolls)\n",
        ),
        "a double on the last throw throws again": (
            COUNTDOWN,
            "    if first == second and player.throws_to_freedom == 1:\n"
            "        player.throws_to_freedom = 0\n"
            "        return free_turn(player, rolls.append((first, second)) or rolls)\n"
            + COUNTDOWN,
        ),
        "the second throw frees": ("THROWS_PER_STAY = 3", "THROWS_PER_STAY = 2"),
        "the fourth throw frees": ("THROWS_PER_STAY = 3", "THROWS_PER_STAY = 4"),
        "the freeing throw is not moved": (FREEING_MOVE, ""),
        "throws carry over from an earlier stay": (
            COUNTDOWN,
            "    player.throws = getattr(player, 'throws', 0) + 1\n"
            "    player.throws_to_freedom = max(1, 4 - player.throws)\n" + COUNTDOWN,
        ),
        "prisoners share one count": (
            "            jailed_turn(player, rolls)\n",
            "            jailed_turn(player, rolls)\n"
            "            for p in {*players} - {player}:\n"
            "                p.throws_to_freedom -= p.throws_to_freedom > 1\n",
        ),
        "an unfinished turn is dropped": (
            "    turn = 0\n",
            "    turn = 0\n    while rolls and len(set(rolls[0])) == 1: rolls.pop(0)\n",
        ),
        "no rolls means no output": ("for player in players]", "for player in players if turn]"),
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
