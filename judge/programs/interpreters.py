"""Find the programs that the user names, and ask a Python interpreter about itself."""

import os
import shutil
import sys
from ast import literal_eval
from dataclasses import dataclass
from functools import cache

from judge import casefile
from judge.model import JudgeError, suggestion

PATIENCE_S = 30
OLDEST_FOR_INSIDE = (3, 8)
DESCRIBE = """import sys
is_pypy = "__pypy__" in sys.builtin_module_names
facts = sys.executable, sys.version_info[:2], is_pypy, sys.path[1:]
print(repr(facts).encode("ascii", "backslashreplace").decode())"""


@dataclass(frozen=True)
class Interpreter:
    path: str
    version: tuple[int, ...] = ()  # Empty if it did not say.
    is_pypy: bool = False
    search_path: tuple[str, ...] = ()

    @property
    def can_run_inside(self) -> bool:
        return self.version >= OLDEST_FOR_INSIDE


def find_executable(name: str, origin: str) -> str:
    """Its full path. `origin` is the flag or the setting that named it."""
    if path := shutil.which(name):
        return os.path.abspath(path)
    if os.path.isfile(name):
        advice = "it is not executable" if os.path.dirname(name) else f"did you mean './{name}'?"
        raise JudgeError(f"{origin}: cannot run '{name}'; {advice}")
    folders = [folder for folder in os.get_exec_path() if os.path.isdir(folder)]
    known = (
        file for folder in folders if os.access(folder, os.R_OK) for file in os.listdir(folder)
    )
    raise JudgeError(f"{origin}: no program named '{name}'{suggestion(name, known)}")


@cache
def describe(path: str) -> Interpreter:
    if path == sys.executable:
        return Interpreter(path, sys.version_info[:2], "__pypy__" in sys.modules, (*sys.path[1:],))
    import subprocess

    try:
        done = subprocess.run(
            [path, "-c", DESCRIBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE_S,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise JudgeError(
            f"{path} does not start: {getattr(error, 'strerror', 'no answer')}"
        ) from None
    if done.returncode:
        said = casefile.as_text(done.stderr + done.stdout).strip()
        raise JudgeError(f"{path} does not start: exit code {done.returncode}", said)
    try:
        executable, version, is_pypy, search_path = literal_eval(done.stdout.decode().strip())
    except (ValueError, SyntaxError, TypeError):
        return Interpreter(path)
    # A version manager's shim chooses by the working folder, and scripts run in another.
    is_shim = os.path.basename(os.path.dirname(path)) == "shims"
    return Interpreter(executable if is_shim else path, tuple(version), is_pypy, (*search_path,))


def installed(*names: str) -> Interpreter | None:
    """The first of these interpreters that is on the path and starts."""
    for path in filter(None, map(shutil.which, names)):
        try:
            return describe(os.path.abspath(path))
        except JudgeError:
            continue
    return None
