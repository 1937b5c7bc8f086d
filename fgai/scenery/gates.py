"""The jetways of a stand, taken together."""

from collections.abc import Iterable

from fgai.scenery.jetway import Jetway, best_stop_m
from fgai.world.track import Pose
from fgai.world.types import VehicleType


def gate_stop_m(jetways: Iterable[Jetway], pose: Pose, type_: VehicleType) -> float | None:
    """How far ahead of `pose` an aircraft on that line should stop, or None if no jetway can serve it."""
    stops_m = (best_stop_m(jetway, pose, type_) for jetway in jetways)
    return min((stop_m for stop_m in stops_m if stop_m is not None), key=abs, default=None)
