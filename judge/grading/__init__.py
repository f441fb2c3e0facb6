"""A case in, a verdict out: comparing, checkers and interaction."""
