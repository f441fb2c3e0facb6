"""Programs that misbehave, and what the judge makes of them."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import tempfile

import pytest

from judge.model import JudgeError
from tests.kit import IS_WINDOWS, PATIENCE_S, is_running, linux_only, noting, unix_only, wait_for

RECORD_PID = noting("pid", "os.getpid()")
BURN = "import time\nwhile time.process_time() < {}: pass\nprint(3)\n"


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("while True: pass", "CPU time"),
        ("time.sleep(1000)", "still waiting after 1.4 s"),
        ("while True: time.sleep(0.001)", "still waiting"),
        ("signal.signal(signal.SIGTERM, signal.SIG_IGN)\nwhile True: pass", "CPU time"),
        ("threading.Thread(target=lambda: any(iter(int, 1))).start()", "CPU time"),
    ],
)
def test_time_limit_shows_what_was_printed(kit, rest, reason):
    flush = "sys.stdout.flush()\n" * ("Thread" in rest)  # C code that holds the GIL hears nothing.
    kit.puzzle(f"import signal, sys, threading, time\nprint('so', 'far')\n{flush}{rest}\n")
    done = kit.judge("--time-limit", "0.2")
    assert done.returncode == 1
    assert done.stdout.startswith("TLE")
    assert ("ran for more than 0.2 s" if IS_WINDOWS else reason) in done.stdout
    assert IS_WINDOWS or "so far" in done.stdout


def test_a_program_that_ignores_interrupts_is_killed(kit):
    kit.puzzle("import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass\n")
    assert kit.verdict("--time-limit", "0.2") == "TLE"


def test_a_right_answer_that_comes_too_late_is_tle(kit):
    kit.puzzle(BURN.format(0.205))
    assert kit.verdict("--time-limit", "0.2") == "TLE"


@unix_only
def test_waiting_is_not_cpu_time(kit):
    kit.puzzle("import time\ntime.sleep(0.6)\nprint(3)\n")
    assert kit.verdict("--time-limit", "0.4") == "AC"


@unix_only
def test_more_jobs_than_cores_is_no_false_tle(kit):
    kit.puzzle(BURN.format(0.2))
    jobs = min(12 * os.cpu_count(), 48)  # Each then takes longer than the 1.8 s it may wait.
    for number in range(jobs):
        kit.case(number, "", "3\n")
    results = kit.results("-j", jobs, "--time-limit", "0.4")
    assert [result["verdict"] for result in results] == ["AC"] * jobs


@pytest.mark.parametrize(
    "source",
    [
        "items = []\nwhile True: items.append([0] * 1000)",
        "block = b'x' * (400 << 20)\nprint(3)",
        "import threading\nthreading.Thread(target=lambda: [0] * 10**15).start()",
        "class _ArrayMemoryError(MemoryError): pass\nraise _ArrayMemoryError('Unable to allocate')",
        "block = [0] * 10**15",
    ],
)
def test_memory_limit(kit, source):
    kit.puzzle(source)
    result = kit.result("--time-limit", "20")
    assert result["verdict"] == "MLE"
    assert result["memory_mb"] < 1000


@pytest.mark.parametrize(
    ("code", "verdict"), [("x = []\nwhile 1: x.append([0] * 999)", "MLE"), ("while 1: 0", "TLE")]
)
def test_limits_cover_a_child_process(kit, code, verdict):
    kit.puzzle(f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {code!r}])\n")
    assert kit.verdict("--memory-limit", "64", "--time-limit", "1") == verdict


def test_a_large_thread_stack_that_is_hardly_used(kit):
    kit.puzzle(
        "import threading\nthreading.stack_size(255 << 20)\n"
        "threading.Thread(target=print, args=(3,)).start()\n"
    )
    assert kit.verdict() == "AC"


@unix_only
@pytest.mark.skipif(sys.version_info[:2] in ((3, 12), (3, 13)), reason="they cap C recursion")
def test_the_stack_is_as_large_as_the_memory_limit(kit):
    kit.puzzle(
        "import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.lru_cache(None)\n"
        "def depth(n): return n and depth(n - 1) + 1\nprint(depth(100000))\n",
        answer="100000\n",
    )
    assert kit.verdict() == "AC"


@pytest.mark.parametrize(
    "source", ["while True: print('x' * 1000)", "import os\nos.write(1, b'x' * (65 << 20))"]
)
def test_output_limit(kit, source):
    kit.puzzle(source)
    assert kit.verdict("--time-limit", "20") == "OLE"


def test_the_output_limit_grows_with_the_answer(kit):
    kit.puzzle("print('x' * (35 << 20) + ' ' * (30 << 20))", answer=b"x" * (35 << 20))
    assert kit.verdict("--time-limit", "20") == "AC"


@linux_only
@pytest.mark.parametrize("mode", ["lines", "tokens"])
def test_the_judge_stays_small_beside_a_large_output(kit, mode):
    kit.puzzle("import sys\nfor _ in range(4000): print('1234 ' * 2000)\nprint(1)", answer="")
    kit.case("1", "", (b"1234 " * 2000 + b"\n") * 4000 + b"2\n")
    kit.write(
        "measure.py",
        "import os, sys\nprint(os.wait4(os.spawnv(1, sys.argv[1], sys.argv[1:]), 0)[2][2])",
    )
    command = [sys.executable, "measure.py", sys.executable, "-m", "judge", "--compare", mode]
    shown = subprocess.run(
        command, cwd=kit.root, env=kit.env, capture_output=True, text=True
    ).stdout
    assert "line 4001, column 1" in shown
    assert int(shown.split()[-1]) < 35 * 1024


def test_a_million_debug_lines_change_nothing(kit):
    lines = 10**4 if IS_WINDOWS else 10**6  # Wine's pipes are slow.
    kit.puzzle(f"import os\nfor _ in range({lines}): os.write(2, b'debug\\n')\nprint(3)")
    assert kit.verdict("--time-limit", "20") == "AC"


def test_endless_stderr_is_not_stored(kit):
    kit.puzzle(
        "import os, stat\nassert not stat.S_ISREG(os.fstat(2).st_mode)\n"
        "while True: os.write(2, b'x' * 100000)"
    )
    done = kit.judge("--time-limit", "0.3")
    assert done.stdout.startswith("TLE")
    assert len(done.stdout) < 2000


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        ("raise SystemExit(1)", "exit code 1"),
        ("1 / 0", "ZeroDivisionError: division by zero"),
        (
            "__import__('faulthandler')._read_null()",
            "access violation" if IS_WINDOWS else "SIGSEGV",
        ),
        pytest.param("os.kill(os.getpid(), 9)", "SIGKILL", marks=unix_only),
        ("raise SystemExit('MemoryError')", "exit code 1"),
    ],
)
def test_a_bad_ending_is_re_whatever_was_printed(kit, ending, said):
    kit.puzzle(f"import os\nprint(3, flush=True)\n{ending}\n")
    result = kit.result()
    assert result["verdict"] == "RE"
    assert said in result["message"]


@pytest.mark.parametrize("detached", [False, pytest.param(True, marks=linux_only)])
def test_a_child_left_running_is_ended(kit, detached):
    kit.puzzle(
        "import subprocess, sys\nsleep = [sys.executable, '-c', 'import time; time.sleep(999)']\n"
        f"child = subprocess.Popen(sleep, start_new_session={detached})\n"
        f"{noting('pid', 'child.pid')}print(3)\n"
    )
    assert kit.verdict() == "AC"
    assert not is_running((kit.root / "pid").read_text())


@unix_only
@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_interrupting_the_judge_leaves_nothing(kit, number, code):
    kit.puzzle(RECORD_PID + "while True: pass\n")
    judge = kit.start("--time-limit", "1000", start_new_session=True)
    wait_for((kit.root / "pid").exists)
    os.killpg(judge.pid, number)
    assert judge.communicate(timeout=PATIENCE_S) == (b"", b"")
    assert judge.returncode == code
    assert not is_running((kit.root / "pid").read_text())


def test_killing_the_judge_ends_the_solution_and_the_next_run_tidies_up(kit):
    kit.puzzle(RECORD_PID + "while True: pass\n")
    judge = kit.start("--time-limit", "1000")
    wait_for((kit.root / "pid").exists)
    judge.kill()
    judge.communicate(timeout=PATIENCE_S)
    wait_for(lambda: not is_running((kit.root / "pid").read_text()))
    assert list(kit.scratch.iterdir())
    kit.puzzle()
    assert kit.verdict() == "AC"
    assert list(kit.scratch.iterdir()) == []


def test_a_huge_input_that_is_never_read_and_a_tiny_case_after_it(kit):
    kit.puzzle(
        "import os\nif os.fstat(0).st_size > 99: block = b'x' * (150 << 20)\nprint(3)",
        given=b"123456789\r\n" * 5_000_000,
    )
    kit.case("2", "", "3\n")
    huge, tiny = kit.results("-j", "1")
    assert (huge["verdict"], tiny["verdict"]) == ("AC", "AC")
    assert huge["memory_mb"] > 150
    assert tiny["memory_mb"] < 40


def test_stdin_is_a_file_and_text_is_utf_8_in_any_locale(kit):
    kit.puzzle(
        "import os\nsize = len(input())\nos.lseek(0, 0, 0)\n"
        "print(size, os.read(0, os.fstat(0).st_size).decode())",
        given="é→\n",
        answer="2 é→\n",
    )
    assert kit.verdict(LC_ALL="C", PYTHONUTF8="0", PYTHONIOENCODING="latin-1") == "AC"


def test_the_users_python_settings_do_not_change_a_verdict(kit):
    kit.puzzle("assert False\nprint(3)")
    assert kit.verdict(PYTHONOPTIMIZE="1") == "RE"


@unix_only
@pytest.mark.skipif(not shutil.which("ps"), reason="needs ps")
def test_ps_measures_a_program_where_there_is_no_proc():
    from judge.process.posix import family

    code = (
        "import time\nx = b'x' * (50 << 20)\nwhile time.process_time() < 1.1: 0\nprint()\ninput()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", code], process_group=0, **pipes) as process:
        process.stdout.readline()
        wait_for(lambda: not family.usage_from_ps(process.pid).is_runnable)
        usage = family.usage_from_ps(process.pid)
        seconds, resident = usage.cpu_s, usage.memory_bytes
        process.communicate(b"\n")
    assert 1 <= seconds < 2
    assert 50 << 20 < resident < 90 << 20


def test_a_huge_memory_limit_still_lets_a_thread_start(kit):
    kit.puzzle("import threading\nthreading.Thread(target=print, args=(3,)).start()")
    assert kit.verdict("--memory-limit", "99999") == "AC"


@unix_only
def test_stack_limit(kit):
    kit.puzzle("import resource as r\nprint(r.getrlimit(r.RLIMIT_STACK)[0] >> 20)", answer="12\n")
    kit.write("testcases/p/puzzle.toml", "stack_limit = 12")
    assert kit.verdict() == "AC"


def test_a_limit_below_the_idle_interpreter_is_explained(kit):
    kit.puzzle()
    kit.write("testcases/p/puzzle.toml", "memory_limit = 2")
    result = kit.result()
    assert result["verdict"] == "MLE"
    assert "the idle interpreter takes" in result["message"] and "puzzle.toml" in result["message"]


@unix_only
def test_a_limit_on_file_size_is_no_fault_of_the_solution(kit):
    kit.puzzle("print('x' * 10**6)", answer="x" * 10**6)
    limited = ["sh", "-c", 'ulimit -f 100; exec "$0" -B -m judge', sys.executable]
    done = subprocess.run(limited, cwd=kit.root, env=kit.env, capture_output=True, text=True)
    assert done.returncode == 2 and done.stdout.startswith("JE") and "ulimit -f" in done.stdout


@unix_only
def test_a_full_scratch_disk_is_named(tmp_path, monkeypatch):
    from judge.process.posix import machine

    assert machine.write_problem(str(tmp_path / "output")) == ""
    monkeypatch.setattr(machine, "NEARLY_FULL", 1 << 60)
    assert "is full; set TMPDIR" in machine.write_problem(str(tmp_path / "output"))


@unix_only
def test_helpers_end_with_their_puzzle(kit):
    for number in range(25):
        kit.puzzle(name=f"p{number}")
        kit.write(f"testcases/p{number}/check.py", "")
    limited = ["sh", "-c", 'ulimit -n 40; exec "$0" -m judge -j 1', sys.executable]
    done = subprocess.run(limited, cwd=kit.root, env=kit.env, capture_output=True, text=True)
    assert done.stdout.endswith("25 cases: 25 passed\n")


def test_each_case_has_a_hash_seed_of_its_own(kit):
    kit.puzzle("import sys\nprint('ok')\nprint(hash('a'), file=sys.stderr)", answer="ok\n")
    for number in range(2, 5):
        kit.case(number, "", "ok\n")
    shown = kit.judge("run", "p", "-v", "-j", 1).stdout
    assert len({line for line in shown.splitlines() if line.startswith("  stderr")}) == 4


@unix_only
def test_an_endless_limit_on_open_files(kit):
    kit.puzzle()
    pretend = "import os\nreal = os.sysconf\n"
    pretend += "os.sysconf = lambda name: 2**63 - 1 if 'OPEN' in name else real(name)"
    kit.write("site/sitecustomize.py", pretend)
    assert kit.verdict(PYTHONPATH=f"{kit.root}/site:{kit.env['PYTHONPATH']}") == "AC"


@linux_only
def test_a_full_disk_is_named():
    from judge import casefile

    def pieces():
        raise OSError(errno.ENOSPC, "No space left on device")
        yield

    with (
        tempfile.TemporaryDirectory() as folder,
        pytest.raises(JudgeError, match=f"{folder}.*TMPDIR"),
    ):
        casefile.write(f"{folder}/given", pieces())
