"""Reads an airport: its ground network, stands and runways."""
