"""The rules that a sentence gives as formulas."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from judge.shape.expressions import Expr, Op, show, signs_in
from judge.shape.statement.formulas import DOTS, Chain, UnreadableError, chains_in, mentions
from judge.shape.statement.marking import INDEXES
from judge.shape.statement.sentence import Choice, Sentence


def comparisons(sentence: Sentence) -> Iterator[Choice]:
    text = sentence.text
    chains = [
        c for c in chains_in(text, sentence.known.is_flattened) if not _is_quantifier(sentence, c)
    ]
    guards = [chain for chain in chains if re.search(r"\b([Ii]f|[Ww]hen)\s*$", text[: chain.start])]
    has_other_condition = sentence.says(r"^if\b") and not sentence.says(r"type|kind|@ ?(!=|<) ?@")
    for chain in chains:
        sentence.is_partly_unread |= not chain.is_whole
        if chain in guards or (has_other_condition and not guards) or not chain.signs:
            continue
        try:
            prefix = f"if {sentence.written(*guards[0][:2])[0]}: " if guards else ""
            for choice in _rules(sentence, chain):
                yield [prefix + rule for rule in choice]
        except (UnreadableError, OverflowError):
            sentence.is_partly_unread = True


def _is_quantifier(sentence: Sentence, chain: Chain) -> bool:
    """Such as `1 <= i <= n`, which only says which values are meant."""
    named = [mention for term in chain.terms for each in term for mention in mentions(each)]
    has_index = any(name in INDEXES and name not in sentence.known.names for name, _ in named)
    return has_index and not any(index for _, index in named)


def _rules(sentence: Sentence, chain: Chain) -> Iterator[Choice]:
    terms, signs = list(chain.terms), list(chain.signs)
    if signs == ["!="] and (rule := _unequal(sentence, terms[0][0], terms[1][0])):
        yield [rule]
        return
    if signs == ["="] and len(terms[1]) > 1 and all(isinstance(each, int) for each in terms[1]):
        names = ", ".join(field for each in terms[0] for field in sentence.known.fields_of(each))
        yield [f"{names} in {{{', '.join(map(show, terms[1]))}}}"]
        return
    is_about_one_value = any(index.isdecimal() for _, index in mentions(terms[0][0]))
    if signs == ["="] and is_about_one_value and "..." not in signs_in(terms[0][0]):
        raise UnreadableError
    yield from _take_orders(sentence, terms, signs)
    try:
        yield from [sentence.written(terms, signs)] if signs else ()
    except UnreadableError:  # Some links may still be of use.
        sentence.is_partly_unread = True
        for sign, pair in zip(signs, pairwise(terms), strict=True):
            with suppress(UnreadableError):
                yield sentence.written(pair, [sign])


def _take_orders(sentence: Sentence, terms: list[list[Expr]], signs: list[str]) -> Iterator[Choice]:
    """`a_1 < a_2 < ... < a_n` is an order. In the chain, it is left as the one term `a`."""
    terms[:] = [[each for each in term if each != DOTS] for term in terms]
    for at in reversed(range(len(signs))):
        left, right = _list_of(terms[at]), _list_of(terms[at + 1])
        if "" in (left, right) or (left != right and "..." not in (left, right)):
            continue
        if signs[at][0] == "<":
            group = "sorted" if "=" in signs[at] else "increasing"
            fields = sentence.known.names.get(right if left == "..." else left, ())
            yield from ([f"{group}({field})"] for field in fields)
        terms[at : at + 2] = [terms[at] or terms[at + 1]]
        del signs[at]


def _list_of(term: list[Expr]) -> str:
    """The list that a term is one value of, or "..." for dots, or ""."""
    match term:
        case []:
            return "..."
        case [Op("name", (str(name), index))] if index:
            return name
    return ""


def _unequal(sentence: Sentence, left: Expr, right: Expr) -> str:
    fields = sentence.known.fields_of(left)
    if fields and fields == sentence.known.fields_of(right):
        return f"distinct({', '.join(fields)})"
    match left, right:
        case Op("tuple", (a, b)), Op("tuple", (c, d)):
            guard, rule = sentence.written([[a], [c]], ["="]), sentence.written([[b], [d]], ["!="])
            return f"if {guard[0]}: {rule[0]}"
    return ""
