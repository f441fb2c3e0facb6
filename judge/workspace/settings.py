"""A puzzle's settings, from its flags, then `puzzle.toml`, then the defaults."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from judge import casefile
from judge.model import COMPARE_MODES, JudgeError

FILE_NAME = "puzzle.toml"
DEFAULTS = {"url": "", "time_limit": 2, "memory_limit": 256, "compare": "lines", "tolerance": None}
LARGEST = 1e9


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of an error message: the known name nearest to a misspelt one, if any is near."""
    import difflib

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, n=1)
    return f"; did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""


def requirement(key: str, value: object) -> str:
    """What a setting's value must be, or "" if this one will do."""
    if key == "url":
        return "" if isinstance(value, str) else "must be a string"
    if key == "compare":
        return "" if value in COMPARE_MODES else "must be lines, exact or tokens"
    number = value if isinstance(value, int | float) and not isinstance(value, bool) else -1
    if key == "tolerance":
        return "" if 0 <= number < LARGEST else "must be a number, 0 or more"
    unit = "seconds" if key == "time_limit" else "megabytes"
    return "" if 0 < number < LARGEST else f"must be a number of {unit} above 0"


def read(folder: str) -> dict[str, Any]:
    path = os.path.join(folder, FILE_NAME)
    if not os.path.lexists(path):
        return {}
    import tomllib

    try:
        stored = tomllib.loads(b"".join(casefile.clean_chunks(path)).decode())
    except ValueError as error:
        raise JudgeError(f"{path}: {error}") from None
    except OSError as error:
        raise JudgeError(f"cannot read {path}: {error.strerror}") from None
    for key, value in stored.items():
        if key not in DEFAULTS:
            advice = suggestion(key, DEFAULTS) or f"; the keys are {', '.join(DEFAULTS)}"
            raise JudgeError(f"{path}: unknown key '{key}'{advice}")
        if problem := requirement(key, value):
            raise JudgeError(f"{path}: {key} {problem}, not {value!r}")
    return stored


def as_toml(settings: Mapping[str, str | float]) -> bytes:
    def written(value: str | float) -> str:
        if not isinstance(value, str):
            return repr(value).removesuffix(".0")
        escaped = (c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08x}" for c in value)
        return f'"{"".join(escaped)}"'

    return "".join(f"{key} = {written(value)}\n" for key, value in settings.items()).encode()


def resolve(folder: str, flags: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: flags[key] for key in DEFAULTS if flags.get(key) is not None}
    settings = DEFAULTS | read(folder) | given
    if given.get("compare", "tokens") != "tokens" and "tolerance" not in given:
        settings["tolerance"] = None  # The flag beats the file's tolerance, which implies tokens.
    if settings["tolerance"] is not None:
        settings["compare"] = "tokens"
    return settings
