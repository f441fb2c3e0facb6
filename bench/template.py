"""A solution to A+B that carries all that a contestant's template tends to."""

SOURCE = """\
import bisect, collections, functools, heapq, itertools, math, os, random, re, sys, warnings
from collections import Counter, defaultdict, deque
from io import BytesIO, IOBase
from typing import *

warnings.simplefilter("ignore")
sys.setrecursionlimit(10**6)
MOD, INF, SALT = 998244353, float("inf"), random.getrandbits(60)


class Stream(IOBase):
    def __init__(self, file):
        self.descriptor, self.held = file.fileno(), BytesIO()
        self.is_output = "r" not in file.mode

    def readline(self):
        if not self.held.tell():
            self.held = BytesIO(os.read(self.descriptor, os.fstat(self.descriptor).st_size))
        return self.held.readline().decode()

    def write(self, text):
        self.held.write(text.encode())

    def flush(self):
        if self.is_output:
            os.write(self.descriptor, self.held.getvalue())
            self.held = BytesIO()


sys.stdin, sys.stdout = Stream(sys.stdin), Stream(sys.stdout)


def numbers():
    return list(map(int, sys.stdin.readline().split()))


print(sum(numbers()))
"""
