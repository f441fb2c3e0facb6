"""One job slot: its scratch files, and the programs that it runs one after another."""

import os
from typing import Any, cast

from judge.model import JudgeError
from judge.process import scratch, system
from judge.process.job import Execution, Job, Meeting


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
        return cast(Execution, self._call(job, "run", job))

    def run_pair(
        self, solution: Job, interactor: Job, accepting_status: int, most_recorded: float
    ) -> Meeting:
        """Any other status from the interactor ends the solution. `Pair` explains the rest."""
        request = "pair", solution, interactor, accepting_status, most_recorded
        return cast(Meeting, self._call(solution, *request))

    def ask(self, slot: str, job: Job, message: bytes) -> tuple[bytes | None, Execution]:
        """The reply of a resident program, or None if it ended or exceeded a limit first."""
        reply, execution = self._call(job, "ask", slot, job, message)
        return reply, execution

    def dismiss(self, slot: str) -> None:
        self.launcher.call(("dismiss", slot))

    def _call(self, job: Job, *request: object) -> Any:
        problem, outcome = self.launcher.call(request)
        if problem:
            raise JudgeError(f"cannot run {os.path.basename(job.command[0])}: {problem}")
        return outcome
