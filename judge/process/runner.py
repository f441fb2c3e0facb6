"""One job slot: its scratch files, and the programs that it runs one after another."""

from __future__ import annotations

import os

from judge.model import JudgeError, Preview
from judge.process import scratch, system
from judge.process.job import Execution, Job, Meeting, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Runner:
    def __init__(self, scratch_prefix: str) -> None:
        self.scratch_prefix = scratch_prefix
        self.launcher = system.Launcher()
        self.warm: dict[str, object] = {}  # For `programs/warm.py`, by slot.

    def scratch(self, name: str) -> str:
        return self.scratch_prefix + name

    def empty_folder(self, name: str) -> str:
        return scratch.emptied(self.scratch(name))

    def run(self, job: Job) -> Execution:
        return _execution(self._call(job, "run", job))

    def run_pair(
        self, solution: Job, interactor: Job, accepting_status: int, most_recorded: float
    ) -> Meeting:
        """Any other status from the interactor ends the solution. `Pair` explains the rest."""
        fields = self._call(solution, "pair", solution, interactor, accepting_status, most_recorded)
        first, second, was_first, was_cut_off, is_deadlock, dialogue, unflushed = fields
        dialogue, unflushed = dialogue and Preview(*dialogue), Preview(*unflushed)
        runs = _execution(first), _execution(second)
        return Meeting(*runs, was_first, was_cut_off, is_deadlock, dialogue, unflushed)

    def ask(self, slot: str, job: Job, message: bytes) -> tuple[bytes | None, Execution]:
        """The reply of a resident program, or None if it ended or exceeded a limit first."""
        reply, execution = self._call(job, "ask", slot, job, message)
        return reply, _execution(execution)

    def dismiss(self, slot: str) -> None:
        self.launcher.call(("dismiss", slot))

    def _call(self, job: Job, *request: object) -> Any:
        problem, outcome = self.launcher.call(plain(request))
        if problem:
            raise JudgeError(f"cannot run {os.path.basename(job.command[0])}: {problem}")
        return outcome


def _execution(fields: Any) -> Execution:
    status, exceeded, time_s, memory_mb, stderr = fields
    return Execution(status, exceeded, time_s, memory_mb, Preview(*stderr))
