"""The one test of whether a jetway serves a stand. It finds the stop as `park` does."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import Place
from fgai.geometry.points import Points
from fgai.jetways.gates import GateStop, gate_stop, in_range
from fgai.jetways.jetway import Jetway
from fgai.jetways.stops import MAX_SHIFT_M
from fgai.jetways.top_view import jetway_line
from fgai.layout.model import Stand
from fgai.layout.stands import HELIPAD, fits, parked_pose
from fgai.world.geodesy import LocalPlane
from fgai.world.types import VehicleType

# With doors of every height. The first is tried on any stand, and the others where they fit.
TRIAL_TYPES = ("B738", "B763", "B77W", "A333", "A388", "A320", "E190", "CRJ9")
NEAR_M = 160.0  # from a stand to a jetway that may bear on it


class Docking(NamedTuple):
    stand: Stand
    type: VehicleType
    shift_m: float
    door: int


class Gates:
    """An airport's jetways, by number, and its stands."""

    def __init__(self, plane: LocalPlane, jetways: Iterable[Jetway], types: Mapping[str, VehicleType]):
        self.plane, self.jetways = plane, list(jetways)
        self.types = [types[name] for name in TRIAL_TYPES]
        self.rotundas = np.array([self.line(each)[0] for each in self.jetways], complex)
        self.stands: list[Stand] = []
        self._points = self._directions = np.empty(0, complex)
        self._stops: dict[object, GateStop | None] = {}

    def line(self, jetway: Jetway) -> list[complex]:
        """Its rotunda, its cab's pivot and its lip, at rest."""
        return [complex(*self.plane.to_xy(each)) for each in jetway_line(jetway, 0.0)]

    def place(self, stand: Stand) -> Place:
        angle_deg = 90.0 - stand.heading_deg + self.plane.convergence_deg(stand.position)
        return Place(complex(*self.plane.to_xy(stand.position)), math.radians(angle_deg))

    def use(self, stands: Iterable[Stand]) -> None:
        self.stands, self._points, self._directions = [], np.empty(0, complex), np.empty(0, complex)
        self.add(*(each for each in stands if each.type != HELIPAD))

    def add(self, *stands: Stand) -> None:
        places = [self.place(each) for each in stands]
        self.stands += stands
        self._points = np.append(self._points, [each.point for each in places])
        self._directions = np.append(self._directions, [each.direction for each in places])

    def put(self, number: int, jetway: Jetway) -> None:
        self.jetways[number], self.rotundas[number] = jetway, self.line(jetway)[0]

    def stop(self, stand: Stand, type_: VehicleType) -> GateStop | None:
        pose, point = parked_pose(stand, type_), complex(*self.plane.to_xy(stand.position))
        near = (self.jetways[each] for each in np.flatnonzero(np.abs(self.rotundas - point) < NEAR_M))
        key = pose, type_.name, tuple(jetways := in_range(near, pose, type_))
        if key not in self._stops:
            self._stops[key] = gate_stop(jetways, pose, type_)
        return self._stops[key]

    def docking(
        self, number: int, suits: Callable[[Stand], bool] = lambda stand: True, on_order: bool = False
    ) -> Docking | None:
        """Where it serves best. `on_order` also counts a door to which another goes unless this is named."""
        seen = self.seen(number)
        longest_m = self.jetways[number].geometry.longest_m
        near = np.flatnonzero((seen.imag > 0) & (seen.imag < longest_m + 5.0) & (np.abs(seen) < NEAR_M))
        stands = {self.stands[each]: complex(seen[each]) for each in near if suits(self.stands[each])}
        return self.docking_at(number, stands, on_order)

    def docking_at(
        self, number: int, stands: Mapping[Stand, complex], on_order: bool = False
    ) -> Docking | None:
        """With each stand goes the rotunda as it sees that."""
        jetway = self.jetways[number]
        for type_, must_fit in [*((each, True) for each in self.types), (self.types[0], False)]:
            found = []
            for stand, rotunda in stands.items():
                if fits(stand, type_) == must_fit and _may_reach(jetway, rotunda, type_):
                    if (stop := self.stop(stand, type_)) and on_order and jetway not in stop.doors:
                        pose = parked_pose(stand, type_)
                        stop = gate_stop(self.jetways, pose, type_, needed=[jetway], at_m=stop.shift_m)
                    if stop and jetway in stop.doors:
                        found.append(Docking(stand, type_, stop.shift_m, stop.doors[jetway]))
            if found:
                return min(
                    found,
                    key=lambda each: (each.stand.is_stranded or each.stand.is_blocked, abs(each.shift_m)),
                )
        return None

    def verdict(self, number: int) -> Docking | None:
        return self.docking(number) or self.docking(number, on_order=True)

    def seen(self, number: int) -> Points:
        """Its rotunda from each stand, as metres ahead plus i times metres to the left."""
        return np.asarray((self.rotundas[number] - self._points) / self._directions)

    def neighbours(self, number: int, within_m: float) -> Sequence[int]:
        near = np.flatnonzero(np.abs(self.rotundas - self.rotundas[number]) < within_m)
        return [each for each in near.tolist() if each != number]


def _may_reach(jetway: Jetway, rotunda: complex, type_: VehicleType) -> bool:
    """Whether a door passes within the arm's length. It spares most stands the search for a stop."""
    ahead_m = min(abs(rotunda.real - door.forward_m + type_.model_origin.forward_m) for door in type_.doors)
    across_m = rotunda.imag + type_.doors[0].right_m
    return math.hypot(max(ahead_m - MAX_SHIFT_M, 0.0), across_m) < jetway.geometry.longest_m + 1.0
