from dataclasses import replace

import pytest

from judge.shape.drawing.feasible import plan_for
from judge.shape.layout import ShapeError
from judge.shape.notation import parsing, writing
from tests.shape.shapes import SHAPES


@pytest.mark.parametrize("text", SHAPES.values(), ids=[check.__name__ for check in SHAPES])
def test_a_layout_is_printed_as_it_was_written(text):
    printed = "\n".join(writing.layout_lines(parsing.parse(text).layout))
    assert text.startswith(printed + "\n")


def test_other_spellings_mean_the_same():
    plain = parsing.parse("n\nrepeat n:\n    s\n    x\nlen(s) = n\n1 <= n <= 200000")
    other = parsing.parse("n  # count\n\nrepeat n :\n\ts\n\tx\n|s| == n\n1 ≤ n ≤ 2 \u00d7 10**5")
    assert (other.layout, other.rules) == (plain.layout, plain.rules)


@pytest.mark.parametrize("text", SHAPES.values(), ids=[check.__name__ for check in SHAPES])
def test_rules_print_themselves_as_they_are_read(text):
    shape = parsing.parse(text)
    again = parsing.parse(writing.text_of(replace(shape, source="")))
    assert set(again.rules) == set(shape.rules) and again.source != text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("n\na[m]", "m is not a single value"),
        ("n\nn", "used twice"),
        ("n\nrepeat n", "expected ':'"),
        ("n\nrepeat n:", "nothing is repeated"),
        ("n\nrepeat n:\n    a\n  b", "indentation"),
        ("n\nrepeat n: a | b", "must start with a number or word"),
        ("n i", "meaning of its own"),
        ("num\n1 <= nun", "did you mean 'num'"),
        ("n\n1 <= n <=", "expected a number or a name"),
        ("n\na[n]\ndistnct(a)", "did you mean 'distinct'"),
        ("n\nsorted(n)", "stands alone"),
        ("n m\na[n]\nb[m]\na < b", "different lists"),
        ("s\nlen(s) = 3\ns <= 5", "did you mean len(s)"),
        ("n\na[n]\nsum(sum(a)) <= 9", "a sum must stand alone"),
        ("n\n5 <= n <= 4", "nothing meets `5 <= n <= 4`"),
        ("n\nn <= 9^9^9", "absurdly large"),
        ("n\nn <= 1e999999999", "absurdly large"),
        ("n\nn <= " + "(" * 99 + "1" + ")" * 99, "nested too deeply"),
        ("n\n" + "repeat n: " * 20 + "a", "nested too deeply"),
        ("n\nn <= __import__('os').getpid()", "no function __import__"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_shape_gets_its_line_and_the_cause(text, said):
    with pytest.raises(ShapeError) as raised:
        plan_for(parsing.parse(text))
    assert raised.value.line == text.count("\n") + 1 and said in raised.value.problem
