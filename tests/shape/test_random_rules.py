"""Random sets of rules, checked by plain code that shares nothing with the judge.

Each set is taken from the rules that one random input obeys, so it can always be met.
"""

import random
import re
from fractions import Fraction
from itertools import pairwise

import pytest

from judge.shape.drawing.drawer import NoInputError, draw
from judge.shape.drawing.feasible import ConflictError, plan_for
from judge.shape.drawing.small import SmallValues as Chooser
from judge.shape.notation.parsing import parse
from judge.shape.patterns.largest import BigValues, patterns_for
from judge.shape.patterns.pattern import Clues
from judge.shape.reading import broken_rule
from tests.shape.shapes import is_tree, numbers


def is_prime(x):
    return x > 1 and all(x % d for d in range(2, x))


def lists(rng):
    n = rng.randint(1, 6)
    a = rng.choice([rng.choices(range(-4, 10), k=n), rng.sample(range(1, n + 1), n)])
    a = rng.choice([a, sorted(a), sorted(a)[::-1], rng.choices((2, 3, 7), k=n)])
    total, options, x, y = sum(a), {*a, 9}, rng.choice(a), rng.choice(a)
    rules = {
        "sorted(a)": lambda a: a == sorted(a),
        "increasing(a)": lambda a: all(p < q for p, q in pairwise(a)),
        "nonincreasing(a)": lambda a: all(p >= q for p, q in pairwise(a)),
        "decreasing(a)": lambda a: all(p > q for p, q in pairwise(a)),
        "distinct(a)": lambda a: len(set(a)) == len(a),
        "permutation(a)": lambda a: sorted(a) == list(range(1, len(a) + 1)),
        f"sum(a) = {total}": lambda a: sum(a) == total,
        f"sum(a) <= {total + 1}": lambda a: sum(a) <= total + 1,
        f"sum(a) > {total - 2}": lambda a: sum(a) > total - 2,
        f"some(a = {x})": lambda a: x in a,
        f"some(a = {y})": lambda a: y in a,
        f"a in {options}": lambda a: set(a) <= options,
        f"if j = 1: a = {a[0]}": lambda b: b[0] == a[0],
        "a != j": lambda a: all(v != j for j, v in enumerate(a, 1)),
        "a != 0": lambda a: 0 not in a,
        "a <= n + 2": lambda a: max(a) <= len(a) + 2,
        "prime(a)": lambda a: all(map(is_prime, a)),
    }

    def read(text):
        (n,), a = numbers(text)
        assert 1 <= n == len(a) <= 8 and min(a) >= -4 and max(a) <= 9
        return a

    return "n\na[n]\n1 <= n <= 8\n-4 <= a <= 9", rules, a, read


def graphs(rng):
    n = rng.randint(2, 6)
    edges = [(rng.randint(1, v - 1), v) for v in range(2, n + 1)][rng.choice((0, 0, 1)) :]
    edges += [(rng.randint(1, n), rng.randint(1, n)) for _ in range(rng.choice((0, 0, 3)))]
    edges = rng.choice([edges, sorted(edges), [(v, u) for u, v in edges]])
    rules = {
        "simple(u, v)": lambda n, e: len({frozenset(x) for x in e if x[0] != x[1]}) == len(e),
        "connected(u, v)": is_tree,
        "m = n - 1\ntree(u, v)": lambda n, e: len(e) == n - 1 and is_tree(n, e),
        "distinct(u, v)": lambda n, e: len(set(e)) == len(e),
        "u < v": lambda n, e: all(u < v for u, v in e),
        "u != v": lambda n, e: all(u != v for u, v in e),
        "u != 1": lambda n, e: all(u != 1 for u, _ in e),
        "u <= i": lambda n, e: all(u <= i for i, (u, _) in enumerate(e, 1)),
        "v - u <= 2": lambda n, e: all(v - u <= 2 for u, v in e),
        "sorted(u)": lambda n, e: [u for u, _ in e] == sorted(u for u, _ in e),
    }

    def read(text):
        (n, m), *edges = numbers(text)
        assert 2 <= n <= 7 and len(edges) == m <= 30 and all(1 <= x <= n for e in edges for x in e)
        return n, [*map(tuple, edges)]

    rules = {text: lambda graph, test=test: test(*graph) for text, test in rules.items()}
    base = "n m\nrepeat m: u v\n2 <= n <= 7\n0 <= m <= 30\n1 <= u, v <= n"
    return base, rules, (n, edges), read


def strings(rng):
    words = ["".join(rng.choices("abc", k=rng.randint(1, 3))) for _ in range(rng.randint(1, 4))]
    total = len("".join(words))
    rules = {
        "distinct(s)": lambda w: len(set(w)) == len(w),
        "distinct_letters(s)": lambda w: all(len(set(s)) == len(s) for s in w),
        'once(s, "c")': lambda w: "".join(w).count("c") == 1,
        'contains(s, "ab")': lambda w: {*"ab"} <= {*"".join(w)},
        "len(s) <= 2": lambda w: max(map(len, w)) <= 2,
        "len(s) <= n": lambda w: max(map(len, w)) <= len(w),
        f"sum(len(s)) <= {total}": lambda w: len("".join(w)) <= total,
    }

    def read(text):
        n, *words = text.split()
        assert 1 <= int(n) == len(words) <= 50
        assert all(re.fullmatch("[abc]{1,3}", word) for word in words)
        return words

    return 'n\nrepeat n: s\n1 <= n <= 50\nletters(s, "abc")\n1 <= len(s) <= 3', rules, words, read


def decimals(rng):
    d = sorted(Fraction(rng.randint(1, 99), 100) for _ in range(rng.randint(1, 4)))
    total = sum(d)
    rules = {
        "0.25 <= d": lambda d: min(d) >= 0.25,
        "d < 0.75": lambda d: max(d) < 0.75,
        "2 * d <= 1.5": lambda d: max(d) <= 0.75,
        "increasing(d)": lambda d: d == sorted(set(d)),
        f"sum(d) = {float(total):.2f}": lambda d: sum(d) == total,
    }

    def read(text):
        n, *words = text.split()
        assert int(n) == len(words) <= 5 and all(re.fullmatch(r"0\.\d\d", w) for w in words)
        assert "0.00" not in words
        return [*map(Fraction, words)]

    return "n\nd[n]\n1 <= n <= 5\ndecimals(d, 2)\n0 < d < 1", rules, d, read


@pytest.mark.parametrize("family", [lists, graphs, strings, decimals])
def test_rules_that_can_be_met_are_met(family):
    drawn = 0
    for seed in range(150):
        rng = random.Random(seed)
        base, rules, witness, read = family(rng)
        obeyed = [text for text, test in rules.items() if test(witness)]
        chosen = rng.sample(obeyed, min(len(obeyed), rng.randint(1, 3)))
        plan = plan_for(parse("\n".join([base, *chosen])))
        patterns = [BigValues(plan, name) for name in patterns_for(plan, Clues())]
        for chooser in (*patterns, *(Chooser(plan, seed) for seed in (3, 4, 90, 990))):
            try:
                value = read(draw(chooser))
            except NoInputError:
                pytest.fail(f"nothing drawn for {chosen}")
            assert [text for text in chosen if not rules[text](value)] == []
            drawn += 1
    assert drawn > 700


@pytest.mark.parametrize(
    ("rules", "blamed"),
    [
        ("distinct(a)\na <= 5\nn >= 6", {"distinct(a)", "a <= 5", "n >= 6"}),
        ("sum(a) = 7\na in {2, 4}", {"sum(a) = 7", "a in {2, 4}"}),
        ("n >= 2\nincreasing(a)\ndecreasing(a)", {"n >= 2", "increasing(a)", "decreasing(a)"}),
        ("some(a = 50)", {"some(a = 50)", "1 <= a <= 9"}),
    ],
)
def test_rules_that_cannot_be_met_are_named(rules, blamed):
    with pytest.raises(ConflictError) as raised:
        plan_for(parse(f"n\na[n]\n1 <= n <= 1e5\n1 <= a <= 9\na != 10\n{rules}"))
    named = set(re.findall("`(.*?)`", raised.value.problem))
    assert blamed <= named and "a != 10" not in named


@pytest.mark.parametrize("text", ["3 1\n1 2\n", "2 0\n", "4 3\n1 2\n2 3\n3 1\n"])
def test_a_vertex_with_no_edge_is_not_connected(text):
    shape = parse("n m\nrepeat m: u v\n0 <= m\n1 <= u, v <= n\nconnected(u, v)")
    assert "connected(u, v)" in str(broken_rule(shape, text))
    assert broken_rule(shape, "1 0\n") is None
