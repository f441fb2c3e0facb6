"""Files that the judge keeps between runs. The folder is safe to delete."""

import hashlib
import os
from contextlib import suppress

from judge import casefile
from judge.process import system


def folder(kind: str) -> str:
    return os.path.join(system.cache_folder(), "contest-judge-kit", kind)


def key_of(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[
        :32
    ]


def read(kind: str, key: str) -> bytes | None:
    with suppress(OSError):
        return casefile.read(os.path.join(folder(kind), key))
    return None


def write(kind: str, key: str, data: bytes) -> None:
    """Under another name at first, so that no other judge can read half of it."""
    draft = os.path.join(folder(kind), f"{os.urandom(8).hex()}.part")
    with suppress(OSError):
        os.makedirs(folder(kind), exist_ok=True)
        with open(draft, "xb") as file:
            file.write(data)
        os.replace(draft, os.path.join(folder(kind), key))


def trim(kind: str, most_bytes: int) -> None:
    """Delete the oldest files of this kind, until the rest take no more than this."""
    with suppress(OSError), os.scandir(folder(kind)) as entries:
        for entry in sorted(entries, key=lambda each: -each.stat().st_mtime):
            if (most_bytes := most_bytes - entry.stat().st_size) < 0:
                os.remove(entry.path)
