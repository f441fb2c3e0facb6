"""One class for each kind of rule. Defining it with a `word` adds it to the notation."""

from judge.shape.rules import columns, comparisons, graphs, lines, queries, strings, values

__all__ = ["columns", "comparisons", "graphs", "lines", "queries", "strings", "values"]
