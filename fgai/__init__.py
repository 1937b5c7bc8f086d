"""fgai makes FlightGear's world move."""

__version__ = "0.1.0"
