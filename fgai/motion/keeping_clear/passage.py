"""A ship's legs as they can be sailed: round the land, and to a place that is free."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin

from fgai.motion.formation import size_m
from fgai.motion.keeping_clear.view import berth_m
from fgai.motion.keeping_clear.watch import Watch
from fgai.motion.route import Leg
from fgai.motion.sea.chart import SIGHT_M, Cell
from fgai.motion.sea.detour import way_round
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, course_and_distance, distance_m, offset

LOOK_AGAIN_M = 2000.0
UNDER_WAY_MPS = 0.5
ROOM = 1.2  # berths between ships at rest
ON_LAND, TAKEN = "the place is on {bar}, or too near it", "another {category} is there"


class Passage:
    """`legs` are those given, with turning points between them. `origins` has the given index of each."""

    def __init__(self, watch: Watch, legs: Sequence[Leg], first: int) -> None:
        self._watch, self._given = watch, legs
        self.legs, self.next = list(legs), first
        self.origins: list[int | None] = list(range(len(legs)))
        self.reasons: dict[int, str] = {}  # why a given waypoint is not reached
        self._sounded_at: LatLon | None = None
        self._unknown: list[Cell] = []

    def revise(self) -> bool:
        """Whether the legs have changed."""
        watch, before = self._watch, (self.next, self.legs[:])
        here, chart = watch.pose.position, watch.chart
        moved = self._sounded_at is None or distance_m(here, self._sounded_at) > LOOK_AGAIN_M
        if chart.is_afloat(here) and (moved or watch.evading or chart.has_learnt_bar(self._unknown)):
            chart.unknown.clear()
            if not self._is_open(here):
                self._lay(here)
            self._sounded_at, self._unknown = here, list(chart.unknown)
        self._find_room(here)
        return (self.next, self.legs) != before

    def is_abeam(self) -> bool:
        """Whether it has gone by the next waypoint while it kept clear."""
        leg, pose = self.legs[self.next], self._watch.pose
        if leg.passing == "end" or self.next + 1 == len(self.legs):
            return False
        out_deg, metres = course_and_distance(leg.position, pose.position)
        on_deg, _ = course_and_distance(leg.position, self.legs[self.next + 1].position)
        gone_by = cos(radians(out_deg - on_deg)) > 0.0 and cos(radians(out_deg - pose.heading_deg)) > 0.0
        close_m = size_m(self._watch.unit.type) + self._watch.scale.abeam_m
        return (gone_by and metres < self._watch.near_m / 2) or metres < close_m

    def _is_open(self, here: LatLon) -> bool:
        chart, sailed_m = self._watch.chart, 0.0
        for leg in self.legs[self.next :]:
            if not chart.is_open(here, leg.position, sailed_m):
                return False
            sailed_m += distance_m(here, here := leg.position)
            if sailed_m > SIGHT_M:
                break
            if not chart.has_room(here) and leg.passing == "end" and leg.position in self._places():
                return False
        return True

    def _places(self) -> set[LatLon]:
        return {leg.position for leg in self._given}

    def _lay(self, here: LatLon) -> None:
        watch, chart = self._watch, self._watch.chart
        first = next(origin for origin in self.origins[self.next :] if origin is not None)
        legs: list[Leg] = [self._given[first]._replace(position=here, passing="turning-point")]
        origins: list[int | None] = [None]
        sailed_m = 0.0
        for index, leg in enumerate(self._given[first:], first):
            start, end = legs[-1].position, leg.position
            self.reasons.pop(index, None)
            if sailed_m < SIGHT_M:
                name = f"waypoint {leg.number}" if leg.number else "the place"
                if (water := chart.nearest_room(end)) is None:
                    raise FgaiError(
                        f"{name} is on {chart.bar}, with no {chart.open} near it. "
                        f"Give a place {chart.place_to_give}."
                    )
                if water != end:
                    self.reasons[index], end = ON_LAND, water
                if not chart.is_open(start, end, sailed_m):
                    corners = way_round(chart, start, end, watch.limits.min_radius_m)
                    if corners is None:
                        raise FgaiError(
                            f"no way by {chart.open} to {name} was found. Add waypoints that lead there."
                        )
                    turn = leg._replace(passing="turning-point", due_s=None, announce=False)
                    legs += [turn._replace(position=corner) for corner in corners]
                    origins += [None] * len(corners)
                sailed_m += distance_m(start, end)
            legs.append(leg._replace(position=end))
            origins.append(index)
        self.legs, self.origins, self.next = legs, origins, 1
        watch.traffic.berths.pop(watch.unit, None)

    def _find_room(self, here: LatLon) -> None:
        """Once the next waypoint is near: move it off any unit at rest, and claim it if it is an end."""
        watch, leg, origin = self._watch, self.legs[self.next], self.origins[self.next]
        unit, limits, ends = watch.unit, watch.limits, leg.passing == "end"
        reach_m = watch.near_m + limits.cruise_mps**2 / limits.deceleration_mps2
        if distance_m(here, leg.position) > reach_m:
            return
        taken = []
        for other in watch.others(leg.position, 2 * reach_m):
            assert other.track
            end, claim = other.track.poses[-1], watch.traffic.berths.get(other) if ends else None
            if not ends and abs(other.track.at(watch.world.now_s).speed_mps) > UNDER_WAY_MPS:
                continue  # it may never stop where it now means to, and the watch keeps clear of it
            if claim or not (end.speed_mps or watch.head_of_formation(other) is unit):
                taken.append((claim or end.position, berth_m(unit, other)))
        direct = watch.hindered_s > watch.patience_s / 2  # it no longer tries to get in among them

        def is_free(place: LatLon, room: float) -> bool:
            return all(
                (_off_line_m(here, place, there) if direct else distance_m(place, there))
                >= min(room * apart_m, distance_m(here, there) - 1.0 if direct else room * apart_m)
                for there, apart_m in taken
            )

        if not is_free(leg.position, 1.1):
            middle = leg.position
            if origin is not None and self.reasons.get(origin) == TAKEN:
                middle = self._given[origin].position
            step_m = min(apart_m for _, apart_m in taken) / 2
            for place in _rings(middle, course_and_distance(middle, here)[0], step_m, 2 * reach_m):
                afloat = watch.chart.is_afloat(here)
                if is_free(place, ROOM) and (
                    not afloat or (watch.chart.has_room(place) and watch.chart.is_open(place, leg.position))
                ):
                    self.legs[self.next] = leg = leg._replace(position=place)
                    if origin is not None:
                        self.reasons.setdefault(origin, TAKEN)
                    break
        if ends:
            watch.traffic.berths[unit] = leg.position


def _rings(middle: LatLon, side_deg: float, step_m: float, reach_m: float) -> Iterator[LatLon]:
    """Outwards, and in each ring from one side round to the other."""
    metres = step_m
    while metres < reach_m:
        for turn_deg in (0, -30, 30, -60, 60, -90, 90, -120, 120):
            yield offset(middle, side_deg + turn_deg, metres)
        metres += max(step_m, metres / 8)


def _off_line_m(start: LatLon, end: LatLon, point: LatLon) -> float:
    (line_deg, length_m), (bearing_deg, metres) = (course_and_distance(start, each) for each in (end, point))
    along_m, aside_m = (
        metres * cos(radians(bearing_deg - line_deg)),
        metres * sin(radians(bearing_deg - line_deg)),
    )
    return abs(complex(along_m - min(max(along_m, 0.0), length_m), aside_m))
