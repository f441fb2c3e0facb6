import random
import re
import tracemalloc

import pytest

from judge import casefile
from judge.grading import explain, modes
from judge.model import Matching, Tolerance


def difference(answer, output, *comparison):
    return modes.first_difference(answer, output, Matching(*comparison))


@pytest.fixture
def files(tmp_path):
    def write(expected, got):
        for name, text in (("answer", expected), ("output", got)):
            (tmp_path / name).unlink(missing_ok=True)
            (tmp_path / name).write_bytes(text.encode("utf-8", "surrogateescape"))
        return str(tmp_path / "answer"), str(tmp_path / "output")

    return write


@pytest.mark.parametrize(
    ("expected", "got", "accepted_by"),
    [
        ("a b\n", "a b\r\n", "exact lines tokens"),
        ("a b\n", "a b", "exact lines tokens"),
        ("a b", "a b\n", "exact lines tokens"),
        ("a b\n", "a b \t\n", "lines tokens"),
        ("a b\n", "a b\n\n", "lines tokens"),
        ("a \n \n\n", "a", "lines tokens"),
        ("a b\n", " a b\n", "tokens"),
        ("a\nb\n", "a\n\nb\n", "tokens"),
        ("a b\n", "a\x0b\x0cb\r", "tokens"),
        ("a b\n", "a\xa0b\n", ""),
        ("a b\n", "A b\n", ""),
        ("a\n", "\ufeffa\n", ""),
        ("a\n", "a\udcff\n", ""),
        ("1\n", "1.0\n", ""),
        ("", "0", ""),
    ],
)
def test_what_each_mode_ignores(files, expected, got, accepted_by):
    paths = files(expected, got)
    accepting = [m for m in ("exact", "lines", "tokens") if not difference(*paths, m)]
    assert accepting == accepted_by.split()


@pytest.mark.parametrize(
    ("expected", "got", "tolerance", "matches"),
    [
        ("2", "2.0000001", 1e-6, True),
        ("2", "2.00001", 1e-6, False),
        ("1000000007", "1000000008", 1e-6, False),
        ("1000000007.0", "1000000008", 1e-6, True),
        ("0.0000001", "-1e-07", 1e-6, True),
        ("1.0", "1.1", 0.1, True),
        ("1.0", "1.1000000000000000001", 0.1, False),
        ("0.5", ".50", 0, True),
        ("0", "-0", 1e-6, True),
        ("1e999", "2e999", 1e-6, False),
        ("1e999", "1.0000001e999", 1e-6, True),
        ("1.0", "1e99999999999999999999", 1e-6, False),
        pytest.param("9" * 5000, "9" * 4999 + "8", 1e-6, False, id="long"),
        pytest.param("9" * 10**5, "9" * 99999 + "8", 1e-6, False, id="longer"),
        pytest.param("0.333333", "0." + "3" * 10**6, 1e-6, True, id="many places"),
        ("nan", "nan", 1e-6, True),
        ("1.0", "nan", 1e-6, False),
        ("inf", "Infinity", 1e-6, False),
        ("10.0", "1_0", 1e-6, False),
        ("1.0 2.0", "1.0", 1e-6, False),
    ],
)
def test_tolerance(files, expected, got, tolerance, matches):
    assert (
        difference(*files(expected, got), "tokens", Tolerance(tolerance, tolerance)) is None
    ) == matches


@pytest.mark.parametrize(
    ("expected", "got", "mode", "place"),
    [
        ("ab\ncd\n", "ab\r\ncx\r\n", "lines", (2, 2, "c", "x")),
        ("ééé\n", "ééè\n", "lines", (1, 3, "éé", "è")),
        ("1\n2\n", "1", "lines", (2, 1, "", "")),
        ("1\n", "1 \n", "exact", (1, 2, "1", " ")),
        ("1 2 3\n", "1\n\n 2  4\n", "tokens", (3, 5, " 2  ", "4")),
        ("x" * 10**6 + "a", "x" * 10**6 + "b", "lines", (1, 10**6 + 1, "..." + "x" * 30, "b")),
        ("x" * 10**6 + "a", "x" * 10**6 + "b", "tokens", (1, 10**6 + 1, "..." + "x" * 30, "b")),
    ],
    ids=range(7),
)
def test_place_of_the_first_difference(files, expected, got, mode, place):
    spot = difference(*files(expected, got), mode).got
    assert (spot.line, spot.column, spot.left, spot.right) == place


def plain_reference(text, mode):
    text = text.replace("\r\n", "\n")
    if mode == "tokens":
        return text.split()
    if mode == "exact":
        return text.removesuffix("\n").split("\n")
    return re.sub(r"[ \t]+$", "", text, flags=re.M).rstrip("\n").splitlines()


@pytest.mark.parametrize("chunk", [1, 2, 3, 7, 1000])
@pytest.mark.parametrize("mode", ["exact", "lines", "tokens"])
def test_streaming_agrees_with_a_plain_reference(files, monkeypatch, mode, chunk):
    monkeypatch.setattr(casefile, "CHUNK", chunk)
    rng = random.Random(chunk)
    for _ in range(400):
        pieces = rng.choices(["a", "bc", " ", "\t", "\n"], k=rng.randrange(12))
        expected = "".join(pieces)
        for _ in range(rng.randrange(3)):
            at = rng.randint(0, len(pieces))
            pieces[at : at + rng.randrange(2)] = [rng.choice(["a", " ", "\n", "\r\n", ""])]
        got = "".join(pieces)
        found = difference(*files(expected, got), mode)
        right, given = plain_reference(expected, mode), plain_reference(got, mode)
        assert (found is None) == (right == given), (expected, got)
        if found:
            same = next(i for i in range(99) if right[i : i + 1] != given[i : i + 1])
            if mode != "tokens":
                assert found.got.line == same + 1, (expected, got)
            elif same < len(given):
                before = got[: [*re.finditer(r"\S+", got)][same].start()]
                place = (before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)
                assert (found.got.line, found.got.column) == place, (expected, got)
            else:
                assert found.got.past_end, (expected, got)


@pytest.mark.parametrize(
    ("expected", "got", "cause"),
    [
        ("Yes\n", "YES\n", "letter case"),
        ("1 2\n", "1\n2\n", "spacing"),
        ("1 2\n", "1  2\n", "spacing"),
        ("a\nb\n", "b\na\n", "another order"),
        ("0.3333333\n", "0.333333333333\n", "--tolerance 1e-6"),
        ("3\n", "n = 2\n3\n", "debug print"),
        ("3\n", "Enter two numbers: 3\n", "prompt"),
        ("1\n2\n3\n", "1\n2\n", "stops early"),
        ("1 2 3\n", "1 2\n", "stops early"),
        ("1\n", "", "printed nothing"),
        ("7\n", "7.0\n", "divide with //"),
        ("1000000000000000003\n", "1e+18\n", "divide with //"),
    ],
)
def test_likely_cause(files, expected, got, cause):
    paths = files(expected, got)
    assert cause in explain.likely_cause(*paths, difference(*paths, "lines"), "")


@pytest.mark.parametrize(
    ("expected", "got"), [("3", "13"), ("1000000007", "1000000008"), ("a", "b")]
)
def test_no_cause_is_invented(files, expected, got):
    paths = files(expected, got)
    assert explain.likely_cause(*paths, difference(*paths, "lines"), "") == ""


@pytest.mark.parametrize(
    ("expected", "got", "comparison", "matches"),
    [
        ("Yes abc", "YES ABC", Matching("lines", ignores_case=True), True),
        ("Yes abc", "YES\nabc", Matching("tokens", caseless_words=(b"yes",)), True),
        ("Yes abc", "YES ABC", Matching("tokens", caseless_words=(b"yes",)), False),
        ("1 2\n3\n", " 1  2 \n\n3", Matching("tokens by line"), True),
        ("1 2\n3\n", "1\n2 3\n", Matching("tokens by line"), False),
    ],
)
def test_the_sites_comparisons(expected, got, comparison, matches):
    assert modes.matches(expected.encode(), got.encode(), comparison) == matches


def test_a_huge_token_with_a_tolerance_costs_no_memory(files):
    paths = files("1" * 10**7, "1" * 10**7 + "2")
    tracemalloc.start()
    assert difference(*paths, "tokens", 1e-6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * 10**6
