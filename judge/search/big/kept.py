"""Big inputs in the cache folder. One takes longer to draw than most solutions take to run."""

import json
import os
from functools import cache as once
from glob import glob
from typing import NamedTuple

import judge.shape
from judge.model import MB
from judge.workspace import cache

KIND, ROOM = "big-inputs", 512 * MB


class BigInput(NamedTuple):
    text: bytes
    sizes: dict[str, int]  # The largest value of each count, and of each single number.


def key_of(*recipe: object) -> str:
    return cache.key_of(repr(recipe).encode(), _version_of_the_drawing())


@once
def _version_of_the_drawing() -> bytes:
    home = judge.shape.__path__[0]
    files = (
        os.path.join(home, name) for name in sorted(glob("**/*.py", root_dir=home, recursive=True))
    )
    return repr([(stat.st_size, stat.st_mtime) for stat in map(os.stat, files)]).encode()


def read(key: str) -> BigInput | None:
    text, _, note = (cache.read(KIND, key) or b"").rpartition(b"\0")
    # The note comes last, so a file that was cut short has no whole one.
    return BigInput(text, json.loads(note)) if text and note.endswith(b"}") else None


def write(key: str, drawn: BigInput) -> None:
    cache.write(KIND, key, drawn.text + b"\0" + json.dumps(drawn.sizes).encode())
    cache.trim(KIND, ROOM)
