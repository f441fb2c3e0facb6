"""The rules that a sentence gives in words, as lines of shape.txt."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from judge.shape.expressions import Expr, Op, length_of, op
from judge.shape.layout import KIND, Line
from judge.shape.statement.alphabets import letters_in
from judge.shape.statement.comparisons import comparisons
from judge.shape.statement.formulas import NAME, Formula, UnreadableError
from judge.shape.statement.sentence import Choice, Sentence
from judge.shape.statement.slots import ORDINALS
from judge.shape.tokens import quoted

AT_MOST = (
    r"(?:n['\u2019]t|not|never) (?:exceed|be (?:greater|more|larger) than)|at most"
    r"|less than or equal to|not? (?:greater|more|larger|longer) than|up to|bounded by"
)
ASIDES = r"\([^()]*[<>][^()]*\)"
DISTINCT = r"\b(distinct|different|(?<!a )unique)\b|no two|no duplicate"
EACH_ONCE = r"exactly (once|one)|\bone \S+, one "
SIMPLE = r"\bsimple\b|multiple edges|multi-?edges|self-?loops|at most one (edge|road)"
CONNECTED = r"(is|be|a|simple|undirected,?) connected(?! (by|to|with))|reach (any|every)"
SORTED = (
    r"(increasing|ascending|non-?decreasing|sorted) order|(is|are) (strictly )?(sorted|increasing)"
)
FOR_SOME = r"there (exists?|is|are)\b.*such that|at least one"
TOTAL = r"\b[Ss]um\b(?!\()|\b[Tt]otal\b"
KINDS_OF_NUMBER = {"prime": "prime({})", "even": "{} % 2 = 0", "odd": "{} % 2 = 1"}


class Phrases(Sentence):
    def choices(self) -> list[Choice]:
        return [
            *(self._existence() if self.says(FOR_SOME) else comparisons(self)),
            *(self._sums() if self.says(TOTAL) else (*self._ranges(), *self._lengths())),
            *self._memberships(),
            *self._distinctness(),
            *self._orders(),
            *self._graphs(),
            *self._numbers(),
        ]

    def _after(self, pattern: str) -> Iterator[tuple[re.Match[str], Formula]]:
        for match in re.finditer(pattern, self.text):
            yield match, Formula(self.text, self.known.is_flattened, match.end())

    def _subjects_of(self, match: re.Match[str]) -> list[str]:
        """The last run of names before a phrase, as in "Each of S and T is a string"."""
        before = re.sub(ASIDES, "", self.text[: match.start()])
        runs = [run[0] for run in re.findall(rf"((?:{NAME}(?:,| and|\.\.\.| )*)+)", before)]
        return next(filter(None, map(self.known.fields_in, reversed(runs))), self.subjects)

    def _measured(self, fields: Sequence[str]) -> list[Expr]:
        return [length_of(field) if field in self.known.texts else field for field in fields]

    def _rule(self, signs: Sequence[str], *terms: list[Expr] | Expr | None) -> Iterator[Choice]:
        sides = [term if isinstance(term, list) else [term] for term in terms if term is not None]
        if len(sides) == len(terms) and all(sides):
            with suppress(UnreadableError, OverflowError):
                yield self.written(sides, signs)

    def _ranges(self) -> Iterator[Choice]:
        if self.says(r"numbered|number of|times"):
            return
        for match, formula in self._after(r"\b(between|(?:range|integers?|length) from) "):
            low = formula.attempt()
            high = formula.attempt() if formula.take(r" (and|to|through) ") else None
            yield from self._rule(["<=", "<="], low, self._measured(self._subjects_of(match)), high)
        for match, formula in self._after(rf"(?:{AT_MOST}|(at least)) "):
            subjects = self._measured(self._subjects_of(match))
            yield from self._rule([">=" if match[1] else "<="], subjects, formula.attempt())

    def _sums(self) -> Iterator[Choice]:
        start = re.search(TOTAL, self.text)
        for match, formula in self._after(rf"(?:{AT_MOST}|<=) ?") if start else ():
            between = self.text[start.end() if start else 0 : match.start()]
            between, most = re.sub(r"(in|over|across) (all )?@\w+ ", "", between), formula.attempt()
            terms: list[Expr] = []
            for each in re.finditer(r"(?<![\w@*|+])(?<![*+] )\(?[|@]", between):
                if (
                    term := Formula(between, self.known.is_flattened, each.start()).attempt()
                ) is not None:
                    fields = self.known.fields_of(term)
                    is_text = (
                        isinstance(term, Op)
                        and term.sign == "name"
                        and {*fields} <= self.known.texts
                    )
                    terms += self._measured(fields) if is_text else [term]
            if not terms and re.search("length|characters|letters", between):
                terms = self._measured(sorted(self.known.texts))
            for term in terms:
                yield from self._rule(["<="], Op("sum", (term,)), most)

    def _lengths(self) -> Iterator[Choice]:
        texts = [field for field in self.subjects if field in self.known.texts]
        if len(texts) == 2 and self.says(r"(same|equal) length|lengths .*(equal|same)"):
            yield [f"len({texts[0]}) = len({texts[1]})"]
        counted = r"\bof (?=[@0-9][^ ]* (?:\w+ ){0,3}(?:char|letter|digit))"
        for match, formula in self._after(rf"\blength (?:of |exactly )?(?=[@0-9])|{counted}"):
            length = formula.attempt()
            subjects = [field for field in self._subjects_of(match) if field in texts] or texts
            if length is not None and self.known.texts.isdisjoint(self.known.fields_of(length)):
                yield from self._rule(["="], self._measured(subjects), length)

    def _memberships(self) -> Iterator[Choice]:
        numbers = r"-?[0-9]{1,9}(?:(?:, ?| or |, or |, and | and )-?[0-9]{1,9})+"
        listed = (
            rf"(?:∈ ?[⟨{{]|\b(?:is|are|be) (?:either |one of )?)({numbers})(?![0-9^*]|,? ?\.\.\.)"
        )
        for match in re.finditer(listed, self.text):
            fields = [field for field in self._subjects_of(match) if field not in self.known.texts]
            if fields and (self.fields or not self.says("type|kind")):
                options = ", ".join(re.findall("-?[0-9]+", match[1]))
                yield [f"{', '.join(fields)} in {{{options}}}"]

    def _distinctness(self) -> Iterator[Choice]:
        if not self.says(f"{DISTINCT}|{EACH_ONCE}") or self.says(r"necessarily|number of (\w+ )?d"):
            return
        plain = re.sub(rf"{ASIDES}|(—|for each|for all).*", "", self.text)
        # In "n distinct integers a_i", only what follows is meant.
        following = re.search(
            r"(?:distinct|different) (?:\w+ )?(?:integers|numbers|strings)(.*@.*)", plain
        )
        fields = self.known.fields_in(following[1] if following else plain) or self.subjects
        columns = [field for field in fields if field in self.known.columns]
        texts = [field for field in fields if field in self.known.texts]
        if texts and self.says(f"character|letter|digit|{EACH_ONCE}"):
            once = quoted(letters_in(f"one of {self.text}") or "?")
            yield from ([f"distinct_letters({text})", f"once({text}, {once})"] for text in texts)
        elif self.says(EACH_ONCE):
            return
        elif self.says(r"edges|roads") and not following and self.known.pairs:
            yield [
                f"{group}({u}, {v})"
                for u, v in self.known.pairs
                for group in ("simple", "distinct")
            ]
        elif len(columns) < 2 or self.says(r"pairs\b|points|tuples|\(@ ?, ?@"):
            yield [f"distinct({', '.join(columns or fields)})"]
        elif "..." in plain:
            yield [f"all_distinct({', '.join(columns)})"]
        else:
            yield from ([f"{a} != {b}"] for a, b in combinations(columns, 2))

    def _orders(self) -> Iterator[Choice]:
        columns = [field for field in self.subjects if field in self.known.columns]
        lists = [field for field in columns if field in self.known.lists]
        if self.says(r"permutations? of|(a|the) permutation") and not self.says("number of"):
            for field in lists or columns or self.known.lists:
                yield [f"permutation({field})", f"distinct({field})"]
        if self.says(SORTED):
            groups = ("sorted",) if self.says("non-?decreasing") else ("increasing", "sorted")
            yield from ([f"{group}({field})" for group in groups] for field in columns[-1:])

    def _graphs(self) -> Iterator[Choice]:
        pairs = sorted(self.known.pairs, key=lambda pair: not {*pair} <= {*self.fields})
        said = {
            "tree": self.says(r"\btree\b") and self.says("edge|graph|guarantee|form|given"),
            "connected": self.says(CONNECTED),
            "simple": self.says(SIMPLE) and not self.says(r"may|can |not necessarily"),
        }
        for group in said if pairs else ():
            yield from [[f"{group}({u}, {v})" for u, v in pairs]] * said[group]

    def _numbers(self) -> Iterator[Choice]:
        for match in re.finditer(r"\b(?:is|are|be) (?:an? )?(prime|even|odd)\b", self.text):
            yield from ([KINDS_OF_NUMBER[match[1]].format(f)] for f in self._subjects_of(match))
        for match, formula in self._after(r"\b(?:is|are) (?:a multiple of|divisible by) "):
            if (divisor := formula.attempt()) is not None:
                remainders = [op("%", field, divisor) for field in self._subjects_of(match)]
                yield from self._rule(["="], remainders, 0)
        for _, formula in self._after(r"(?:none|neither) of them is "):
            yield from self._rule(["!="], [*self.fields], formula.attempt())

    def _existence(self) -> Iterator[Choice]:
        if equation := re.search(rf"{NAME} ?= ?([0-9]+)\b", self.text):
            yield from ([f"some({f} = {equation[3]})"] for f in self.known.fields_in(equation[0]))
            return
        kind = re.search(
            rf"({'|'.join(ORDINALS)}) (?:kind|type|format)|(?:type|kind) ([1-9])", self.lower
        )
        repeats = self.known.scopes.places[-1].repeats
        if kind and repeats and isinstance(line := repeats[-1].body[0], Line):
            number = kind[2] or str(ORDINALS.index(kind[1]) + 1)
            starts = [form[0] for form in line.forms]
            if number in starts:
                yield [f"some({KIND} = {starts.index(number) + 1})"]
            elif not isinstance(starts[0], str):
                yield [f"some({starts[0].name} = {number})"]
