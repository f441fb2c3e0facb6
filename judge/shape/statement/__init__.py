"""Read a statement: its typesetting, its names, and the rules that it gives."""
