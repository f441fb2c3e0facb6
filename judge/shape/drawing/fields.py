"""Draw the values of one field: ask the dice, and mend what they give to obey the rules."""

from math import ceil, floor
from typing import Any

from judge.shape.drawing import columns
from judge.shape.drawing.columns import Bounds, DeadEndError
from judge.shape.drawing.dice import Dice
from judge.shape.expressions import Expr, Op, apply, evaluate, length_of
from judge.shape.model import LAP, Field, Repeat, ShapeError
from judge.shape.planning.steps import NO_TIES, Step

Scope = dict[str, Any]
NUDGES = [sign * distance for distance in range(1, 200) for sign in (-1, 1)]


class FieldDrawer:
    def __init__(self, dice: Dice) -> None:
        self.dice, self.plan = dice, dice.plan
        self.values_left = dice.most_values

    def counted(self, size: int) -> int:
        self.values_left -= size
        if size < 0:
            raise DeadEndError
        if self.values_left < 0:
            raise ShapeError(0, "even its small inputs have millions of values")
        return size

    def lap_count(self, repeat: Repeat, scope: Scope) -> int:
        """That of a `repeat until` is no value of the input, and is drawn here."""
        if repeat.until is not None:
            name = str(repeat.times)
            scope[name] = self.numbers(self.plan.steps[name, 0], scope, 1)[0]
        return int(evaluate(repeat.times, scope))

    def draw_field(
        self, field: Field, kind: int, scope: Scope, size: int, is_redraw: bool = False
    ) -> None:
        step = self.plan.steps[field.name, kind]
        if not step.type.letters:
            values = self.numbers(step, scope, size, is_redraw) if size else []
            scope[field.name] = _decoded(step, values)
            return
        length = length_of(field.name)
        scope[length] = self.numbers(self.plan.steps[length, kind], scope, size, is_redraw)
        scope[field.name] = self.strings(step, scope[length], is_redraw)

    def strings(self, step: Step, lengths: list[int], is_redraw: bool) -> list[str]:
        letters, total = step.type.letters, self.counted(sum(lengths))
        once = "".join(rule.letters for rule in step.groups)
        usual = "".join(letter for letter in letters if letter not in once) or letters
        source = Dice.letters if is_redraw else type(self.dice).letters
        words = columns.cut(source(self.dice, step, usual, total), lengths)
        if step.has("distinct_letters"):
            words = [columns.without_repeated_letters(word, letters) for word in words]
        if once:
            places = self.dice.random.sample(range(total), min(total, len(once)))
            words = columns.with_each_once(words, once, letters, places)
        return words

    def numbers(self, step: Step, scope: Scope, size: int, is_redraw: bool = False) -> list[int]:
        low, high = self.bounds(step, scope)
        if is_redraw:
            return self.mended(step, self.dice.uniform(low, high, size), low, high, scope)
        values = self.dice.numbers(step, low, high, size)
        return self.mended(step, self.grouped(step, values, low, high, scope), low, high, scope)

    def bounds(self, step: Step, scope: Scope) -> tuple[Bounds, Bounds]:
        if step.type.options:
            return 0, len(step.type.options) - 1
        low = tightest(max, step.lows, scope)
        high = tightest(min, step.highs, scope)
        if self.plan.has_decimals:
            scale = 10**step.type.decimals
            low = apply(lambda bound: ceil(bound * scale), [low])
            high = apply(lambda bound: floor(bound * scale), [high])
        if not columns.are_in_order(low, high):
            raise DeadEndError
        return low, high

    def grouped(
        self, step: Step, values: list[int], low: Bounds, high: Bounds, scope: Scope
    ) -> list[int]:
        """Apply the rules that are about the column as a whole."""
        if not (step.place and self.plan.is_column(step.place)):
            return columns.clamped(values, low, high)
        if step.has("sorted", "increasing"):
            values = sorted(values)
        apart = self.plan.kept_apart(step.name)
        if apart or any(rule.group in NO_TIES and len(rule.fields) == 1 for rule in step.groups):
            least, most = min(columns.each(low, 1)), max(columns.each(high, 1))
            values = columns.without_ties(values, least, most)
            if taken := [value for name in apart if name in scope for value in scope[name]]:
                values = columns.avoiding(values, taken, least)
        values = columns.clamped(values, low, high)
        for total in step.totals:
            if total.term == step.name:
                most = evaluate(total.most, scope)
                values = columns.with_total(values, low, high, most, total.is_exact)
        return values

    def mended(
        self, step: Step, values: list[int], low: Bounds, high: Bounds, scope: Scope
    ) -> list[int]:
        """Nudge each value that fails a test which is no bound, such as `u != v`."""
        for condition in (rule.condition for rule in step.groups if rule.group == "some"):
            assert isinstance(condition, Op)
            wanted, options = evaluate(condition.operands[1], scope), step.type.options
            if wanted not in _decoded(step, values):
                values[-1] = options.index(wanted) if wanted in options else wanted
        if not step.checks:
            return values
        rows, first = [*range(len(values))], list(values)
        lows, highs = columns.each(low, len(values)), columns.each(high, len(values))
        reach = max(highs) - min(lows)
        for nudge in (*(nudge for nudge in NUDGES if abs(nudge) <= reach), -reach, reach, 0):
            tried = only_rows(scope, rows, len(values))
            tried[step.name] = _decoded(step, [values[row] for row in rows])
            outcomes = zip(rows, *(evaluate(check, tried) for check in step.checks), strict=True)
            if not (rows := [row for row, *held in outcomes if not all(held)]):
                return values
            for row in rows:
                values[row] = min(max(first[row] + nudge, lows[row]), highs[row])
        raise DeadEndError


def tightest(best: Any, bounds: list[Expr], scope: Scope) -> Any:
    values = [evaluate(bound, scope) for bound in bounds]
    return values[0] if len(values) == 1 else apply(best, values)


def _decoded(step: Step, values: list[int]) -> list[Any]:
    """Dice deal in whole numbers: the place of an option, or a decimal without its point."""
    if step.type.options:
        return [step.type.options[value] for value in values]
    return [value / 10**step.type.decimals for value in values] if step.type.decimals else values


def only_rows(scope: Scope, rows: list[int], size: int | None = None) -> Scope:
    """The scope with its columns cut down to these rows. Lists of another length are no use."""
    size = len(scope[LAP]) if size is None else size
    return {
        name: [value[row] for row in rows] if isinstance(value, list) else value
        for name, value in scope.items()
        if not isinstance(value, list) or len(value) == size
    }
