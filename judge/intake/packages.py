"""Read a problem package: which files are its cases, its programs, and its settings."""

import os
import posixpath
import re
from collections.abc import Callable
from typing import Any

from judge import casefile
from judge.intake.sources import Source
from judge.model import MB, JudgeError
from judge.programs.cpp import included_names
from judge.workspace import settings
from judge.workspace.puzzles import HELPERS
from judge.workspace.store import Content, in_file

SOURCE_SUFFIXES = {".py": ".py", ".cpp": ".cpp", ".cc": ".cpp", ".cxx": ".cpp", ".c++": ".cpp"}
KATTIS_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
LIBRARY_CHECKER_MEMORY_MB = 1024


class Package:
    def __init__(self, source: Source, marker: str) -> None:
        self.source, self.marker = source, marker
        self.top = marker.removesuffix(posixpath.basename(marker))
        self.case_folders: tuple[str, ...] = ()
        self.lone_inputs = ""  # A pattern for the inputs that need no answer.
        self.settings: dict[str, Any] = {}
        self.files: dict[str, Content] = {}  # By the name that each gets beside the cases.
        self.programs: dict[str, str] = {}  # The same names, and where each program came from.
        self.warnings: list[str] = []

    def under(self, *folders: str) -> list[str]:
        starts = tuple(self.top + folder for folder in folders)
        return [path for path in self.source.paths if path.startswith(starts)]

    def text(self, path: str) -> str:
        if self.top + path not in self.source.paths:
            return ""
        return casefile.clean_bytes(self.source.read(self.top + path), self.top + path).decode()

    def take_program(
        self, role: str, paths: list[str], header_folders: tuple[str, ...] = ()
    ) -> None:
        """`paths` are the program's files. One source file among them must be all of its code."""
        paths = [path for path in paths if path in self.source.paths]
        sources = [path for path in paths if posixpath.splitext(path)[1] in SOURCE_SUFFIXES]
        main = [path for path in sources if posixpath.basename(path) in ("__main__.py", "main.py")]
        if len(main or sources) != 1:
            self.warnings.append(
                f"the package's {role} was not taken, as it is not one Python or C++ file: "
                f"verdicts may be wrong until you write {HELPERS[role]}.py"
            )
            return
        (path,) = main or sources
        name = HELPERS[role] + SOURCE_SUFFIXES[posixpath.splitext(path)[1]]
        self.files[name], self.programs[name] = self.source.content(path), path
        for module in sources:
            if module != path:
                self.files[posixpath.basename(module)] = self.source.content(module)
        if name.endswith(".cpp"):
            self._take_headers(self.files[name], (posixpath.dirname(path), *header_folders))

    def _take_headers(self, source: Content, folders: tuple[str, ...]) -> None:
        for name in included_names(b"".join(source())):
            if name in self.files or not re.fullmatch(
                r"(\w[\w.+-]*/)*\w[\w.+-]*\.(h\w*|inc)", name
            ):
                continue
            for path in (posixpath.join(folder, name) for folder in folders):
                if path in self.source.paths:
                    self.files[name] = self.source.content(path)
                elif posixpath.normpath(path) in self.source.paths:
                    self.files[name] = self.source.content(posixpath.normpath(path))
                elif self.source.is_on_disk and os.path.isfile(path):
                    self.files[name] = in_file(path)
                else:
                    continue
                self._take_headers(self.files[name], folders)
                break


def _kattis(package: Package) -> None:
    """The legacy format and the current one."""
    problem = _yaml(package, "problem.yaml")
    limits = problem.get("limits") or {}
    kinds = f"{problem.get('type', '')} {problem.get('validation', '')}"
    flags = _words(problem.get("validator_flags"))
    for name in (
        folder + file for folder in ("data/secret/", "data/") for file in KATTIS_GROUP_FILES
    ):
        group = _yaml(package, name)
        if more := group.get("output_validator_args") or group.get("output_validator_flags"):
            flags += _words(more)
            break
    package.case_folders = ("data/sample/", "data/secret/")
    if seconds := limits.get("time_limit") or float(package.text(".timelimit") or 0):
        package.settings["time_limit"] = seconds
    if limits.get("memory"):
        package.settings["memory_limit"] = limits["memory"]
    if "multi-pass" in kinds:
        package.warnings.append("this is a multi-pass problem, and only its first pass is judged")
    validator = package.under("output_validator/")
    if "custom" in kinds or "problem_format_version" in problem:
        validator += package.under("output_validators/")
    if "interactive" in kinds:
        package.settings["interactive"], package.lone_inputs = True, r"\.in$"
    if validator or "custom" in kinds or "interactive" in kinds:
        package.take_program("interactor" if "interactive" in kinds else "checker", validator)
        if package.programs:
            package.settings |= {"protocol": "kattis"} | ({"checker_args": flags} if flags else {})
        return
    package.settings["compare"] = "lines" if "space_change_sensitive" in flags else "tokens"
    package.settings["ignore_case"] = "case_sensitive" not in flags
    if tolerances := re.findall(r"float_\w*tolerance (\S+)", " ".join(flags)):
        package.settings["tolerance"] = max(map(float, tolerances))


def _words(flags: object) -> list[str]:
    return [str(flag) for flag in flags] if isinstance(flags, list) else str(flags or "").split()


def _yaml(package: Package, path: str) -> dict[str, Any]:
    try:
        import yaml
    except ImportError:
        raise JudgeError(f"reading {package.marker} needs PyYAML: pip install pyyaml") from None
    try:
        return dict(yaml.safe_load(package.text(path)) or {})
    except yaml.YAMLError as error:
        raise JudgeError(f"{package.top}{path} is not valid YAML", str(error)) from None


def _polygon(package: Package) -> None:
    from xml.etree import ElementTree

    problem = ElementTree.fromstring(package.source.read(package.marker))
    package.case_folders = ("tests/",)
    if milliseconds := problem.findtext("judging/testset/time-limit"):
        package.settings["time_limit"] = int(milliseconds) / 1000
    if size := problem.findtext("judging/testset/memory-limit"):
        package.settings["memory_limit"] = int(size) / MB
    for judging in problem.iterfind("judging"):
        for side in ("input", "output"):
            if (name := judging.get(f"{side}-file", "")) not in ("", "stdin", "stdout"):
                package.settings[f"{side}_file"] = name
    for role in ("checker", "interactor"):
        for source in problem.iterfind(f"assets/{role}/source"):
            package.take_program(
                role, [package.top + source.get("path", "")], (package.top + "files",)
            )
            if role == "interactor":
                package.settings["interactive"], package.lone_inputs = True, r"/\d+$"


def _library_checker(package: Package) -> None:
    import tomllib

    info = tomllib.loads(package.text("info.toml"))
    package.case_folders = ("in/", "out/")
    package.settings = {"time_limit": info["timelimit"], "memory_limit": LIBRARY_CHECKER_MEMORY_MB}
    package.take_program("checker", [package.top + "checker.cpp"], (package.top + "../../common",))


FORMATS: dict[str, Callable[[Package], None]] = {
    "problem.yaml": _kattis,
    "problem.xml": _polygon,
    "info.toml": _library_checker,
}


def find_package(source: Source) -> Package | None:
    markers = [path for path in source.paths if posixpath.basename(path) in FORMATS]
    if len({posixpath.dirname(marker) for marker in markers}) > 1:
        raise JudgeError(f"{markers[0]} and {markers[-1]} belong to two packages; add one of them")
    if not markers:
        return None
    package = Package(source, markers[0])
    try:
        FORMATS[posixpath.basename(package.marker)](package)
    except (ValueError, TypeError, AttributeError, KeyError, SyntaxError, RecursionError) as error:
        raise JudgeError(f"{package.marker} is not as its format says: {error}") from None
    settings.check(package.marker, package.settings)
    return package
