"""What a clause speaks of: the values that it names, that it describes, or that came before it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from judge.prose.clauses import Clause
from judge.prose.tokens import Token
from judge.shape.expressions import Expr, Op, names_in, op
from judge.shape.layout import KIND, Repeat
from judge.shape.statement.formulas import UnreadableError
from judge.shape.statement.nouns import LITTLE_WORDS, stems
from judge.shape.statement.vocabulary import Choice, Vocabulary

NUMBER_NOUNS = set(stems("number integer value element entry item array list sequence".split()))
TEXT_NOUNS = set(stems("string word name character letter digit symbol row grid text".split()))
NOT_INPUT = set(stems("answer result output solution".split()))
SCOPES = {"over", "across", "among", "per"}  # "The sum of n over all t tests" is not about t.
MEASURES = {"sum", "total", "length"}
NOT_NOUNS = (
    LITTLE_WORDS
    | SCOPES
    | frozenset(
        """between from not no less more greater smaller up such where consisting containing
        denoting
    representing indicating describing separated followed follow follows must will does do can may
    sorted satisfying""".split()
    )
)
EVERY = {"all", "each", "every", "no"}

Meaning = Callable[["Clause[Meaning]", "Context"], Iterable[Choice]]


@dataclass
class Context:
    known: Vocabulary
    unbounded: Callable[[], list[str]]  # The numbers that have no upper bound so far.
    last: list[str] = field(default_factory=list)  # The fields that were last spoken of.
    before: Sequence[Token] = ()  # The clause before this one, if no row matches it.
    sentence: str = ""
    guards: tuple[Expr, ...] = ()  # The sentence's conditions.
    is_for_some: bool = False  # As in "there is an i such that".
    is_unsure: bool = False  # The sentence was read, but not all of it, or by a guess.
    free: set[str] = field(default_factory=set)  # The fields that are said to need no order.
    numberings: list[tuple[Expr, Expr]] = field(default_factory=list)  # "Numbered from 1 to n"

    def guards_for(self, fields: Sequence[str]) -> tuple[Expr, ...]:
        """A value that only one kind of query has needs no guard on the kind."""
        places = (place for place in self.known.scopes.places if place.field.name in fields)
        if len({place.form for place in places} - {0}) > 1:
            return self.guards
        return tuple(guard for guard in self.guards if KIND not in names_in(guard))

    def _is_amount(self, name: Token, following: Token | None) -> bool:
        """As n is in "n heights". The y of "the y coordinates" is not, as it counts nothing."""
        if not following or following.kind or not following.word[0].isalpha():
            return False
        fields = self.known.fields_in([name])
        may_count = "[" not in name.word and set(fields).isdisjoint(self._values)
        return (
            may_count and not name.word.startswith("@Unnamed") and following.word not in NOT_NOUNS
        )

    @property
    def _values(self) -> set[str]:
        return {*self.known.columns, *self.known.texts} - self.known.shape.sizing_names

    def named_in(self, tokens: Sequence[Token]) -> list[str]:
        """The last run of names, but for one that is only an amount, as in "n lines"."""
        runs: list[list[Token]] = [[]]
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            if token.kind == "NAME" and not self._is_amount(token, following):
                runs[-1].append(token)
            elif token.word not in (",", "and", "...") and runs[-1]:
                runs.append([])
        return next(filter(None, map(self.known.fields_in, reversed(runs))), [])

    def fields(self, subject: Sequence[Token], wants_text: bool | None = None) -> list[str]:
        """Raises UnreadableError if it speaks of no value of the input."""
        subject = list(takewhile(lambda token: token.word not in SCOPES, subject))
        pairs = zip(subject, [*subject[1:], None], strict=False)
        names = [a for a, b in pairs if a.kind == "NAME" and not self._is_amount(a, b)]
        if names:
            found = self.known.fields_in(names)
        else:
            found = self._described(subject, wants_text)
        if not found:
            raise UnreadableError
        self.last = found
        return found

    def _described(self, subject: Sequence[Token], wants_text: bool | None) -> list[str]:
        known, nouns = self.known, stems(token.word for token in subject if not token.kind)
        if NOT_INPUT.intersection(nouns):
            return []
        own = [noun for noun in nouns if noun not in NUMBER_NOUNS | TEXT_NOUNS]
        if wants_text is None and not own and nouns:
            wants_text = nouns[0] in TEXT_NOUNS and bool(known.texts)
        fitting = [n for n in known.shape.types if wants_text in (None, n in known.texts)]
        found = [known.counted_by(known.fields_in(subject))]
        for noun in own + [noun for noun in nouns if noun in ("nam", "word")]:
            found.append(known.fields_named(known.nouns.values.get(noun, [])))
            found.append(known.counted_by(known.fields_named([known.nouns.counts.get(noun, "")])))
        for fields in found:
            if fields := [name for name in fields if name in fitting]:
                return fields
        return self._by_place(subject, fitting, is_described=bool(own))

    def _by_place(
        self, subject: Sequence[Token], fitting: list[str], is_described: bool
    ) -> list[str]:
        """Nothing names it, so it is what came last, or else what is still in want of a bound."""
        known, words = self.known, {token.word for token in subject}
        last = [name for name in self.last if name in fitting]
        values = [name for name in fitting if name not in known.shape.sizing_names]
        wanting = [name for name in values if name in self.unbounded() or name in known.texts]
        if not subject or ("both" in words and len(last) > 1):
            return last or wanting
        if words & {"both", "strings", "words"} and len(wanting) > 1:
            return wanting
        is_of_all = (
            "all" in words and not words & {"these", "those", "them", "such"} and not is_described
        )
        if is_of_all and not words & {"other", "elements"} and "input" in words:
            return [name for name in fitting if name in self.unbounded()] or values
        if (is_of_all and wanting) or (words & {"input", "other"} and words & EVERY):
            return wanting or values
        columns = [name for name in last if name in known.columns and name in values]
        found = [name for name in columns or last if name in wanting] or columns or wanting or last
        found = found or [name for name in values if name in known.columns]
        self.is_unsure |= is_described and len(found) > 1 and found != columns
        return found

    def quantities(self, subject: Sequence[Token]) -> list[Expr]:
        """The values themselves, or their sum, their length and so on. A string is its length."""
        words = [token.word for token in subject]
        if not subject and self.before and self.before[-1].word in ("tests", "cases"):
            return self.counts(self.before[-1:])  # "There are several tests (at most 9)"
        for at in range(1, len(words) - 2):  # "The sum of n and the sum of m"
            if words[at] in ("and", "nor") and MEASURES.intersection(words[at + 1 : at + 3]):
                return self.quantities(subject[:at]) + self.quantities(subject[at + 1 :])
        starts = (at for at, word in enumerate(words) if word in ("sum", "sums", "product"))
        start = next(starts, 0)  # It may follow a word such as "both" or "similarly".
        while words[start : start + 1] in (["the"], ["their"], ["its"]):
            start += 1
        subject, words = subject[start:], words[start:]
        rest = subject[2:] if words[1:2] == ["of"] else subject[1:]
        match words:
            case ["sum", "of", _, "values", *_] if rest[0].kind == "NAME":
                return [Op("sum", (each,)) for each in self.quantities(rest[:1])]
            case ["sum" | "sums" | "total" | "combined", *_]:
                return [Op("sum", (each,)) for each in self.quantities(rest)]
            case ["absolute", *_]:
                return [op("abs", each) for each in self.quantities(subject[3:])]
            case ["product", "of", *_] if len(factors := self.fields(rest)) == 2:
                return [op("*", *factors)]
            case ["length" | "lengths" | "size" | "sizes", *_]:
                return self._sizes(subject, rest)
            case ["number" | "numbers" | "amount" | "count", "of", *_] if not self.named_in(
                rest[-1:]
            ):
                return self.counts(rest)
        if formulas := [token.value for token in subject[:2] if token.kind == "FORMULA"]:
            return formulas
        if sizes := [t.value for t in subject if t.kind == "NAME" and t.value.sign == "size"]:
            return sizes
        is_of_text = bool(self.known.texts) and not TEXT_NOUNS.isdisjoint(stems(words[:3]))
        return [*self.fields(subject, wants_text=is_of_text if stems(words) else None)]

    def _sizes(self, subject: Sequence[Token], rest: Sequence[Token]) -> list[Expr]:
        """That of a list is its count. The length of a road is a value like any other."""
        known = self.known
        if not self.named_in(rest) and stems([subject[0].word])[0] in known.nouns.values:
            if not known.texts:
                return [*self.fields(subject)]
        fields = self.fields(rest, wants_text=True if known.texts else None)
        sizes = [known.scopes.first[name].field.size for name in fields]
        return [
            name if size is None or name in known.texts else size
            for name, size in zip(fields, sizes, strict=True)
        ]

    def counts(self, things: Sequence[Token]) -> list[Expr]:
        """What says how many of these there are."""
        known = self.known
        things = list(takewhile(lambda token: token.word not in SCOPES, things))
        nouns = stems(token.word for token in things if not token.kind)
        if nouns and nouns[0] in stems(["character", "letter", "digit"]) and known.texts:
            return [*self.fields(things[1:], wants_text=True)]
        for noun in nouns[:3]:
            if counts := known.fields_named([known.nouns.counts.get(noun, "")]):
                return [*counts]
        repeat = known.shape.layout[-1]
        if {"test", "cas"}.intersection(nouns) and isinstance(repeat, Repeat):
            return [repeat.times] if repeat.until is None else []
        lacking = [name for name in self.unbounded() if name in known.shape.sizing_names]
        if not lacking:
            raise UnreadableError
        self.is_unsure |= len(lacking) > 1 or "number" not in self.sentence
        return [next((name for name in self.last if name in lacking), lacking[0])]
