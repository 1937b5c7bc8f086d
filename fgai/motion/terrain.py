"""The ground under a path."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atan, degrees, inf

from fgai.motion.pilot import Height
from fgai.world.geodesy import LatLon, offset, wrap_deg
from fgai.world.ground import Ground

AIR_SPACING_M = 150.0
SURFACE_SPACING_M = 15.0
BESIDE_M = 3.0  # where the slope across a vehicle is probed


@dataclass(slots=True)
class Knot:
    """A point of the horizontal path."""

    time_s: float
    lat_deg: float
    lon_deg: float
    heading_deg: float
    speed_mps: float
    rate: float
    height: Height  # wanted on the way to here
    probed: bool = False
    ground_m: float | None = None
    tilt_deg: float = 0.0  # the roll of a vehicle that lies on it

    def towards(self, end: "Knot", time_s: float) -> "Knot":
        """On the steady straight to `end`."""
        f = (time_s - self.time_s) / (end.time_s - self.time_s)
        return Knot(
            time_s,
            self.lat_deg + f * (end.lat_deg - self.lat_deg),
            wrap_deg(self.lon_deg + f * wrap_deg(end.lon_deg - self.lon_deg)),
            (self.heading_deg + f * wrap_deg(end.heading_deg - self.heading_deg)) % 360.0,
            end.speed_mps,
            0.0,
            end.height,
        )


class Survey:
    """Chooses the knots to probe, and collects the answers."""

    __slots__ = ("_drives", "_ground", "_since_m", "last_known_m")

    def __init__(self, ground: Ground, drives: bool) -> None:
        self._ground, self._drives, self._since_m = ground, drives, inf
        self.last_known_m: float | None = None

    def divide(self, start: Knot, end: Knot) -> list[Knot]:
        """The knots after `start`, up to `end`, near enough to each other to follow the ground."""
        spacing_m, speed_mps = SURFACE_SPACING_M if self._drives else AIR_SPACING_M, abs(end.speed_mps)
        seconds, stride_s = round(end.time_s - start.time_s), max(int(spacing_m / (speed_mps or 1e-3)), 1)
        knots = [*(start.towards(end, start.time_s + s) for s in range(stride_s, seconds, stride_s)), end]
        for before, knot in zip([start, *knots], knots, strict=False):
            self._since_m += speed_mps * (knot.time_s - before.time_s)
            if self._since_m >= 0.7 * spacing_m or not speed_mps or (self._drives and knot.rate):
                knot.probed, self._since_m = True, 0.0
        return knots

    def ask(self, knots: Sequence[Knot]) -> float:
        """Gives the time of the first knot whose ground is still unknown."""
        asked = [knot for knot in knots if knot.probed and knot.ground_m is None]
        points = [LatLon(knot.lat_deg, knot.lon_deg) for knot in asked]
        heights = beside = self._ground.known_m(points)
        if self._drives:
            beside = self._ground.known_m(
                offset(point, knot.heading_deg, 0.0, BESIDE_M)
                for point, knot in zip(points, asked, strict=True)
            )
        for knot, height_m, right_m in zip(asked, heights, beside, strict=True):
            if height_m is not None and right_m is not None:
                knot.ground_m, knot.tilt_deg = height_m, degrees(atan((height_m - right_m) / BESIDE_M))
        return next((knot.time_s for knot in asked if knot.ground_m is None), inf)

    def profile(
        self, knots: Sequence[Knot], fallback_m: float
    ) -> tuple[list[float], list[float], list[float]]:
        """Times, heights and tilts of the probes. One with no answer has the last known ground."""
        probes = [knot for knot in knots if knot.probed] or [knots[0]]
        if probes[0].ground_m is not None:
            self.last_known_m = probes[0].ground_m
        elif self.last_known_m is None:
            self.last_known_m = fallback_m
        heights, height_m = [], self.last_known_m
        for knot in probes:
            height_m = height_m if knot.ground_m is None else knot.ground_m
            heights.append(height_m)
        return [knot.time_s for knot in probes], heights, [knot.tilt_deg for knot in probes]
