"""The largest inputs that a shape allows, in the patterns that slow a solution down."""
