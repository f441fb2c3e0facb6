"""One module for each command, with its `ARGUMENTS` and `execute(arguments, terminal)`."""
