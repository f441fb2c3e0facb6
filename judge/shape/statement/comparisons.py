"""The rules that a sentence gives as formulas."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from judge.shape.expressions import Expr, Op, names_in, signs_in
from judge.shape.layout import KIND, LAP, PLACE
from judge.shape.rules.columns import Decreasing, Distinct, Increasing, NonIncreasing, Some, Sorted
from judge.shape.rules.comparisons import Comparison
from judge.shape.rules.values import OneOf
from judge.shape.statement.formulas import DOTS, Chain, UnreadableError, chains_in, mentions
from judge.shape.statement.marking import INDEXES
from judge.shape.statement.queries import kinds_named
from judge.shape.statement.sentence import Choice, Sentence

Guards = tuple[Expr, ...]
ORDERS = {"<": Increasing, "<=": Sorted, ">": Decreasing, ">=": NonIncreasing}
REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
FOR_SOME = r"there (exists?|is|are)\b.*such that|at least one|for some"
PERMITS = re.compile(r"(?:possible|(?:may|might|can) (?:be|happen|hold)) that $")


def comparisons(sentence: Sentence) -> Iterator[Choice]:
    for match in re.finditer(r"(?i)\bfor (?:all|each|every|any) @[ij],", sentence.text):
        sentence.mark_read(*match.span())
    chains = []
    for chain in chains_in(sentence.rest, sentence.known.statement.is_flattened):
        if _is_quantifier(sentence, chain) or PERMITS.search(sentence.text[: chain.start]):
            sentence.mark_read(chain.start, chain.end)
        else:
            chains.append(chain)
    conditions = _conditions(sentence, chains)
    try:
        guards = _guards(sentence, conditions, chains)
    except (UnreadableError, OverflowError):
        return
    for chain in chains:
        sentence.is_partly_unread |= not chain.is_whole
        if chain not in conditions and chain.signs:
            yield from _rules(sentence, chain, guards)
        sentence.mark_read(chain.start, chain.end)


def _conditions(sentence: Sentence, chains: list[Chain]) -> list[Chain]:
    """Those that follow an "if", as in "If t = 1 and x = 0, then ..."."""
    found: list[Chain] = []
    for chain in chains:
        goes_on = found and sentence.text[found[-1].end : chain.start].strip() == "and"
        if goes_on or re.search(r"\b([Ii]f|[Ww]hen)\s*$", sentence.text[: chain.start]):
            found.append(chain)
    return found


def _guards(sentence: Sentence, conditions: list[Chain], chains: list[Chain]) -> Guards:
    guards: list[Expr] = []
    for chain in conditions:
        for sign, (left, right) in zip(chain.signs, pairwise(chain.terms), strict=True):
            if len(left + right) > 2:
                raise UnreadableError
            for first, *_ in sentence.compared(left[0], sign, right[0]):
                assert isinstance(first, Comparison)
                guards.append(first.condition)
    starts = sentence.known.starts
    kinds = kinds_named(sentence.text, starts)
    places = [
        place for place in sentence.known.scopes.places if place.field.name in sentence.fields
    ]
    if len(kinds) == 1 and len({place.form for place in places} - {0}) > 1:
        guards.append(Op("=", (KIND, starts.index(kinds[0]) + 1)))
    is_conditional = sentence.says(r"^if\b(?!.*(type|kind|@\w+ ?(!=|<) ?@))")
    if chains and is_conditional and not (guards or kinds):
        raise UnreadableError
    return tuple(guards)


def _is_quantifier(sentence: Sentence, chain: Chain) -> bool:
    """Such as `1 <= i <= n`, which only says which values are meant."""
    named = [mention for term in chain.terms for each in term for mention in mentions(each)]
    has_index = any(name in INDEXES and name not in sentence.known.names for name, _ in named)
    return has_index and not any(index for _, index in named)


def _rules(sentence: Sentence, chain: Chain, guards: Guards) -> Iterator[Choice]:
    terms, signs = list(chain.terms), list(chain.signs)
    fields = [field for each in terms[0] for field in sentence.known.fields_of(each)]
    options = tuple(each for each in terms[1] if isinstance(each, int))
    if signs == ["="] and len(options) == len(terms[1]) > 1 and not guards:
        yield from ([OneOf((field,), options)] for field in fields)
        return
    if sentence.says(FOR_SOME) and set(fields).intersection(sentence.known.columns):
        wanted = options or sentence.known.fields_of(terms[1][0])
        is_plain = options or signs_in(terms[1][0]) == {"name"}
        if signs == ["="] and wanted and is_plain:
            yield [Some((fields[0],), wanted[0])]
            sentence.rest = re.sub(FOR_SOME, "", sentence.rest, flags=re.IGNORECASE)
        else:
            sentence.is_partly_unread = True
        return
    is_list = any(DOTS in term for term in terms)
    yield from _take_orders(sentence, terms, signs)
    for sign, sides in zip(signs, pairwise(terms), strict=True):
        for left, right in product(*sides):
            try:
                yield from _link(sentence, left, sign, right, guards, is_list)
            except (UnreadableError, OverflowError):
                sentence.is_partly_unread = True


def _link(
    sentence: Sentence, left: Expr, sign: str, right: Expr, guards: Guards, is_list: bool
) -> list[Choice]:
    known = sentence.known
    fields = known.fields_of(left)
    if sign == "!=" and fields and fields == known.fields_of(right):
        indexes = {index for side in (left, right) for _, index in mentions(side)}
        if not indexes <= {*INDEXES, "i,j", "i,k"}:
            raise UnreadableError
        return [[Distinct(tuple(fields))]]
    match left, sign, right:
        case Op("tuple", (a, b)), "!=", Op("tuple", (c, d)):
            (first, *_), *_ = sentence.compared(a, "=", c)
            assert isinstance(first, Comparison)
            return sentence.compared(b, "!=", d, (*guards, first.condition))
    named = [mention for side in (left, right) for mention in mentions(side)]
    if len({name for name, _ in named}) < len(set(named)) and "..." not in signs_in(left):
        raise UnreadableError  # It relates two values of one list.
    both = fields + known.fields_of(right)
    if len({place.form for place in known.scopes.places if place.field.name in both} - {0}) == 1:
        guards = tuple(guard for guard in guards if KIND not in names_in(guard))
    for name, index in named:
        is_one_value = index and not re.search("[ijk]", index) and not is_list
        if is_one_value and name in known.names and "..." not in signs_in(left):
            guards = (*guards, _at_index(sentence, known.names[name][0], index))
    return sentence.compared(left, sign, right, tuple(dict.fromkeys(guards)))


def _at_index(sentence: Sentence, field: str, index: str) -> Expr:
    """The guard for `A_1 = 1` or `A_N = 0`."""
    position = PLACE if field in sentence.known.lists else LAP
    if field not in sentence.known.columns:
        raise UnreadableError
    if index in ("0", "1"):
        return Op("=", (position, 1))
    if sentence.known.names.get(index) == [sentence.known.scopes.first[field].column_size]:
        return Op("=", (position, sentence.known.names[index][0]))
    raise UnreadableError


def _take_orders(sentence: Sentence, terms: list[list[Expr]], signs: list[str]) -> Iterator[Choice]:
    """`a_1 < a_2 < ... < a_n` is an order. In the chain, it is left as the one term `a`."""
    terms[:] = [[each for each in term if each != DOTS] for term in terms]
    for at in reversed(range(len(signs))):
        left, right = _list_of(terms[at]), _list_of(terms[at + 1])
        is_order = left and right and (left == right or "..." in (left, right))
        if not is_order or signs[at] not in ORDERS:
            continue
        orders = ORDERS[signs[at]], ORDERS[REVERSED[signs[at]]]  # Its indexes may count down.
        name = right if left == "..." else left
        for field in sentence.known.names.get(name, ()):
            yield [order((field,)) for order in orders]
        terms[at : at + 2] = [[Op("name", (name, "i"))]]
        del signs[at]


def _list_of(term: list[Expr]) -> str:
    """The list that a term is one value of, or "..." for dots, or ""."""
    match term:
        case []:
            return "..."
        case [Op("name", (str(name), str(index)))] if index:
            return name
    return ""
