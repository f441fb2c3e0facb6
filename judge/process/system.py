"""The one seam for all that differs by operating system.

`posix/machine.py` and `windows/machine.py` define the same names, and mypy checks every use of
them once for each system.
"""

import sys

if sys.platform == "win32":
    from judge.process.windows.host import Launcher as Launcher
    from judge.process.windows.machine import *  # noqa: F403
else:
    from judge.process.posix.launcher import Launcher as Launcher
    from judge.process.posix.machine import *  # noqa: F403
