"""What the benchmarks in FlightGear share."""
