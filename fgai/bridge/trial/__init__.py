"""The trial flight: a mission is played with the world to itself, to find its true times and its faults."""
