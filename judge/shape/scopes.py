"""Where each field stands in a layout, and so which fields one rule can speak of together."""

from collections.abc import Iterable
from typing import NamedTuple

from judge.shape.expressions import Expr, Op, owner, signs_in
from judge.shape.model import KIND, LAP, PLACE, Field, Layout, Line, Repeat, Rule, sizes_in

GRAPHS = ("tree", "simple", "connected")
TEXT_GROUPS = ("once", "distinct_letters")


def edge_ends(rules: Iterable[Rule]) -> set[str]:
    """The fields that hold a graph's vertices."""
    return {name for rule in rules if rule.group in GRAPHS for name in rule.fields}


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

    def can_apply(self, names: frozenset[str]) -> bool:
        """Whether this is the last of the names to be read."""
        owners = {owner(name) for name in names}
        return self.field.name in owners and owners - {self.field.name} <= self.before


class Scopes:
    def __init__(self, layout: Layout) -> None:
        self.places: list[Place] = []
        self.sizes = sizes_in(layout)
        self._visit(layout, (), frozenset())
        self.first = {place.field.name: place for place in reversed(self.places)}

    def _visit(self, layout: Layout, repeats: tuple[Repeat, ...], singles: frozenset[str]) -> None:
        lists: list[Field] = []
        for item in layout:
            if isinstance(item, Repeat):
                self._visit(item.body, (*repeats, item), singles | {LAP})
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

    def objection(self, rule: Rule) -> str:
        """Why the rule makes no sense in this layout, or ""."""
        names = ", ".join(sorted(map(owner, rule.names)))
        if not rule.names:
            return "this rule names no value of the input"
        places = [place for place in self.places if place.can_apply(rule.names)]
        if not places:
            return f"{names}: no rule can relate these, as they are in different lists or repeats"
        if "sum" in signs_in(rule.condition):
            return _objection_to_sum(rule.condition, places[0])
        if not rule.group or rule.group in TEXT_GROUPS:
            return ""
        if places[0].column_size is None:
            return f"{rule.group} is for a list or a repeated value, but {names} stands alone"
        is_list = places[0].field.size is not None
        if not (is_list or places[0].repeats[-1].is_table) and rule.group != "distinct":
            return f"{rule.group} is for a list, or for a repeat of one line with no list in it"
        homes = {(self.first[name].repeats, self.first[name].field.size) for name in rule.fields}
        if len(homes) > 1 or (len(rule.fields) > 1 and is_list and rule.group != "all_distinct"):
            return f"{rule.group} is for values that share a repeated line"
        return ""


def _objection_to_sum(condition: Expr, place: Place) -> str:
    assert isinstance(condition, Op)
    sums = [side for side in condition.operands if "sum" in signs_in(side)]
    is_whole_side = isinstance(sums[0], Op) and sums[0].sign == "sum"
    if condition.sign == "if" or len(sums) > 1 or not is_whole_side:
        return "a sum must stand alone on one side, as in sum(n) <= 2e5"
    return "a sum is over a list or a repeat" if place.column_size is None else ""
