"""Take a statement's rules into a draft, and note each promise that could not be used."""

import re
from collections.abc import Collection, Iterable, Sequence

from judge.shape.expressions import Expr, Number, length_of, names_in
from judge.shape.guess.draft import Draft
from judge.shape.layout import Repeat
from judge.shape.planning.bounded import bounded
from judge.shape.rules.base import Origin
from judge.shape.rules.columns import ColumnRule
from judge.shape.rules.comparisons import Comparison, compare
from judge.shape.rules.graphs import GraphRule
from judge.shape.statement import amounts, counts, promises
from judge.shape.statement.comparisons import comparisons
from judge.shape.statement.marking import unmarked
from judge.shape.statement.phrases import choices
from judge.shape.statement.sentence import Choice, Sentence, Vocabulary
from judge.shape.statement.unnamed import CLOSING_LINE

LONGEST_QUOTE = 200
PRESENTS_INPUT = re.compile(
    r"(?i)\b(?:given|(?:we|you) have|there (?:is|are)|consider|forms?)\b|^(?:this|each|all) "
)
IS_THE_TASK = re.compile(
    r"(?i)\b(?:find|print|output|count|how many|determine|if|such that|choose)\b"
)
# In a story, only such a formula is a bound: (N <= 100), or 1 <= N <= 100.
BOUND_IN_STORY = re.compile(r"\([^()]*[<>][^()]*\)|-?[0-9][^<> ]* ?<=?[^<>]{1,25}<=? ?[^<> ]+")
BOUND_IN_WORDS = re.compile(
    rf"(?i)(?:{amounts.AT_MOST}|between|less than|range|from) ?[-0-9[]|-bit"
)
ALL_VALUES = re.compile(r"(?i)\b(?:each|every|all)(?: the| other| input)* (?:number|integer|value)")
MAY_BE_A_POWER = re.compile(r"(?<=<=) ?2([236]0)(?![0-9-])")


class StatedRules:
    def __init__(self, draft: Draft, known: Vocabulary, typed: Collection[str]) -> None:
        """The `typed` sentences have already given some field its kind."""
        self.draft, self.known, self.typed = draft, known, typed
        self.statement = known.statement
        self.doubted: set[str] = set()  # The fields that an unused promise may be about.

    def take(self, lengths: dict[str, Expr]) -> None:
        """`lengths` are those that the format shows for rows of letters."""
        statement, known = self.statement, self.known
        for field, length in lengths.items():
            if names_in(length) <= known.shape.types.keys():
                self.draft.take([compare(length_of(field), "=", length)], Origin.STATED)
        for text in statement.own:
            for name, field in amounts.length_names(Sentence(text, known)):
                known.names[name] = [field]
        subjects: Sequence[str] = ()
        for text in statement.given:
            subjects = self._take(self._sentence(text, subjects), is_constraint=False)
        for text in statement.constraints:
            subjects = self._take(self._sentence(text, subjects), is_constraint=True)
        for text in statement.story:
            self._take_story(
                Sentence(text, known, [*self._collections] if len(self._collections) == 1 else ())
            )
        bounds = [each for text in statement.story for each in BOUND_IN_STORY.findall(text)]
        for texts in (bounds, statement.subtasks):
            self._fill_gaps(each for text in texts for each in comparisons(Sentence(text, known)))
        self._fill_gaps(counts.limits(known))
        self._fill_gaps(
            each for text in statement.own for each in amounts.signs(Sentence(text, known))
        )
        if not statement.is_english:
            self.draft.unsure.append(
                "The statement is not in English, so only its formulas were read"
            )

    def numberings(self) -> list[tuple[Expr, Expr]]:
        texts = self.statement.own + self.statement.story
        return [each for text in texts for each in amounts.numberings(Sentence(text, self.known))]

    def _sentence(self, text: str, subjects: Sequence[str]) -> Sentence:
        """A bound that names nothing is seldom for a value that has one already."""
        known = self.known
        if not BOUND_IN_WORDS.search(text) or set(subjects).intersection(known.texts):
            return Sentence(text, known, subjects)
        has_bound = bounded(self.draft.shape).above
        lacking = [
            n for n, its in known.shape.types.items() if its.is_number and n not in has_bound
        ]
        columns = [name for name in lacking if name in known.columns]
        is_of_subjects = set(subjects).intersection(columns) and not text.startswith("All ")
        if ALL_VALUES.search(text) and not is_of_subjects:
            subjects = [name for name in lacking if name not in known.shape.sizing_names]
        elif text.startswith("All ") and " and " in text.partition(" are ")[0]:
            subjects = columns or subjects
        elif len(columns) == 1 and has_bound.issuperset(subjects) and not text.startswith("It "):
            subjects = columns
        return Sentence(text, known, subjects)

    def _take(self, sentence: Sentence, is_constraint: bool) -> Sequence[str]:
        """Returns the fields that it speaks of."""
        found = choices(sentence)
        refused = [choice for choice in found if not self.draft.take(choice, Origin.STATED)]
        has_rules = bool(found) or sentence.text in self.typed
        is_read = self.statement.is_english or re.search("[<>=]", sentence.text)
        is_of_the_end = self._is_closed and CLOSING_LINE.search(sentence.text)
        if is_of_the_end and not sentence.says("[<>]|guarantee"):  # "It ends with n = 0"
            return sentence.subjects
        if refused or (is_read and promises.is_unread(sentence, is_constraint, has_rules)):
            self.draft.unused.append(unmarked(sentence.text)[:LONGEST_QUOTE])
            self.doubted.update(sentence.fields or self.draft.bare.types)
        if self.statement.is_flattened and (power := MAY_BE_A_POWER.search(sentence.text)):
            self.draft.unsure.append(f"The statement's 2{power[1]} may be 2^{power[1]}, flattened")
        return sentence.subjects

    def _take_story(self, sentence: Sentence) -> None:
        if promises.is_promise(sentence.text):
            self._take(sentence, is_constraint=False)
        elif PRESENTS_INPUT.search(sentence.text) and not IS_THE_TASK.search(sentence.text):
            for choice in choices(sentence, is_story=True):
                spoken_of = {
                    rule.fields for rule in self.draft.rules if isinstance(rule, ColumnRule)
                }
                rule = next(filter(self.draft.holds, choice), None)
                if isinstance(rule, GraphRule):
                    self.draft.take([rule], Origin.STATED)
                elif (
                    rule and rule.fields not in spoken_of and set(rule.fields) <= self._collections
                ):
                    self.draft.take([rule], Origin.SEEN)  # The story may mean something else.

    @property
    def _is_closed(self) -> bool:
        return any(isinstance(item, Repeat) and item.until for item in self.draft.bare.layout)

    @property
    def _collections(self) -> set[str]:
        """The lists, and a column that stands alone on its lines."""
        in_pairs = {field for pair in self.known.pairs for field in pair}
        return set(self.known.columns) - in_pairs - self.known.shape.sizing_names

    def _fill_gaps(self, found: Iterable[Choice]) -> None:
        """Take bounds only for the sides that have none. Of several, the loosest is meant."""
        rules = (next(filter(self.draft.holds, choice), None) for choice in found)
        bounds = [rule for rule in rules if type(rule) is Comparison and "<" in rule.sign]
        for rule in sorted(bounds, key=_tightness):
            known = bounded(self.draft.shape)
            gives_upper = isinstance(rule.left, str) and rule.left not in known.above
            gives_lower = isinstance(rule.right, str) and rule.right not in known.below
            if gives_upper or gives_lower:
                self.draft.take([rule], Origin.STATED)


def _tightness(rule: Comparison) -> Number:
    if isinstance(rule.right, Number):
        return -rule.right
    return rule.left if isinstance(rule.left, Number) else -(10**400)
