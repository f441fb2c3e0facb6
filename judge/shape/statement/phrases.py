"""The rules that a sentence gives in words. Each row of PHRASES reads one way to say one rule."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from judge.shape.layout import KIND
from judge.shape.rules.base import Rule
from judge.shape.rules.columns import (
    AllDistinct,
    Decreasing,
    Distinct,
    Increasing,
    NonIncreasing,
    Permutation,
    Some,
    Sorted,
)
from judge.shape.rules.comparisons import Prime, compare
from judge.shape.rules.graphs import Acyclic, Connected, Simple, Tree
from judge.shape.rules.queries import NonEmpty, Present
from judge.shape.rules.strings import Contains, DistinctLetters, Once
from judge.shape.statement import amounts
from judge.shape.statement.alphabets import listed_letters
from judge.shape.statement.amounts import AT_LEAST, AT_MOST, Limit
from judge.shape.statement.comparisons import comparisons
from judge.shape.statement.marking import ANY_NAME, unmarked
from judge.shape.statement.queries import ORDINALS, kinds_named, roles_of, safest_roles
from judge.shape.statement.sentence import RUN_OF_NAMES, Choice, Sentence
from judge.shape.statement.slots import BRACKETED_BOUND
from judge.shape.statement.unnamed import NUMBER_WORDS

Reading = Callable[[Sentence, re.Match[str]], Iterable[Choice]]
# After one of these, the rest of a clause promises nothing: "They need not be distinct".
DENIAL = re.compile(
    r"(?i)(?:\b(?:not|no|never|may|might|can|could|possibl\w+|whether|necessarily)|n't)\b"
    r"(?!, | (?:safely )?assume)"
    r"(?:(?!\b(?:but|and (?:the|there|all|that|it|they|is|are))\b)[^,;:()])*$"
    r"|number of (?:\w+ ){0,2}$"
)

WHOLE_ROWS = rf"\b(pair|point|tuple|position|cell|location|place|coordinate)s?\b|\({ANY_NAME}, ?@"


class Phrase(NamedTuple):
    pattern: str
    read: Reading
    example: str
    is_in_story: bool = False  # A story that says this speaks of the input.


def on_edges(*rules: type[Rule]) -> Reading:
    def read(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
        pairs = sorted(sentence.known.pairs, key=lambda pair: not {*pair} <= {*sentence.subjects})
        if pairs:
            yield [rule(pair) for rule in rules for pair in pairs]

    return read


def on_columns(*rules: type[Rule]) -> Reading:
    """The first of the rules that holds, for the list that the phrase speaks of."""

    def read(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
        known = sentence.known
        named = [field for field in sentence.fields if field in known.lists]
        columns = [field for field in sentence.subjects if field in known.columns]
        candidates = columns or known.lists or known.columns
        if named:
            yield from ([rule((field,)) for rule in rules] for field in named)
        elif candidates:
            yield [rule((field,)) for rule in rules for field in reversed(candidates)]

    return read


def _no_loops(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    if sentence.known.pairs:
        yield [compare(u, "!=", v) for u, v in sentence.known.pairs]


def _distinct(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    known = sentence.known
    sentence.is_partly_unread |= sentence.says("adjacent|consecutive|neighbo")  # That asks less.
    plain = re.sub(rf"{BRACKETED_BOUND}|(—|(?<=.)for each|(?<=.)for all).*", "", sentence.text)
    # In "n distinct integers a_i", only what follows is meant.
    following = re.match(
        r" (?:[\w-]+ ){0,2}?(?:integer|number|string)s:?(.*)", sentence.text[match.end() :]
    )
    fields = known.fields_in(
        re.split(r"—|\(|between|from|range", following[1])[0] if following else plain
    )
    if not fields and re.search(rf"{ANY_NAME} $", sentence.text[: match.start()]) and following:
        fields = known.lists[-1:]  # "m distinct integers", which have no name.
    if not fields:
        spoken_of = [field for field in sentence.subjects if field in known.columns]
        fields = spoken_of or (known.columns if len(known.columns) == 1 else sentence.subjects)
    columns = [field for field in fields if field in known.columns]
    lists = [field for field in columns if field in known.lists]
    texts = [field for field in fields if field in known.texts]
    if lists or not following:
        columns = [field for field in columns if field not in known.shape.sizing_names] or columns
    if texts and sentence.says("character|letter|digit") and not sentence.says(r"strings|words"):
        yield from ([DistinctLetters((text,))] for text in texts)
    elif len(texts) == 1 and texts[0] in columns and sentence.says(r"\b(name|word)s?\b"):
        yield [Distinct((texts[0],))]
    elif not columns or (following and not lists and len(fields) > 1):
        yield from ([compare(a, "!=", b)] for a, b in combinations(fields, 2))
    elif sentence.says(r"edges?\b|roads?\b") and known.pairs and not sentence.fields:
        yield from on_edges(Simple, Distinct)(sentence, match)
    elif len(columns) == 1 or lists:
        yield from ([Distinct((field,))] for field in lists or columns)
    elif sentence.says(WHOLE_ROWS):
        yield [Distinct(tuple(columns))]
    elif sentence.fields and "..." not in plain and not sentence.says(r"^all\b"):
        yield from ([compare(a, "!=", b)] for a, b in combinations(columns, 2))
    else:
        yield [AllDistinct(tuple(columns)), Distinct(tuple(columns))]


def _permutation(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    following = unmarked(sentence.text[match.end() :])
    for choice in on_columns(Permutation, Distinct)(sentence, match):
        yield choice
        (field,) = choice[0].fields
        size = sentence.known.scopes.first[field].column_size
        if size is not None and re.match(r"[^0-9<]{0,25}0\b", following):
            yield from ([compare(0, "<=", field)], [compare(field, "<", size)])


def _once(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    texts = [field for field in sentence.subjects if field in sentence.known.texts]
    if not (texts or sentence.known.texts):
        yield from on_columns(Permutation, Distinct)(sentence, match)
    letters = listed_letters(re.sub(rf"^{ANY_NAME}(?! and|,)|\bone\b", ",", sentence.text))
    for text in texts or sentence.known.texts[:1]:
        yield [Once((text,), letters or "?"), DistinctLetters((text,))]


def _contains(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    texts = [field for field in sentence.subjects if field in sentence.known.texts]
    for text in (texts or sentence.known.texts)[:1]:
        if not sentence.says(r"\b(each|every) (row|line|string)") and (
            letters := listed_letters(re.sub(r"(?<!\w)a\b", "`a`", match["one"] or match["once"]))
        ):
            yield [Contains((text,), letters)]


def _prime(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    run = RUN_OF_NAMES.match(sentence.text, match.end())
    fields = sentence.known.fields_in(run[0]) if run else sentence.subjects_at(match.start())
    yield from ([Prime((field,))] for field in fields)


def _some_kind(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    starts, places = sentence.known.starts, sentence.known.scopes.places
    for start in kinds_named(sentence.text, starts)[:1]:
        yield [Some((KIND,), starts.index(start) + 1)]
    if not starts and places[-1].repeats:  # All kinds are alike, so the kind is a plain value.
        first = next(place for place in places if place.repeats == places[-1].repeats)
        numbers = [str(number + 1) for number in range(len(ORDINALS))]
        for number in kinds_named(sentence.text, numbers)[:1]:
            yield [Some((first.field.name,), int(number))]


def on_queries(rule: type[Present]) -> Reading:
    def read(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
        starts, statement = sentence.known.starts, sentence.known.statement
        roles = roles_of(starts, statement.story + statement.given)
        needs = dict.fromkeys(kinds_named(sentence.text, starts), "needs")
        if set(roles.values()) <= {"takes"}:
            if guesses := safest_roles(sentence.known.shape.layout, needs, rule is Present):
                sentence.is_partly_unread = True
                yield [rule((), tuple(sorted(each.items()))) for each in guesses]
            return
        others = dict.fromkeys(starts, "needs") if rule is NonEmpty else {}
        everything = " ".join(statement.own + statement.story)
        if re.search(
            r"guarantee[^.]*(?:is not|isn't|not already|does not) (?:in|\w+ in)", everything
        ):
            roles = {start: role.replace("adds", "adds_new") for start, role in roles.items()}
        readings = (others | needs | roles, needs | roles, roles)
        yield [rule((), tuple(sorted(each.items()))) for each in readings]

    return read


DIFFERENT = r"(?:pairwise )?(?:distinct|different|(?<!a )unique)"
ORDER = r"(?:is|are|in|be|form an?) (?:\w+ ){0,3}?(?:strictly )?"
NO = r"\b(?:no|not|without|neither|never)\b"
NUMBERS = r"(?P<numbers>-?[0-9]{1,9}(?:(?:, ?| or |, or |, and | and )-?[0-9]{1,9})+)"
AMOUNT_AHEAD = rf"(?=[@0-9]|(?:{'|'.join(NUMBER_WORDS[1:])})\b)"
ONE_LETTER = r"""(?:[`'"]\S[`'"]|@?[^\s,])(?![^ ,.])"""
PHRASES = (
    Phrase(
        r"\b(?:sum|total|add up to)\b(?!\()(?P<summed>[^<>=]*?)"
        rf"(?:{AT_MOST}|<=|(?P<is>is equal to|equals)|(?P<least>{AT_LEAST})) ?",
        amounts.total,
        "The sum of n over all tests does not exceed 500",
    ),
    Phrase(
        r"\b(?:between|from|(?:range|interval)(?: of| from)?) ?(?=[-@0-9[]|one )"
        r"|(?:\bof |\()(?=-?[0-9]+ to )|\bin (?=\[)",
        amounts.between,
        "k is an integer between 2 and 50",
    ),
    Phrase(rf"(?:{AT_MOST}) ", Limit("<="), "k does not exceed 50"),
    Phrase(rf"(?:{AT_LEAST}) ", Limit(">="), "k is at least 2"),
    Phrase(
        r"(?:less|smaller|fewer|shorter) than |\bbelow (?=[0-9@])", Limit("<"), "k is less than 50"
    ),
    Phrase(r"(?:greater|larger|more) than ", Limit(">"), "k is greater than 1"),
    Phrase(
        r"fits? in(?:to)? (?:an? )?(?:signed )?(?P<bits>32|64)[- ]bit(?: signed)?(?: integers?)?",
        amounts.machine_word,
        "k fits in a 32-bit integer",
    ),
    Phrase(
        rf"\blength (?:of |is )?(?:exactly )?{AMOUNT_AHEAD}"
        rf"|\b(?:of|with|has|contain\w*|exactly|is) (?:exactly )?{AMOUNT_AHEAD}",
        amounts.exact_length,
        "s is a string of length n",
    ),
    Phrase(
        r"(?:same|equal) lengths?|lengths .*(?:equal|same)",
        amounts.same_length,
        "s and t have the same length",
    ),
    Phrase(
        rf"(?:∈ ?[⟨{{]|\b(?:is|are|be) (?:either |one of )?|either |, ){NUMBERS}"
        r"(?![0-9^*]|,? ?\.\.\.|, ?[0-9@]| (?!and|or|if|when|for|\w+ing)[a-z])",
        amounts.listed,
        "k is either 1, 2 or 7",
    ),
    Phrase(
        r"\b(?:(?:is|are|be) (?:always )?(?:an? )?|an (?=\w+ (?:integer|number) @))"
        r"(?:(?P<parity>even|odd)\b(?: integer| number)? ?|(?:multiples? of|divisible by) )",
        amounts.remainder,
        "n is odd",
    ),
    Phrase(r"\b(?:even|odd)[ -]length", amounts.length_parity, "s is a string of odd length"),
    Phrase(r"(?:is a divisor of|divides) ", amounts.divisor, "k divides n"),
    Phrase(
        r"(?:none|neither) of (?:them|which) is |(?:is|are) non-?zero",
        amounts.unequal,
        "k is non-zero",
    ),
    Phrase(r"\b(?:is|are|be) (?:positive|non-?negative)", amounts.above_zero, "k is positive"),
    Phrase(r"\b(?:is|are|be|an?) prime\b(?: number)? ?", _prime, "k is a prime"),
    Phrase(
        rf"at least one (?:occurrence of |letter |character )?(?P<one>{ONE_LETTER})(?! [a-z]{{5}})"
        rf"|contains (?P<once>{ONE_LETTER}(?:(?:,| and|, and) {ONE_LETTER})*) at least once",
        _contains,
        "s contains at least one G",
    ),
    Phrase(
        r"at least one (?:\w+ ){0,4}?(?:type|kind|format)",
        _some_kind,
        "There is at least one query of the second type",
    ),
    Phrase(
        rf"(?:{NO} (?:\w+ ){{0,2}}|non-?)empty\b(?! (?:string|line|word))"
        r"|\b(?:only (?:if|when)|whenever)\b.*\b(?:length|size|elements?)\b",
        on_queries(NonEmpty),
        "The stack is not empty at a pop",
    ),
    Phrase(
        r"(?<!not )\b(?:(?:is|was) (?:\w+ )?(?:present|contained|in (?:@|the (?:multi)?set))"
        r"|exists in|set contains)",
        on_queries(Present),
        "In a query of type 2, x is in the set",
    ),
    Phrase(r"\ba tree\b|\btree (?:with|of|consist)", on_edges(Tree), "The edges form a tree", True),
    Phrase(
        rf"\bacyclic\b|\bDAG\b|{NO} (?:\w+ ){{0,3}}cycles?\b(?! (?:of|with))",
        on_edges(Acyclic),
        "The graph has no cycle",
        True,
    ),
    Phrase(
        r"(?:is|be|an?|(?:(?<=simple)|undirected|weighted),?(?: and)?) connected"
        r"(?! (?:by|to|with|comp))"
        r"|(?:possible to|can) (?:\w+ ){1,2}(?:from |between )?(?:any|every|all)\b"
        r"|reachable from (?:any|every)|\b(?:path|route|way) between (?:any|every|each)",
        on_edges(Connected),
        "The graph is connected",
        True,
    ),
    Phrase(
        rf"\bsimple\b(?! (?:path|cycle|poly))(?=.*graph)|(?<=graph is )simple|(?<=and )simple"
        rf"|{NO}[^.]{{0,40}}(?:multiple|multi-?|parallel|duplicate) ?(?:edges|roads)"
        r"|at most one (?:\w+ )?(?:edge|road|\w+ (?:between|connect))"
        r"|not? more than one (?:edge|road)",
        on_edges(Simple, Distinct),
        "There are no self-loops or multiple edges",
        True,
    ),
    Phrase(
        rf"{NO}[^.]{{0,40}}(?:self-?)?loops?|(?:connects|between|joins) two {DIFFERENT}"
        rf"|{NO} (?:\w+ ){{1,5}}(?:to|with) itself",
        _no_loops,
        "A road connects two different cities",
    ),
    Phrase(
        r"permutations? of|(?:an?|the|two) permutations?",
        _permutation,
        "a is a permutation of 1 to n",
        True,
    ),
    Phrase(rf"{ORDER}non-?decreasing", on_columns(Sorted), "a is non-decreasing", True),
    Phrase(rf"{ORDER}non-?increasing", on_columns(NonIncreasing), "a is non-increasing", True),
    Phrase(
        rf"{ORDER}(?:increasing|ascending)",
        on_columns(Increasing, Sorted),
        "They are given in increasing order",
        True,
    ),
    Phrase(rf"{ORDER}sorted(?! in (?:\w+ )?(?:de|non))", on_columns(Sorted), "a is sorted", True),
    Phrase(
        rf"{ORDER}(?:decreasing|descending)",
        on_columns(Decreasing, NonIncreasing),
        "They are given in descending order",
    ),
    Phrase(
        r"exactly (?:once|one(?! of)(?= \S{1,3}(?:[ ,.]|$)))|\bone \S+, one ",
        _once,
        "s has exactly one G",
    ),
    Phrase(
        rf"\b{DIFFERENT}\b(?! (?:from|solution|answer|way))|\bno (?:two|duplicate)"
        rf"|{NO}.{{0,50}}(?:twice|more than once|repeated)",
        _distinct,
        "No value is given twice",
        True,
    ),
)


def choices(sentence: Sentence, is_story: bool = False) -> list[Choice]:
    """A sum is read first, as its `<=` is no bound on one value."""
    first, *others = PHRASES
    if is_story:
        return [each for row in others if row.is_in_story for each in _read(sentence, row)]
    found = [*_read(sentence, first), *comparisons(sentence)]
    return found + [each for row in others for each in _read(sentence, row)]


def _read(sentence: Sentence, phrase: Phrase) -> Iterator[Choice]:
    for match in re.finditer(phrase.pattern, sentence.text, re.IGNORECASE):
        if not sentence.rest[match.start() : match.end()].strip():
            continue
        is_bound = phrase.read is amounts.total or isinstance(phrase.read, Limit)
        is_negative = re.match(rf"(?i){NO}|n't", match[0])
        is_denied = DENIAL.search(sentence.text[: match.start()]) and not (is_bound and is_negative)
        denies_itself = re.search(r"\b(not|never)\b", match[0]) and not (is_bound or is_negative)
        if is_denied or denies_itself:
            sentence.mark_read(*match.span())
        elif found := list(phrase.read(sentence, match)):
            sentence.mark_read(*match.span())
            yield from found
