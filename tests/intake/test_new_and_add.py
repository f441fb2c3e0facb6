import io
import os
import signal
import struct
import subprocess
import sys
import zipfile

import pytest

from judge.intake.layouts import pair_up
from judge.intake.sources import MOST_ENTRIES
from tests.kit import A_PLUS_B, IS_WINDOWS, JUDGE, REPO, linux_only, unix_only, wait_for

END = b"\x04"  # Ctrl-D.


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def cases(kit):
    prefix = "testcases/p/"
    return {k.removeprefix(prefix): v for k, v in kit.files().items() if k.startswith(prefix)}


def test_new_gives_a_template_that_runs_and_is_ready_to_paste(kit):
    done = kit.judge("new", "two sums")
    assert done.returncode == 0 and "judge add 'two sums'" in done.stdout.replace('"', "'")
    assert (kit.root / "testcases/two sums").is_dir()
    kit.case("1", "1 2\n", "3\n", "two sums")
    assert kit.verdict() == "WA"
    assert kit.judge("check").returncode == 0


def test_new_uses_the_root_above(kit):
    kit.puzzle()
    assert kit.judge("new", "q", cwd=kit.root / "solutions").returncode == 0
    assert "solutions/q.py" in kit.files()


def test_new_overwrites_nothing(kit):
    kit.puzzle()
    before = kit.files()
    assert "already there" in kit.error("new", "p")
    assert kit.files() == before


@pytest.mark.parametrize("command", ["new", "add"])
@pytest.mark.parametrize(
    "name",
    [
        "../x",
        "a/b",
        "a\\b",
        "x.py",
        "heapq",
        "..",
        ".x",
        "",
        "__init__",
        "a\nb",
        "é" * 200,
        "con",
        "a:b",
    ],
    ids=lambda name: ascii(name[:9]),
)
def test_refused_names(kit, command, name):
    assert "cannot be named" in kit.error(command, name)
    assert list(kit.root.iterdir()) == []


@unix_only
def test_nothing_is_written_outside_the_root(kit):
    (kit.base / "outside").mkdir()
    (kit.root / "testcases").symlink_to(kit.base / "outside")
    assert "outside the root" in kit.error("new", "p")
    assert os.listdir(kit.base / "outside") == [] and os.listdir(kit.root) == ["testcases"]
    assert "part of the judge" in kit.error("new", "p", "--root", REPO / "judge")


@pytest.mark.parametrize(
    ("name", "given", "answer"),
    [
        ("x", "x.in", "x.out"),
        ("x.y", "data/sample/x.y.in", "data/sample/x.y.ans"),
        ("X", "X.IN", "X.OUT"),
        ("x", "x.in.txt", "x.out.txt"),
        ("x", "abc/in/x.txt", "abc/out/x.txt"),
        ("x", "in/x.in", "out/x.out"),
        ("x", "in/x", "out/x"),
        ("x", "input/x.txt", "output/x.txt"),
        ("00", "input00.txt", "output00.txt"),
        ("00", "input/input00.txt", "output/output00.txt"),
        ("1", "input.txt", "output.txt"),
        ("01", "tests/01", "tests/01.a"),
        ("1", "1_input.txt", "1_output.txt"),
        ("1", "I.1", "O.1"),
        ("x-1", "x.in.1", "x.out.1"),
    ],
)
def test_layouts(name, given, answer):
    assert pair_up([answer, "notes.txt", given]) == ([(name, given, answer)], ["notes.txt"])


@pytest.mark.parametrize("kind", ["folder", "zip"])
def test_cases_are_stored_byte_for_byte(kit, kind):
    files = {
        "data/sample/1.in": b"\xef\xbb\xbf1 2\r\n",
        "data/sample/1.ans": b"3",
        "data/secret/1.in": b"\xe9",
        "data/secret/1.ans": b"",
        "data/secret/lonely.in": b"?",
        "__MACOSX/data/sample/._1.in": b"litter",
        "data/.DS_Store": b"litter",
    }
    for name, content in files.items() if kind == "folder" else ():
        kit.write(f"folder/{name}", content)
    kit.write("zip", zipped(files))
    done = kit.judge("add", "p", kind)
    assert done.returncode == 0 and "Added 2 cases" in done.stdout
    assert "could not pair" in done.stderr and done.stderr.endswith("data/secret/lonely.in\n")
    assert cases(kit) == {
        "sample-1.in": b"\xef\xbb\xbf1 2\r\n",
        "sample-1.out": b"3",
        "secret-1.in": b"\xe9",
        "secret-1.out": b"",
    }
    assert "solutions/p.py" in kit.files()


@pytest.mark.parametrize("words", [("a.txt", "b.txt"), ("a.in", "a.ans"), ("a.ans", "a.in")])
def test_two_files(kit, words):
    for name in words:
        kit.write(name, "3\n" if name in ("b.txt", "a.ans") else "1 2\n")
    assert kit.judge("add", "p", *words).returncode == 0
    assert cases(kit) == {"a.in": b"1 2\n", "a.out": b"3\n"}


def test_a_folder_of_inputs_and_one_of_outputs(kit):
    kit.write("in/a.txt", "1 2\n")
    kit.write("out/a.txt", "3\n")
    assert kit.judge("add", "p", "in/", "out").returncode == 0
    assert cases(kit) == {"a.in": b"1 2\n", "a.out": b"3\n"}


def test_a_known_case_is_skipped_and_a_clash_gets_a_free_name(kit):
    kit.puzzle()
    kit.write("testcases/p/2.ans", "stray")
    files = {"9.in": "1 2\r\n", "9.out": "3", "1.in": "a", "1.out": "b", "2.in": "c", "2.out": "d"}
    kit.write("t.zip", zipped(files))
    before = kit.files()
    done = kit.judge("add", "p", "t.zip")
    assert "1-2, 2-2" in done.stdout and "Skipped 1 already there: 1" in done.stdout
    after = kit.files()
    assert before.items() <= after.items() and len(after) == len(before) + 4
    assert kit.judge("add", "p", "t.zip").returncode == 0 and kit.files() == after


def test_a_script_of_ones_own_gets_no_template(kit):
    kit.write("p.py", A_PLUS_B)
    kit.write("t.zip", zipped({"1.in": "1 2\n", "1.out": "3\n"}))
    assert "judge run p.py" in kit.judge("add", "p.py", "t.zip").stdout
    assert kit.verdict("p.py") == "AC" and not (kit.root / "solutions").exists()


def claiming(data, size):
    """A zip whose last entry claims to unpack to `size` bytes."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


GOOD = {"1.in": "1 2\n", "1.out": "3\n", "2.in": "5 5\n", "2.out": "second answer\n"}
BAD_ZIPS = {
    "not a zip": (b"hello", "damaged"),
    "cut short": (zipped(GOOD)[:-30], "damaged"),
    "late damage": (zipped(GOOD, zipfile.ZIP_STORED).replace(b"second", b"sec0nd"), "damaged"),
    "claims too little": (claiming(zipped(GOOD), 0), "damaged"),
    "too large": (claiming(zipped(GOOD), 600 << 20), "more than 512 MB"),
    "too many": (zipped(dict.fromkeys(map(str, range(MOST_ENTRIES + 1)), "")), "20,000 files"),
    "parent": (zipped(GOOD | {"a/../../x.in": ""}), "outside itself"),
    "absolute": (zipped(GOOD | {"/x.in": ""}), "outside itself"),
    "windows": (zipped(GOOD | {"C:\\x.in": ""}), "outside itself"),
}


@pytest.mark.parametrize("name", BAD_ZIPS)
def test_a_bad_zip_leaves_nothing(kit, name):
    data, reason = BAD_ZIPS[name]
    kit.write("t.zip", data)
    line = kit.error("add", "p", "t.zip")
    assert "t.zip" in line and reason in line
    assert os.listdir(kit.root) == ["t.zip"]


@pytest.mark.parametrize("words", [["x"], ["missing"], []])
def test_nothing_to_add_leaves_nothing(kit, words):
    kit.write("x/1.in", "1")
    kit.write("x/2.in", "2")
    if not IS_WINDOWS:
        os.mkfifo(kit.root / "x/2.out")
    done = kit.judge("add", "p", *words)
    assert done.returncode == 2 and done.stderr
    assert os.listdir(kit.root) == ["x"]


def test_odd_names_in_a_zip_are_tamed(kit):
    odd, long = "\x1b[31m", "x" * 300
    kit.write(
        "t.zip", zipped({f"{n}.{e}": n for n in (odd, long, "ab:c", "nul") for e in ("in", "out")})
    )
    assert kit.judge("add", "p", "t.zip").returncode == 0
    assert {name[:-3] for name in cases(kit) if name.endswith(".in")} == {
        "[31m",
        "x" * 90,
        "ab_c",
        "nul_",
    }


@unix_only
def test_paste(kit):
    kit.puzzle()
    assert kit.on_terminal("add", "p", typed=b"2\n\n2\n" + END + b"4\n" + END)[0] == 0
    assert kit.on_terminal("add", "p", typed=b"7\n" + END + END)[0] == 0
    assert kit.on_terminal("add", "p", typed=END + END)[0] == 2
    added = {name: text for name, text in cases(kit).items() if not name.startswith("1")}
    assert added == {"2.in": b"2\n\n2\n", "2.out": b"4\n", "3.in": b"7\n"}


def test_an_input_alone_is_stored_without_an_answer(kit):
    kit.write("big.in", "1 2\n")
    assert kit.judge("add", "p", "big.in").returncode == 0
    assert cases(kit) == {"big.in": b"1 2\n"}


def test_what_tests_a_validator_is_no_case(kit):
    files = {"data/sample/1.in": "a", "data/sample/1.ans": "b", "data/sample/1.out": "for show"}
    files |= dict.fromkeys(("data/invalid_output/x.in", "data/invalid_output/x.ans"), "no")
    files |= dict.fromkeys(("files/tests/checker-tests/01", "files/tests/checker-tests/01.a"), "no")
    kit.write("t.zip", zipped(files))
    assert kit.judge("add", "p", "t.zip").stderr == ""
    assert cases(kit) == {"1.in": b"a", "1.out": b"b"}


def test_two_adds_at_once_store_each_case_once(kit):
    kit.write("t.zip", zipped({f"{n}.{end}": f"{n}" for n in range(150) for end in ("in", "out")}))
    adds = [kit.start("add", "p", "t.zip") for _ in range(2)]
    assert [add.wait() for add in adds] == [0, 0]
    assert len(cases(kit)) == 300


def test_a_killed_add_leaves_no_half_case(kit):
    kit.write("t.zip", zipped({"1.in": "7" * (150 << 20), "1.out": "3\n"}))
    add, folder = kit.start("add", "p", "t.zip"), kit.root / "testcases/p"
    wait_for(lambda: len(list(folder.glob(".judge-draft-*"))) == 2)
    add.kill()
    add.wait()
    assert {path.stat().st_size for path in folder.glob("*.in")} <= {150 << 20}
    assert kit.judge("add", "p", "t.zip").returncode == 0
    assert sorted(os.listdir(folder)) == ["1.in", "1.out"]


@linux_only
def test_large_cases_cost_add_no_memory(kit):
    kit.case("old", b"1\n" * (40 << 20), "3\n")
    kit.write("new.in", b"2\n" * (40 << 20))
    peak = "import os, sys\nprint(os.wait4(os.spawnv(1, sys.argv[1], sys.argv[1:]), 0)[2][2])"
    command = [sys.executable, "-c", peak, *JUDGE, "add", "p", "new.in"]
    shown = subprocess.check_output(command, cwd=kit.root, env=kit.env)
    assert b"Added 1 case" in shown and int(shown.split()[-1]) < 50 * 1024


def test_a_template_of_ones_own(kit):
    kit.write("judge.toml", 'template = "lib/start.cpp"')
    assert "template in judge.toml: there is no file lib/start.cpp" in kit.error("new", "p")
    kit.write("lib/start.cpp", "// mine\n")
    (kit.root / "round").mkdir()
    assert kit.judge("new", "p", cwd=kit.root / "round").returncode == 0
    assert kit.files()["round/solutions/p.cpp"] == b"// mine\n"


def test_the_start_of_a_name_is_enough_to_add_and_new_takes_it_as_it_is(kit):
    kit.puzzle(name="e-rating")
    kit.write("x.in", "1 1")
    kit.judge("add", "e", "x.in")
    assert "testcases/e-rating/x.in" in kit.files() and "solutions/e.py" not in kit.files()
    assert "no longer stands for e-rating" in kit.judge("new", "e").stderr


@unix_only
def test_nothing_is_written_through_a_link_out_of_the_root(kit):
    kit.puzzle("print(4)")
    (outside := kit.base / "outside").mkdir()
    (outside / "settings").write_text("")
    (kit.root / "testcases/p/puzzle.toml").symlink_to(outside / "settings")
    kit.write("from/problem.yaml", "")
    kit.write("from/data/sample/2.in", "2 2")
    kit.write("from/data/sample/2.ans", "4")
    before = kit.files()
    assert "outside the root" in kit.error("add", "p", "from") and kit.files() == before
    (kit.root / "testcases/p").rename(outside / "p")
    (kit.root / "testcases/p").symlink_to(outside / "p")
    kit.write("testcases/p/gen.py", "print(7)")
    kit.write("solutions/p.py", "print(3 // (input() != '7'))")
    assert "outside the root" in kit.error("shape", "p") + kit.error("brute", "p")
    assert "outside the root" in kit.judge("stress", "p").stdout
    assert len(list((outside / "p").iterdir())) == 4 and (outside / "settings").read_text() == ""


@unix_only
def test_a_second_ctrl_c_does_not_stop_the_undoing(tmp_path, monkeypatch):
    from judge.workspace import store

    def unlink(path, real=os.unlink):
        signal.raise_signal(signal.SIGINT)
        real(path)

    with pytest.raises(KeyboardInterrupt), store.all_or_nothing(str(tmp_path)) as new:
        for name in "abc":
            new.file(str(tmp_path / name), b"")
        monkeypatch.setattr(os, "unlink", unlink)
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []
