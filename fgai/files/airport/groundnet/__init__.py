"""Ground networks: reading one, and mending what is plainly wrong in it."""
