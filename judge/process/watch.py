"""Watch one running program until it ends or passes a limit."""

import os
import signal
import sys
import time
from select import select

from judge import casefile
from judge.model import MB, Execution, Limits
from judge.process import family
from judge.process.start import Running

POLL_S = 0.02 if family.HAS_PROC else 0.1
GRACE_S = 0.25
STDERR_KEPT = 8192
PIPE_BYTES = 65536
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Watch:
    def __init__(self, running: Running, stdout: int, limits: Limits) -> None:
        self.running, self.stdout, self.limits = running, stdout, limits
        self.stderr_end = b""
        self.exceeded = ""
        self.cpu_s = self.waited_s = 0.0
        self.peak_bytes = 0
        self.polled_at = time.monotonic()
        self.kill_at: float | None = None

    def until_done(self, lifeline: int) -> Execution:
        """Raises EOFError, after ending the program, when the judge closes the lifeline."""
        pid, stderr, may_have_ended, ending, bystanders = self.running
        try:
            while True:
                timeout = max(0.0, self.polled_at + POLL_S - time.monotonic())
                ready = select([may_have_ended, lifeline, stderr], [], [], timeout)[0]
                if lifeline in ready:
                    raise EOFError
                if may_have_ended in ready and (end := ending()):
                    break
                if stderr in ready and self._read_stderr() < PIPE_BYTES // 4:
                    # Let lines pile up: waking us for each one would cost the program CPU time.
                    select([may_have_ended], [], [], 0.001)
                if time.monotonic() >= self.polled_at + POLL_S:
                    self._poll()
        finally:
            family.signal_group(pid, signal.SIGKILL)
            family.end_orphans(bystanders)
        for _ in range(PIPE_BYTES // 4096):  # Bounded, in case a writer has escaped us.
            if not select([stderr], [], [], 0)[0]:
                break
            self._read_stderr()
        status, cpu_s, maxrss = end
        self.cpu_s = max(self.cpu_s, cpu_s)
        self.peak_bytes = max(self.peak_bytes, maxrss * MAXRSS_BYTES)
        return Execution(
            os.waitstatus_to_exitcode(status),
            self.exceeded or self._limit_passed(),
            self.cpu_s,
            self.peak_bytes / MB,
            casefile.as_text(self.stderr_end),
        )

    def _read_stderr(self) -> int:
        data = os.read(self.running.stderr, PIPE_BYTES)
        self.stderr_end = (self.stderr_end + data)[-STDERR_KEPT:]
        return len(data)

    def _poll(self) -> None:
        pid = self.running.pid
        cpu_s, resident_bytes, runnable = family.usage(pid, self.running.bystanders)
        now = time.monotonic()
        # A program that wants a core is charged only for the time it got, however busy we are.
        self.waited_s += max(0.0, cpu_s - self.cpu_s) if runnable else now - self.polled_at
        self.cpu_s = max(self.cpu_s, cpu_s)
        self.peak_bytes = max(self.peak_bytes, resident_bytes)
        self.polled_at = now
        passed = self._limit_passed()
        self.exceeded = self.exceeded or passed
        if passed in ("memory", "output") or (self.kill_at and now >= self.kill_at):
            family.signal_group(pid, signal.SIGKILL)
        elif passed and not self.kill_at:
            # An interrupt makes Python flush what it has printed and say where it was.
            family.signal_group(pid, signal.SIGINT)
            self.kill_at = now + GRACE_S

    def _limit_passed(self) -> str:
        if self.peak_bytes > self.limits.memory_mb * MB:
            return "memory"
        if os.fstat(self.stdout).st_size > self.limits.output_bytes:
            return "output"
        if self.cpu_s > self.limits.time_s:
            return "time"
        return "wait" if self.waited_s > self.limits.wait_s else ""
