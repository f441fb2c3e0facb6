"""Watch one running program until it ends or passes a limit."""

import os
import select
import signal
import sys
import time

from judge.launcher import family

POLL_S, measure = (0.02, family.usage_from_proc) if family.HAS_PROC else (0.1, family.usage_from_ps)
GRACE_S = 0.25
STDERR_KEPT = 8192
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024

# CPU seconds, waiting seconds, memory bytes, output bytes.
Bounds = tuple[float, float, int, int]
# Exit status, the limit passed, CPU seconds, peak bytes, the end of stderr.
Report = tuple[int, str, float, int, bytes]


class Watch:
    def __init__(self, pid: int, stdout: int, stderr: int, bounds: Bounds) -> None:
        self.pid, self.stdout, self.stderr, self.bounds = pid, stdout, stderr, bounds
        self.stderr_end = b""
        self.exceeded = ""
        self.cpu_s = self.waited_s = 0.0
        self.peak_bytes = 0
        self.polled_at = time.monotonic()
        self.kill_at = float("inf")

    def until_done(self, child_ended: int, lifeline: int) -> Report:
        """Raises EOFError, after ending the program, when the judge closes the lifeline."""
        try:
            while True:
                timeout = max(0.0, self.polled_at + POLL_S - time.monotonic())
                ready = select.select([child_ended, lifeline, self.stderr], [], [], timeout)[0]
                if lifeline in ready:
                    raise EOFError
                if child_ended in ready:
                    os.read(child_ended, 4096)
                    pid, status, usage = os.wait4(self.pid, os.WNOHANG)
                    if pid:
                        break
                if self.stderr in ready and self.read_stderr() < 16384:
                    # Let lines pile up: waking us for each one would cost the program CPU time.
                    select.select([child_ended], [], [], 0.001)
                if time.monotonic() >= self.polled_at + POLL_S:
                    self.poll()
        finally:
            family.signal_group(self.pid, signal.SIGKILL)
            family.end_orphans()
        if select.select([self.stderr], [], [], 0)[0]:
            self.read_stderr()
        self.cpu_s = max(self.cpu_s, usage.ru_utime + usage.ru_stime)
        self.peak_bytes = max(self.peak_bytes, usage.ru_maxrss * MAXRSS_BYTES)
        exit_status = os.waitstatus_to_exitcode(status)
        exceeded = self.exceeded or self.limit_passed()
        return exit_status, exceeded, self.cpu_s, self.peak_bytes, self.stderr_end

    def read_stderr(self) -> int:
        data = os.read(self.stderr, 65536)
        self.stderr_end = (self.stderr_end + data)[-STDERR_KEPT:]
        return len(data)

    def poll(self) -> None:
        cpu_s, resident_bytes, runnable = measure(self.pid)
        now = time.monotonic()
        # A program that wants a core is charged only for the time it got, however busy we are.
        self.waited_s += max(0.0, cpu_s - self.cpu_s) if runnable else now - self.polled_at
        self.cpu_s = max(self.cpu_s, cpu_s)
        self.peak_bytes = max(self.peak_bytes, resident_bytes)
        self.polled_at = now
        passed = self.limit_passed()
        self.exceeded = self.exceeded or passed
        if passed in ("memory", "output") or now >= self.kill_at:
            family.signal_group(self.pid, signal.SIGKILL)
        elif passed and self.kill_at == float("inf"):
            # An interrupt makes Python flush what it has printed and say where it was.
            family.signal_group(self.pid, signal.SIGINT)
            self.kill_at = now + GRACE_S

    def limit_passed(self) -> str:
        time_s, wait_s, memory_bytes, output_bytes = self.bounds
        if self.peak_bytes > memory_bytes:
            return "memory"
        if os.fstat(self.stdout).st_size > output_bytes:
            return "output"
        if self.cpu_s > time_s:
            return "time"
        return "wait" if self.waited_s > wait_s else ""
