"""One sentence of a statement, and what its names and formulas mean in the layout."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

from judge.shape.expressions import Expr, Op, length_of, op, show, signs_in
from judge.shape.layout import KIND, LAP, PLACE
from judge.shape.scopes import Scopes
from judge.shape.statement.formulas import NAME, UnreadableError, mentions

Choice = list[str]  # Readings of one rule. The first that the stored inputs obey is taken.


class Vocabulary:
    def __init__(
        self, scopes: Scopes, names: dict[str, list[str]], texts: set[str], is_flattened: bool
    ) -> None:
        """`names` gives the fields for each of the statement's names: x may be x1 and x2."""
        self.scopes, self.names, self.texts, self.is_flattened = scopes, names, texts, is_flattened
        places = [place for place in scopes.places if place.field.name != KIND]
        self.lists = [place.field.name for place in places if place.field.size is not None]
        self.columns = [place.field.name for place in places if place.column_size is not None]
        rows = [place for place in places if place.repeats and place.field.size is None]
        self.pairs = [  # Two neighbours on a repeated line may be the ends of an edge.
            (a.field.name, b.field.name)
            for a, b in pairwise(rows)
            if a.repeats == b.repeats and a.repeats[-1].is_table and a.form == b.form
        ]

    def fields_in(self, text: str) -> list[str]:
        found = (self.names.get(name, ()) for name, _ in re.findall(NAME, text))
        return list(dict.fromkeys(field for fields in found for field in fields))

    def fields_of(self, expr: Expr) -> list[str]:
        return self.fields_in(" ".join(f"@{name}" for name, _ in mentions(expr)))


class Sentence:
    def __init__(self, text: str, vocabulary: Vocabulary, subjects: Sequence[str]) -> None:
        """`subjects` are the fields that were last spoken of, for a sentence that names none."""
        self.text, self.known = text, vocabulary
        self.lower = re.sub(NAME, "@", text).lower()
        self.fields = vocabulary.fields_in(text)
        self.subjects = self.fields or list(subjects)
        self.is_partly_unread = False

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.lower))

    def written(self, terms: Sequence[Sequence[Expr]], signs: Sequence[str]) -> Choice:
        """A chain as a line of shape.txt, in each of its readings. May raise UnreadableError."""
        fields = (f for term in terms for each in term for f in self.known.fields_of(each))
        subject, choice = next(fields, ""), []
        for reading in (0, 1):
            meanings = (
                [m for e in term for m in self.meanings(e, reading, subject)] for term in terms
            )
            first, *rest = (", ".join(dict.fromkeys(map(show, side))) for side in meanings)
            choice.append(
                first + "".join(f" {s} {side}" for s, side in zip(signs, rest, strict=True))
            )
        return list(dict.fromkeys(choice))

    def meanings(self, expr: Expr, reading: int, subject: str = "") -> list[Expr]:
        """In the layout's names. `subject` is the field that an index such as i belongs to."""
        if not isinstance(expr, Op):
            return [expr]
        if expr.sign == "either":
            return [expr.operands[reading]]
        if expr.sign == "name":
            return self._name(*next(mentions(expr)), subject, reading)
        if expr.sign in ("tuple", "..."):
            raise UnreadableError
        if expr.sign == "+" and "..." in signs_in(expr):
            return [Op("sum", (field,)) for field in self.known.fields_of(expr)[:1]]
        operands = product(*(self.meanings(each, reading, subject) for each in expr.operands))
        if expr.sign != "size":
            return [op(expr.sign, *each) for each in operands]
        return [length_of(str(x)) if x in self.known.texts else op("abs", x) for x, *_ in operands]

    def _name(self, name: str, index: str, subject: str, reading: int) -> list[Expr]:
        if name in self.known.names and "'" not in index:
            return list(self.known.names[name])
        if name not in ("i", "j") or subject not in self.known.columns:
            raise UnreadableError
        is_list = self.known.scopes.first[subject].field.size is not None
        is_row_of_grid = name == "i" and re.search(rf"@{subject}\[i,", self.text)
        position = PLACE if is_list and not is_row_of_grid else LAP
        return [op("+", position, 1) if reading else position]  # Some lists start at index 2.
