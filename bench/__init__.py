"""`make bench`: the judge beside oj, and the solutions beside an empty script."""
