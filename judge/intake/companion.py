"""Read a puzzle sent by the Competitive Companion extension, and store it."""

import json
import os
import re
import unicodedata
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from judge.model import JudgeError
from judge.workspace import settings, store
from judge.workspace.find import Root
from judge.workspace.scaffold import objection, start_puzzle
from judge.workspace.sites import site_at
from judge.workspace.store import Content, held


class Offer(NamedTuple):
    title: str
    settings: dict[str, Any]
    cases: list[tuple[Content, Content]]
    warnings: list[str]


class Arrival(NamedTuple):
    name: str
    is_new: bool
    added: list[str]  # The names of its new cases.
    warnings: list[str]


def parse(body: bytes) -> Offer:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"the body is not JSON: {error}") from None
    title = _text(fields, "name")
    if not isinstance(tests := fields.get("tests"), list):
        raise JudgeError("'tests' must be a list")
    cases = [(_content(test, "input"), _content(test, "output")) for test in tests]
    chosen: dict[str, Any] = {} if fields.get("url") is None else {"url": _text(fields, "url")}
    for key, field, unit in (("time_limit", "timeLimit", 1000), ("memory_limit", "memoryLimit", 1)):
        if value := fields.get(field):  # Null or 0 where the page states no limit.
            if not settings.KEYS[key].requirement.allows(value):
                raise JudgeError(f"'{field}' must be a number above 0")
            chosen[key] = value / unit
    with suppress(ValueError):
        if site := site_at(urlsplit(chosen.get("url", "")).hostname or ""):
            chosen["site"] = site.name
    warnings = []
    if fields.get("interactive"):
        chosen["interactive"] = True
        warnings.append("is interactive: it needs an interact.py, and cases that it can read")
    for field, usual in (("input", "stdin"), ("output", "stdout")):
        if isinstance(way := fields.get(field), dict) and way.get("type", usual) != usual:
            if settings.FILE_NAME.allows(way.get("fileName")):
                chosen[f"{field}_file"] = _text(way, "fileName")
            else:
                warnings.append(
                    f"has no plain file name for its {field}; set {field}_file yourself"
                )
    return Offer(title, chosen, cases, warnings)


def _content(test: Any, key: str) -> Content:
    return held(_text(test, key).encode())


def _text(fields: Any, key: str) -> str:
    if not isinstance(fields, dict):
        raise JudgeError(f"expected a JSON object with '{key}'")
    if not isinstance(value := fields.get(key), str) or re.search("[\ud800-\udfff]", value):
        raise JudgeError(f"'{key}' must be a string of valid text")
    return value


def name_for(title: str) -> str:
    """Letters, their accents and digits stay, in any script. All else separates words."""
    letters = unicodedata.normalize("NFKC", title).lower()
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in letters)
    return store.safe_name("-".join("".join(kept).split()) or "puzzle")


def save(root: Root, offer: Offer) -> Arrival:
    base = name_for(offer.title)
    with store.all_or_nothing(root.path) as new:
        namesakes = (
            n for n in root.folder_names() if re.fullmatch(rf"{re.escape(base)}(-\d+)?", n)
        )
        known = next((name for name in namesakes if _is_stored(root.folder(name), offer)), None)
        name = known or next(name for name in store.like(base) if _is_free(root, name))
        start_puzzle(new, root, name)
        folder = store.CaseFolder(root.folder(name))
        if not known:
            path = os.path.join(folder.path, settings.PUZZLE_FILE)
            new.file(path, settings.as_toml(offer.settings))
        added, warnings = [], [f"{name} {warning}" for warning in offer.warnings]
        for given, answer in offer.cases:
            twin = folder.find(given, None)
            stored = folder.add(new, store.numbered(""), given, answer)
            if stored.is_new:
                added.append(stored.name)
            if stored.is_new and twin not in (None, stored.name):
                cases = f"cases {twin} and {stored.name} of {name}"
                warnings.append(f"{cases} differ only in their answer; delete the wrong one")
    return Arrival(name, not known, added, warnings)


def _is_stored(folder: str, offer: Offer) -> bool:
    """A puzzle of the same title is the same one if it has the same URL, or the same samples."""
    url = offer.settings.get("url", "")
    has_same_url = (
        settings.read(os.path.join(folder, settings.PUZZLE_FILE)).values.get("url", "") == url
    )
    if has_same_url and url:
        return True
    stored = store.CaseFolder(folder)
    if has_same_url and not (stored.known and offer.cases):
        return True
    return bool(offer.cases) and all(stored.find(*case) for case in offer.cases)


def _is_free(root: Root, name: str) -> bool:
    paths = root.script(name), root.folder(name)
    return not objection(root, name) and not any(map(os.path.lexists, paths))
