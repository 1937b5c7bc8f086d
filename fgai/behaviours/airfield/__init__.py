"""The tasks of a mission's aircraft at an airport, from the approach to the take-off."""
