"""Carry out one runner's requests."""

import os
from contextlib import closing, suppress
from typing import Any

from judge import casefile
from judge.child_runtime import wire
from judge.process.child import Child, Host
from judge.process.job import Execution, Job
from judge.process.meter import Meter


class Resident:
    """A program that stays. It sends a message once it is ready, then one for each it gets."""

    def __init__(self, host: Host, job: Job) -> None:
        (stdin, self.requests), (self.replies, stdout) = os.pipe(), os.pipe()
        try:
            self.child: Child = host.start(job, stdin, stdout)
        finally:
            os.close(stdin)
            os.close(stdout)
        self.child.expect_reply(self.replies)

    def close(self) -> None:
        self.child.close()
        os.close(self.requests)
        os.close(self.replies)


class Supervisor:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.residents: dict[str, Resident] = {}

    def serve(self, request: tuple[Any, ...]) -> tuple[Any, ...]:
        """Why the request could not be carried out, or "" and its outcome."""
        outcome: object
        try:
            match request:
                case "run", job:
                    outcome = self._run(job)
                case "ask", slot, job, message:
                    outcome = self._ask(slot, job, message)
                case "dismiss", slot:
                    outcome = self._dismiss(slot)
                case _, solution, interactor, accepting_status, most_recorded:
                    from judge.process.pair import Pair

                    with closing(Pair(self.host, most_recorded)) as pair:
                        outcome = pair.run(solution, interactor, accepting_status)
        except OSError as error:
            return error.strerror or str(error), None
        return "", outcome

    def close(self) -> None:
        for slot in list(self.residents):
            self._dismiss(slot)

    def _run(self, job: Job) -> Execution:
        with open(job.stdin, "rb", 0) as stdin, open(casefile.vacated(job.stdout), "xb", 0) as out:
            child = self.host.start(job, stdin.fileno(), out.fileno())
        with closing(child):
            meter = self._follow(Meter(self.host, child))
        return meter.execution()

    def _ask(self, slot: str, job: Job, message: bytes) -> tuple[bytes | None, Execution]:
        """Each slot has one resident. A job that differs in more than its limits replaces it."""
        resident = self.residents.get(slot)
        if resident and resident.child.job._replace(limits=job.limits) != job:
            self._dismiss(slot)
        if slot not in self.residents:
            resident = self.residents[slot] = Resident(self.host, job)
            # Its start is metered loosely, or a slow machine would never get a reply in time.
            resident.child.job = job._replace(limits=job.limits.for_helpers())
            start = self._follow(Meter(self.host, resident.child)).execution()
            if resident.child.reply is None or start.exceeded:
                self._dismiss(slot)
                return None, start
        child = self.residents[slot].child
        child.job, child.reply = job, None
        with suppress(OSError):  # It has ended, which the meter will see.
            wire.send(self.residents[slot].requests, message)
        execution = self._follow(Meter(self.host, child, is_resident=True)).execution()
        if child.reply is None or execution.exceeded:
            self._dismiss(slot)
        return child.reply, execution

    def _dismiss(self, slot: str) -> bool:
        if resident := self.residents.pop(slot, None):
            resident.close()
        return resident is not None

    def _follow(self, meter: Meter) -> Meter:
        child = meter.child
        while True:
            self.host.wait([child], meter.next_look_s)
            if child.status is not None or child.reply is not None:
                return meter
            if not meter.next_look_s:
                meter.look()
