"""Messages between the judge and a launcher: a length, then a marshalled tuple."""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def send(pipe: int, message: tuple[Any, ...]) -> None:
    data = marshal.dumps(message)
    data = len(data).to_bytes(8) + data
    while data:
        data = data[os.write(pipe, data) :]


def receive(pipe: int) -> Any:
    """The next message. The two sides take turns, so a read never reaches into a later one."""
    data = bytearray()
    while len(data) < 8 + int.from_bytes(data[:8]):
        if not (piece := os.read(pipe, 65536)):
            raise EOFError
        data += piece
    return marshal.loads(data[8:])
