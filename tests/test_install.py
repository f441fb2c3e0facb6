"""The ways to get the judge: a bare clone, a wheel and a git URL."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.kit import PUZZLES, REPO, Kit, unix_only

SOURCES = ["judge", "solutions", "testcases", "pyproject.toml", "README.md", "Makefile"]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as git would hand it over, with the ignore rules applied."""
    origin, clone = tmp_path_factory.mktemp("origin"), tmp_path_factory.mktemp("clone")
    for name in [*SOURCES, ".gitignore", ".gitattributes"]:
        (shutil.copytree if (REPO / name).is_dir() else shutil.copy)(REPO / name, origin / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=origin, check=True)
    run("git", "clone", origin, clone, check=True)
    return clone


@unix_only
def test_make_judge_with_nothing_installed(clone):
    bare = f"PYTHON={sys.executable} -S"
    done = run("make", "judge", bare, cwd=clone)
    assert done.returncode == 0
    assert all(puzzle in done.stdout for puzzle in PUZZLES)
    one = run("make", "judge", bare, "P=monopoly", cwd=clone).stdout
    assert "monopoly" in one and "duckboot" not in one


@unix_only
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_judge(clone, tmp_path, source):
    pip, offline = (
        [sys.executable, "-m", "pip"],
        ["--no-build-isolation", "--no-index", "--no-deps"],
    )
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", *offline, "-w", tmp_path, clone, check=True)
        (package,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    run(*pip, "install", *offline, "--target", site, package, check=True)
    kit = Kit(tmp_path)
    options = {"cwd": kit.root, "env": {**os.environ, "PYTHONPATH": str(site)}}
    done = run(site / "bin/judge", **options)
    assert done.returncode == 0 and "bundled" in done.stderr
    assert f"{len(list(REPO.glob('testcases/*/*.in')))} passed" in done.stdout
    assert (site / "judge/bundled/testcases/monopoly/1.out").exists()
    kit.puzzle("print(4)")
    done = run(site / "bin/judge", **options)
    assert done.returncode == 1 and "  judge run p --case 1\n" in done.stdout


def test_an_old_python_is_told_so():
    pretend = "import sys; sys.version_info = (3, 10); sys.version = '3.10.4 x'; import judge"
    done = run(sys.executable, "-c", pretend, cwd=REPO)
    assert done.returncode == 2
    assert done.stderr.startswith("judge: needs Python 3.11 or later, but this is 3.10.4.")


def test_pypy_is_told_so():
    pretend = "import sys; sys.implementation.name = 'pypy'; import judge"
    done = run(sys.executable, "-c", pretend, cwd=REPO)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "needs CPython" in done.stderr


def test_the_module_runs_with_nothing_installed():
    done = run(
        sys.executable, "-S", "-m", "judge", "--case", "1", cwd=REPO, stdin=subprocess.DEVNULL
    )
    assert done.stdout.endswith("3 cases: 3 passed\n")


def test_a_bare_python_is_told_what_to_install_for_live_and_does_the_rest(kit):
    def bare(*words):
        command = [sys.executable, "-S", "-m", "judge", *words]
        return subprocess.run(command, cwd=kit.root, env=kit.env, capture_output=True, input=b"1 2")

    kit.puzzle()
    for words in (["live"], ["run", "--watch"]):
        done = bare(*words)
        assert done.returncode == 2 and b"pip install prompt_toolkit watchfiles" in done.stderr
    assert bare("try", "p").returncode == bare("helper", "p", "check").returncode == 0
