"""An input's layout and rules: parse, draw and print inputs. Nothing here reads a file."""
