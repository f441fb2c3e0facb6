"""`judge ask`: choose the tiny inputs whose answers, worked out by hand, would show a bug."""
