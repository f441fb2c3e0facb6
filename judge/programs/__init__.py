"""A source file in, something to run out: languages, builds and local imports."""
