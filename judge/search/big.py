"""The largest inputs of a puzzle: one for each pattern that its shape has a use for."""

import os
import threading
from dataclasses import replace

from judge.model import MB, JudgeError, suggestion
from judge.process.pool import Stopper
from judge.process.runner import Runner
from judge.programs.interpreters import describe
from judge.search import helpers
from judge.search.shapes import KnownShape, shape_of
from judge.shape.drawing.drawer import draw
from judge.shape.layout import ShapeError
from judge.shape.patterns import sizes
from judge.shape.patterns.largest import BigValues, patterns_for
from judge.shape.planning.bounded import bounded
from judge.shape.planning.plan import Plan
from judge.shape.rules.base import Origin
from judge.shape.rules.values import Declaration
from judge.workspace.puzzles import STATEMENT_FILE, Puzzle
from judge.workspace.pythons import python_for

MOST_BYTES = 256 * MB
BY_HAND = "by-hand"
UNSTATED_TESTS = 10


class BigInputs:
    def __init__(self, puzzle: Puzzle, size: int | None, stopper: Stopper | None = None) -> None:
        self.stopper = stopper or Stopper()
        self.puzzle, self.by_hand = puzzle, puzzle.helper("worst case")
        self.shape: KnownShape | None = None
        self.warnings: list[str] = []
        self.patterns = [BY_HAND] if self.by_hand else []
        self.sizes: dict[str, dict[str, int]] = {}  # The counts that each pattern has used.
        self.is_scaled_down = False
        self.lock = threading.Lock()
        self.is_for_pypy = describe(python_for(puzzle.settings)).is_pypy
        try:
            self.shape = self._sized_shape(size)
        except JudgeError as error:
            if not self.by_hand:
                raise
            self.warnings.append(f"only {self.by_hand.name} is run: {error}")
            return
        self.patterns += patterns_for(self.shape.plan, self.is_for_pypy)

    @property
    def doubts(self) -> list[str]:
        return self.shape.doubts if self.shape else []

    def _sized_shape(self, size: int | None) -> KnownShape:
        shape = shape_of(self.puzzle, size)
        if not size and not shape.path:
            shape = _with_some_tests(shape)
        counts = [step for step in shape.plan.steps.values() if step.is_count]
        unknown = [step.name for step in counts if step.is_open]
        if unknown or not ((size and counts) or _has_stated_size(shape)):
            where = (
                f"bound it in {shape.path}"
                if shape.path
                else f"put the statement in {self.puzzle.file(STATEMENT_FILE)}"
            )
            if not shape.path and os.path.isfile(self.puzzle.file(STATEMENT_FILE)):
                where = f"none was found in {STATEMENT_FILE}; bound it with `judge shape`"
            what = f" for {', '.join(unknown)}" if unknown else ""
            raise JudgeError(f"no size is known{what}: {where}, or give one, as in --size 2e5")
        self.warnings += shape.warnings
        return shape

    def make(self, runner: Runner, pattern: str, cap: int | None = None) -> bytes:
        """`cap` is a bound on the counts, for a smaller input of the same pattern."""
        if pattern not in self.patterns:
            advice = suggestion(pattern, self.patterns) or f"; it has {', '.join(self.patterns)}"
            raise JudgeError(f"{self.puzzle.name} has no pattern '{pattern}'{advice}")
        if self.by_hand and pattern == BY_HAND:
            limits = self.puzzle.settings.limits.for_helpers()
            limits = replace(
                limits, time_s=4 * limits.time_s, wait_s=4 * limits.wait_s, output_bytes=MOST_BYTES
            )
            return helpers.generate_fresh(runner, self.by_hand, 1, limits).text
        assert self.shape
        try:
            with self.lock:  # Two at once would be no quicker, and the first would come later.
                chooser = BigValues(
                    self.shape.plan,
                    pattern,
                    cap or self._cap(pattern),
                    self.stopper.check,
                    self.is_for_pypy,
                )
                text = draw(chooser)
            self.sizes.setdefault(pattern, chooser.counts)
            return text.encode()
        except ShapeError as error:
            raise JudgeError(f"{self.shape.name}, pattern {pattern}: {error}") from None

    def largest_count(self, pattern: str, cap: int | None = None) -> int:
        """0 if the input has no count that we can vary."""
        if not self.shape or pattern == BY_HAND:
            return 0
        return sizes.estimate(self.shape.plan, pattern, cap or self._cap(pattern))[1]

    def _cap(self, pattern: str) -> int | None:
        assert self.shape
        cap = sizes.largest_cap(self.shape.plan, pattern, MOST_BYTES)
        if cap and not self.is_scaled_down:
            self.is_scaled_down = True
            self.warnings.append(
                f"scaled down: the largest input is over 256 MB, so counts stop at {cap:,}"
            )
        return cap


def _has_stated_size(shape: KnownShape) -> bool:
    """A bound that is only seen in the samples says nothing of the largest input."""
    rules = shape.written.rules
    firm = [r for r in rules if r.origin is not Origin.SEEN or isinstance(r, Declaration)]
    known = bounded(replace(shape.written, rules=tuple(firm)))
    steps = [step for step in shape.plan.steps.values() if step.place]
    counts = [step.name for step in steps if step.is_count]
    if counts:
        return not known.above.isdisjoint(counts)
    is_by_hand = bool(shape.path) and len(firm) == len(rules)
    return is_by_hand or any(step.name in known.above for step in steps)


def _with_some_tests(shape: KnownShape) -> KnownShape:
    """Statements seldom say how many tests come before the input ends."""
    tests = shape.plan.tests
    if not tests or tests.until is None:
        return shape
    doubt = f"The number of tests is not stated, so {UNSTATED_TESTS} are used; --size sets it."
    return replace(shape, plan=Plan(shape.written, UNSTATED_TESTS), doubts=[*shape.doubts, doubt])
