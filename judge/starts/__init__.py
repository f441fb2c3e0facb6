"""The first text of a brute force, a checker, an interactor or a generator."""
