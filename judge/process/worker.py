"""One job slot: its scratch files, and the launcher that runs its programs one after another."""

import os

from judge.model import Execution, JudgeError, Limits, Program
from judge.process import launcher
from judge.warm import wire


class Worker:
    """Create it before any thread starts, since it forks."""

    def __init__(self, scratch_prefix: str, lifeline: int) -> None:
        self.scratch_prefix = scratch_prefix
        (requests, self.requests), (self.replies, replies) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            launcher.serve(requests, replies, lifeline)
        os.close(requests)
        os.close(replies)

    def scratch(self, name: str) -> str:
        return self.scratch_prefix + name

    def run(
        self, program: Program, input_path: str, output_path: str, limits: Limits, tape: object = ()
    ) -> Execution:
        try:
            wire.send(self.requests, (tuple(program), tuple(limits), input_path, output_path, tape))
            reply = wire.receive(self.replies)
        except (EOFError, BrokenPipeError):
            reply = ("its launcher has ended",)
        if len(reply) == 1:
            raise JudgeError(f"cannot run {program.command[program.warm]}: {reply[0]}")
        return Execution(*reply)

    def hang_up(self) -> None:
        os.close(self.requests)
        os.close(self.replies)
