"""A guess is never passed off as known."""

import json
import os

from tests.kit import read_until, unix_only
from tests.paste.test_check import clipboard
from tests.search.test_shapes import READ, STATEMENT, set_up

UNUSABLE = STATEMENT + " It is guaranteed that the answer is lucky."


def doubts(kit, *words):
    return json.loads(kit.judge(*words, "--json").stdout)["doubts"]


def test_a_sure_guess_has_none_and_json_writes_no_file(kit):
    set_up(kit, "max(a)")
    before = kit.files()
    report = json.loads(kit.judge("shape", "p", "--json").stdout)
    assert report["doubts"] == [] and report["shape"].startswith("n\na[n]\n")
    assert kit.stress(rounds=9)["doubts"] == doubts(kit, "big", "p", "--size", 9) == []
    assert kit.files() == before


def test_they_outlast_shape_txt_until_the_user_deals_with_them(kit):
    set_up(kit, "max(a)", statement=UNUSABLE)
    (doubt,) = doubts(kit, "shape", "p")
    assert "the answer is lucky" in doubt and doubts(kit, "big", "p", "--size", 9) == [doubt]
    text = kit.judge("shape", "p").stdout
    assert kit.stress(rounds=9)["doubts"] == [doubt]
    kit.write("testcases/p/shape.txt", text.partition("# Not used")[0])
    assert doubts(kit, "shape", "p") == []
    os.utime(kit.root / "testcases/p/shape.txt", (1, 1))
    assert "statement.txt is newer than shape.txt" in kit.judge("shape", "p").stderr


def test_big_takes_no_size_from_the_samples(kit):
    for statement in ("", "Input\nThe first line has n. The second has a_i (1 <= a_i <= 9)."):
        set_up(kit, statement=statement)
        assert "no size is known" in kit.error("big", "p")
    assert "none was found in statement.txt" in kit.error("big", "p")
    kit.write("testcases/p/shape.txt", "n\na[n]\n\n# Guessed from the stored inputs:\n1 <= n <= 3")
    assert "no size is known" in kit.error("big", "p")


def test_big_shows_its_sizes_and_its_doubts(kit):
    set_up(kit, statement=UNUSABLE.replace("10^5", "3000"))
    done = kit.judge("big", "p")
    assert done.returncode == 0 and "n = 3,000" in done.stdout and "a[n]" in done.stdout
    assert "on a guess with 1 doubt" in done.stdout


def test_a_doubted_failure_looks_different_and_is_easy_to_drop(kit):
    set_up(kit, statement=UNUSABLE)
    done = kit.judge("stress", "p", "--seed", 1)
    assert done.returncode == 1 and "WA? p (if the input is legal)" in done.stdout
    again = kit.judge("run", "p")
    assert again.returncode == 1 and "to drop" in again.stdout and "stress-1.*" in again.stdout
    assert kit.judge("check", "p", "--output", "-").returncode == 0
    (kit.root / "testcases/p/stress-1.doubt").unlink()
    assert kit.judge("check", "p", "--output", "-").returncode == 1


@unix_only
def test_a_doubted_case_does_not_trap_live(kit):
    set_up(kit, statement=UNUSABLE.replace("10^5", "99"))
    clipboard(kit, "xclip")
    process = kit.start("live", "--port", 0, "--copy")
    read_until(process.stdout, "big ok?  stress fails?")
    kit.write("solutions/p.py", f"{READ}print(max(0, *a))  # again")
    read_until(process.stdout, "WA 2/3 (doubted)  copied")


def test_a_huge_lone_case_is_refused_at_once(kit):
    kit.puzzle(given="3000000\n" + "7 " * 3_000_000)
    assert "no input under 4 MB" in kit.refusal("gen", "p")
