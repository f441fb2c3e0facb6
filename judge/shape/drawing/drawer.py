"""Draw an input: walk the layout, a table of rows or a line at a time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, cycle, islice

from judge.shape import graphs
from judge.shape.drawing import columns
from judge.shape.drawing.columns import DeadEndError
from judge.shape.drawing.dice import Dice
from judge.shape.drawing.fields import FieldDrawer, Scope, only_rows, tightest
from judge.shape.expressions import evaluate, names_in
from judge.shape.model import KIND, LAP, PLACE, Field, Form, Layout, Line, Repeat, Rule, ShapeError
from judge.shape.reading import broken_rule
from judge.shape.scopes import GRAPHS

REDRAWS_PER_ROW = 20


def draw(dice: Dice) -> str:
    """Raises ShapeError if the rules leave no input, as far as the dice can tell."""
    while True:
        with suppress(DeadEndError, OverflowError):
            text = "\n".join([*Drawer(dice).block(dice.plan.shape.layout, {}), ""])
            if dice.is_trusted() or not broken_rule(dice.plan.shape, text):
                return text
        if not dice.try_again():
            raise ShapeError(0, "no input was found that obeys all the rules")


class Drawer(FieldDrawer):
    def block(self, layout: Layout, scope: Scope) -> list[str]:
        lines = []
        for item in layout:
            if isinstance(item, Repeat):
                lines += self.repeat(item, scope)
            else:
                lines.append(self.line(item, scope))
        return lines

    def line(self, line: Line, scope: Scope) -> str:
        kind = self.kinds(line, scope, 1)[0]
        scope[KIND] = kind
        words = []
        for part in line.forms[max(0, kind - 1)]:
            if isinstance(part, str):
                words.append(part)
            elif part.size is None:
                words.append(self.field(part, kind, scope, None))
            else:
                size = self.counted(evaluate(part.size, scope))
                scope[PLACE] = [*range(1, size + 1)] if PLACE in self.plan.positions else []
                words.append(self.field(part, kind, scope, size))
        return " ".join(filter(None, words))

    def kinds(self, line: Line, scope: Scope, size: int) -> list[int]:
        """The form of each line from 1, or 0 if there is only one."""
        if len(line.forms) == 1:
            return [0] * size
        step = self.plan.steps[KIND, 0]
        kinds = self.dice.numbers(step, 1, len(line.forms), size)
        return self.mended(
            step, columns.clamped(kinds, 1, len(line.forms)), 1, len(line.forms), scope
        )

    def repeat(self, repeat: Repeat, scope: Scope) -> list[str]:
        scope = dict(scope)
        size = self.counted(self.lap_count(repeat, scope))
        line = repeat.body[0]
        if repeat in self.plan.tables and isinstance(line, Line):
            lines = self.table(line, scope, size) if size else []
        else:
            lines = list(chain.from_iterable(self.laps(repeat, scope, size)))
        if not repeat.until:
            return lines
        closing = " ".join(repeat.until)
        return [*(line for line in lines if line != closing), closing]

    def laps(self, repeat: Repeat, scope: Scope, size: int) -> Iterator[list[str]]:
        totals = self.plan.totals.get(repeat, [])
        left = [evaluate(total.most, scope) for total in totals]
        seen: dict[Rule, set[object]] = {rule: set() for rule in self.plan.distinct_laps(repeat)}
        different = size
        if not (seen or LAP in self.plan.positions):
            different = min(size, self.dice.most_different_laps or size)
        drawn = []
        for number in range(1, different + 1):
            for _ in range(REDRAWS_PER_ROW):
                inner = scope | {LAP: number}
                for total, rest in zip(totals, left, strict=True):
                    laps = size if different < size else size - number + 1
                    inner[total.share] = self.dice.share(rest, laps, total.least)
                lines = self.block(repeat.body, inner)
                keys = {rule: tuple(inner.get(name) for name in rule.fields) for rule in seen}
                if not any(keys[rule] in seen[rule] for rule in seen):
                    break
            else:
                raise DeadEndError
            for rule in seen:
                seen[rule].add(keys[rule])
            for index, total in enumerate(totals if different == size else ()):
                left[index] -= (
                    evaluate(total.term, inner) if names_in(total.term) <= {*inner} else 0
                )
            drawn.append(lines)
        return islice(cycle(drawn), size)

    def table(self, line: Line, scope: Scope, size: int) -> list[str]:
        scope[LAP] = [*range(1, size + 1)]
        if len(line.forms) == 1:
            return self.rows(line.forms[0], 0, scope, size)
        kinds = self.kinds(line, scope, size)
        drawn = []
        for kind, form in enumerate(line.forms, 1):
            numbers = [number for number, its in enumerate(kinds, 1) if its == kind]
            inner = scope | {LAP: numbers, KIND: kind}
            drawn.append(iter(self.rows(form, kind, inner, len(numbers)) if numbers else ()))
        return [next(drawn[kind - 1]) for kind in kinds]

    def rows(self, form: Form, kind: int, scope: Scope, size: int) -> list[str]:
        fields = [part for part in form if isinstance(part, Field)]
        groups = [rule for field in fields for rule in self.plan.steps[field.name, kind].groups]
        edges = [rule for rule in groups if rule.group in GRAPHS]
        for ends in dict.fromkeys(rule.fields for rule in edges):
            self.graph([rule for rule in edges if rule.fields == ends], kind, scope, size)
        free = [field for field in fields if field.name not in scope]
        for field in free:
            self.draw_field(field, kind, scope, size)
        for rule in groups:
            if rule.group == "distinct" and any(field.name in rule.fields for field in free):
                self.redraw_repeated_rows(rule, free, kind, scope, size)
        template = " ".join(map(self.template, form)) + "\n"
        values = chain.from_iterable(zip(*(scope[field.name] for field in fields), strict=True))
        return (template * size % tuple(values)).split("\n")[:-1]  # Twice as quick as row by row.

    def redraw_repeated_rows(
        self, rule: Rule, fields: list[Field], kind: int, scope: Scope, size: int
    ) -> None:
        keys = list(zip(*(scope[name] for name in rule.fields), strict=True))
        seen = dict(zip(reversed(keys), range(size - 1, -1, -1), strict=True))
        repeated = (
            [row for row in range(size) if seen[keys[row]] != row] if len(seen) < size else []
        )
        patience = REDRAWS_PER_ROW * (size + 10)
        own = [name for field in fields for name in self.plan.shape.names_of(field)]
        while repeated:
            if (patience := patience - len(repeated)) < 0:
                raise DeadEndError
            again = only_rows(scope, repeated)
            for field in fields:
                self.draw_field(field, kind, again, len(repeated), is_redraw=True)
            rows, repeated = repeated, []
            for at, row in enumerate(rows):
                if seen.setdefault(tuple(again[name][at] for name in rule.fields), row) != row:
                    repeated.append(row)
                for name in own:
                    scope[name][row] = again[name][at]

    def graph(self, rules: list[Rule], kind: int, scope: Scope, size: int) -> None:
        ends, groups = rules[0].fields, {rule.group for rule in rules}
        first, highs = self.plan.vertices(rules[0], kind)
        last = max((tightest(min, end, scope) for end in highs if end), default=first + size)
        vertices = range(first, last + 1)
        is_connected, dice = bool(groups & {"tree", "connected"}), self.dice
        if is_connected and size < len(vertices) - 1:
            raise DeadEndError
        if (edges := dice.edges(ends, vertices, size)) is not None:
            edges = graphs.filled(graphs.renumbered(edges, vertices), size, "simple" in groups)
            edges = graphs.spanning(edges, vertices, size) if is_connected else edges
        elif is_connected or dice.builds_on_a_tree():
            edges = [(u + first, v + first) for u, v in dice.tree(min(len(vertices), size + 1))]
        edges = edges or []
        if len(edges) < size:
            tries = (size - len(edges)) // 2 + 9
            batches = ([dice.uniform(first, last, tries) for _ in ends] for _ in range(6))
            extra = chain.from_iterable(zip(*sides, strict=True) for sides in batches)
            every = chain(edges, extra, graphs.every_edge(vertices))
            edges = graphs.filled(every, size, "simple" in groups)
        if len(edges) != size:
            raise DeadEndError
        if dice.shuffles_edges():
            dice.random.shuffle(edges)
        sides = [[u for u, _ in edges], [v for _, v in edges]]
        if order := self.plan.order_of(ends):
            sides = [list(map(pick, *sides)) for pick in (min, max)][::order]
        scope.update(zip(ends, sides, strict=True))

    def field(self, field: Field, kind: int, scope: Scope, size: int | None) -> str:
        """With no `size` it is a single value, and goes into the scope as one."""
        self.draw_field(field, kind, scope, 1 if size is None else size)
        words = " ".join([self.template(field)] * len(scope[field.name])) % tuple(scope[field.name])
        for name in self.plan.shape.names_of(field) if size is None else ():
            scope[name] = scope[name][0]
        return words

    def template(self, part: Field | str) -> str:
        if isinstance(part, str):
            return part.replace("%", "%%")
        decimals = self.plan.shape.types[part.name].decimals
        return f"%.{decimals}f" if decimals else "%s"
