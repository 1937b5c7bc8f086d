"""Airports, scenery and types in; tracks and events out."""
