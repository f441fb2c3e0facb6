"""Search random inputs for one that breaks a solution, and make it small."""
