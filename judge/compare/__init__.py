"""Decide whether an output matches its answer, and explain it when it does not."""
