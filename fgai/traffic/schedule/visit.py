"""One aircraft's call at an airport."""

from dataclasses import dataclass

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

    @property
    def begin_s(self) -> float:
        return self.arrival.time_s if self.arrival else self.since_s
