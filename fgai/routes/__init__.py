"""Waypoints, missions and the lock solver."""
