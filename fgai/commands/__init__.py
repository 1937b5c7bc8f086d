"""The command registry and its handlers."""
