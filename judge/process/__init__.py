"""Run programs under limits, several at a time, and leave nothing behind."""
