"""Work out from a shape's rules how each of its values is to be drawn."""
