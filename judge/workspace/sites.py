"""What the online judges run, as gathered in December 2026. docs/sites.md gives the sources."""

import re
from dataclasses import dataclass

from judge.model import Matching

KB = 1024
BY_TOKENS = Matching("tokens")


@dataclass(frozen=True)
class Site:
    name: str
    hosts: tuple[str, ...]
    cpython: tuple[int, int] | None = None  # The oldest that it currently offers, if any.
    pypy: tuple[int, int] | None = None
    packages: tuple[str, ...] = ()
    cpython_packages: tuple[str, ...] = ()
    source_size: int = 64 * KB
    size_unit: str = "bytes"  # Or "characters".
    comparison: Matching = BY_TOKENS
    lacks: tuple[str, ...] = ()  # Built-in functions.
    variables: tuple[tuple[str, str], ...] = ()
    has_hacks: bool = False  # Its tests attack dictionaries with keys that collide.
    is_windows: bool = False
    stack_mb: float = 8  # Unconfirmed everywhere, so it leads only to warnings.
    banner: str = ""  # A pattern for a line of its pages' heads or feet.
    unconfirmed: tuple[str, ...] = ()  # "python", "size": these may warn, but never block a paste.


NO_SITE = Site("", (), cpython=(3, 10), pypy=(3, 10), comparison=Matching())
PROFILES = (
    Site(
        "codeforces",
        ("codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"),
        cpython=(3, 13),
        pypy=(3, 10),
        comparison=Matching("tokens", caseless_words=(b"yes", b"no")),
        is_windows=True,
        stack_mb=1,
        banner=r"Codeforces(?: \(c\)| (?:\w+ )?Round\b| *$)|Educational Codeforces",
        has_hacks=True,
        unconfirmed=("size",),
    ),
    Site(
        "atcoder",
        ("atcoder.jp",),
        cpython=(3, 13),
        pypy=(3, 11),
        packages=(
            *("numpy", "scipy", "sympy", "networkx", "sortedcontainers"),
            *("more_itertools", "bitarray", "atcoder", "mpmath", "acl_cpp", "pandas"),
            *("sklearn", "shapely", "pulp", "z3", "cppyy"),
        ),
        cpython_packages=tuple(
            "numba gmpy2 ortools polars rustworkx lightgbm torch Cython".split()
        ),
        banner=r"AtCoder (?:Beginner|Regular|Grand) Contest \d|Copyright .*AtCoder Inc",
        source_size=512 * KB,
        variables=(("PYTHONINTMAXSTRDIGITS", "0"),),
        unconfirmed=("size",),
    ),
    Site(
        "codingame",
        ("codingame.com",),
        cpython=(3, 11),
        packages=("numpy", "pandas", "scipy"),
        source_size=100_000,
        size_unit="characters",
        comparison=Matching("lines"),
        banner="CodinGame *$",
    ),
    Site(
        "kattis",
        ("kattis.com",),
        pypy=(3, 11),
        source_size=128 * KB,
        comparison=Matching("tokens", ignores_case=True),
        banner="Kattis *$|.* \u2013 Kattis|Powered by Kattis",
    ),
    Site(
        "usaco",
        ("usaco.org",),
        cpython=(3, 6),
        source_size=100_000,
        comparison=Matching("exact"),
        banner=r"USACO \d{4} .*Contest",
        unconfirmed=("python", "size"),
    ),
    Site(
        "cses",
        ("cses.fi",),
        cpython=(3, 12),
        pypy=(3, 9),
        source_size=128_000,
        has_hacks=True,
        banner="CSES(?: Problem Set| *$| - )",
    ),
    Site(
        "dmoj",
        ("dmoj.ca",),
        cpython=(3, 10),
        pypy=(3, 10),
        size_unit="characters",
        comparison=Matching("tokens by line"),
        lacks=("exit", "quit"),
        banner="DMOJ *$|.* - DMOJ|proudly powered by DMOJ",
        unconfirmed=("python",),
    ),
)
SITES = {site.name: site for site in PROFILES}


def site_at(host: str) -> Site | None:
    for site in PROFILES:
        if f".{host}".endswith(tuple(f".{own}" for own in site.hosts)):
            return site
    return None


def site_shown_in(page: str) -> Site | None:
    """The one site whose address or banner starts a line. A story may mention any site."""
    hosts = re.findall(r"(?m)^\W*(?:\w+: *)?https?://([\w.-]+)", page)
    shown = {site_at(host) for host in hosts}
    shown.update(site for site in PROFILES if re.search(rf"(?m)^ *(?:{site.banner})", page))
    shown.discard(None)
    return shown.pop() if len(shown) == 1 else None
