"""First use: installing into FlightGear, and finding what is wrong with a set-up."""
