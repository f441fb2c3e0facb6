"""Read English by whole clauses, against tables of patterns. Nothing here reads a file."""
