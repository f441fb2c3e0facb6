"""What the online judges run, as gathered in December 2026. docs/paste.md gives the sources."""

from typing import NamedTuple

from judge.model import Matching

KB = 1024
BY_TOKENS = Matching("tokens")


class Site(NamedTuple):
    name: str
    host: str
    cpython: tuple[int, int] | None = None  # The oldest that it currently offers, if any.
    pypy: tuple[int, int] | None = None
    packages: tuple[str, ...] = ()
    cpython_packages: tuple[str, ...] = ()
    source_size: int = 64 * KB
    size_unit: str = "bytes"  # Or "characters".
    comparison: Matching = BY_TOKENS
    lacks: tuple[str, ...] = ()  # Standard modules, and built-in functions with their ().
    variables: tuple[tuple[str, str], ...] = ()
    has_hacks: bool = False  # Contestants attack each other's dictionaries.
    unconfirmed: tuple[str, ...] = ()  # "python", "size": these may warn, but never block a paste.


NO_SITE = Site("", "", cpython=(3, 10), pypy=(3, 10), comparison=Matching())
PROFILES = (
    Site(
        "codeforces",
        "codeforces.com",
        cpython=(3, 13),
        pypy=(3, 10),
        comparison=Matching("tokens", caseless_words=(b"yes", b"no")),
        lacks=("resource", "fcntl", "termios", "pwd"),
        has_hacks=True,
        unconfirmed=("size",),
    ),
    Site(
        "atcoder",
        "atcoder.jp",
        cpython=(3, 13),
        pypy=(3, 11),
        packages=(
            *("numpy", "scipy", "sympy", "networkx", "sortedcontainers"),
            *("more_itertools", "bitarray", "atcoder"),
        ),
        cpython_packages=("numba",),
        source_size=512 * KB,
        variables=(("PYTHONINTMAXSTRDIGITS", "0"),),
        unconfirmed=("size",),
    ),
    Site(
        "codingame",
        "codingame.com",
        cpython=(3, 11),
        packages=("numpy", "pandas", "scipy"),
        source_size=100_000,
        size_unit="characters",
        comparison=Matching("lines"),
    ),
    Site(
        "kattis",
        "kattis.com",
        pypy=(3, 11),
        source_size=128 * KB,
        comparison=Matching("tokens", ignores_case=True),
    ),
    Site(
        "usaco",
        "usaco.org",
        cpython=(3, 6),
        source_size=100_000,
        comparison=Matching("exact"),
        unconfirmed=("python", "size"),
    ),
    Site("cses", "cses.fi", cpython=(3, 12), pypy=(3, 9), source_size=128_000),
    Site(
        "dmoj",
        "dmoj.ca",
        cpython=(3, 10),
        pypy=(3, 10),
        size_unit="characters",
        comparison=Matching("tokens by line"),
        lacks=("exit()", "quit()"),
        unconfirmed=("python",),
    ),
)
SITES = {site.name: site for site in PROFILES}


def site_at(host: str) -> Site | None:
    return next((site for site in PROFILES if f".{host}".endswith(f".{site.host}")), None)
