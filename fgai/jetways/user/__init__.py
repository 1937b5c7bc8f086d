"""The user's own aircraft: its size and doors, guidance to the stop, and the jetways' service."""
