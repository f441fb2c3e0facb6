"""Lines of several kinds: their stated forms, and what each does to a collection."""

import re
from collections.abc import Collection
from itertools import product

from judge.shape.layout import Layout, Line, walk
from judge.shape.statement.marking import ANY_NAME, NAME
from judge.shape.statement.statement import Statement

Forms = dict[str, list[str]]  # The names that follow each first word.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
KIND_WORD = r"(?:type|kind|format|form)"
FIRST_WORD = r"[0-9]|[-+?!*]|[A-Z]{2,}|[a-z]{3,}"
# `1 l r` in quotes, after "either" or "or", or at the start of a line.
SPELT_FORM = re.compile(
    rf"""(?:[`"']({FIRST_WORD})[`"']?|(?:^|: |\beither |\bor )([0-9]|[-+?!]|[A-Z]{{2,}}))"""
    rf"((?: {ANY_NAME})+)(?![\w\[]| ?[<>=*@]| (?:lines|integers))"
)
BARE_FORM = re.compile(r"""^[`"']?([0-9]|[A-Z]{2,})[`"']?(?:$| ?[:—-] )""")
LONGEST_DESCRIPTION = 4  # The sentences that tell of one query.
VERBS = {
    "adds": r"\b(?:add|insert|append|push|put|enqueue)",
    "takes": r"\b(?:remov|delet|eras|pop|discard|take|dequeue)",
}


def stated_forms(statement: Statement) -> Forms:
    forms: Forms = {}
    start = ""
    for word in " ".join(each for each in statement.block if each[0] != "@").split():
        if name := re.fullmatch(NAME, word):
            forms.get(start, []).append(name[1])
        elif re.fullmatch(FIRST_WORD, start := word.strip("`'\"")):
            forms[start] = []
    found = (
        forms,
        _in_prose(statement.given),
        _by_type(statement.given),
        _in_prose(statement.story),
    )
    return next((each for each in found if len(each) > 1 and any(each.values())), {})


def _in_prose(sentences: list[str]) -> Forms:
    forms: Forms = {}
    for sentence in sentences:
        for match in SPELT_FORM.finditer(sentence):
            names = [name for name, _ in re.findall(NAME, match[3])]
            forms.setdefault(match[1] or match[2], names)
        if bare := BARE_FORM.match(sentence):
            forms.setdefault(bare[1], [])
        if SPELT_FORM.search(sentence):
            for word in re.findall(rf"""\bor [`"']({FIRST_WORD})[`"'](?! @)""", sentence):
                forms.setdefault(word, [])
    return forms


def kinds_named(sentence: str, starts: list[str]) -> list[str]:
    """Those of a line's first words that the sentence speaks of, as in "the second type"."""
    named = []
    for number, start in enumerate(starts):
        word = re.escape(start)
        if start.isdecimal() and "0" not in starts:
            number = int(start) - 1
        patterns = [
            rf"(?i:\b{KIND_WORD}s?\b.{{0,6}}(?<!\w)(?:\w+(?:,| or| and) )?{word}(?!\w))",
            rf"""(?:^|[`"']|\beither |\bor ){word}(?:[`"':]| @|$| —)""",
        ]
        if start.isalpha():
            patterns.append(rf"\b{word}\b")
        if number < len(ORDINALS):
            patterns.append(rf"(?i:\b{ORDINALS[number]}(?: (?:or|and) \w+)? {KIND_WORD})")
            patterns.append(rf"(?i:\b{ORDINALS[number]} (?:or|and) \w+ {KIND_WORD})")
        if re.search("|".join(patterns), sentence):
            named.append(start)
    return named


def _by_type(sentences: list[str]) -> Forms:
    """For prose such as "If the type is 1, two integers a and b follow"."""
    forms: Forms = {}
    taken = {"i"}
    for sentence in sentences:
        names = [*dict.fromkeys(name for name, _ in re.findall(NAME, sentence))]
        starts = kinds_named(sentence, [*"123456"]) or kinds_named(sentence, ["0"])
        if len(starts) == 1 and re.search(KIND_WORD, sentence):
            forms.setdefault(starts[0], [name for name in names if name not in taken])
        elif not forms:
            taken.update(names)
    return forms


def roles_of(starts: list[str], sentences: list[str]) -> dict[str, str]:
    """Which queries add to a collection, and which take from it, by the verbs that tell of each."""
    told = {start: start.lower() for start in starts}
    current: list[str] = []
    sentences_left = 0
    for sentence in sentences:
        if named := kinds_named(sentence, starts):
            current, sentences_left = named, LONGEST_DESCRIPTION
        if len(current) == 1 and (sentences_left := sentences_left - 1) >= 0:
            told[current[0]] += f" {sentence.lower().partition('guarantee')[0]}"
    roles = {}
    for start, text in told.items():
        found = [role for role, verbs in VERBS.items() if re.search(verbs, text)]
        if len(found) == 2 and "otherwise" in text:
            roles[start] = "toggles"
        elif len(found) == 1:
            roles[start] = found[0]
    return roles


def safest_roles(
    layout: Layout, promised: Collection[str], may_toggle: bool
) -> list[dict[str, str]]:
    """Readings for when nothing tells what the queries do, the one that allows least first.

    The `promised` ones use what is there, so the one other query that has a value must add it.
    """
    lines = (item for item in walk(layout) if isinstance(item, Line) and len(item.forms) > 1)
    with_values = {str(form[0]) for line in lines for form in line.forms if len(form) > 1}
    if not promised or len(adding := with_values.difference(promised)) != 1:
        return []
    return [
        dict.fromkeys(adding, adds) | dict.fromkeys(promised, uses)
        for adds, uses in product(
            ("toggles", "adds") if may_toggle else ("adds",), ("takes", "needs")
        )
    ]
