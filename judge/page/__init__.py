"""A copied page, cleaned and cut into sections once. Nothing here reads a file."""
