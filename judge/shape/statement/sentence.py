"""One sentence of a statement, and what its names and formulas mean in the layout."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

from judge.shape.expressions import Expr, Op, length_of, op, signs_in
from judge.shape.layout import KIND, LAP, PLACE, Line, walk
from judge.shape.rules.base import Rule, Shape
from judge.shape.rules.comparisons import compare
from judge.shape.rules.strings import Numeral
from judge.shape.statement.formulas import Formula, UnreadableError, mentions
from judge.shape.statement.marking import ANY_NAME, NAME
from judge.shape.statement.slots import BRACKETED_BOUND
from judge.shape.statement.statement import Statement
from judge.shape.statement.unnamed import UNNAMED

Choice = Sequence[Rule]  # Readings of one rule. The first that the stored inputs obey is taken.
AS_AMOUNT = r"@\w+ (?!is|has|was|does|consists|contains|denotes|equals|as)[a-z]+s\b"  # n cows
OF_EACH_VALUE = r"\band (?:each|every|all) (?:[a-z]+ ){1,2}(?:is|are) $"
RUN_OF_NAMES = re.compile(rf"(?:{ANY_NAME}(?!-?th\b)(?:[,| ]|and |\.\.\.)*)+")


class Vocabulary:
    def __init__(self, shape: Shape, names: dict[str, list[str]], statement: Statement) -> None:
        """`names` gives the fields for each of the statement's names: x may be x1 and x2."""
        self.shape, self.scopes, self.names, self.statement = shape, shape.scopes, names, statement
        self.texts = [name for name, its in shape.types.items() if its.letters]
        self.numerals = [rule.fields[0] for rule in shape.rules if isinstance(rule, Numeral)]
        places = [place for place in self.scopes.places if place.field.name != KIND]
        self.lists = [place.field.name for place in places if place.field.size is not None]
        self.columns = [place.field.name for place in places if place.column_size is not None]
        rows = [place for place in places if place.repeats and place.field.size is None]
        self.pairs = [  # Two neighbours on a repeated line may be the ends of an edge.
            (a.field.name, b.field.name)
            for a, b in pairwise(rows)
            if a.repeats == b.repeats and a.repeats[-1].is_table and a.form == b.form
        ]
        lines = (item for item in walk(shape.layout) if isinstance(item, Line))
        self.starts = [str(form[0]) for line in lines if len(line.forms) > 1 for form in line.forms]

    def fields_in(self, text: str) -> list[str]:
        found = (self.names.get(name, ()) for name, _ in re.findall(NAME, text))
        return list(dict.fromkeys(field for fields in found for field in fields))

    def fields_of(self, expr: Expr) -> list[str]:
        return self.fields_in(" ".join(f"@{name}" for name, _ in mentions(expr)))


class Sentence:
    def __init__(self, text: str, vocabulary: Vocabulary, subjects: Sequence[str] = ()) -> None:
        """`subjects` are the fields that were last spoken of, for a sentence that names none."""
        self.text, self.known = text, vocabulary
        self.fields = vocabulary.fields_in(text)
        self.subjects = self.fields or list(subjects)
        self.earlier = [each for each in subjects if each in vocabulary.columns]
        self.rest = text  # With blanks for what has been read.
        self.is_partly_unread = False

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def mark_read(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + " " * (end - start) + self.rest[end:]

    def formula_at(self, place: int) -> Formula:
        return Formula(self.text, self.known.statement.is_flattened, place)

    def subjects_at(self, place: int) -> list[str]:
        """The last run of names before a place, as in "Each of S and T is a string"."""
        runs = RUN_OF_NAMES.findall(re.sub(f"{BRACKETED_BOUND}|{AS_AMOUNT}", "", self.text[:place]))
        named = filter(None, map(self.known.fields_in, reversed(runs)))
        if re.search(r"\bboth (?:of (?:them|which) )?(?:are |being )?$", self.text[:place]):
            return self.known.fields_in(self.text[:place])[-2:] or self.subjects
        if self.earlier and re.search(OF_EACH_VALUE, self.text[:place]):
            return self.earlier
        if re.search(rf"@{UNNAMED}[0-9]+[^@]* and [^@]*\($", self.text[:place]):
            return next(named, [])[-1:]  # "Three integers: two towns and a length (at most 9)"
        # "Each is at most n"
        is_of_each = self.says(r"^(?:each|every|all|these|those|they)\b(?!.*\blines?\b)")
        return next(named, self.earlier if is_of_each and self.earlier else self.subjects)

    def compared(
        self, left: Expr, sign: str, right: Expr, guards: tuple[Expr, ...] = ()
    ) -> list[Choice]:
        """A choice for each pair of fields that the sides stand for. Raises UnreadableError."""
        subject = next(iter(self.known.fields_of(left) + self.known.fields_of(right)), "")
        if self._is_numeral(left) or self._is_numeral(right):
            return self._digits(left, sign, right)
        readings = [
            product(self.meanings(left, reading, subject), self.meanings(right, reading, subject))
            for reading in (0, 1)
        ]
        return [
            list(dict.fromkeys(compare(a, sign, b, guards) for a, b in pairs))
            for pairs in zip(*readings, strict=True)
        ]

    def _is_numeral(self, expr: Expr) -> bool:
        is_name = isinstance(expr, Op) and expr.sign == "name"
        return is_name and any(field in self.known.numerals for field in self.known.fields_of(expr))

    def _digits(self, left: Expr, sign: str, right: Expr) -> list[Choice]:
        """A bound on a number of thousands of digits is one on its length."""
        if "<" in sign and left in (0, 1):
            return [[compare(1, "<=", length_of(field))] for field in self.known.fields_of(right)]
        if "<" in sign and isinstance(right, Op) and right.sign == "digits":
            fields = self.known.fields_of(left)
            return [[compare(length_of(field), "<=", right.operands[0])] for field in fields]
        raise UnreadableError

    def meanings(self, expr: Expr, reading: int, subject: str = "") -> list[Expr]:
        """In the layout's names. `subject` is the field that an index such as i belongs to."""
        if isinstance(expr, str):
            return [length_of(expr) if expr in self.known.texts else expr]
        if not isinstance(expr, Op):
            return [expr]
        if expr.sign == "either":
            return [expr.operands[reading]]
        if expr.sign == "name":
            return self._name(*next(mentions(expr)), subject, reading)
        if expr.sign in ("tuple", "...", "digits"):
            raise UnreadableError
        if expr.sign == "+" and "..." in signs_in(expr):
            terms = (each for each in _terms(expr) if "..." not in signs_in(each))
            return [Op("sum", (term,)) for term in self.meanings(next(terms, expr), reading)]
        operands = product(*(self.meanings(each, reading, subject) for each in expr.operands))
        if expr.sign != "size":
            return [op(expr.sign, *each) for each in operands]
        return [x if str(x).startswith("len(") else op("abs", x) for x, *_ in operands]

    def _name(self, name: str, index: str, subject: str, reading: int) -> list[Expr]:
        if name in self.known.names and "'" not in index:
            return [each for field in self.known.names[name] for each in self.meanings(field, 0)]
        if name not in ("i", "j") or subject not in self.known.columns:
            raise UnreadableError
        is_row_of_grid = name == "i" and re.search(rf"@{subject}\[i,", self.text)
        position = PLACE if subject in self.known.lists and not is_row_of_grid else LAP
        return [op("+", position, 1) if reading else position]  # Some lists start at index 2.


def _terms(expr: Expr) -> list[Expr]:
    if isinstance(expr, Op) and expr.sign == "+":
        return [term for operand in expr.operands for term in _terms(operand)]
    if isinstance(expr, Op) and expr.sign == "...":
        return []
    return [expr]
