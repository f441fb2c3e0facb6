import pytest

from judge.shape.notation.parsing import parse
from judge.shape.pictures import picture_of
from tests.shape.test_statements import lines

EDGES = "n m / repeat m: u v / 1 <= u, v <= n"


@pytest.mark.parametrize(
    ("shape", "story", "given", "picture"),
    [
        (
            "n / repeat n - 1: u v w / tree(u, v)",
            "",
            "4 / 2 1 7 / 2 3 8 / 1 4 9",
            "1 / |- 2 (7) / |  `- 3 (8) / `- 4 (9)",
        ),
        ("n / p[n - 1] / 1 <= p <= j", "", "3 / 1 2", "1 / `- 2 /    `- 3"),
        ("n / repeat n: l r / binary_tree(l, r)", "", "2 / 0 0 / 0 1", "2 / `- 1 (right)"),
        (EDGES, "roads", "3 3 / 1 2 / 2 3 / 1 3", "1 -- 2, 3 / 2 -- 1, 3 / 3 -- 1, 2"),
        (EDGES, "one-way roads", "3 2 / 1 2 / 3 2", "1 -> 2 / 3 -> 2"),
        (EDGES, "queries", "3 2 / 1 2 / 3 2", ""),
        (
            'h w / repeat h: s / letters(s, ".#") / len(s) = w',
            "",
            "2 2 / .# / ##",
            "   1 2 / 1: . # / 2: # #",
        ),
        ("n / repeat n: a[n]", "", "2 / 10 2 / 3 4", "    1 2 / 1: 10 2 / 2:  3 4"),
        ("n / a[n]", "", "2 / 1 1", ""),
        ("n / a[n]", "", "2 / 1", ""),
    ],
)
def test_a_picture(shape, story, given, picture):
    assert " / ".join(picture_of(parse(lines(shape)), lines(given), story)) == picture
