"""Results in, text or JSON out."""
