"""Probes the ground under a flight path: closely where the path is low, and seldom where it is high."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, inf
from operator import attrgetter

from fgai.motion.terrain import Sample
from fgai.world.geodesy import LatLon, offset
from fgai.world.ground import Ground

CREST_SPACING_M, LOW_SPACING_M, MOST_SPACING_M = 50.0, 150.0, 4000.0
CREST_M = 15.0
# Probes are this many times the path's height apart, so only a peak steeper than 55 degrees hides between.
SPACING_PER_HEIGHT = 1.4
KEPT_S = 20.0  # of the past, which shows how hilly the ground is

_TIME, _SPEED = attrgetter("time_s"), attrgetter("speed_mps")


@dataclass(slots=True)
class Probe:
    time_s: float
    points: list[LatLon]  # under the aircraft, and under its outermost wingmen
    radio: bool
    ground_m: float | None = None  # the highest of them


class GroundAhead:
    def __init__(self, ground: Ground, wings_m: Sequence[float], urgent: bool = False) -> None:
        """`wings_m` are the distances to the right of the path at which the ground counts as well.

        With `urgent` it probes closely from the first, as there is no time to refine the answers.
        """
        self._first_spacing_m = LOW_SPACING_M if urgent else MOST_SPACING_M
        self._ground, self._wings_m = ground, wings_m
        self.probes: list[Probe] = []

    def survey(self, path: Sequence[Sample], until_s: float, lowest_m: Callable[[float], float]) -> None:
        """Ask for what is missing. `lowest_m` is the lowest that the aircraft can be at a time."""
        probes, start_s = self.probes, path[0].time_s
        del probes[: max(bisect_left(probes, start_s - KEPT_S, key=_TIME) - 1, 0)]
        speed_mps = max(1.0, *map(_SPEED, path))
        if not probes or probes[-1].time_s < start_s:
            probes[:] = [self._probe(path, start_s)]
        if probes[-1].time_s < until_s:
            probes += self._between(path, probes[-1].time_s, until_s, self._first_spacing_m / speed_mps)
            probes.append(self._probe(path, until_s))
        while True:
            self._ask()
            more: list[Probe] = []
            crests = self._crests()
            for before, after in pairwise(probes):
                from_s = max(before.time_s, start_s)
                is_crest = before.time_s in crests or after.time_s in crests
                gap_s = _spacing_m(before, after, lowest_m(after.time_s), is_crest) / speed_mps
                if after.time_s - from_s > 1.1 * gap_s:
                    more += self._between(path, from_s, after.time_s, gap_s)
            if not more:
                return
            probes[:] = sorted(probes + more, key=_TIME)

    @property
    def unanswered(self) -> list[Probe]:
        return [probe for probe in self.probes if probe.ground_m is None]

    @property
    def highest_m(self) -> float:
        return max((probe.ground_m for probe in self.probes if probe.ground_m is not None), default=-inf)

    def _crests(self) -> set[float]:
        """The times of the probes that stand out from their neighbours: the true top is beside them."""
        heights_m = [probe.ground_m or 0.0 for probe in self.probes]
        return {
            probe.time_s
            for probe, before_m, top_m, after_m in zip(
                self.probes[1:], heights_m, heights_m[1:], heights_m[2:], strict=False
            )
            if top_m >= max(before_m, after_m) and top_m > min(before_m, after_m) + CREST_M
        }

    def _ask(self) -> None:
        asked = self.unanswered
        heights_m = self._ground.known_m([point for probe in asked for point in probe.points])
        count = 1 + len(self._wings_m)
        for probe, found_m in zip(asked, zip(*[iter(heights_m)] * count, strict=True), strict=True):
            if None not in found_m:
                probe.ground_m = max(found_m)

    def _between(self, path: Sequence[Sample], from_s: float, to_s: float, gap_s: float) -> list[Probe]:
        parts = ceil((to_s - from_s) / gap_s)
        return [self._probe(path, from_s + (to_s - from_s) * part / parts) for part in range(1, parts)]

    def _probe(self, path: Sequence[Sample], time_s: float) -> Probe:
        after = min(bisect_right(path, time_s, key=_TIME), len(path) - 1)
        at = path[after - 1].towards(path[after], time_s)
        below = LatLon(at.lat_deg, at.lon_deg)
        beside = [offset(below, at.heading_deg, 0.0, right_m) for right_m in self._wings_m]
        return Probe(time_s, [below, *beside], at.height.radio)


def _spacing_m(before: Probe, after: Probe, lowest_m: float, is_crest: bool) -> float:
    radio = before.radio or after.radio
    if before.ground_m is None or after.ground_m is None:
        return LOW_SPACING_M if radio else inf
    spacing_m = 0.0 if radio else SPACING_PER_HEIGHT * (lowest_m - max(before.ground_m, after.ground_m))
    return max(spacing_m, CREST_SPACING_M if is_crest else LOW_SPACING_M)
