"""Guess a shape: its layout from stored inputs, and its names and rules from a statement."""
