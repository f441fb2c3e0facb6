"""Which Python runs a solution: the user's choice, else the site's, else the judge's own."""

import ast
import os
import sys
from contextlib import suppress

from judge import casefile
from judge.programs.interpreters import describe, find_executable, installed
from judge.workspace.settings import Settings
from judge.workspace.sites import Site


def python_for(settings: Settings, script: str = "") -> str:
    name = name_of_sites_python(settings.profile)
    if "python" not in settings.origins and name in ("", f"python3.{sys.version_info.minor}"):
        return sys.executable
    if "python" in settings.origins:
        name = settings.path("python") if os.path.dirname(settings.python) else settings.python
        return describe(find_executable(name, settings.origin("python"))).path
    theirs = installed(name)
    if theirs and theirs.version and _has_packages(theirs.search_path, script):
        return theirs.path
    return sys.executable


def name_of_sites_python(site: Site) -> str:
    """Such as python3.13, or "" if the site's version is not known."""
    if not site.name or "python" in site.unconfirmed:
        return ""
    kind, version = ("python", site.cpython) if site.cpython else ("pypy", site.pypy or ())
    return kind + ".".join(map(str, version))


def _has_packages(search_path: tuple[str, ...], script: str) -> bool:
    """Whether it has each package that the script imports from the judge's own Python."""
    from judge.programs import imports

    with suppress(OSError, SyntaxError, ValueError, RecursionError):
        nodes = ast.walk(ast.parse(casefile.read(script)))
        tops = {name.partition(".")[0] for node in nodes for name in imports.names_in(node)}
        ours = [
            top for top in tops - sys.stdlib_module_names if top and imports.find(top, sys.path[1:])
        ]
        return all(imports.find(top, search_path) for top in ours)
    return True
