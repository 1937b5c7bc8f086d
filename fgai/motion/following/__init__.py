"""Keeping a place beside a leader that moves."""
