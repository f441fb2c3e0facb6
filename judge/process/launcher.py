"""A launcher: a small fork of the judge that starts programs and holds them to their limits.

The judge starts no program itself. A child's peak memory would begin at the judge's own, and
nobody would be left to end the child if the judge were killed.
"""

import os
import resource
from contextlib import suppress
from itertools import pairwise
from typing import NoReturn

from judge import casefile
from judge.model import Execution, Limits, Program
from judge.process import family
from judge.process.start import Order, Starter
from judge.process.watch import Watch
from judge.warm import wire


def serve(requests: int, replies: int, lifeline: int) -> NoReturn:
    """Answer requests until the judge hangs up. A reply is an `Execution`, or why there is none."""
    try:
        os.setpgid(0, 0)  # So that it outlives whatever kills the judge's group.
        kept = sorted((2, requests, replies, lifeline, os.sysconf("SC_OPEN_MAX")))
        for low, high in pairwise(kept):
            os.closerange(low + 1, high)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        family.adopt_orphans()
        starter = Starter()
        with suppress(EOFError, BrokenPipeError):
            while True:
                program, limits, *rest = wire.receive(requests)
                order = Order(Program(*program), Limits(*limits), *rest)
                reply: tuple[object, ...]
                try:
                    reply = tuple(_run(starter, order, lifeline))
                except OSError as error:
                    reply = (error.strerror or str(error),)
                wire.send(replies, reply)
        starter.close()
    finally:
        os._exit(0)


def _run(starter: Starter, order: Order, lifeline: int) -> Execution:
    with open(casefile.vacated(order.output_path), "xb", buffering=0) as output:
        running = starter.start(order)
        return Watch(running, output.fileno(), order.limits).until_done(lifeline)
