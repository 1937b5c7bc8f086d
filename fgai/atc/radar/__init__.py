"""Looks ahead of everything that flies, and keeps it apart: from the user, and across airports."""
