"""The tasks themselves, one to a file."""
