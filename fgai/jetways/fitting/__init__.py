"""Where new jetways go on an airport, and what they are called."""
