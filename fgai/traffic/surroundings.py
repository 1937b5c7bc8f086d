"""What the traffic takes from the simulator and the rest of the world, and what it shows there."""

import calendar
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import isfinite

from fgai.layout.model import AirportLayout
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.control.lookout import NEAR_M, Sighting
from fgai.traffic.control.runway_use import Wind
from fgai.world.entity import Value, Vehicle
from fgai.world.geodesy import distance_m
from fgai.world.track import Pose
from fgai.world.world import USER, World

CLOCK = "/sim/time/gmt"
WIND = "/fgai/traffic/wind"  # at the surface: the direction and the knots, with a space between
USER_AIRCRAFT = "/sim/aircraft"  # without a simulator, its size and heading are not known
NEARBY = "/fgai/traffic/nearby"  # airport codes, with spaces between
MULTIPLAYER = "/fgai/traffic/multiplayer"  # name,lat,lon,alt-m,heading,speed-mps,on-ground;...
SHOWN = "/fgai/traffic/"


class Surroundings:
    def __init__(self, world: World) -> None:
        self._world = world
        self._vehicles: list[Vehicle] = []

    def watch(self) -> None:
        """All at once, so that the wind and the user's place are known by the time that the clock is."""
        for path in (WIND, USER_AIRCRAFT, MULTIPLAYER, CLOCK):
            self._world.properties.watch(path)

    def utc_s(self) -> float | None:
        found = re.fullmatch(
            r"(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)", str(self._world.properties.read(CLOCK))
        )
        return calendar.timegm(tuple(map(int, found.groups()))) if found else None

    def wind(self) -> Wind:
        with suppress(ValueError):
            from_deg, speed_kt = map(float, str(self._world.properties.read(WIND)).split())
            return Wind(from_deg, speed_kt)
        return Wind()

    def nearby(self) -> list[str] | None:
        codes = self._world.properties.read(NEARBY)
        return None if codes is None else str(codes).split()

    def find_strangers(self, airport: AirportLayout) -> None:
        """Our own vehicles that could come near the airport before the next call."""
        self._vehicles = [
            each
            for each in self._world.all(Vehicle)
            if isinstance(each, TrafficAircraft)
            or not each.track
            or distance_m(each.track.at(self._world.now_s).position, airport.position) < 1.5 * NEAR_M
        ]

    def sightings(self) -> Iterator[Sighting]:
        world = self._world
        if world.user_middle and world.user_type and world.properties.read(USER_AIRCRAFT):
            yield Sighting(USER, world.user_middle, world.user_type.length_m, world.user_type.span_m)
        elif world.user:
            yield Sighting(USER, world.user, heading_known=False)
        for each in self._vehicles:
            if not each.guided and each.track and world.holds(each):
                yield Sighting(each.id, each.track.at(world.now_s), each.type.length_m, each.type.span_m)
        for record in filter(None, str(world.properties.read(MULTIPLAYER) or "").split(";")):
            name, *fields = record.split(",")
            with suppress(ValueError):
                lat_deg, lon_deg, alt_m, heading_deg, speed_mps, on_ground = numbers = list(
                    map(float, fields)
                )
                if all(map(isfinite, numbers)) and abs(lat_deg) <= 90:
                    pose = Pose(lat_deg, lon_deg, alt_m, heading_deg, 0.0, 0.0, speed_mps, bool(on_ground))
                    yield Sighting(f"multiplayer {name}", pose, span_m=60.0, length_m=60.0)

    def show(self, status: Mapping[str, Value]) -> None:
        for name, value in status.items():
            self._world.properties.show(SHOWN + name, value)
