"""The shrinker alone, with a shape for its source and a plain function for the failure."""

import pytest

from judge.search.shrink import Shrinker
from judge.shape.drawing import replay
from judge.shape.notation.parsing import parse
from judge.shape.planning.plan import Plan
from tests.shape.shapes import numbers


@pytest.mark.parametrize(
    ("shape", "text", "fails", "smallest"),
    [
        ("n\na[n]\n0 <= a <= 99", "5\n9 40 7 80 3\n", lambda rows: sum(rows[1]) >= 50, "1\n50\n"),
        (
            "n\na[n]\nb[n]\n0 <= a, b <= 9",
            "3\n1 5 2\n3 5 4\n",
            lambda rows: (5, 5) in zip(*rows[1:], strict=True),
            "1\n5\n5\n",
        ),
        (
            "n\np[n]\npermutation(p)",
            "5\n2 3 5 1 4\n",
            lambda rows: rows[1] != sorted(rows[1]),
            "2\n2 1\n",
        ),
        (
            "h w\nrepeat h: a[w]\n0 <= a <= 9",
            "2 3\n1 2 3\n4 7 6\n",
            lambda rows: any(7 in row for row in rows[1:]),
            "1 1\n7\n",
        ),
        ("repeat until 0: x\n1 <= x <= 9", "3\n8\n2\n0\n", lambda rows: [8] in rows, "8\n0\n"),
        ("a b\n1 <= a, b <= 1e9", "500 700\n", lambda rows: True, "1 2\n"),
    ],
)
def test_the_smallest_input_that_still_fails(shape, text, fails, smallest):
    plan = Plan(parse(shape))
    shrinker = Shrinker(
        replay.record(plan, text),
        lambda draws: replay.replay(plan, draws),
        lambda text: fails(numbers(text.decode())),
    )
    shrinker.run()
    assert shrinker.best.text.decode() == smallest
