"""The code inside a warm interpreter: one that waits, and forks to run its script.

It imports next to nothing, `typing` included. The forks have to look like fresh interpreters,
and each page of memory that they inherit or touch makes them slower.
"""
