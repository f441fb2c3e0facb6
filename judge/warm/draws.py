"""Record what a generator draws from `random`, or feed it draws of our choosing.

Every function of the module rests on a few methods of `random.Random`, so replacing those covers
the generator's own instances too. Each draw is tagged with its site, the chain of calls that
made it, and a replay keeps a queue for each site. Dropping draws from one loop therefore leaves
the draws of every other loop where they were.
"""

from __future__ import annotations

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any

FLOAT_STEPS = 2**53  # random() is a whole number below this, divided by it.
SITE_DEPTH = 8
SPARE_DRAWS = 2000


class Recorder:
    def __init__(self, path: str, planned: list[tuple[int, int]] | None) -> None:
        self.path = path
        self.is_replay = planned is not None
        self.most_draws = 2 * len(planned or ()) + SPARE_DRAWS
        self.queues: dict[int, list[int]] = {}
        for site, value in reversed(planned or ()):
            self.queues.setdefault(site, []).append(value)
        self.overdrawn: dict[int, int] = {}
        self.positions: dict[tuple[CodeType, int], tuple[int, ...]] = {}
        self.draws: list[tuple[int, int, int, int]] = []
        self.random: Any = __import__("random")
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
        for name in ("random", "getrandbits", "randrange", "randint"):
            setattr(self.random, name, getattr(self.random._inst, name))

    def draw(self, low: int, high: int, really: Callable[[], int]) -> int:
        site = self.site()
        if not self.is_replay:
            value = really()
        elif len(self.draws) > self.most_draws:
            sys.exit("the replay keeps drawing")
        elif queue := self.queues.get(site):
            value = min(max(queue.pop(), low), high)
        else:
            # Count upwards: a constant would trap any loop that waits for a new value.
            self.overdrawn[site] = count = self.overdrawn.get(site, -1) + 1
            value = low + (min(max(0, low), high) - low + count) % (high - low + 1)
        self.draws.append((site, low, high, value))
        return value

    def site(self) -> int:
        calls: list[tuple[int, ...]] = []
        frame: FrameType | None = sys._getframe(2)
        while frame and len(calls) < SITE_DEPTH:
            code = frame.f_code
            if code.co_filename not in (__file__, self.random.__file__):
                # Go by the place in the source: a call's offset moves when Python optimises it.
                key = code, frame.f_lasti
                if key not in self.positions:
                    position = list(code.co_positions())[frame.f_lasti // 2]
                    self.positions[key] = tuple(number or 0 for number in position)
                calls.append(self.positions[key])
            frame = frame.f_back
        return hash(tuple(calls))

    def save(self) -> None:
        with open(self.path, "xb") as file:
            marshal.dump(self.draws, file)
