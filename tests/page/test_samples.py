"""A sample ends where the text about it starts."""

import pytest

from judge.page.samples import samples_of
from judge.page.sections import read_page

FORMATS = "INPUT FORMAT (file hay.in):\nThe first line has N.\nOUTPUT FORMAT:\nPrint the height.\n"


def samples(text):
    return samples_of(read_page(text), lambda tables: None).found


@pytest.mark.parametrize(
    ("after_input", "after_output"),
    [
        ("Here there are two bales, as follows:\n4\n5\n\n", "Problem credits: the staff"),
        ("\nINPUT EXPLANATION\n\n..##\n", "\nOUTPUT EXPLANATION\n\n4+5"),
        ("\nINPUT DETAILS:\n\n4\n", "\nOUTPUT DETAILS:\n\n9"),
        ("", "4 + 5 = 9 is the height."),
        ("", "[4,5] -> [9]"),
        ("", "SCORING:\nInputs 2-3: N≤10"),
    ],
)
def test_usaco_puts_remarks_straight_after_both_halves(after_input, after_output):
    page = f"{FORMATS}SAMPLE INPUT:\n2\n4 5\n{after_input}SAMPLE OUTPUT:\n9\n{after_output}\n"
    assert [(each.given, each.answer) for each in samples(page)] == [("2\n4 5\n", "9\n")]


def test_an_input_that_is_said_to_have_a_sentence_keeps_it():
    formats = FORMATS.replace("has N", "has N, and the second a sentence")
    (sample,) = samples(f"{formats}SAMPLE INPUT:\n2\nThis is the hay.\nSAMPLE OUTPUT:\n9\n")
    assert sample.given == "2\nThis is the hay.\n"


def test_numbered_samples_with_file_names():
    sample = "SAMPLE INPUT {0} (file hay.in)\n\n{0}\n\nSAMPLE OUTPUT {0} (file hay.out)\n\n7\n\n"
    found = samples(FORMATS + sample.format(1) + sample.format(2))
    assert [each.given for each in found] == ["1\n", "2\n"]
