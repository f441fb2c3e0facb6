"""Messages between the judge's processes: a length, then a marshalled tuple."""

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
    return marshal.loads(_read(pipe, int.from_bytes(_read(pipe, 8))))


def _read(pipe: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (piece := os.read(pipe, size - len(data))):
            raise EOFError
        data += piece
    return data
