"""Where a tug goes while it moves an aircraft. Its bar lies along the nose wheels, and so steers them."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Path, Place, smoothed
from fgai.geometry.points import Floats, Points
from fgai.world.types import VehicleType

GAP_M = 1.9  # from the aircraft's nose to the hitch, so that the tug can stand aslant
STEERS_M, SETTLES_M, SWINGS_M = 3.0, 10.0, 3.0  # the last: from its angle in a push to that in a pull
LEAVES_M = 20.0 + 6.0j  # the length and the width, before the nose, in which it backs off and turns
TOWING_MPS = 5.0
SCRUBS_MPS, TURNS_RAD_PER_S = 0.09, math.radians(15.0)  # the most that a tug's tyres do, and that it turns


class Hitch(NamedTuple):
    """A tug that faces the aircraft, as a route begins."""

    type: VehicleType
    place: Place


def bar_m(aircraft: VehicleType) -> float:
    return math.hypot(aircraft.length_m / 2 - aircraft.nose_gear_forward_m, aircraft.length_m / 20) + GAP_M


def reach_m(tug: VehicleType) -> float:
    """From its rear axle to its hitch."""
    return tug.length_m / 2 - tug.main_gear_forward_m


def tug_path(hitch: Hitch, aircraft: VehicleType, way: Path, pushed: int) -> Path:
    """Of the tug's rear axle, with the angles of its nose, as `way` has. That goes `pushed` steps back."""
    signs = np.where(np.arange(len(way.curvatures)) < pushed, -1.0, 1.0)
    steering = smoothed(np.append(0.0, np.arctan(aircraft.wheelbase_m * way.curvatures * signs)), STEERS_M)
    bars = np.exp(1j * (way.angles + steering))
    hitches = way.points + aircraft.wheelbase_m * np.exp(1j * way.angles) + bar_m(aircraft) * bars
    length_m = reach_m(hitch.type)
    hitches += (hitch.place.ahead(length_m) - hitches[0]) * _fading(way.along_m, SETTLES_M)
    angles = _trailed(hitches[: pushed + 1], hitch.place.angle, length_m)
    if pushed + 1 < len(hitches):  # a pull is a push that is played backwards
        pulled = _trailed(hitches[pushed:][::-1], cmath.phase(-bars[-1]), length_m)[::-1]
        pulled += math.remainder(angles[-1] - pulled[0], math.tau) * _fading(way.along_m[pushed:], SWINGS_M)
        angles = np.unwrap(np.append(angles, pulled[1:]))
    return Path(hitches - length_m * np.exp(1j * angles), angles)


def towing_limits_mps(tug: Path, way: Path) -> Floats:
    """For the aircraft on `way`, at each of its points. It creeps while its tug swings round."""
    steps = np.diff(tug.points) / np.exp(0.5j * (tug.angles[:-1] + tug.angles[1:]))
    seconds = steps.real / TOWING_MPS, steps.imag / SCRUBS_MPS, np.diff(tug.angles) / TURNS_RAD_PER_S
    limits = np.pad(np.diff(way.along_m) / np.maximum(np.abs(seconds).max(axis=0), 1e-9), 1, "edge")
    return np.asarray(np.minimum(limits[:-1], limits[1:]))


def room_to_leave(aircraft: Footprints, type_: VehicleType) -> Footprints:
    """What a tug needs once it has pulled the aircraft there."""
    centres = aircraft.middles + aircraft.directions * (type_.length_m + LEAVES_M.real) / 2
    return Footprints.boxes(centres, aircraft.directions, np.array([LEAVES_M / 2]))


def _fading(along_m: Floats, over_m: float) -> Floats:
    return np.asarray(np.maximum(1.0 - (along_m - along_m[0]) / over_m, 0.0))


def _trailed(hitches: Points, angle: float, length_m: float) -> Floats:
    """The angles of a body whose axle rolls after its hitch."""
    angles, points = [angle], hitches.tolist()
    for before, after in pairwise(points):
        angles.append(cmath.phase(after - before + cmath.rect(length_m, angles[-1])))
    return np.unwrap(angles)
