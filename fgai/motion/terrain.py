"""A horizontal path, and the ground under a vehicle that drives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atan, degrees, inf

from fgai.motion.pilot import Height
from fgai.world.geodesy import LatLon, offset, wrap_deg
from fgai.world.ground import Ground

SPACING_M = 15.0
BESIDE_M = 3.0  # where the slope across a vehicle is probed


@dataclass(slots=True)
class Sample:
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

    def towards(self, end: "Sample", time_s: float) -> "Sample":
        """On the steady straight to `end`."""
        f = (time_s - self.time_s) / (end.time_s - self.time_s)
        return Sample(
            time_s,
            self.lat_deg + f * (end.lat_deg - self.lat_deg),
            wrap_deg(self.lon_deg + f * wrap_deg(end.lon_deg - self.lon_deg)),
            (self.heading_deg + f * wrap_deg(end.heading_deg - self.heading_deg)) % 360.0,
            end.speed_mps,
            0.0,
            end.height,
        )


class Survey:
    """Chooses the samples to probe, and collects the answers."""

    __slots__ = ("_ground", "_since_m", "last_known_m")

    def __init__(self, ground: Ground) -> None:
        self._ground, self._since_m = ground, inf
        self.last_known_m: float | None = None

    def divide(self, start: Sample, end: Sample) -> list[Sample]:
        """The samples after `start`, up to `end`, near enough to each other to follow the ground."""
        speed_mps = abs(end.speed_mps)
        seconds, stride_s = round(end.time_s - start.time_s), max(int(SPACING_M / (speed_mps or 1e-3)), 1)
        samples = [*(start.towards(end, start.time_s + s) for s in range(stride_s, seconds, stride_s)), end]
        for before, sample in zip([start, *samples], samples, strict=False):
            self._since_m += speed_mps * (sample.time_s - before.time_s)
            if self._since_m >= 0.7 * SPACING_M or not speed_mps or sample.rate:
                sample.probed, self._since_m = True, 0.0
        return samples

    def ask(self, samples: Sequence[Sample]) -> float:
        """Gives the time of the first sample whose ground is still unknown."""
        asked = [sample for sample in samples if sample.probed and sample.ground_m is None]
        points = [LatLon(sample.lat_deg, sample.lon_deg) for sample in asked]
        heights = self._ground.known_m(points)
        beside = self._ground.known_m(
            offset(point, sample.heading_deg, 0.0, BESIDE_M)
            for point, sample in zip(points, asked, strict=True)
        )
        for sample, height_m, right_m in zip(asked, heights, beside, strict=True):
            if height_m is not None and right_m is not None:
                sample.ground_m, sample.tilt_deg = height_m, degrees(atan((height_m - right_m) / BESIDE_M))
        return next((sample.time_s for sample in asked if sample.ground_m is None), inf)

    def profile(
        self, samples: Sequence[Sample], fallback_m: float
    ) -> tuple[list[float], list[float], list[float]]:
        """Times, heights and tilts of the probes. One with no answer has the last known ground."""
        probes = [sample for sample in samples if sample.probed] or [samples[0]]
        if probes[0].ground_m is not None:
            self.last_known_m = probes[0].ground_m
        elif self.last_known_m is None:
            self.last_known_m = fallback_m
        heights, height_m = [], self.last_known_m
        for sample in probes:
            height_m = height_m if sample.ground_m is None else sample.ground_m
            heights.append(height_m)
        return [sample.time_s for sample in probes], heights, [sample.tilt_deg for sample in probes]
