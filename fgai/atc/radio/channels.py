"""One speaker at a time on each frequency. What has waited too long is left unsaid."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from fgai.atc.radio import words
from fgai.layout.model import AirportLayout, Station
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.pilot import Pilot
from fgai.world.track import Pose
from fgai.world.world import USER, World

TUNED = "/fgai/radio/tuned"  # the MHz of the user's radios that are on, with spaces between
HEARD = "/fgai/radio/call"  # MHz|voice|seconds|words, for nasal/Radio.nas
SAME_MHZ = 0.006  # an 8.33 kHz channel's name is 5 kHz off its frequency
PAUSE_S, CALL_WAITS_S = 0.5, 120.0
RANGE_M, HORIZON_M = 30_000.0, 4120.0  # the second is times the root of the height
# Who stands in for a station that an airport lacks.
STAND_INS = {
    "ground": ("ground", "tower", "radio", "approach"),
    "tower": ("tower", "radio", "approach", "ground"),
    "approach": ("approach", "departure", "tower", "radio", "ground"),
    "departure": ("departure", "approach", "tower", "radio", "ground"),
}
UNLISTED_MHZ = 122.8


class Call(NamedTuple):
    by_station: bool
    text: str


class Exchange(NamedTuple):
    airport: AirportLayout | None  # None for a mission's call to the user
    station: Station
    aircraft: Vehicle
    calls: list[Call]
    until_s: float  # by when it must begin
    is_urgent: bool = False


class Radio:
    def __init__(self, world: World, call_at: Callable[[float, Callable[[], None]], None]) -> None:
        self._world, self._call_at = world, call_at
        self._waiting: dict[float, list[Exchange]] = {}  # for each frequency on which somebody speaks
        world.properties.watch(TUNED)  # from the start, or the first call would be lost

    def station(self, airport: AirportLayout, role: str) -> Station:
        """Of several that do that job, the one to which the user is tuned."""
        for kind in STAND_INS[role]:
            if stations := [each for each in airport.stations if each.kind == kind]:
                return max(stations, key=lambda each: len(stations) > 1 and self.is_tuned(each.mhz))
        return Station("radio", f"{airport.name or airport.icao} Radio", UNLISTED_MHZ)

    def is_tuned(self, mhz: float, pilot: Pilot | None = None) -> bool:
        with suppress(ValueError, FgaiError):
            tuned = str((pilot or self._world.host).properties.read(TUNED) or "").split()
            return any(abs(float(each) - mhz) < SAME_MHZ for each in tuned)
        return False

    def is_quiet(self, station: Station) -> bool:
        return station.mhz not in self._waiting

    def send(self, exchange: Exchange) -> None:
        """It takes the place of any that still waits for that aircraft there."""
        mhz, is_quiet = exchange.station.mhz, self.is_quiet(exchange.station)
        others = (
            each
            for each in self._waiting.get(mhz, ())
            if not (each.aircraft is exchange.aircraft and each.airport and exchange.airport)
        )
        self._waiting[mhz] = sorted([*others, exchange], key=lambda each: (not each.is_urgent, each.until_s))
        if is_quiet:
            self._begin_next(mhz)

    def call_user(self, speaker: Vehicle, mhz: float, text: str) -> None:
        until_s = self._world.now_s + CALL_WAITS_S
        self.send(Exchange(None, Station("radio", USER, mhz), speaker, [Call(False, text)], until_s))

    def _begin_next(self, mhz: float) -> None:
        world = self._world
        fresh = [each for each in self._waiting.pop(mhz) if world.now_s <= each.until_s]
        if fresh:
            self._waiting[mhz] = fresh[1:]
            self._speak(fresh[0], 0)

    def _speak(self, exchange: Exchange, number: int) -> None:
        (airport, station, aircraft, calls, *_), world = exchange, self._world
        if not (aircraft.id == USER or world.holds(aircraft)):
            return self._begin_next(station.mhz)
        by_station, text = calls[number]
        parties = dict(
            zip(("from", "to")[:: 1 if by_station else -1], (station.name, aircraft.id), strict=True)
        )
        world.emit(aircraft, "radio", frequency_mhz=station.mhz, text=text, **dict(sorted(parties.items())))
        seconds = words.duration_s(text)
        for pilot in world.pilots():
            if self.is_tuned(station.mhz, pilot) and self._is_in_range(airport or aircraft, pilot.pose):
                voice = "atc" if by_station else "pilot" if aircraft.id == pilot.name else "ai-plane"
                spoken = words.spoken(text) if airport else text
                pilot.properties.write(HEARD, f"{station.mhz}|{voice}|{seconds:.1f}|{spoken}")
        is_last = number + 1 == len(calls)
        after = (
            partial(self._begin_next, station.mhz) if is_last else partial(self._speak, exchange, number + 1)
        )
        self._call_at(math.ceil(world.now_s + seconds + PAUSE_S), after)

    def _is_in_range(self, sender: AirportLayout | Vehicle, user: Pose | None) -> bool:
        if not user:
            return False
        if isinstance(sender, AirportLayout):
            place, heights_m = sender.position, [user.alt_m - (sender.elevation_m or 0.0)]
        else:  # one that has yet to appear is heard anywhere
            pose = self._world.pose_of(sender.id) or user
            place, heights_m = pose.position, [user.alt_m, pose.alt_m]
        horizons_m = sum(HORIZON_M * math.sqrt(max(each, 0.0)) for each in heights_m)
        return distance_m(user.position, place) < RANGE_M + horizons_m
