"""One aircraft's call at an airport."""

from dataclasses import dataclass, replace

from fgai.world.types import VehicleType


@dataclass(frozen=True, slots=True)
class Flight:
    callsign: str
    time_s: float  # due on its stand, or off it; UTC, in seconds since 1970
    other_airport: str = ""


@dataclass(frozen=True, slots=True)
class Visit:
    """With no arrival the aircraft is on a stand from `since_s` on. With no departure it leaves the world."""

    type: VehicleType  # with its livery as the model
    arrival: Flight | None
    departure: Flight | None
    airline: str = ""  # ICAO code
    stand_type: str = "gate"  # or cargo, ga, mil-fighter, mil-cargo
    since_s: float = 0.0
    circuits: int = 0  # touch-and-goes that it makes before it lands

    @property
    def begin_s(self) -> float:
        return self.arrival.time_s if self.arrival else self.since_s

    def seen_from(self, from_s: float) -> list["Visit"]:
        """What is left of it then, if anything is."""
        if self.begin_s >= from_s:
            return [self]
        is_there = self.departure and self.departure.time_s >= from_s
        return [replace(self, arrival=None, since_s=from_s, circuits=0)] if is_there else []
