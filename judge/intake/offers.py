"""Store a whole puzzle, from the browser extension or from a page. One that is there is joined."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from judge import casefile
from judge.intake.adding import add_settings
from judge.model import JudgeError
from judge.workspace import settings, store
from judge.workspace.find import Root, saved_at
from judge.workspace.puzzles import STATEMENT_FILE
from judge.workspace.scaffold import objection, start_puzzle
from judge.workspace.store import held

MOST_COMPARED = 30  # A page joins only one of the latest puzzles, unless it bears its name.


class Offer(NamedTuple):
    title: str
    settings: dict[str, Any]
    cases: list[tuple[bytes, bytes]]
    warnings: list[str]
    statement: str = ""
    has_title: bool = True  # Else `title` is only its first words.


class Arrival(NamedTuple):
    name: str
    is_new: bool
    added: list[str]  # The names of its new cases.
    warnings: list[str]
    settings: dict[str, object]  # Those that it gained.
    has_gained_statement: bool = False


def name_for(title: str) -> str:
    return store.safe_name(_words(title) or "puzzle")


def _words(text: str) -> str:
    """Letters, their accents and digits stay, in any script. All else separates words."""
    letters = unicodedata.normalize("NFKC", text).lower()
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in letters)
    return "-".join("".join(kept).split())


def save(root: Root, offer: Offer, name: str = "") -> Arrival:
    """With no name, it takes one from the title."""
    with store.all_or_nothing(root.path) as new:
        name = name or next(_same_puzzles(root, offer), "") or _free_name(root, offer)
        is_new = not os.path.isdir(root.folder(name))
        start_puzzle(new, root, name, reading=lambda: _reading_code(offer))
        folder = store.CaseFolder(root.folder(name))
        added, warnings = [], [f"{name} {warning}" for warning in offer.warnings]
        for given, answer in offer.cases:
            if offer.statement and folder.has_input_like(given):
                continue  # A page's spaces and line ends are less sure than a stored case's.
            twin = folder.find(held(given), None)
            stored = folder.add(new, store.numbered(""), held(given), held(answer))
            if stored.is_new:
                added.append(stored.name)
            if stored.is_new and twin not in (None, stored.name):
                cases = f"cases {twin} and {stored.name} of {name}"
                warnings.append(f"{cases} differ only in their answer; delete the wrong one")
        has_gained = bool(offer.statement) and _add_statement(new, folder.path, offer, warnings)
        gained = {}
        if is_new or offer.statement:
            gained = add_settings(new, folder.path, offer.settings, "the page", warnings)
    return Arrival(name, is_new, added, warnings, gained, has_gained)


def _add_statement(new: store.NewFiles, folder: str, offer: Offer, warnings: list[str]) -> bool:
    """False if it was there already."""
    stem, suffix = os.path.splitext(STATEMENT_FILE)
    paths = (os.path.join(folder, name + suffix) for name in store.like(stem))
    path = next(path for path in paths if not os.path.lexists(path) or _holds(path, offer))
    if os.path.basename(path) != STATEMENT_FILE:
        warnings.append(
            f"{STATEMENT_FILE} is another text, and stays in use; this page is in {path}"
        )
    if os.path.lexists(path):
        return False
    new.file(path, offer.statement.encode())
    return True


def _holds(path: str, offer: Offer) -> bool:
    with suppress(JudgeError):
        return casefile.read_text(path).split() == offer.statement.split()
    return False


def _reading_code(offer: Offer) -> str:
    from judge.intake.page import reading_code_for

    return reading_code_for(offer)


def _same_puzzles(root: Root, offer: Offer) -> Iterator[str]:
    names, base = root.folder_names(), name_for(offer.title)
    for name in names:
        if re.fullmatch(rf"{re.escape(base)}(-\d+)?", name) and _is_stored(
            root.folder(name), offer
        ):
            yield name
    # The extension and the page may word a title differently. But an easy and a hard version share
    # their samples, so one's name must be on the other's page.
    page = _words(offer.statement[:5000])
    for name in sorted(names, key=lambda name: -saved_at(root.folder(name)))[:MOST_COMPARED]:
        if offer.statement:
            is_named = f"-{name}-" in f"-{page}-" or not offer.has_title
        else:
            is_named = f"-{base}-" in f"-{_words(_statement_in(root.folder(name))[:5000])}-"
        if is_named and _has_samples(root.folder(name), offer):
            yield name


def _statement_in(folder: str) -> str:
    with suppress(JudgeError):
        return casefile.read_text(os.path.join(folder, STATEMENT_FILE))
    return ""


def _is_stored(folder: str, offer: Offer) -> bool:
    """A puzzle of the same title is the same one if it has the same URL, or the same samples."""
    url = offer.settings.get("url", "")
    its_url = settings.read(os.path.join(folder, settings.PUZZLE_FILE)).values.get("url", "")
    if (url and its_url == url) or (offer.statement and _statement_in(folder) == offer.statement):
        return True
    may_be_same = its_url == url or (bool(offer.statement) and offer.has_title)
    if may_be_same and not (offer.cases and store.CaseFolder(folder).known):
        return offer.has_title or not _statement_in(folder)
    return _has_samples(folder, offer)


def _has_samples(folder: str, offer: Offer) -> bool:
    stored = store.CaseFolder(folder)
    if offer.statement or _statement_in(folder):  # A page may have given only some of them.
        return any(stored.has_input_like(given) for given, _ in offer.cases)
    return bool(offer.cases) and all(stored.find(held(a), held(b)) for a, b in offer.cases)


def _free_name(root: Root, offer: Offer) -> str:
    def is_free(name: str) -> bool:
        paths = root.script(name), root.folder(name)
        return not objection(root, name) and not any(map(os.path.lexists, paths))

    return next(filter(is_free, store.like(name_for(offer.title))))
