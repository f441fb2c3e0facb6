"""Read a console's keys as they come. A paste arrives as many keys with no pause."""

import msvcrt
import sys

assert sys.platform == "win32"


class Keys:
    def __init__(self) -> None:
        self.is_open = True
        self.descriptors: list[int] = []  # None can be waited for.

    def read(self) -> bytes:
        """b"" if nothing is waiting."""
        keys = []
        while msvcrt.kbhit():
            keys.append(msvcrt.getwch())
        units = "".join(keys).encode("utf-16-le", "surrogatepass")
        return units.decode("utf-16-le", "replace").encode()

    def close(self) -> None:
        """The console's mode was never changed."""
