"""Read a puzzle sent by the Competitive Companion extension, and store it."""

import json
import os
import re
import unicodedata
from typing import Any, NamedTuple

from judge.model import JudgeError
from judge.workspace import settings, store
from judge.workspace.find import Root
from judge.workspace.scaffold import objection, start_puzzle


class Offer(NamedTuple):
    title: str
    settings: dict[str, Any]
    cases: list[tuple[bytes, bytes]]
    obstacles: list[str]  # Why the judge cannot run it.


def parse(body: bytes) -> Offer:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"the body is not JSON: {error}") from None
    title = _text(fields, "name")
    if not isinstance(tests := fields.get("tests"), list):
        raise JudgeError("'tests' must be a list")
    cases = [(_text(test, "input").encode(), _text(test, "output").encode()) for test in tests]
    chosen: dict[str, Any] = {} if fields.get("url") is None else {"url": _text(fields, "url")}
    for key, field, unit in (("time_limit", "timeLimit", 1000), ("memory_limit", "memoryLimit", 1)):
        if value := fields.get(field):  # Null or 0 where the page states no limit.
            if settings.requirement(key, value):
                raise JudgeError(f"'{field}' must be a number above 0")
            chosen[key] = value / unit
    obstacles = ["is interactive"] if fields.get("interactive") else []
    for field, usual in (("input", "stdin"), ("output", "stdout")):
        if isinstance(way := fields.get(field), dict) and way.get("type", usual) != usual:
            obstacles.append(f"uses a file for its {field}")
    return Offer(title, chosen, cases, obstacles)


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


def save(root: Root, offer: Offer) -> store.Stored:
    base = name_for(offer.title)
    with store.all_or_nothing() as new:
        for name in root.folder_names():
            is_namesake = re.fullmatch(re.escape(base) + r"(-\d+)?", name)
            if is_namesake and _is_stored(root.folder(name), offer):
                start_puzzle(new, root, name)
                return store.Stored(name, is_new=False)
        name = next(name for name in store.like(base) if _is_free(root, name))
        start_puzzle(new, root, name)
        folder = store.CaseFolder(root.folder(name))
        new.file(os.path.join(folder.path, settings.FILE_NAME), settings.as_toml(offer.settings))
        for given, answer in offer.cases:
            folder.add(new, store.numbered(""), given, answer)
    return store.Stored(name, is_new=True)


def _is_stored(folder: str, offer: Offer) -> bool:
    """The URL tells two puzzles of one title apart. Without one, the cases have to."""
    url = offer.settings.get("url", "")
    if settings.read(folder).get("url", "") != url:
        return False
    if url:
        return True
    stored = store.CaseFolder(folder)
    return all(stored.find(*case) for case in offer.cases)


def _is_free(root: Root, name: str) -> bool:
    paths = root.script(name), root.folder(name)
    return not objection(name) and not any(map(os.path.lexists, paths))
