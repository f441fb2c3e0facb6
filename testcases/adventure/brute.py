"""The adventure with no map: every step searches the whole list of entries."""

path = input().strip()
entries = [input().strip().split(maxsplit=3) for _ in range(int(input()))]
visited: list[tuple[int, int]] = []
purse = 50
for steps in range(1, len(path) + 1):
    walked = path[:steps]
    here = (walked.count("D") - walked.count("U"), walked.count("R") - walked.count("L"))
    kind = value = ""
    for entry in entries:
        if (int(entry[0]), int(entry[1])) == here:
            kind, value = entry[2:]
    if kind == "money" and here not in visited:
        purse += int(value.rstrip("G"))
    if kind == "enemy":
        if value != "goblin" or purse < 50:
            print(*here, f"{purse}G", value)
            break
        purse -= 50
    visited.append(here)
else:
    print("GameClear", *here, f"{purse}G")
