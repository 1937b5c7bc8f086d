"""The live process: the clock, and the mirror of the world in FlightGear."""
