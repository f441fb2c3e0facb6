"""`judge big`: run a solution on the largest inputs, and say why it is slow on one."""
