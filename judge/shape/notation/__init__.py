"""The notation of shape.txt: text in and a `Shape` out, and back."""

SEEN_HEADING = "# Guessed from the stored inputs"  # The rules from here to the next blank line.
UNUSED = "# Not used: "
UNSURE = "# Unsure: "
