"""An aircraft of the traffic."""

import math
from collections.abc import Callable
from enum import Enum, auto

from fgai.motion.cruise import Course
from fgai.traffic.schedule.visit import Flight, Visit
from fgai.world.entity import Look, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.signal import Signal
from fgai.world.track import Track

LEVEL_M = 0.05  # a static object is drawn with no roll, which may put a wheel this far off

Leg = tuple[str, str, str]  # a callsign, from where, and to where


class Phase(Enum):
    """How far a visit has got. Where the aircraft is may differ, after an order."""

    EXPECTED = auto()
    INBOUND = auto()
    TURNAROUND = auto()
    OUTBOUND = auto()
    EN_ROUTE = auto()  # no airport has it in its care


class TrafficAircraft(Vehicle):
    def __init__(self, name: str, visit: Visit, home: str, offset_s: float) -> None:
        """`home` is the airport that it calls at. `offset_s` turns the visit's times into the world's."""
        super().__init__(name, visit.type)
        self.visit, self.home, self.offset_s = visit, home, offset_s
        self.scheduled, self.airline, self.stand_kind = True, visit.airline, visit.stand_type
        self.phase, self.circuits_left = Phase.EXPECTED, visit.circuits
        self.ready_s: float | None = None  # to come, or to leave its stand, whichever is next
        self.called_away = Signal()  # fires when its stay is cut short
        self.leaves_because = "it has departed"
        self.was_there = False  # when the airport opened, and has yet to get its jetways
        self.is_followed = False  # it has left an awake airport for one not far off, and is flown all the way
        self.makes_room = False  # it has been told to leave its stand to an arrival
        self.comes_later = False  # it has found no stand to appear on, and is to fly in
        self.course: Course | None = None  # while it is between two airports
        self.starts_at: tuple[LatLon, float] | None = None  # the place and altitude, if it appears in flight
        self.sets_course: Callable[[], None] = lambda: None  # as it leaves its airport's airspace
        self._parked = False
        self._rests = visit.arrival is None  # parked, or about to be
        self._in_range = True  # near enough to the user to be drawn

    @property
    def onward(self) -> Leg | None:
        """The flight that it is to leave on, or has left on."""
        flight = self.visit.departure
        return (flight.callsign, self.home, flight.other_airport) if flight and flight.other_airport else None

    def show_flight(self, flight: Flight, arrives: bool) -> None:
        ends = self.home, flight.other_airport
        for path, icao in zip((self.ORIGIN, self.DESTINATION), ends[:: -1 if arrives else 1], strict=True):
            self.set(path, icao)
        self.set("callsign", flight.callsign)

    @property
    def parked(self) -> bool:
        """On its stand, and not yet due to leave."""
        return self._parked

    @parked.setter
    def parked(self, parked: bool) -> None:
        self._parked = self._rests = parked
        self.choose_look()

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
        """Once removed: its track holds about a megabyte of route, which must not wait for the collector."""
        self.sets_course = lambda: None
        self.track = self.track and Track.at_rest(self.track.at(now_s), now_s)

    @property
    def is_in_range(self) -> bool:
        return self._in_range

    def set_in_range(self, in_range: bool) -> None:
        self._in_range = in_range
        self.choose_look()
