"""A local judge for competitive programmers. The command line is its only public interface."""

import sys

# This file must parse on any Python, so that an old one gets the message and no traceback.
OLDEST_PYTHON = (3, 11)
if sys.version_info < OLDEST_PYTHON:
    sys.stderr.write(
        "judge: needs Python 3.11 or later, but this is " + sys.version.split()[0] + ". "
        "Name a newer one, as in: make judge PYTHON=python3.11\n"
    )
    sys.exit(2)
if sys.implementation.name != "cpython":
    sys.stderr.write(
        "judge: needs CPython, but this is " + sys.implementation.name + ". "
        "Start it with python3, and give it --python pypy3 to run your solutions on PyPy.\n"
    )
    sys.exit(2)
