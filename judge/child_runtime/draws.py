"""Seed a generator's `random`, and record what it draws or feed it draws of our choosing.

Every function of the module rests on a few methods of `random.Random`, so replacing those covers
the generator's own instances too. Each draw is tagged with its origin, the chain of calls that
made it, and a replay keeps a queue for each origin. Dropping draws from one loop therefore leaves
the draws of every other loop where they were.
"""

from __future__ import annotations

import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any

FLOAT_STEPS = 2**53  # random() is a whole number below this, divided by it.
ORIGIN_DEPTH = 8
SPARE_DRAWS = 2000
CLOCK_UNITS = (1, 10**3, 10**6, 10**7, 10**9)
HOUR_S = 3600
BOUND_FUNCTIONS = ("random", "getrandbits", "randrange", "randint")


class Randomness:
    """A tape is False to leave the draws alone, True to record them, or the draws to replay."""

    def __init__(self) -> None:
        random: Any = __import__("random")
        self.random = random
        self.round_seed = self.free_seeds = 0
        self.recorder: Recorder | None = None
        self.positions: dict[tuple[CodeType, int], tuple[int, ...]] = {}
        self.real_seed = self.random.Random.seed

        def seed(rng: Any, a: Any = None, version: int = 2) -> None:
            """A seed that is left to chance or to the clock comes from the round's instead."""
            if a is None or _is_the_time(a):
                self.free_seeds += 1
                a = f"{self.round_seed}/{self.free_seeds}"
            self.real_seed(rng, a, version)

        self.random.Random.seed = seed
        self.random.seed = self.random._inst.seed

    def start(self, seed: int, tape: bool | list[tuple[int, int]]) -> None:
        self.round_seed, self.free_seeds = seed, 0
        self.real_seed(self.random._inst, seed)
        if tape is not False:
            self.recorder = Recorder(self.random, None if tape is True else tape, self.positions)

    def finish(self) -> list[tuple[int, int, int, int]]:
        recorder, self.recorder = self.recorder, None
        if not recorder:
            return []
        recorder.uninstall()
        return recorder.draws


def _is_the_time(seed: object) -> bool:
    if not isinstance(seed, (int, float)) or not 1e9 < seed < 1e20:
        return False
    return any(abs(seed / unit - time.time()) < HOUR_S for unit in CLOCK_UNITS)


class Recorder:
    def __init__(
        self,
        random: Any,
        planned: list[tuple[int, int]] | None,
        positions: dict[tuple[CodeType, int], tuple[int, ...]],
    ) -> None:
        self.random, self.positions = random, positions
        self.is_replay = planned is not None
        self.most_draws = 2 * len(planned or ()) + SPARE_DRAWS
        self.queues: dict[int, list[int]] = {}
        for origin, value in reversed(planned or ()):
            self.queues.setdefault(origin, []).append(value)
        self.overdrawn: dict[int, int] = {}
        self.draws: list[tuple[int, int, int, int]] = []
        self.methods = {n: vars(random.Random).get(n) for n in (*BOUND_FUNCTIONS, "_randbelow")}
        self.functions = {name: vars(random)[name] for name in BOUND_FUNCTIONS}
        self.install()

    def install(self) -> None:
        cls = self.random.Random
        random, getrandbits, randrange = cls.random, cls.getrandbits, cls.randrange

        def really_below(rng: Any, size: int) -> int:
            """The same steps as the library takes, so that a seed keeps its meaning."""
            while (value := getrandbits(rng, size.bit_length())) >= size:
                pass
            return int(value)

        def below(rng: Any, size: int) -> int:
            top = size - 1
            if sys._getframe(1).f_code.co_name == "shuffle":  # Mirrored, so that 0 swaps nothing.
                return top - self.draw(0, top, lambda: top - really_below(rng, size))
            return self.draw(0, top, lambda: really_below(rng, size))

        def in_range(rng: Any, *bounds: Any, **named: Any) -> Any:
            """Records the number itself, so that it shrinks towards zero, not the low end."""
            if named or [type(bound) for bound in bounds] != [int, int] or bounds[0] >= bounds[1]:
                return randrange(rng, *bounds, **named)
            low, stop = bounds
            return self.draw(low, stop - 1, lambda: low + really_below(rng, stop - low))

        def in_closed_range(rng: Any, a: int, b: int) -> Any:
            return in_range(rng, a, b + 1)

        def fraction(rng: Any) -> float:
            steps = self.draw(0, FLOAT_STEPS - 1, lambda: int(random(rng) * FLOAT_STEPS))
            return steps / FLOAT_STEPS

        def bits(rng: Any, count: int) -> int:
            return self.draw(0, 2**count - 1, lambda: getrandbits(rng, count))

        cls._randbelow, cls.random, cls.getrandbits = below, fraction, bits
        cls.randrange, cls.randint = in_range, in_closed_range
        for name in BOUND_FUNCTIONS:
            setattr(self.random, name, getattr(self.random._inst, name))

    def uninstall(self) -> None:
        vars(self.random).update(self.functions)
        for name, method in self.methods.items():
            if method:
                setattr(self.random.Random, name, method)
            else:
                delattr(self.random.Random, name)

    def draw(self, low: int, high: int, really: Callable[[], int]) -> int:
        origin = self.origin()
        if not self.is_replay:
            value = really()
        elif len(self.draws) > self.most_draws:
            sys.exit("the replay keeps drawing")
        elif queue := self.queues.get(origin):
            value = min(max(queue.pop(), low), high)
        else:
            # Count upwards: a constant would trap any loop that waits for a new value.
            self.overdrawn[origin] = count = self.overdrawn.get(origin, -1) + 1
            value = low + (min(max(0, low), high) - low + count) % (high - low + 1)
        self.draws.append((origin, low, high, value))
        return value

    def origin(self) -> int:
        calls: list[tuple[int, ...]] = []
        frame: FrameType | None = sys._getframe(2)
        while frame and len(calls) < ORIGIN_DEPTH:
            code = frame.f_code
            if code.co_filename not in (__file__, self.random.__file__):
                # Go by the place in the source: a call's offset moves when Python optimises it.
                key = code, frame.f_lasti
                if key not in self.positions:
                    position = list(code.co_positions())[frame.f_lasti // 2]
                    self.positions[key] = tuple(number or 0 for number in position)
                calls.append(self.positions[key])
                if code.co_name == "<module>":  # The frames above it are the judge's.
                    break
            frame = frame.f_back
        return hash(tuple(calls))
