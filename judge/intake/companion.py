"""Read a puzzle sent by the Competitive Companion extension."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from judge.intake.offer import Offer
from judge.model import JudgeError
from judge.workspace import settings
from judge.workspace.sites import site_at


def parse(body: bytes) -> Offer:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"the body is not JSON: {error}") from None
    title = _text(fields, "name")
    if not isinstance(tests := fields.get("tests"), list):
        raise JudgeError("'tests' must be a list")
    cases = [(_text(test, "input").encode(), _text(test, "output").encode()) for test in tests]
    stated: dict[str, Any] = {} if fields.get("url") is None else {"url": _text(fields, "url")}
    for key, field, unit in (("time_limit", "timeLimit", 1000), ("memory_limit", "memoryLimit", 1)):
        if value := fields.get(field):  # Null or 0 where the page states no limit.
            if not settings.KEYS[key].allows(value):
                raise JudgeError(f"'{field}' must be a number above 0")
            stated[key] = value / unit
    with suppress(ValueError):
        if site := site_at(urlsplit(stated.get("url", "")).hostname or ""):
            stated["site"] = site.name
    warnings = []
    if fields.get("interactive"):
        stated["interactive"] = True
        warnings.append("is interactive: it needs an interact.py, and cases that it can read")
    ways = {side: way for side in ("input", "output") if isinstance(way := fields.get(side), dict)}
    if ways.get("input", {}).get("type") == "regex":
        ways = {}  # As in the Hacker Cup, where the user runs the solution on a download.
    for side, way in ways.items():
        if way.get("type") == "file" and settings.FILE_NAME.allows(way.get("fileName")):
            stated[f"{side}_file"] = _text(way, "fileName")
        elif way.get("type") == "file":
            warnings.append(f"has no plain file name for its {side}; set {side}_file yourself")
    return Offer(title, stated, cases, warnings)


def _text(fields: Any, key: str) -> str:
    if not isinstance(fields, dict):
        raise JudgeError(f"expected a JSON object with '{key}'")
    if not isinstance(value := fields.get(key), str) or re.search("[\ud800-\udfff]", value):
        raise JudgeError(f"'{key}' must be a string of valid text")
    return value
