"""Fill what a statement leaves unsaid from the stored inputs."""

from collections.abc import Collection
from math import ceil, floor

from judge.shape.expressions import length_of, show
from judge.shape.guess.bounded import bounded
from judge.shape.guess.draft import Draft
from judge.shape.guess.habits import Habit, Habits
from judge.shape.rules.values import Declaration

# The evidence that a habit needs, by what the statement says of its fields: nothing; something that
# could not be read; or only what was read, so that it would have told of this rule too.
IF_UNSAID, IF_UNREAD, IF_READ = 1.0, 3.0, 10.0
SMALL_SET = 4  # Values up to this may be codes, such as a query's kind.
SMALL_COUNT = 2


class Observer:
    def __init__(self, draft: Draft, named: Collection[str], doubted: Collection[str]) -> None:
        """The statement speaks of the `named` fields. An unused constraint, of the `doubted`."""
        self.draft, self.named, self.doubted = draft, {*named}, {*doubted}
        self.habits = Habits(draft.bare, draft.frames)
        self.stated = draft.shape_with(draft.stated)
        self.bounded = bounded(self.stated)

    def observe(self) -> None:
        for name, its_type in self.stated.types.items():
            if its_type.letters:
                self._length(name)
            elif not its_type.options:
                self._number(name)
        self._patterns()

    def _length(self, name: str) -> None:
        length = length_of(name)
        if length in self.bounded.exactly:
            return
        lengths = self.habits.values(length)
        different = len(set(lengths))
        is_telling = different > 2 or (length not in self.bounded.above and max(lengths) > 1)
        if not (is_telling and self.draft.take(self.habits.lengths(name), self.draft.observed)):
            is_fixed = different == 1 < len(lengths)
            self._range(length, min(lengths), max(lengths) if is_fixed else None)

    def _number(self, name: str) -> None:
        values = self.habits.values(name)
        least, most = floor(min(values)), ceil(max(values))
        is_count, is_column = name in self.habits.counts, self.habits.is_column(name)
        ceiling = None if name in self.bounded.above else self.habits.ceiling(name)
        may_be_code = is_column and most <= SMALL_SET and not self.habits.places[name].form
        if ceiling and (ceiling[1] > 0.6 or not may_be_code):
            self.draft.observed.append(ceiling[0])
        if self.habits.counts_tests(name) or (is_column and not is_count and 1 < least < 10):
            least = 1
        elif is_count and least < 10:
            least = min(least, SMALL_COUNT + (least > 4))
        # A count gets no upper bound, as the stored inputs are sure to be far below it.
        is_free = is_count or (
            ceiling and ceiling[1] > 0.6 and (most > SMALL_SET or ceiling[1] == 1)
        )
        self._range(name, least, None if is_free else most)

    def _range(self, name: str, least: int, most: int | None) -> None:
        low = "" if name in self.bounded.below else f"{show(least)} <= "
        high = "" if name in self.bounded.above or most is None else f" <= {show(most)}"
        if low or high:
            self.draft.observed.append(f"{low}{name}{high}")

    def _patterns(self) -> None:
        settled: set[tuple[str, frozenset[str]]] = set()
        for rule in self.stated.rules:
            if isinstance(rule, Declaration):
                continue
            matter = {0: "order", 1: "column"}.get(len(rule.fields), "rows")
            if rule.word != "distinct" or len(rule.fields) == 1:  # Distinct rows may be edges.
                settled.add((rule.word if rule.word == "connected" else matter, rule.names))
            if rule.word == "tree":
                settled.add(("connected", rule.names))
        for habit in self.habits.patterns():
            fields = frozenset(habit.fields)
            if (habit.matter, fields) in settled or habit.evidence < self._needed(habit):
                continue
            if self.draft.take([habit.rule], self.draft.observed):
                settled.add((habit.matter, fields))
                if habit.rule.startswith(("tree", "simple", "all_distinct")):
                    settled |= {("column", frozenset([name])) for name in fields}
                if not habit.rule.startswith("simple") and habit.matter == "rows":
                    settled.add(("connected", fields))

    def _needed(self, habit: Habit) -> float:
        edges = show(self.habits.places[habit.fields[0]].column_size or 0)
        if habit.matter == "connected" and any(f"- 1 <= {edges}" in s for s in self.draft.stated):
            return 0  # Only a connected graph is promised at least n - 1 edges.
        if not self.named.issuperset(habit.fields):
            return IF_UNSAID
        return IF_UNREAD if self.doubted.intersection(habit.fields) else IF_READ
