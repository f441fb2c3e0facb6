"""How large a pattern's input would be, without drawing it."""

from contextlib import suppress

from judge.shape.drawing.fields import FieldDrawer, Scope
from judge.shape.expressions import evaluate
from judge.shape.layout import ITERATION, KIND, PLACE, Field, Layout, Repeat
from judge.shape.patterns.largest import BigValues
from judge.shape.planning.plan import Plan
from judge.shape.rules.repairing import DeadEndError


def largest_cap(plan: Plan, pattern: str, most_bytes: int) -> int:
    """The largest bound on counts that keeps the input this small."""
    low, high = 1, most_bytes
    while high - low > low // 100 + 1:
        middle = (low + high) // 2
        if estimate(plan, pattern, middle) <= most_bytes:
            low = middle
        else:
            high = middle
    return low


def estimate(plan: Plan, pattern: str, cap: int | None) -> int:
    """The input's bytes. Each repeat is judged by its last iteration."""
    with suppress(DeadEndError, ArithmeticError):  # Drawing will complain if it must.
        return Sizer(BigValues(plan, pattern, cap)).bytes_of(plan.shape.layout, {})
    return 0


class Sizer(FieldDrawer):
    def bytes_of(self, layout: Layout, scope: Scope) -> int:
        total = 0
        for item in layout:
            if isinstance(item, Repeat):
                total += self._repeat(item, dict(scope))
                continue
            scope[KIND] = kind = int(len(item.forms) > 1)
            for part in item.forms[0]:
                total += len(part) + 1 if isinstance(part, str) else self._field(part, kind, scope)
        return total

    def _repeat(self, repeat: Repeat, scope: Scope) -> int:
        scope[ITERATION] = iterations = self.iteration_count(repeat, scope)
        for budget in self.plan.budgets.get(repeat, ()):
            for name, total in ((budget.allowance, budget.most), (budget.debt, budget.least)):
                if total is not None:
                    scope[name] = evaluate(total, scope) // max(1, iterations)
        return iterations and iterations * self.bytes_of(repeat.body, scope)

    def _field(self, field: Field, kind: int, scope: Scope) -> int:
        size = 1 if field.size is None else int(evaluate(field.size, scope))
        scope[PLACE], width = size, 0
        for name in self.plan.shape.names_of(field):
            step = self.plan.steps[name, kind]
            if step.type.letters or step.type.options:
                scope[name], width = [*step.type.options, ""][0], width or 1
                continue
            low, high = self.bounds(step, scope)
            assert isinstance(low, int) and isinstance(high, int) and step.place
            value = max(low, min(high, self.chooser.numbers(step, low, high, 1)[0]))
            for budget in step.budgets:
                if budget.most is not None and self.plan.is_column(step.place):
                    rows = size if field.size is not None else scope[ITERATION]
                    value = max(low, min(value, int(evaluate(budget.most, scope)) // max(1, rows)))
            scope[name] = value
            width = value if name != field.name else len(str(max(-low, high))) + step.type.decimals
        return size * (width + 1)
