"""Start programs, each in a job object of its own, and wait for them."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from judge.child_runtime import wire
from judge.process.child import PIPE_BYTES, AbandonedError, Child, Host
from judge.process.job import Job, Usage
from judge.process.supervisor import Supervisor
from judge.process.windows import api

assert sys.platform == "win32"

PATIENCE_MS = 5000


class WindowsChild(Child):
    """Windows cannot wait on pipes and processes together, so a thread waits on each."""

    def __init__(self, host: "WindowsHost", job: Job, stdin: int, stdout: int) -> None:
        super().__init__(job)
        self.news = host.news
        self.process = subprocess.Popen(
            job.command,
            bufsize=0,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            cwd=job.folder or None,
            env=host.variables | dict(job.variables),
            # It may start nothing before it is in the job object, and it must not hear our Ctrl-C.
            creationflags=api.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        handle = int(self.process._handle)  # type: ignore[attr-defined]
        try:
            self.job_object = api.new_job_object()
            api.checked(api.AssignProcessToJobObject(self.job_object, handle))
        except OSError:
            self.process.kill()
            raise
        self.members: dict[int, int] = {}  # A handle for each process seen, kept past its end.
        self.started = time.monotonic()
        self.usage()
        api.ResumeProcess(handle)
        self.unread_replies: list[bytes] = []
        self.threads: list[threading.Thread] = []
        self._in_background(self._await_end)
        self._in_background(self._read_stderr)

    def usage(self) -> Usage:
        for pid in set(api.process_ids(self.job_object)).difference(self.members):
            if handle := api.OpenProcess(api.QUERY_READ_AND_WAIT, False, pid):
                self.members[pid] = handle
        handles = list(self.members.values())
        # Wine gives the judge's own CPU time for any process, so hold it to what is possible.
        cpu_s = min(sum(map(api.cpu_seconds, handles)), time.monotonic() - self.started)
        return Usage(cpu_s, max(map(api.peak_bytes, handles), default=0))

    def interrupt(self) -> None:
        self.kill()

    def kill(self) -> None:
        api.TerminateJobObject(self.job_object, 1)

    def expect_reply(self, pipe: int) -> None:
        def read_replies() -> None:
            with suppress(EOFError, OSError):
                while True:
                    self.unread_replies.append(wire.receive(pipe))
                    self.news.set()

        self._in_background(read_replies)

    def take_news(self) -> None:
        """Publish what the threads have seen."""
        self.status = self.process.returncode
        if self.unread_replies:
            self.reply = self.unread_replies.pop(0)
            self.final_usage = Usage(0.0, self.usage().memory_bytes)

    def close(self) -> None:
        if not self.threads:
            return
        self.final_usage = self.usage()
        self.kill()
        for handle in self.members.values():  # Its files cannot be removed until it is gone.
            api.WaitForSingleObject(handle, PATIENCE_MS)
            api.CloseHandle(handle)
        while self.threads:
            self.threads.pop().join()
        self.status = self.process.returncode
        api.CloseHandle(self.job_object)

    def _in_background(self, work: Callable[[], None]) -> None:
        self.threads.append(threading.Thread(target=work, daemon=True))
        self.threads[-1].start()

    def _await_end(self) -> None:
        self.process.wait()
        self.news.set()

    def _read_stderr(self) -> None:
        assert self.process.stderr
        with self.process.stderr as pipe:
            while data := os.read(pipe.fileno(), PIPE_BYTES):
                self.keep_stderr(data)


class WindowsHost(Host):
    poll_s = 0.01
    limits_by_clock = True

    def __init__(self) -> None:
        super().__init__()
        self.news = threading.Event()
        self.is_abandoned = False
        api.SetErrorMode(api.NO_ERROR_DIALOGS)  # Children inherit it.

    def start(self, job: Job, stdin: int, stdout: int) -> Child:
        return WindowsChild(self, job, stdin, stdout)

    def wait(self, children: Sequence[Child], timeout_s: float) -> None:
        self.news.wait(timeout_s)
        self.news.clear()
        if self.is_abandoned:
            raise AbandonedError
        for child in children:
            assert isinstance(child, WindowsChild)
            child.take_news()


class Launcher:
    """Job objects do the work of a launching process, so the calling thread supervises."""

    def __init__(self) -> None:
        self.host = WindowsHost()
        self.supervisor = Supervisor(self.host)

    def call(self, request: tuple[Any, ...]) -> Any:
        try:
            return self.supervisor.serve(request)
        except AbandonedError:
            return "the judge has stopped", None

    def abandon(self) -> None:
        self.host.is_abandoned = True
        self.host.news.set()

    def hang_up(self) -> None:
        self.supervisor.close()

    def wait(self) -> None:
        """Hanging up has ended everything already."""
