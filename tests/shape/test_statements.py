import pytest

from judge.page.sections import read_page
from judge.shape.doubts import doubts_of
from judge.shape.guess.guess import guess
from judge.shape.notation.parsing import parse
from judge.shape.notation.writing import layout_lines, text_of
from judge.shape.rules.base import Origin
from tests.shape.loose_prose import LOOSE_PROSE
from tests.shape.statements import STATEMENTS

EXAMPLES = STATEMENTS | LOOSE_PROSE


def lines(text):
    return text.replace(" / ", "\n") + "\n"


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_statement_gives_its_shape_and_its_doubts(name):
    page, inputs, wanted, *pieces = EXAMPLES[name]
    shape = guess(dict(enumerate(map(lines, inputs.split(" // ")))), read_page(lines(page)))
    expected, doubts = parse(lines(wanted)), doubts_of(shape)
    assert list(layout_lines(shape.layout)) == list(layout_lines(expected.layout))
    stated = {str(rule) for rule in shape.rules if rule.origin is Origin.STATED}
    assert stated == set(map(str, expected.rules))
    assert bool(doubts) == bool(pieces), doubts
    assert all(any(piece in doubt for doubt in doubts) for piece in pieces), doubts
    assert sorted(doubts_of(parse(text_of(shape)))) == sorted(doubts)  # shape.txt keeps them.
