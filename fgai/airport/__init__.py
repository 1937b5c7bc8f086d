"""Ground networks, stands and runways."""
