"""Cranes, bridges and all else that a property file declares with joints, poses and triggers."""
