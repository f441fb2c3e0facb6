"""Messages between the judge's processes: a length, then that many bytes."""

import os

MARSHAL_VERSION = 2  # Every interpreter that we talk to reads it.


def send(pipe: int, message: bytes) -> None:
    data = memoryview(len(message).to_bytes(8, "big") + message)
    while data:
        data = data[os.write(pipe, data) :]


def receive(pipe: int) -> bytes:
    return read(pipe, int.from_bytes(read(pipe, 8), "big"))


def read(descriptor: int, size: int) -> bytes:
    pieces = []
    while size:
        pieces.append(os.read(descriptor, size))
        if not pieces[-1]:
            raise EOFError
        size -= len(pieces[-1])
    return b"".join(pieces)
