"""The code of the small processes that start programs and hold them to their limits.

The judge starts no program itself: a child's peak memory would begin at the judge's own, and
nobody would be left to end the child if the judge were killed. Nothing here imports the rest of
the judge, because a warm launcher has to look like a fresh interpreter.
"""
