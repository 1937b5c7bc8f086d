"""Turns a way on the ground or a wish in the air into an aircraft's track."""
