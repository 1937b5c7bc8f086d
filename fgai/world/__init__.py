"""Entities, types, tracks and geodesy."""
