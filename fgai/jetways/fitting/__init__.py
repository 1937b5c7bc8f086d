"""Fits jetways and stands to each other: the one verdict on what docks, and what makes it dock."""
