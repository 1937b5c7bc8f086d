"""An aircraft of the traffic."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from fgai.traffic.control.apron import Booking
from fgai.traffic.movement.driver import Driver
from fgai.traffic.movement.flying import FlightPath
from fgai.traffic.schedule.visit import Visit
from fgai.world.entity import Look, Vehicle
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.signal import Signal
from fgai.world.track import Track

if TYPE_CHECKING:
    from fgai.traffic.control.tower import Aerodrome

WAITING = "traffic/waiting"  # why, in words; empty while it is not
ON_STAND_M = 0.5
LEVEL_M = 0.05  # a static object is drawn with no roll, which may put a wheel this far off


class TrafficAircraft(Vehicle):
    def __init__(self, name: str, visit: Visit, tower: Aerodrome, offset_s: float) -> None:
        """`offset_s` turns the visit's times into the world's."""
        super().__init__(name, visit.type)
        self.visit, self.tower, self.offset_s = visit, tower, offset_s
        self.booking: Booking | None = None
        self.driver: Driver | None = None
        self.flying: FlightPath | None = None
        self.guided = True
        self.stood_at: LatLon | None = None  # once it has come to its stand
        self._parked = False
        self._rests = visit.arrival is None  # parked, or about to be
        self._in_range = True  # of the user
        self.called_away = Signal()  # fires when its stay is cut short
        self.leaves_because = ""
        self._waits_for: tuple[str, str] = "", ""

    @property
    def parked(self) -> bool:
        """On its stand, and not yet due to leave."""
        return self._parked

    @parked.setter
    def parked(self, parked: bool) -> None:
        self._parked = self._rests = parked
        self.choose_look()

    def is_on_stand(self, now_s: float) -> bool:
        """Also while its jetways move, and while it waits for its turn to leave."""
        if not (self.track and self.stood_at):
            return False
        return self._parked or distance_m(self.track.at(now_s).position, self.stood_at) < ON_STAND_M

    def move(self, track: Track) -> None:
        super().move(track)
        self._rests &= len(track.times_s) == 1
        self.choose_look()

    def choose_look(self) -> None:
        """A static object costs FlightGear a tenth of an aircraft, and one that is not shown nothing."""
        roll_deg = self.track.poses[-1].roll_deg if self.track and self._rests else 90.0
        level = abs(math.sin(math.radians(roll_deg))) * self.type.gear_track_m / 2 < LEVEL_M
        self.show(Look(self.type.model, "static" if level else "aircraft") if self._in_range else None)

    def retire(self, now_s: float) -> None:
        """It has left the world. Its ways and flights, about a megabyte, must not wait for the collector."""
        self.track = self.track and Track.at_rest(self.track.at(now_s), now_s)
        self.booking = self.flying = None

    def set_in_range(self, in_range: bool) -> None:
        self._in_range = in_range
        self.choose_look()

    def wait(self, reason: str = "", blocker: str = "") -> None:
        """Say why it waits and for whom, if that is news. With no reason it waits no more."""
        if (reason, blocker) != self._waits_for:
            self._waits_for = reason, blocker
            self.set(WAITING, reason)
            if reason:
                self.tower.world.emit(self, "waiting", reason=reason, **({"for": blocker} if blocker else {}))
