"""The user's files: where they are, what they say, and how new ones are added."""
