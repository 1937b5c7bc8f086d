"""An airport."""


class Airport:
    icao: str
