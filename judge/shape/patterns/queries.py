"""Patterns of queries."""

from judge.shape.layout import KIND, Line
from judge.shape.patterns.columns import columns, is_parent, positions, ranges
from judge.shape.patterns.pattern import Clues, Pattern, Wanted
from judge.shape.planning.plan import Plan
from judge.shape.planning.steps import Step
from judge.shape.rules.repairing import each

MOST_KINDS = 5
SLACK = 50  # Ends vary by this part of the whole, or remembering one answer would do.


def kinds_of(plan: Plan) -> dict[str, int]:
    """By the word that a query starts with: what a chooser gives to get it."""
    step = kind_step(plan)
    if not (step and step.place):
        return {}
    if step.name == KIND:
        line = step.place.repeats[-1].body[0]
        forms = line.forms if isinstance(line, Line) else ()
        return {str(form[0]): number for number, form in enumerate(forms, 1)}
    if step.type.options:
        return {str(option): place for place, option in enumerate(step.type.options)}
    return {str(value): value for value in range(step.least, step.most + 1)}


def kind_step(plan: Plan) -> Step | None:
    """The form of a repeated line, or else its first value, if that has few choices."""
    for step in plan.steps.values():
        if not (step.place and step.place.repeats and step.place.repeats[-1].is_table):
            continue
        line = step.place.repeats[-1].body[0]
        if step.name == KIND:
            return step
        if (
            isinstance(line, Line)
            and len(line.forms[0]) > 1
            and line.forms[0][0] == step.place.field
        ):
            choices = len(step.type.options) or step.most - step.least + 1
            if 1 < choices <= MOST_KINDS and not (step.is_count or step.type.letters):
                return step
    return None


class Widest(Pattern):
    name = "widest"
    turn = 2

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return bool(ranges(plan))

    def column(self, wanted: Wanted) -> list[int] | None:
        if not (side := ranges(self.plan).get(wanted.step.name)):
            return None
        low, high = min(each(wanted.low, 1)), max(each(wanted.high, 1))
        slack = (high - low) // SLACK
        near = range(low, low + slack + 1) if side == "from" else range(high - slack, high + 1)
        return self.random.choices(near, k=wanted.size)


class Only(Widest):
    """Queries of one kind, on wide ranges."""

    name = "only"
    turn = 3

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        return kind_step(plan) is not None

    @classmethod
    def variants(cls, plan: Plan, clues: Clues) -> list[str]:
        return [*kinds_of(plan)][:MOST_KINDS]

    def kinds(self, size: int) -> list[int]:
        return [kinds_of(self.plan)[self.variant]] * size

    def choices(self, wanted: Wanted) -> list[int] | None:
        return self.kinds(wanted.size) if wanted.step is kind_step(self.plan) else None

    def column(self, wanted: Wanted) -> list[int] | None:
        return self.choices(wanted) or super().column(wanted)


class InTurn(Only):
    """All of the first kind, then all of the second: what is added piles up before it is used."""

    name = "in-turn"
    turn = 1

    @classmethod
    def variants(cls, plan: Plan, clues: Clues) -> list[str]:
        return [""]

    def kinds(self, size: int) -> list[int]:
        kinds = [*kinds_of(self.plan).values()]
        return [kinds[row * len(kinds) // size] for row in range(size)]


class OnePlace(Pattern):
    """Every row names the last place, and its other values are random."""

    name = "one-place"
    turn = 6

    @classmethod
    def is_of_use(cls, plan: Plan, clues: Clues) -> bool:
        rows = [step for step in columns(plan) if step.place and step.place.field.size is None]
        return any(
            step in rows and not (step.forbids_ties or step.checks or is_parent(step))
            for step in positions(plan)
        )

    def column(self, wanted: Wanted) -> list[int] | None:
        return each(wanted.high, wanted.size) if wanted.step in positions(self.plan) else None
