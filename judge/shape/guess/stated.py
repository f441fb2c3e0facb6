"""Take a statement's rules into a draft, and note each clause that could not be used."""

import re
from collections.abc import Iterable, Iterator

from judge.prose.clauses import Clause
from judge.shape.expressions import Expr, Number, length_of, names_in
from judge.shape.guess.draft import Draft
from judge.shape.layout import Repeat
from judge.shape.planning.bounded import bounded
from judge.shape.rules.base import Origin
from judge.shape.rules.columns import ColumnRule
from judge.shape.rules.comparisons import Comparison, compare
from judge.shape.rules.graphs import BinaryTree, GraphRule
from judge.shape.statement import bounds, comparisons, queries
from judge.shape.statement.context import Context, Meaning
from judge.shape.statement.formulas import UnreadableError, mentions
from judge.shape.statement.sentence import Section, Sentence, sentence_of
from judge.shape.statement.unnamed import CLOSING_LINE
from judge.shape.statement.vocabulary import Choice, Vocabulary

# These hold for their whole sentence, wherever in it they stand.
SETTING_THE_SCENE = (comparisons.condition, comparisons.for_some, queries.in_queries)
PRESENTS_INPUT = re.compile(
    r"(?i)\b(?:given|(?:we|you) have|there (?:is|are)|consider|forms?)\b|^(?:this|each|all) "
)
IS_THE_TASK = re.compile(
    r"(?i)\b(?:find|print|output|count|how many|determine|if|such that|choose)\b"
)
# Only such a sentence of a story is worth reading.
MAY_RESTRICT = re.compile(
    r"(?i)[<>]|guarantee|assume|at most|up to|than|exceed|numbered|label|indexed|between|tree|graph"
    r"|permutation|distinct|different|unique|order|sorted|creasing|no two|reach|path|route|cycle"
    r"|generated|always|ensured"
)
MAY_BE_A_POWER = re.compile(r"(?<=<=) ?2([236]0)(?![0-9-])")


class StatedRules:
    def __init__(self, draft: Draft, known: Vocabulary) -> None:
        self.draft, self.known, self.statement = draft, known, known.statement
        self.context = Context(known, self._unbounded)
        self.doubted: set[str] = set()  # The fields that an unused clause may be about.
        self.weak: list[Choice] = []  # Bounds that count only where there is no other.

    def take(self, lengths: dict[str, Expr]) -> None:
        """`lengths` are those that the format shows for rows of letters."""
        statement = self.statement
        for field, length in lengths.items():
            if names_in(length) <= self.known.shape.types.keys():
                self.draft.take([compare(length_of(field), "=", length)], Origin.STATED)
        own = [*self._sentences(statement.given, Section.INPUT)]
        own += self._sentences(statement.constraints, Section.CONSTRAINTS)
        for sentence in own:
            self._note_names_of_lengths(sentence)
        for sentence in own:
            self._take(sentence)
        for sentence in self._sentences(filter(MAY_RESTRICT.search, statement.story)):
            self._take_story(sentence)
        for sentence in self._sentences(statement.subtasks):
            self.weak += (each for clause in sentence.clauses for each in self._tried(clause))
        self._fill_gaps()
        if not statement.is_english:
            self.draft.unsure.append("The statement is not in English; only its formulas were read")

    def _sentences(
        self, texts: Iterable[str], section: Section = Section.STORY
    ) -> Iterator[Sentence]:
        return (sentence_of(text, self.statement.is_flattened, section) for text in texts)

    def _unbounded(self) -> list[str]:
        above = bounded(self.draft.shape).above
        return [n for n, its in self.known.shape.types.items() if its.is_number and n not in above]

    def _note_names_of_lengths(self, sentence: Sentence) -> None:
        """In "a string s of length n", n may be no value of the input."""
        known = self.known
        tokens = [token for clause in sentence.clauses for token in clause.tokens]
        texts = [field for field in known.fields_in(tokens) if field in known.texts]
        for clause in sentence.clauses:
            if clause.row and clause.row.meaning is bounds.lengths and len(texts) == 1:
                for name, _ in (
                    each for token in clause["exact"] for each in mentions(token.value)
                ):
                    known.names.setdefault(name, texts)

    def _take(self, sentence: Sentence) -> None:
        context, unread = self.context, list(sentence.unread)
        earlier, context.sentence = context.last, sentence.text
        context.guards, context.is_for_some, context.before = (), False, ()
        is_of_the_end = self._is_closed and CLOSING_LINE.search(sentence.text)
        if is_of_the_end and not (sentence.is_promise or re.search("[<>]", sentence.text)):
            return  # "It ends with n = 0"
        if sentence.clauses and sentence.clauses[0]["chain"]:
            context.last = []
        for clause in sorted(sentence.clauses, key=lambda each: not _sets_the_scene(each)):
            if not self._take_clause(clause):
                unread += clause.tokens
                if _sets_the_scene(clause):
                    break
            context.before = () if clause.row else clause.tokens
        self.weak += (choice for clause in sentence.uncertain for choice in self._tried(clause))
        context.last = context.last or earlier
        if unread and (self.statement.is_english or re.search("[<>=]", sentence.text)):
            unread.sort(key=lambda token: token.start)
            self.draft.unused.append(sentence.quote(unread))
            self.doubted.update(self.known.fields_in(unread) or self.draft.bare.types)
        if self.statement.is_flattened and (power := MAY_BE_A_POWER.search(sentence.text)):
            self.draft.unsure.append(f"The statement's 2{power[1]} may be 2^{power[1]}, flattened")

    def _take_clause(self, clause: Clause[Meaning]) -> bool:
        """False if some of it was not understood, or the stored inputs break it."""
        context, is_whole = self.context, True
        context.is_unsure = False
        if not clause.row:
            context.last = context.named_in(clause.tokens) or context.last
            return True
        try:
            for choice in clause.row.meaning(clause, context):
                if _is_a_sign(clause, choice):
                    self.weak.append(choice)
                elif not self.draft.take(choice, Origin.STATED):
                    is_whole = False
        except (UnreadableError, OverflowError):
            return False
        return is_whole and not context.is_unsure

    def _tried(self, clause: Clause[Meaning]) -> list[Choice]:
        self.context.guards, self.context.is_for_some = (), False
        try:
            return list(clause.row.meaning(clause, self.context)) if clause.row else []
        except (UnreadableError, OverflowError):
            return []

    def _take_story(self, sentence: Sentence) -> None:
        collections = self._collections
        self.context.last, self.context.sentence = (
            [*collections] if len(collections) == 1 else [],
            sentence.text,
        )
        if sentence.is_promise:
            self._take(sentence)
            return
        is_of_input = PRESENTS_INPUT.search(sentence.text) and not IS_THE_TASK.search(sentence.text)
        for clause in sentence.clauses:
            for choice in self._tried(clause):
                rule = next(filter(self.draft.holds, choice), None)
                if isinstance(rule, Comparison) and _is_a_bound(sentence, clause):
                    self.weak.append(choice)
                elif isinstance(rule, GraphRule | BinaryTree) and is_of_input:
                    self.draft.take([rule], Origin.STATED)
                elif isinstance(rule, ColumnRule) and is_of_input and {*rule.fields} <= collections:
                    stated = (each for each in self.draft.rules if isinstance(each, ColumnRule))
                    if rule.fields not in (each.fields for each in stated):
                        self.draft.take([rule], Origin.SEEN)  # The story may mean something else.

    @property
    def _is_closed(self) -> bool:
        return any(isinstance(item, Repeat) and item.until for item in self.draft.bare.layout)

    @property
    def _collections(self) -> set[str]:
        """The lists, and a column that stands alone on its lines."""
        in_pairs = {field for pair in self.known.pairs for field in pair}
        return set(self.known.columns) - in_pairs - self.known.shape.sizing_names

    def _fill_gaps(self) -> None:
        """Take the weak bounds for the sides that have none. Of several, the loosest is meant."""
        rules = (next(filter(self.draft.holds, choice), None) for choice in self.weak)
        found = [rule for rule in rules if type(rule) is Comparison and "<" in rule.sign]
        for rule in sorted(found, key=_tightness):
            known = bounded(self.draft.shape)
            gives_upper = isinstance(rule.left, str) and rule.left not in known.above
            gives_lower = isinstance(rule.right, str) and rule.right not in known.below
            if gives_upper or gives_lower:
                self.draft.take([rule], Origin.STATED)


def _sets_the_scene(clause: Clause[Meaning]) -> bool:
    return clause.row is not None and clause.row.meaning in SETTING_THE_SCENE


def _is_a_sign(clause: Clause[Meaning], choice: Choice) -> bool:
    """ "A positive integer n" adds nothing to a bound that follows it."""
    rule = choice[0] if choice else None
    is_from_zero = type(rule) is Comparison and rule.left in (0, 1) and "<" in rule.sign
    return is_from_zero and bool(clause["qualities"]) and not clause["first"]


def _is_a_bound(sentence: Sentence, clause: Clause[Meaning]) -> bool:
    """In a story, `x < y` may be a part of the task. A bound has two sides, brackets or a noun."""
    if not clause["chain"]:
        return bool(clause["things"]) and not re.search(
            r"(?i)\b(?:each|every|per|if|can|may)\b", sentence.text
        )
    (chain,) = clause["chain"]
    is_bracketed = sentence.text.count("(", 0, chain.start) > sentence.text.count(
        ")", 0, chain.start
    )
    return is_bracketed or len(chain.value.signs) > 1


def _tightness(rule: Comparison) -> Number:
    if isinstance(rule.right, Number):
        return -rule.right
    return rule.left if isinstance(rule.left, Number) else -(10**400)
