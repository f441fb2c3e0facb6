"""Lines of several kinds: their stated forms, and what each does to a collection."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations, product

from judge.prose.clauses import Clause
from judge.shape.expressions import Op
from judge.shape.layout import KIND, Layout, Line, walk
from judge.shape.rules.columns import Among, Some
from judge.shape.rules.queries import NonEmpty, Present
from judge.shape.statement.context import Context, Meaning
from judge.shape.statement.formulas import UnreadableError
from judge.shape.statement.marking import ANY_NAME, NAME
from judge.shape.statement.statement import Statement
from judge.shape.statement.vocabulary import Choice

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
ADDS_ONLY_NEW = re.compile(r"guarantee[^.]*(?:is not|isn't|not already|does not) (?:in|\w+ in)")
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


def in_queries(clause: Clause[Meaning], context: Context) -> list[Choice]:
    """The rest of the sentence holds only for the kind of query that it names."""
    starts = context.known.starts
    if len(kinds := kinds_named(context.sentence, starts)) == 1:
        context.guards += (Op("=", (KIND, starts.index(kinds[0]) + 1)),)
    elif not starts:
        name, number = _plain_kind(context)
        context.guards += (Op("=", (name, number)),)
    return []


def some_query(clause: Clause[Meaning], context: Context) -> Iterator[Choice]:
    if not (starts := context.known.starts):
        name, number = _plain_kind(context)
        yield [Some((name,), number)]
    elif kinds := kinds_named(context.sentence, starts):
        yield [Some((KIND,), starts.index(kinds[0]) + 1)]
    else:
        raise UnreadableError


def _plain_kind(context: Context) -> tuple[str, int]:
    """Where all kinds have one form, the kind is just the first value of the line."""
    places = context.known.scopes.places
    numbers = kinds_named(context.sentence, [str(number + 1) for number in range(len(ORDINALS))])
    if not places[-1].repeats or len(numbers) != 1:
        raise UnreadableError
    first = next(place for place in places if place.repeats == places[-1].repeats)
    return first.field.name, int(numbers[0])


def from_the_list(clause: Clause[Meaning], context: Context) -> Iterator[Choice]:
    """The stored inputs tell which of the later values it is said of."""
    columns = context.known.columns
    yield [Among((name, pool)) for pool, name in combinations(columns, 2)][::-1]


def on_collection(rule: type[Present]) -> Meaning:
    def read(clause: Clause[Meaning], context: Context) -> Iterator[Choice]:
        starts, statement = context.known.starts, context.known.statement
        roles = roles_of(starts, statement.story + statement.given)
        needs = dict.fromkeys(kinds_named(context.sentence, starts), "needs")
        if set(roles.values()) <= {"takes"}:
            readings = safest_roles(context.known.shape.layout, needs, rule is Present)
            context.is_unsure = True
        else:
            if ADDS_ONLY_NEW.search(" ".join(statement.own + statement.story)):
                roles = {start: role.replace("adds", "adds_new") for start, role in roles.items()}
            others = dict.fromkeys(starts, "needs") if rule is NonEmpty else {}
            readings = [others | needs | roles, needs | roles, roles]
        context.is_unsure |= any(t.kind == "NUMBER" and t.value != 1 for t in clause["size"])
        yield [rule((), tuple(sorted(each.items()))) for each in readings]

    return read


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
