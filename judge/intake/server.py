"""A loopback HTTP server that takes JSON from a browser extension, but not from a web page."""

import errno
import socketserver
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from judge.model import MB, JudgeError
from judge.process import system

HOST, DEFAULT_PORT = "127.0.0.1", 27121
MOST_BODY_MB = 32
EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")


class Server(socketserver.ThreadingTCPServer):
    """`take` gets each body, and raises JudgeError to refuse it. No two callbacks run at once."""

    allow_reuse_address = system.CAN_REUSE_PORT
    daemon_threads = True  # A stalled client must not delay Ctrl-C.
    request_queue_size = 128  # A contest arrives as a burst.

    def __init__(
        self, port: int, take: Callable[[bytes], None], complain: Callable[[str], None]
    ) -> None:
        self.take, self.complain = take, complain
        self.turn = threading.Lock()
        try:
            super().__init__((HOST, port), Handler)
        except OSError as error:
            is_taken = error.errno == errno.EADDRINUSE
            cause = "it is taken; is another judge or an editor listening?" if is_taken else ""
            raise JudgeError(f"cannot listen on port {port}: {cause or error.strerror}") from None

    def server_close(self) -> None:
        self.turn.acquire()  # Let a puzzle that is being written finish, and start no other.
        super().server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # That is only a client hanging up.
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 20):
            return self._refuse(HTTPStatus.LENGTH_REQUIRED, "it has no valid Content-Length")
        if int(length) > MOST_BODY_MB * MB:
            reason = f"its body is over {MOST_BODY_MB} MB"
            return self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        # Read before any refusal: closing on unread data can lose the reply.
        body = self.rfile.read(int(length))
        origin = self.headers.get("Origin")
        if origin is not None and not origin.startswith(EXTENSIONS):
            return self._refuse(HTTPStatus.FORBIDDEN, f"it came from a web page, {origin[:80]}")
        if self.headers.get_content_type() != "application/json":
            return self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "it is not application/json")
        if self.path != "/":
            return self._refuse(HTTPStatus.NOT_FOUND, "its path is not /")
        try:
            with self.server.turn:
                self.server.take(body)
        except JudgeError as error:
            return self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except OSError as error:
            reason = f"{error.filename}: {error.strerror}"
            return self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, reason)
        return self._reply(HTTPStatus.OK, "ok")

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        with self.server.turn:
            self.server.complain(f"refused a request: {reason}")
        self._reply(status, reason)

    def _reply(self, status: HTTPStatus, text: str) -> None:
        body = text.encode(errors="replace") + b"\n"
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
