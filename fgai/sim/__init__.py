"""Assembles the world and steps it."""
