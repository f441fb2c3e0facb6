"""Hold one running program to its limits."""

import os
import time
from contextlib import suppress

from judge.model import MB
from judge.process.child import Child, Host
from judge.process.job import Execution, Usage

GRACE_S = 0.25


class Meter:
    def __init__(self, host: Host, child: Child, is_resident: bool = False) -> None:
        self.host, self.child, self.limits = host, child, child.job.limits
        self.exceeded = ""
        self.usage = Usage(0.0, 0)
        self.cpu_s = self.waited_s = 0.0
        # A resident program has used CPU time before. The first look tells how much.
        self.earlier_cpu_s = None if is_resident else 0.0
        self.peak_bytes = 0
        self.looked_at = time.monotonic()
        self.kill_at: float | None = None

    @property
    def next_look_s(self) -> float:
        return max(0.0, self.looked_at + self.host.poll_s - time.monotonic())

    def look(self, may_wait: bool = False) -> None:
        """Measure the program, and end it if it is over a limit. `may_wait` excuses its waiting."""
        self.usage = usage = self.child.usage()
        now = time.monotonic()
        if self.earlier_cpu_s is None:
            self.earlier_cpu_s = usage.cpu_s
        cpu_s = max(self.cpu_s, usage.cpu_s - self.earlier_cpu_s)
        if usage.is_runnable:  # It is charged only for the time that it got, however busy we are.
            self.waited_s += cpu_s - self.cpu_s
        elif not may_wait:
            self.waited_s += now - self.looked_at
        self.cpu_s, self.looked_at = cpu_s, now
        self.peak_bytes = max(self.peak_bytes, usage.memory_bytes)
        exceeded = self._limit_exceeded()
        if exceeded in ("memory", "output") or (self.kill_at and now >= self.kill_at):
            self.exceeded = self.exceeded or exceeded
            self.child.kill()
        elif exceeded:
            self.stop(exceeded)

    def stop(self, reason: str) -> None:
        if not self.kill_at:
            self.exceeded = self.exceeded or reason
            self.child.interrupt()
            self.kill_at = time.monotonic() + GRACE_S

    def execution(self) -> Execution:
        """How it went. A resident program may still be running."""
        final = self.child.final_usage
        if self.earlier_cpu_s == 0:
            self.cpu_s = max(self.cpu_s, final.cpu_s)
        self.peak_bytes = max(self.peak_bytes, final.memory_bytes)
        exceeded = self.exceeded or self._limit_exceeded()
        status = self.child.status or 0
        memory_mb, child = self.peak_bytes / MB, self.child
        return Execution(
            status, exceeded, self.cpu_s, memory_mb, child.stderr(), child.lost_a_thread
        )

    def _limit_exceeded(self) -> str:
        if self.peak_bytes > self.limits.memory_mb * MB:
            return "memory"
        for path in filter(None, (self.child.job.stdout, self.child.job.output_file)):
            with suppress(OSError):
                if os.stat(path).st_size > self.limits.output_bytes:
                    return "output"
        if self.host.limits_by_clock:
            return "clock" if self.waited_s > self.limits.time_s else ""
        if self.cpu_s > self.limits.time_s:
            return "time"
        return "wait" if self.waited_s > self.limits.wait_s else ""
