"""One sentence of a statement: the clauses that were read, and those that should have been."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache, partial

from judge.prose.clauses import Clause
from judge.prose.tokens import Token, tokens_of
from judge.shape.statement.context import Meaning
from judge.shape.statement.formulas import value_at
from judge.shape.statement.marking import unmarked
from judge.shape.statement.table import TABLE, no_rule, promise
from judge.shape.statement.words import LOADED

LAYOUT_WORDS = frozenset(
    """line lines input inputs format formats test tests testcase testcases case cases follow
    follows
    followed following description descriptions described separated row rows column columns file
    query queries event events operation operations i-th j-th""".split()
)
CONDITIONS = ("if", "when", "whenever", "unless", "otherwise", "except", "or")
PROMISE = re.compile(r"(?i)(?<!not )(?<!no )guarantee|there (?:is|will) always")
VERB = re.compile(r"\b(?:is|are|be|ha(?:s|ve)|contains?|consists?|follows?|where|that)\b")
LONGEST_QUOTE = 70


class Section(Enum):
    """Where a sentence stands decides which of its clauses have to be read."""

    CONSTRAINTS = auto()  # All of them.
    INPUT = auto()  # All but those that only name or lay out the input.
    STORY = auto()  # Those of a promise.


@dataclass(frozen=True)
class Sentence:
    text: str
    clauses: Sequence[Clause[Meaning]]  # One that only names or lays out the input has no row.
    unread: Sequence[Token]
    is_promise: bool
    uncertain: Sequence[Clause[Meaning]]  # Matched, but what they are about was not.

    def quote(self, tokens: Sequence[Token] = ()) -> str:
        """The whole of a short sentence, and else the part that these tokens span."""
        text = unmarked(self.text)
        if tokens and len(text) > LONGEST_QUOTE:
            text = unmarked(self.text[tokens[0].start : tokens[-1].end])
        text = text.rstrip(".")
        return text if len(text) <= 2 * LONGEST_QUOTE else f"{text[: 2 * LONGEST_QUOTE]}..."


@lru_cache(maxsize=1024)
def sentence_of(text: str, is_flattened: bool, section: Section) -> Sentence:
    tokens = tokens_of(text, partial(value_at, is_flattened=is_flattened))
    clauses = TABLE.clauses(tokens)
    is_promise = bool(PROMISE.search(text))
    is_of_layout = any(token.kind == "NAME" or token.word in LAYOUT_WORDS for token in tokens)
    kept: list[Clause[Meaning]] = []
    unread: list[Token] = []
    is_strict = section is Section.CONSTRAINTS or (section is Section.INPUT and not is_of_layout)
    for before, clause in zip([None, *clauses], clauses, strict=False):
        is_strict |= bool(clause.row and clause.row.meaning is promise)
        if not clause.row and (is_strict or _is_loaded(clause.tokens)):
            unread += clause.tokens
        elif before and _is_cut_from_its_subject(text, before, clause):
            unread += [*before.tokens, *clause.tokens]
        elif kept and _goes_on_with_names(kept[-1], clause):
            kept[-1] = Clause([*kept[-1].tokens, *clause.tokens])
        elif not (unread and _leans_on_what_came_before(clause)):
            kept.append(clause)
    if any(token.word in CONDITIONS for token in unread):
        kept = [clause for clause in kept if not clause.row]  # Its rules may hold only at times.
    is_promise |= any(clause.row and clause.row.meaning is promise for clause in clauses)
    uncertain = [clause for clause in clauses if _has_rules(clause) and clause not in kept]
    return Sentence(text, kept, unread, is_promise, uncertain)


def _is_loaded(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in tokens]
    is_of_one_line = "line" in words or "lines" in words  # "The only line", "on the same line"
    loaded = LOADED - {"only", "same", "exactly"} if is_of_one_line else LOADED
    return any(token.word in loaded or token.kind == "CHAIN" for token in tokens)


def _is_cut_from_its_subject(text: str, before: Clause[Meaning], clause: Clause[Meaning]) -> bool:
    """In "the distance between a and b is at most 9", the last words are not about b."""
    start = re.split(r"[,;:()—]", text[: clause.tokens[0].start])[-1]
    has_verb = any(token.word in ("is", "are", "be") for token in clause.tokens)
    return bool(
        not before.row and clause["subject"] and has_verb and start.strip()
    ) and not VERB.search(start)


def _goes_on_with_names(before: Clause[Meaning], clause: Clause[Meaning]) -> bool:
    """As in "the x and y coordinates", which is split at its "and"."""
    are_names = before.tokens[-1].kind == clause.tokens[0].kind == "NAME"
    return are_names and not (_has_rules(before) or _has_rules(clause))


def _has_rules(clause: Clause[Meaning]) -> bool:
    return clause.row is not None and clause.row.meaning is not no_rule


def _leans_on_what_came_before(clause: Clause[Meaning]) -> bool:
    is_formula = bool(clause.row) and clause.tokens[0].kind == "CHAIN"
    return not (is_formula or clause["subject"] or clause["names"])
