"""Duck Duck Boot as Jimmy plays it: each friend he passes goes to the back of a queue."""

for game in range(int(input())):
    queue = [input().strip() for _ in range(int(input()))]
    rounds, ducks = map(int, input().split())
    while rounds > 0 and queue:
        for _ in range(ducks):
            queue.append(queue.pop(0))
        queue.pop(0)
        rounds -= 1
    print(f"Game {game + 1}:")
    if not queue:
        print("Jimmy has friends no more.")
    while queue:
        print(min(queue))
        queue.remove(min(queue))
    print()
