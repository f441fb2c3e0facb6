"""A copied page, cleaned and cut into sections once."""
