"""Finding puzzles, cases and settings, and reading case files."""

import json
import os
import shlex
import sys

import pytest

from tests.kit import A_PLUS_B, IS_WINDOWS, PUZZLES, PYPY, needs_pypy, quoted, unix_only


def test_json_and_natural_order(kit):
    kit.puzzle()
    kit.case("10", "1 1\n", "9\n")
    kit.write("testcases/p/2.in", "2 2\n")
    kit.write("testcases/p/2.ans", "4\n")
    done = kit.judge("--json")
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr, report["format"]) == (1, "", 1)
    rows = [(case["case"], case["verdict"]) for case in report["cases"]]
    assert rows == [("1", "AC"), ("2", "AC"), ("10", "WA")]
    first = report["cases"][0]
    assert list(first) == ["puzzle", "case", "verdict", "time_s", "memory_mb", "message"]
    assert first["time_s"] > 0 and first["memory_mb"] > 1 and first["message"] == ""


def test_the_root_is_found_from_below_or_named(kit):
    kit.puzzle()
    assert kit.judge(cwd=kit.root / "testcases/p").stdout.startswith("p  1 case: 1 passed")
    assert kit.judge("p.py", cwd=kit.root / "solutions").returncode == 0
    assert kit.judge("--root", "root", cwd=kit.base).stdout.startswith("p  1 case: 1 passed")


def test_with_no_root_the_bundled_puzzles_run(kit):
    done = kit.judge("--json", "--case", "1")
    assert "bundled" in done.stderr
    assert [case["puzzle"] for case in json.loads(done.stdout)["cases"]] == PUZZLES


def test_cases_flag_needs_no_root(kit):
    kit.write("a.py", A_PLUS_B)
    kit.write("data/x.in", "1 2\n")
    kit.write("data/x.out", "3\n")
    done = kit.judge("a.py", "--cases", "data")
    assert (done.returncode, done.stderr) == (0, "")
    assert kit.verdict("--cases", "data", "--command", quoted(sys.executable, "a.py")) == "AC"


def test_choosing_puzzles_and_cases(kit):
    for name in "pqr":
        kit.puzzle(name=name)
    kit.case("2", "1 1\n", "2\n")
    kit.case("3", "1 1\n", "2\n")
    results = kit.results("q", "--case", "3", "solutions/p.py", "--case", "1.in")
    assert [result["puzzle"] + result["case"] for result in results] == ["q1", "p1", "p3"]


def test_command_is_split_but_meets_no_shell(kit):
    kit.case("1", "", "a  b $HOME ; *\n")
    echo = quoted(sys.executable, "-c", "import sys; print(*sys.argv[1:])")
    assert kit.verdict("p", "--command", f"{echo} 'a  b' $HOME ; *") == "AC"


@unix_only
def test_python_flag_names_the_interpreter(kit):
    kit.puzzle(answer="other\n")
    kit.write("other", "#!/bin/sh\necho other\n").chmod(0o755)
    assert kit.verdict("--python", "./other") == "AC"


def test_a_command_that_cannot_start_is_no_fault_of_the_solution(kit):
    kit.puzzle()
    kit.write("broken.exe", b"\0\1\2").chmod(0o755)
    assert kit.verdict("--command", "./broken.exe") == "JE"


def test_unpaired_and_stray_files(kit):
    kit.puzzle()
    kit.case("2", "20 22\n", None)
    for name in ("3.out", "notes.txt", "1.in~", "._1.in", "old.in/x"):
        kit.write(f"testcases/p/{name}", "?")
    done = kit.judge()
    assert done.returncode == 0
    assert done.stderr == "judge: testcases/p/3.out is not used: it has no .in file\n"
    assert "RAN p/2" in done.stdout and "42" in done.stdout
    assert "2 cases: 1 passed, 1 had no expected output" in done.stdout


def test_nothing_compared_is_exit_2(kit):
    (kit.root / "testcases").mkdir()
    assert "no cases" in kit.error()
    kit.puzzle(answer=None)
    done = kit.judge()
    assert done.returncode == 2
    assert "nothing was checked" in done.stderr


def test_half_a_puzzle_is_never_passed_over(kit):
    kit.puzzle()
    kit.write("solutions/lonely.py", "")
    kit.case("1", "", "", puzzle="unsolved")
    done = kit.judge()
    assert done.returncode == 0
    assert "lonely has no cases" in done.stderr and "unsolved has no solution" in done.stderr
    assert "lonely has no cases" in kit.error("p", "lonely")
    assert "solutions/unsolved.py is missing" in kit.error("unsolved")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_case_files_as_windows_saves_them(kit, encoding):
    mark = "\ufeff" * (encoding == "utf-16-be")
    given, answer = ((mark + text).encode(encoding) for text in ("é\r\n", "b'\\xc3\\xa9\\n'\r\n"))
    kit.puzzle("print(open(0, 'rb').read())", given, answer)
    assert kit.verdict("--compare", "exact") == "AC"


@pytest.mark.parametrize("name", ["1.in", "1.out"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1\ncaf\xe9\n", ":2: not UTF-8"),
        ("1 2\n".encode("utf-16-le"), ":1: not UTF-8"),
        ("1 2\n".encode("utf-16")[:-1], "damaged"),
        pytest.param(None, "No such file", marks=unix_only),
    ],
)
def test_an_unreadable_case_file_is_je(kit, name, content, cause):
    kit.puzzle()
    path = kit.write(f"testcases/p/{name}", content or b"")
    if content is None:
        path.unlink()
        path.symlink_to("gone")
    result = kit.result()
    assert result["verdict"] == "JE"
    assert name in result["message"] and cause in result["message"]


def test_a_flag_beats_the_file_which_beats_the_default(kit):
    kit.puzzle("print(3.001)")
    assert kit.verdict() == "WA"
    kit.write("testcases/p/puzzle.toml", "\ufeffurl = 'x'\r\ntolerance = 0.01\r\n")
    assert kit.verdict() == "AC"
    assert kit.verdict("--tolerance", "1e-6") == "WA"
    assert kit.verdict("--compare", "lines") == "WA"
    kit.puzzle("block = b'x' * (60 << 20)\nprint(3)")
    kit.write("testcases/p/puzzle.toml", "memory_limit = 50\ntime_limit = 9\ncompare = 'exact'")
    assert kit.verdict() == "MLE"
    assert kit.verdict("--memory-limit", "500") == "AC"


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ("timelimit = 1", "unknown key 'timelimit'; did you mean 'time_limit'?"),
        ("time_limit = '2s'", "time_limit must be"),
        ("time_limit = nan", "time_limit must be"),
        ("memory_limit = true", "memory_limit must be"),
        ("tolerance = -1", "tolerance must be"),
        ("compare = ['lines']", "compare must be"),
        ("url = 3", "url must be"),
        ("site = 'spoj'", "site must be codeforces"),
        ("packages = 'numpy'", "packages must be a list"),
        ("ignore_case = 1", "ignore_case must be true or false"),
        ("protocol = 'dmoj'", "protocol must be testlib or kattis"),
        ("input_file = '../x'", "input_file must be a plain file name"),
        ("output_file = '/tmp/x'", "output_file must be a plain file name"),
        ("python = 'no-such-python'", "no program named"),
        ("\ntime_limit: 2", "line 2"),
    ],
)
def test_a_wrong_puzzle_toml(kit, toml, said):
    kit.puzzle()
    kit.write("testcases/p/puzzle.toml", toml)
    line = kit.error()
    assert "testcases/p/puzzle.toml" in line and said in line


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("monopoli", "did you mean 'monopoly'?"),
        ("solutions/monopoli.py", "did you mean 'solutions/monopoly.py'?"),
        ("--case tricki", "did you mean 'tricky'?"),
        ("--python pyhton3", "no program named" if IS_WINDOWS else "did you mean 'python3'?"),
        ("--site nowhere", "must be codeforces, atcoder"),
        ("--command '\"x'", "no closing quotation"),
        ("--cases nowhere", "nowhere: no such folder"),
        ("--root nowhere", "nowhere: no such folder"),
        ("--time-limit 0", "above 0"),
        ("--tolerance nan", "0 or more"),
        ("-j 0", "1 or more"),
        ("--compare line", "must be lines, exact or tokens"),
        ("--time 3", "unrecognized"),
    ],
)
def test_a_mistake_gets_one_line(kit, arguments, said):
    kit.puzzle(name="monopoly")
    kit.case("tricky", "", "", puzzle="monopoly")
    assert said in kit.error(*shlex.split(arguments))


@pytest.mark.parametrize("words", [["stres", "p"], ["stres", "p", "--seed", "1"]])
def test_a_misspelt_command(kit, words):
    kit.puzzle()
    assert kit.error(*words).endswith("'stres'; did you mean 'stress'?")


@pytest.mark.parametrize(
    ("given", "answer"), [("1\r2\r", "1\r2\r"), ("1\r\n2\r\n\x1a", "1\n2\n\x1a")]
)
def test_bare_cr_and_a_final_ctrl_z(kit, given, answer):
    kit.puzzle(
        "for word in open(0, 'rb').read().split(b'\\n')[:-1]: print(int(word))", given, answer
    )
    assert kit.verdict() == "AC"


def test_misnamed_case_files_get_a_warning(kit):
    kit.puzzle()
    names = ["2.IN", "2.OUT", "3.in.txt", "3.out.txt", "input4.txt"]
    for name in (*names, "statement.txt", "shape.txt"):
        kit.write(f"testcases/p/{name}", "")
    assert [line.split()[1] for line in kit.judge().stderr.splitlines()] == [
        f"testcases/p/{name}" for name in names
    ]


def test_a_tolerance_of_a_million_gets_a_warning(kit):
    kit.puzzle()
    assert "did you mean one such as 1e-6" in kit.judge("--tolerance", "1e6").stderr


def test_the_layers_of_settings(kit):
    kit.write("round/solutions/p.py", "print('YES\\n1')")
    kit.write("round/testcases/p/1.in", "")
    kit.write("round/testcases/p/1.out", "Yes 1\n")
    flags = "--root", "round"
    kit.write("round/testcases/p/puzzle.toml", "url = 'https://codeforces.com/1/A'")
    assert kit.verdict(*flags) == "WA"
    kit.write("judge.toml", "site = 'codeforces'")
    assert kit.verdict(*flags) == "AC"
    kit.write("judge.toml", "site = 'codeforces'\nignore_case = false")
    assert kit.verdict(*flags) == "WA"
    kit.write("round/testcases/p/puzzle.toml", "ignore_case = true")
    assert kit.verdict(*flags) == "AC"
    assert kit.verdict(*flags, "--compare", "lines") == "WA"


@needs_pypy
def test_pypy_as_the_default(kit):
    kit.puzzle("import sys\nprint(sys.implementation.name)", answer="pypy\n")
    kit.write("judge.toml", f"python = '{PYPY}'")
    assert kit.verdict() == "AC"
    assert kit.verdict("--python", sys.executable) == "WA"


@unix_only
@pytest.mark.parametrize("command", ["run", "stress"])
def test_an_interpreter_that_does_not_start_is_quoted(kit, command):
    kit.puzzle()
    kit.write("shim", "#!/bin/sh\necho 'pyenv: not selected' >&2\nexit 127").chmod(0o755)
    before = kit.files()
    assert "pyenv: not selected" in kit.refusal(command, "p", "--python", "./shim")
    assert kit.files() == before


def test_the_start_of_a_name_is_enough(kit):
    for age, name in enumerate(("b-newer", "b-older", "c-only", "c")):
        kit.puzzle(name=name)
        os.utime(kit.root / f"solutions/{name}.py", (1000 - age,) * 2)
    done = kit.judge("run", "b")
    assert done.stdout.startswith("b-newer") and "'b' is b-newer" in done.stderr
    assert [kit.result(start)["puzzle"] for start in ("c", "c-")] == ["c", "c-only"]
