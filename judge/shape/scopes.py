"""Where each field stands in a layout, and so which fields one rule can speak of together."""

from typing import NamedTuple

from judge.shape.expressions import Expr, owner
from judge.shape.layout import ITERATION, KIND, PLACE, Field, Layout, Line, Repeat, sizes_in


class Place(NamedTuple):
    """One appearance of a field. A name may appear in several forms of one line."""

    field: Field
    form: int  # From 1, or 0 on a line with only one form.
    repeats: tuple[Repeat, ...]  # From the outside in.
    before: frozenset[str]  # The fields whose values are at hand when this one is read.

    @property
    def column_size(self) -> Expr | None:
        """How many values its column has, or None if it stands alone."""
        if self.field.size is not None:
            return self.field.size
        return self.repeats[-1].times if self.repeats else None

    @property
    def depth(self) -> int:
        """How many subscripts it takes to name one of its values."""
        return len(self.repeats) if self.field.size is None else len(self.repeats) + 1

    def can_apply(self, names: frozenset[str]) -> bool:
        """Whether this is the last of the names to be read."""
        owners = {owner(name) for name in names}
        return self.field.name in owners and owners - {self.field.name} <= self.before


class Scopes:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.places: list[Place] = []
        self.sizes = sizes_in(layout)
        self._visit(layout, (), frozenset())
        self.first = {place.field.name: place for place in reversed(self.places)}

    def _visit(self, layout: Layout, repeats: tuple[Repeat, ...], singles: frozenset[str]) -> None:
        lists: list[Field] = []
        for item in layout:
            if isinstance(item, Repeat):
                self._visit(item.body, (*repeats, item), singles | {ITERATION})
            elif len(item.forms) == 1:
                singles = self._visit_form(item, 0, repeats, singles, lists)
            else:
                self.places.append(Place(Field(KIND), 0, repeats, singles))
                for form in range(1, len(item.forms) + 1):
                    self._visit_form(item, form, repeats, singles | {KIND}, list(lists))

    def _visit_form(
        self,
        line: Line,
        form: int,
        repeats: tuple[Repeat, ...],
        singles: frozenset[str],
        lists: list[Field],
    ) -> frozenset[str]:
        for field in line.forms[max(0, form - 1)]:
            if isinstance(field, str):
                continue
            if field.size is None:
                self.places.append(Place(field, form, repeats, singles))
                singles |= {field.name}
            else:
                beside = {other.name for other in lists if other.size == field.size}
                self.places.append(Place(field, form, repeats, singles | beside | {PLACE}))
                lists.append(field)
        return singles

    def is_single(self, name: str) -> bool:
        return name in self.first and self.first[name].column_size is None

    def last_of(self, names: frozenset[str]) -> list[Place]:
        """The places at which all of these names are known, and not before."""
        return [place for place in self.places if place.can_apply(names)]
