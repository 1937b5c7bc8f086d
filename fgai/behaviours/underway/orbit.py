"""Circles and racetracks."""

import math
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, PositiveFloat, model_validator

from fgai.behaviours.piloting.across_airports import drive_legs
from fgai.behaviours.piloting.driving import find_crossing
from fgai.behaviours.piloting.legs import perform, require_under_way
from fgai.motion.limits import RESERVE, present_limits
from fgai.motion.patterns import orbit
from fgai.motion.pilot import Height, Manoeuvre, Mark, Pilot
from fgai.motion.route import Leg
from fgai.motion.sea.chart import chart_for
from fgai.motion.steering import SLACK, Ring
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon, course_and_distance, offset
from fgai.world.notation import Altitude, Latitude, Longitude

EASY = 1.5  # the default radius, in tightest turns
STRAIGHT_S = 60.0  # the default length of a racetrack
LARGEST_M = 1e6
RING_STEP_DEG, CORNER_DEG = 10, 90


class Orbit(Task):
    """Go round a circle or a racetrack, about a given centre or where it is, for some laps or for ever."""

    type_name = "orbit"
    performers = (Vehicle,)

    radius_m: float | None = Field(default=None, ge=1.0, le=LARGEST_M)
    pattern: Literal["circle", "racetrack"] = "circle"
    latitude_deg: Latitude | None = None
    longitude_deg: Longitude | None = None
    altitude_ft: Altitude | None = Field(default=None, ge=-1500)
    altitude_type: Literal["baro", "radio"] = "baro"
    speed_kt: PositiveFloat | None = None
    direction: Literal["left", "right"] = "right"
    course_deg: float | None = None  # of a racetrack's straights
    length_m: float | None = Field(default=None, gt=0.0, le=LARGEST_M)
    laps: PositiveFloat | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.latitude_deg is None) != (self.longitude_deg is None):
            raise ValueError("a centre needs both latitude-deg and longitude-deg")
        if self.pattern == "circle" and (self.course_deg is not None or self.length_m):
            raise ValueError("course-deg and length-m need pattern=racetrack")
        return self

    def check(self, context: Context) -> None:
        require_under_way(context)
        limits = present_limits(context.entity)
        least_m = math.ceil(limits.radius_m(limits.min_mps) * (1.0 if limits.flies else RESERVE) - 1e-6)
        if self.radius_m and self.radius_m < least_m:
            raise FgaiError(f'"{context.entity.id}" cannot turn so tightly. Give radius-m={least_m} or more.')

    def run(self, context: Context) -> Steps:
        self.check(context)
        memory, vehicle = context.memory, context.entity
        began = memory.setdefault("began", vehicle.track.at(context.now_s))
        limits = present_limits(vehicle)
        usual_mps = began.speed_mps if began.speed_mps > limits.cruise_mps / 4 else limits.cruise_mps
        speed_mps = limits.allowed_mps(self.speed_kt * MPS_PER_KT if self.speed_kt else usual_mps)
        radius_m = memory.setdefault("radius_m", self.radius_m or EASY * limits.radius_m(speed_mps))
        speed_mps = limits.allowed_mps(min(speed_mps, limits.turning_mps(radius_m / SLACK)))
        length_m = memory.setdefault("length_m", self.length_m or STRAIGHT_S * speed_mps)
        centre = began.position
        if self.latitude_deg is not None and self.longitude_deg is not None:
            centre = LatLon(self.latitude_deg, self.longitude_deg)
        course = math.radians(began.heading_deg if self.course_deg is None else self.course_deg)
        side = 1 if self.direction == "right" else -1
        ring = Ring(centre, radius_m, side, course, length_m if self.pattern == "racetrack" else 0.0)
        memory.setdefault("flown", 0.0)
        if limits.category == "vehicle":
            corners = _places(ring, began.position)[:: CORNER_DEG // RING_STEP_DEG]
            for ends in pairwise([*corners, corners[0]]):
                if (yield from find_crossing(context, *ends)):
                    yield from self._drive_round(context, corners, speed_mps)
                    return

        def manoeuvre(pilot: Pilot) -> Manoeuvre:
            if self.altitude_ft is not None:
                pilot.height = Height(self.altitude_ft * M_PER_FT, self.altitude_type == "radio")
            else:
                pilot.height = memory.setdefault("height", pilot.height)
            return orbit(pilot, ring, speed_mps, self.laps and self.laps - memory["flown"])

        def on_mark(mark: Mark) -> bool:
            memory["flown"] += mark.value
            return mark.kind == "done"

        yield from perform(context, manoeuvre, on_mark, goal=lambda: _next_water(context, ring))

    def _drive_round(self, context: Context, corners: list[LatLon], speed_mps: float) -> Steps:
        """On an airport a vehicle keeps to the pavement, and goes from point to point of its ring."""
        while (flown := context.memory["flown"]) <= (self.laps or math.inf) + 1e-6:
            leg = Leg(
                0, corners[round(flown * len(corners)) % len(corners)], passing="end", speed_mps=speed_mps
            )
            yield from drive_legs(context, [leg], 0, lambda mark: True)
            context.memory["flown"] += 1 / len(corners)
            yield context.now_s + 1.0


def _places(ring: Ring, start: LatLon) -> list[LatLon]:
    """Round the ring, from abeam of `start`."""
    out_deg, _ = course_and_distance(ring.centre, start)
    places = []
    for step_deg in range(0, 360, RING_STEP_DEG):
        bearing_deg = out_deg + ring.side * step_deg
        end_m = math.copysign(ring.length_m / 2, math.cos(math.radians(bearing_deg) - ring.course))
        places.append(
            offset(offset(ring.centre, math.degrees(ring.course), end_m), bearing_deg, ring.radius_m)
        )
    return places


def _next_water(context: Context, ring: Ring) -> LatLon:
    """For a ship that has land ahead: where its ring comes out beyond it."""
    here = context.entity.track.at(context.now_s).position
    chart = chart_for(context.world.ground, context.entity.type, here)
    places = _places(ring, here)
    afloat = [chart.has_room(place) for place in places]
    if not any(afloat):
        raise FgaiError(f"its orbit is on {chart.bar}. Give a centre and a radius {chart.place_to_give}.")
    ahead = afloat.index(False) if not all(afloat[: len(places) // 4]) else 2
    beyond = (index % len(places) for index in range(ahead, ahead + len(places)))
    return places[next(index for index in beyond if afloat[index])]
