"""Shapes of every kind, each with a test of legality that is written without the judge's help."""


def is_tree(n, edges):
    reached = {1}
    for _ in range(n):
        reached |= {end for edge in edges if reached & set(edge) for end in edge}
    return reached == set(range(1, n + 1))


def numbers(text):
    return [[int(word) for word in line.split()] for line in text.splitlines()]


def several_tests(text):
    (t,), *rows = numbers(text)
    total = 0
    for _ in range(t):
        (n, k), a, *rows = rows
        edges, rows, total = rows[: n - 1], rows[n - 1 :], total + n
        assert 1 <= k <= n == len(a) and max(map(abs, a)) <= 10**9 and is_tree(n, edges)
    assert not rows and total <= 40


def graph(text):
    (n, m), *edges = numbers(text)
    assert len({(u, v) for u, v, _ in edges}) == len(edges) == m
    assert all(1 <= u < v <= n and 0 <= w <= 5 for u, v, w in edges)
    assert is_tree(n, [edge[:2] for edge in edges])


def queries(text):
    (n, q), p, *rows = numbers(text)
    assert sorted(p) == [*range(1, n + 1)] and len(rows) == q and [3] in rows
    for kind, *rest in rows:
        assert len(rest) == 3 - kind and (kind != 1 or 1 <= rest[0] < rest[1] <= n)
        assert kind != 2 or rest[0] in (2, 3, 50)


def grid(text):
    size, *rows = text.splitlines()
    h, w = map(int, size.split())
    assert [len(row) for row in rows] == [w] * h and h * w <= 60
    assert sorted("".join(rows).replace(".", "").replace("#", "")) == ["G", "S"]


def own_counts(text):
    (n,), *rows = numbers(text)
    assert len(rows) == n and sum(row[0] for row in rows) <= 30
    for i, (k, *a) in enumerate(rows, 1):
        assert len(a) == k and a == sorted(set(a)) and all(1 <= x < i for x in a)


def sentinel(text):
    *rows, last = numbers(text)
    assert last == [0, 0] and all(a != b and 0 <= min(a, b) <= max(a, b) <= 9 for a, b in rows)


def words(text):
    rows = [line.split() for line in text.splitlines()]
    assert len({name for _, name, _ in rows}) == len(rows)
    for verb, name, price in rows:
        assert verb in ("buy", "sell") and name.isupper() and 2 <= len(name) <= 4
        assert 0 <= float(price) <= 9 and len(price.partition(".")[2]) == 2


def arithmetic(text):
    (n, p, s), a, *rows = numbers(text)
    assert n % 2 == 0 and all(p % d for d in range(2, p)) and sum(a) == s and min(a) >= 1
    assert all(x == 0 if t == 1 else 1 <= x <= n for t, x in rows) and len(a) == len(rows) == n


def set_queries(text):
    present = set()
    for sign, x in map(str.split, text.splitlines()[1:]):
        assert (x in present) == (sign != "+") and 1 <= int(x) <= 9
        present ^= set() if sign == "?" else {x}


def stack_queries(text):
    size = 0
    for kind, *_ in numbers(text)[1:]:
        assert kind == 1 or size > 0
        size += {1: 1, 2: -1, 3: 0}[kind]


def free_text(text):
    count, blank, number, *lines = text.splitlines()
    assert blank == "" and len(lines) == int(count) and number.isdecimal() and number[0] != "0"
    for line in lines:
        digit, sentence = line.split(" ", 1)
        assert digit in "12" and sentence == " ".join(sentence.split()) and len(sentence) <= 30


def no_cycle(text):
    (n, m), *edges = numbers(text)
    assert len(edges) == m and all(1 <= end <= n for edge in edges for end in edge)
    while edges:  # Take away the edges that nothing leads to.
        heads = {v for _, v in edges}
        assert any(u not in heads for u, _ in edges)
        edges = [(u, v) for u, v in edges if u in heads]


def children(text):
    (n,), *rows = numbers(text)
    edges = [(parent, child) for parent, row in enumerate(rows, 1) for child in row if child]
    assert len(rows) == n and len({child for _, child in edges}) == len(edges) == n - 1
    assert is_tree(n, edges)


def listed_names(text):
    counts, *names = text.splitlines()
    n, q = map(int, counts.split())
    assert len(names) == n + q and set(names[n:]) <= set(names[:n])


def mirror_image(text):
    (n,), *rows = numbers(text)
    assert len(rows) == n and rows == [[*column] for column in zip(*rows, strict=True)]


def signs_between(text):
    n, *words = text.split()
    assert len(words) == 2 * int(n) - 1 and set(words[1::2]) <= {"+", "*"}
    assert sum(map(int, words[::2])) % 2 == 0


SHAPES = {
    children: "n\nrepeat n: l r\n1 <= n <= 30\n0 <= l, r <= n\nbinary_tree(l, r)",
    listed_names: 'n q\nrepeat n: s\nrepeat q: x\n1 <= n, q <= 20\nletters(s, "a-z")\n'
    "1 <= len(s) <= 5\namong(x, s)",
    mirror_image: "n\nrepeat n: a[n]\n1 <= n <= 9\n0 <= a <= 99\nsymmetric(a)",
    signs_between: 'n\na[n] ~ o[n - 1]\n1 <= n <= 20\n0 <= a <= 9\no in {"+", "*"}\nsum(a) % 2 = 0',
    no_cycle: "n m\nrepeat m: u v\n2 <= n <= 20\n1 <= m <= 50\n1 <= u, v <= n\nacyclic(u, v)",
    set_queries: 'q\nrepeat q: "+" x | "-" x | "?" x\n1 <= q <= 40\n1 <= x <= 9\n'
    'present(adds_new "+", takes "-", needs "?")',
    stack_queries: "q\nrepeat q: 1 x | 2 | 3\n1 <= q <= 40\n0 <= x <= 99\n"
    "nonempty(adds 1, takes 2, needs 3)",
    free_text: 'n\n""\nbig\nrepeat n: d s\n1 <= n <= 5\nnumeral(big)\nlen(big) <= 5000\n'
    '1 <= d <= 2\ntext(s, "a-z ,")\n1 <= len(s) <= 30',
    several_tests: """t
repeat t:
    n k
    a[n]
    repeat n - 1: u v

1 <= t <= 10
1 <= k <= n <= 30
sum(n) <= 40
-1e9 <= a <= 1e9
tree(u, v)""",
    graph: "n m\nrepeat m: u v w\n2 <= n <= 20\n1 <= m <= 50\n1 <= u < v <= n\n0 <= w <= 5\n"
    "simple(u, v)\nconnected(u, v)",
    queries: "n q\np[n]\nrepeat q: 1 l r | 2 x | 3\n1 <= n, q <= 50\npermutation(p)\n"
    "1 <= l < r <= n\nx in {2, 3, 50}\nsome(kind = 3)",
    grid: "h w\nrepeat h: s\n1 <= h, w <= 50\nh * w <= 60\n"
    'len(s) = w\nletters(s, "#.GS")\nonce(s, "SG")',
    own_counts: "n\nrepeat n: k a[k]\n1 <= n <= 20\n0 <= k\n1 <= a < i\n"
    "increasing(a)\nsum(k) <= 30",
    sentinel: "repeat until 0 0: a b\n0 <= a, b <= 9\na != b",
    words: 'repeat until end: verb name price\nverb in {"buy", "sell"}\nletters(name, "A-Z")\n'
    "2 <= |name| <= 4\ndistinct(name)\n0 <= price <= 9\ndecimals(price, 2)",
    arithmetic: "n p s\na[n]\nrepeat n: t x\n2 <= n <= 20\nn % 2 = 0\n2 <= p <= 500\nprime(p)\n"
    "1 <= s <= 99\n1 <= a <= 99\nsum(a) = s\n1 <= t <= 2\nif t = 1: x = 0\nif t = 2: 1 <= x <= n",
}
