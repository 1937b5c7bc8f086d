"""What the traffic needs to know of the world's airports and flights."""

from typing import Protocol

import numpy as np

from fgai.traffic.schedule.flights import Flights, Livery
from fgai.traffic.schedule.timetable import Timetable
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.types import VehicleType


class Sources(Protocol):
    """Each may raise Pending."""

    def timetable(self, icao: str) -> Timetable: ...
    def distances_m(self, position: LatLon, within_m: float) -> dict[str, float]: ...
    def place_of(self, icao: str) -> LatLon | None: ...
    def flights(self) -> Flights: ...
    def type_of(self, livery: Livery) -> VehicleType: ...


class NoSources:
    def timetable(self, icao: str) -> Timetable:
        return Timetable()

    def distances_m(self, position: LatLon, within_m: float) -> dict[str, float]:
        return {}

    def place_of(self, icao: str) -> LatLon | None:
        return None

    def flights(self) -> Flights:
        none = np.empty((0, 3), np.int32)
        return Flights([], np.empty((0, 2)), none[:, :2], none, none[:, 0], none[:, 0], [])

    def type_of(self, livery: Livery) -> VehicleType:
        raise FgaiError("no livery is known.")
