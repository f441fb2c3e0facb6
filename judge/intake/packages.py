"""The formats of problem packages."""

import posixpath
import re
import tomllib
from collections.abc import Callable
from xml.etree import ElementTree

from judge.intake.kattis import read_kattis
from judge.intake.package import Package
from judge.intake.sources import Source
from judge.model import MB, JudgeError
from judge.workspace import settings

LIBRARY_CHECKER_MEMORY_MB = 1024


def _polygon(package: Package) -> None:
    problem = ElementTree.fromstring(package.source.read(package.marker))
    package.case_folders = ("tests/",)
    if milliseconds := problem.findtext("judging/testset/time-limit"):
        package.settings["time_limit"] = int(milliseconds) / 1000
    if size := problem.findtext("judging/testset/memory-limit"):
        package.settings["memory_limit"] = int(size) / MB
    listed = len(problem.findall("judging/testset[@name='tests']/tests/test"))
    inputs = [path for path in package.under("tests/") if re.search(r"/\d+$", path)]
    answers = [path for path in package.under("tests/") if path.endswith(".a")]
    if len(inputs) < listed or (
        len(answers) < listed and problem.find("assets/interactor") is None
    ):
        package.warnings.append(
            f"the package lists {listed} tests, but has {len(inputs)} inputs and {len(answers)} "
            "answers: run its doall.sh first, or download the full package from Polygon"
        )
    for judging in problem.iterfind("judging"):
        if (runs := judging.get("run-count", "1")) != "1":
            raise JudgeError(
                f"nothing was added: {package.marker} has run-count {runs}, "
                "and the judge can run a solution only once on each case"
            )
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
    info = tomllib.loads(package.text("info.toml"))
    package.case_folders = ("in/", "out/")
    package.settings = {"time_limit": info["timelimit"], "memory_limit": LIBRARY_CHECKER_MEMORY_MB}
    package.take_program("checker", [package.top + "checker.cpp"], (package.top + "../../common",))


FORMATS: dict[str, Callable[[Package], None]] = {
    "problem.yaml": read_kattis,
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
