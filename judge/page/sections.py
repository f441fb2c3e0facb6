"""A page's sections, each as plain text with its formulas spelt one way."""

import re
from dataclasses import dataclass

from judge.page.headings import SAMPLES, Kind, Part, parts_of
from judge.page.typeset import Typesetting


@dataclass(frozen=True)
class Page:
    parts: list[Part]
    story: str
    constraints: str
    input: str
    output: str
    subtasks: str
    is_flattened: bool  # Its powers may have lost their height: 105 for 10^5.


def read_page(text: str) -> Page:
    text = re.sub("\r\n?", "\n", text).replace("\u00a0", " ").removeprefix("\ufeff")
    parts = parts_of(text)
    own: dict[Kind, list[str]] = {kind: [] for kind in Kind}
    has_samples_ended = False
    for part in parts:
        kind = part.kind
        if kind is Kind.EDITORIAL and own[Kind.INPUT]:
            break
        if kind in (Kind.EXAMPLE, Kind.NOTES) and not own[Kind.INPUT]:
            kind = Kind.STORY
        # What is below the samples is only used for a section that the page has lacked so far.
        if not (has_samples_ended and "".join(own[kind]).strip()):
            own[kind] += [*part.lines, ""]
        has_samples_ended |= kind in SAMPLES and bool(own[Kind.INPUT])
    if not own[Kind.INPUT]:  # Some people store only what is under that heading.
        own[Kind.INPUT], own[Kind.STORY] = own[Kind.STORY], []
    wanted = (Kind.STORY, Kind.CONSTRAINTS, Kind.INPUT, Kind.OUTPUT, Kind.SUBTASKS)
    raw = ["\n".join(own[kind]) for kind in wanted]
    story, constraints, given, output, subtasks = map(Typesetting("\n".join(raw)).undone, raw)
    is_flattened = not re.search(r"10\^", f"{constraints}\n{given}")
    return Page(parts, story, constraints, given, output, subtasks, is_flattened)
