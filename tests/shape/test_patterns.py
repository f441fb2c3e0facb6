"""Each pattern beside a solution that it slows down, and its cure. Steps are counted."""

import heapq
import math
import sys
from collections import deque

import pytest

from judge.shape.drawing.drawer import draw
from judge.shape.drawing.feasible import plan_for
from judge.shape.notation.parsing import parse
from judge.shape.patterns.largest import BigValues, patterns_for
from judge.shape.patterns.pattern import Clues

MOST_STEPS = 250_000
ENDS = "2 <= n <= 3000; 1 <= m <= 3000; 1 <= u <= n; 1 <= v <= n"
WEIGHTED = f"n m; repeat m: u v w; {ENDS}; 1 <= w <= 1e9"
GRAPHS = [f"{WEIGHTED}; u != v", f"{WEIGHTED}; u < v", f"{WEIGHTED}; simple(u, v); connected(u, v)"]
TREE = "n; repeat n - 1: u v; 2 <= n <= 2000; tree(u, v)"
QUERIES = "n q; repeat q: 1 p x | 2 l r; 1 <= n <= 1500; 1 <= q <= 700; 1 <= p <= n; 1 <= x <= 9"
QUERIES += "; 1 <= l <= r <= n"
GRID = "h w; repeat h: s; len(s) = w; 2 <= h <= 60; 2 <= w <= 60"
UPDATES = "n q; repeat q: p x; 1 <= n <= 900; 1 <= q <= 900; 1 <= p <= n; 1 <= x <= 9"
AREA = 'h w; repeat h: s; len(s) = w; letters(s, ".#"); 1 <= h; 1 <= w; h * w <= 2000'
NUMBERS = "n; a[n]; 1 <= n <= 20; 2 <= a <= 1e9"


class TooSlowError(Exception):
    pass


def plan_of(shape):
    return plan_for(parse(shape.replace("; ", "\n")))


def is_slow(solve, shape, pattern, is_cured=False):
    text = draw(BigValues(plan_of(shape), pattern))
    rows = [[int(w) if w.isdigit() else w for w in line.split()] for line in text.splitlines()]
    steps = 0

    def count(frame, event, argument):
        nonlocal steps
        if (steps := steps + 1) > MOST_STEPS:
            raise TooSlowError
        return count

    sys.settrace(count)
    try:
        solve(rows, is_cured)
    except (TooSlowError, RecursionError):
        return True
    finally:
        sys.settrace(None)
    return False


def neighbours(rows, is_one_way=False):
    near = [[] for _ in range(rows[0][0] + 1)]
    for u, v, *weight in rows[1:]:
        near[u].append((v, *weight))
        if not is_one_way:
            near[v].append((u, *weight))
    return near


def dijkstra(rows, skips_stale, is_one_way=False):
    near, best, heap = neighbours(rows, is_one_way), {1: 0}, [(0, 1)]
    while heap:
        cost, u = heapq.heappop(heap)
        if skips_stale and cost > best[u]:
            continue
        for v, weight in near[u]:
            if best[u] + weight < best.get(v, math.inf):
                best[v] = best[u] + weight
                heapq.heappush(heap, (best[v], v))


def one_way_dijkstra(rows, skips_stale):
    dijkstra(rows, skips_stale, is_one_way=True)


def spfa(rows, uses_a_heap, is_one_way=False):
    if uses_a_heap:
        dijkstra(rows, True, is_one_way)
        return
    near, best, queue, waiting = neighbours(rows, is_one_way), {1: 0}, deque([1]), {1}
    while queue:
        waiting.remove(u := queue.popleft())
        for v, weight in near[u]:
            if best[u] + weight < best.get(v, math.inf):
                best[v] = best[u] + weight
                queue.extend({v} - waiting)
                waiting.add(v)


def one_way_spfa(rows, uses_a_heap):
    spfa(rows, uses_a_heap, is_one_way=True)


def breadth_first(rows, marks_early):
    near, seen, queue = neighbours(rows), {1}, deque([1])
    while queue:
        seen.add(u := queue.popleft())
        for v, _ in near[u]:
            if v not in seen:
                queue.append(v)
                seen.update([v] * marks_early)


def pairs_of_neighbours(rows, counts_them):
    near = neighbours(rows)
    return sum(len(its) ** 2 if counts_them else sum(1 for _ in its for _ in its) for its in near)


def climb_from_each_leaf(rows, knows_depths):
    parents, depths = {v: u for u, v in rows[1:]}, {1: 0}
    for u, v in rows[1:]:
        depths[v] = depths[u] + 1
    for vertex in set() if knows_depths else parents.keys() - parents.values():
        while vertex in parents:
            vertex = parents[vertex]


def unite(rows, shortens_paths):
    parents = list(range(rows[0][0] + 1))

    def find(vertex):
        while parents[vertex] != vertex:
            if shortens_paths:
                parents[vertex] = parents[parents[vertex]]
            vertex = parents[vertex]
        return vertex

    for u, v in rows[1:]:
        parents[find(v)] = find(u)


def walk(word):
    def depth_first(rows, has_a_stack):
        grid, seen = [row[0] for row in rows[1:]], set()
        cells = {(y, x): letter for y, row in enumerate(grid) for x, letter in enumerate(row)}
        stack = [(0, 0, 0)]

        def visit(y, x, step):
            if (y, x) not in seen and cells.get((y, x)) == word[step % len(word)]:
                seen.add((y, x))
                for onward in ((y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)):
                    if has_a_stack:
                        stack.append((*onward, step + 1))
                    else:
                        visit(*onward, step + 1)

        while stack:
            visit(*stack.pop())

    return depth_first


def flood(rows, marks_early):
    cells = {(y, x) for y, (row,) in enumerate(rows[1:]) for x, c in enumerate(row) if c == "."}
    queue = deque([(0, 0)])
    while queue:
        y, x = queue.popleft()
        cells.discard((y, x))
        for onward in cells & {(y, x + 1), (y + 1, x)}:
            queue.append(onward)
            cells.difference_update([onward] * marks_early)


def factor(rows, tests_for_a_prime):
    for number in rows[1]:
        if not (tests_for_a_prime and pow(2, number - 1, number) == 1):
            next((d for d in range(2, math.isqrt(number) + 1) if number % d == 0), None)


def pairs_of_divisors(rows, counts_them):
    small = [d for d in range(1, 30_000) if rows[0][0] % d == 0]
    return len(small) ** 2 if counts_them else sum(1 for _ in small for _ in small)


def submasks(rows, counts_them):
    mask = part = rows[0][0]
    while part and not counts_them:
        part = (part - 1) & mask


def range_sums(rows, has_prefix_sums):
    for kind, left, right in rows[1:]:
        for _ in range(left, right) if kind == 2 and not has_prefix_sums else ():
            continue


def look_through_the_added(rows, keeps_a_total):
    added = []
    for kind, *_ in rows[1:]:
        if kind == 1:
            added.append(kind)
        elif not keeps_a_total:
            sum(each for _ in range(3) for each in added)


def go_through_one_place(rows, keeps_a_total):
    places = {}
    for place, value in rows[1:]:
        places.setdefault(place, []).append(value)
        sum(each for each in ([] if keeps_a_total else places[place]))


def matches_of_prefix(rows, uses_z):
    text = rows[0][0]
    for start in range(1, 2 if uses_z else len(text)):
        at = 0
        while start + at < len(text) and text[at] == text[start + at] and text[0] != text[1]:
            at += 1


def compare_pairs(rows, uses_a_set):
    words = [row[0] for row in rows[1:]]
    for a, b in [] if uses_a_set else ((a, b) for a in words for b in words if a != b):
        next(x for x, y in zip(a, b, strict=True) if x != y)


def pairs_of_rows(rows, turns_the_grid):
    height = min(rows[0]) if turns_the_grid else rows[0][0]
    return sum(1 for _ in range(height) for _ in range(height))


SLOWED = [
    *((shape, "hub", solve) for shape in GRAPHS for solve in (dijkstra, one_way_dijkstra)),
    *((shape, "lattice", solve) for shape in GRAPHS for solve in (spfa, one_way_spfa)),
    *((shape, "layers", breadth_first) for shape in GRAPHS),
    *((shape, "dense", pairs_of_neighbours) for shape in GRAPHS),
    (TREE, "star", pairs_of_neighbours),
    (TREE, "caterpillar", climb_from_each_leaf),
    (TREE, "unions", unite),
    (f"n m; repeat m: u v; {ENDS}; m <= 1500", "unions", unite),
    (f'{GRID}; letters(s, ".#")', "open:.", flood),
    (f'{GRID}; letters(s, ".#")', "corridor:.", walk(".")),
    (f'{GRID}; letters(s, "a-z")', "corridor:maze", walk("maze")),
    (NUMBERS, "primes", factor),
    ("x; 1 <= x <= 1e9", "many-divisors", pairs_of_divisors),
    ("x; 1 <= x <= 1e6", "powers-of-two", submasks),
    (QUERIES.replace("700", "200"), "only:2", range_sums),
    (QUERIES.replace("700", "200"), "widest", range_sums),
    (QUERIES.replace("700", "440"), "in-turn", look_through_the_added),
    (UPDATES, "one-place", go_through_one_place),
    ('s; letters(s, "a-z"); 1 <= len(s) <= 2000', "periodic:ab", matches_of_prefix),
    ('n; repeat n: s; letters(s, "a-z"); 1 <= n <= 60; len(s) = 200', "alike", compare_pairs),
    (AREA, "alone:h", pairs_of_rows),
]


@pytest.mark.parametrize(("shape", "pattern", "solve"), SLOWED)
def test_it_slows_down_what_random_values_do_not_and_the_cure_passes(shape, pattern, solve):
    assert pattern in patterns_for(plan_of(shape), Clues(words=("maze",)))
    assert is_slow(solve, shape, pattern)
    assert not is_slow(solve, shape, "random")
    assert not is_slow(solve, shape, pattern, is_cured=True)


@pytest.mark.parametrize(
    ("shape", "needless"),
    [
        (NUMBERS, {"path", "hub", "open", "widest", "periodic", "alone", "colliding-sums"}),
        (TREE, {"hub", "layers", "dense", "primes", "widest"}),
        (GRAPHS[0], {"primes", "widest", "caterpillar", "only"}),
        (QUERIES, {"hub", "layers", "unions", "primes"}),
        (f'{GRID}; letters(s, ".#")', {"periodic", "alike", "primes"}),
    ],
)
def test_a_pattern_is_left_out_where_the_shape_has_no_use_for_it(shape, needless):
    names = {name.partition(":")[0] for name in patterns_for(plan_of(shape), Clues())}
    assert "random" in names and names.isdisjoint(needless)


@pytest.mark.parametrize("height", [4, 5, 6, 7])
def test_a_corridor_leads_from_the_start_to_the_goal(height):
    shape = f'h w; repeat h: s; len(s) = w; h = {height}; w = 10; letters(s, ".#SG"); once(s, "SG")'
    rows = draw(BigValues(plan_of(shape), "corridor:.")).split()[2:]
    free = {(y, x) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter != "#"}
    reached = [(0, 0)]
    for y, x in reached:
        reached += free.intersection([(y, x + 1), (y + 1, x), (y, x - 1)]).difference(reached)
    assert set(reached) == free and rows[0][0] + rows[-1][-1] == "SG" and "#" * 9 in rows[1]
