"""The least move after which a jetway serves a stand, by the same verdict, and stands in nothing's way."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fgai.jetways.fitting.clearance import Clearance
from fgai.jetways.fitting.fitter import NEIGHBOURS_M
from fgai.jetways.fitting.siting import poses_near
from fgai.jetways.fitting.verdict import Gates
from fgai.jetways.jetway import Jetway
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import fits, parked_pose
from fgai.world.track import Pose
from fgai.world.types import VehicleType

STANDS_TRIED = 3
MOST_SHIFT_M = 25.0  # any further, and a jetway has left its building


class Move(NamedTuple):
    pose: Pose
    shift_m: float  # of its rotunda
    stand: str


class Moves:
    def __init__(self, airport: AirportLayout, types: Mapping[str, VehicleType]) -> None:
        jetways = [Jetway(each.placement) for each in airport.jetways]
        self._served = [bool(each.stand) for each in airport.jetways]
        # As they stand, and with all the moves so far.
        self._now, self._moved = (Gates(airport.plane, jetways, types) for _ in range(2))
        for gates in self._now, self._moved:
            gates.use(each for each in airport.stands if not (each.is_stranded or each.is_blocked))
        self._clearance = Clearance(airport)

    def for_(self, number: int) -> Move | None:
        jetway = self._now.jetways[number]
        for pose, shift_m, stand in sorted(self._candidates(number), key=lambda each: each[1]):
            moved = Jetway(replace(jetway.placement, pose=pose))
            if shift_m <= MOST_SHIFT_M and self._is_clear(number, moved, stand):
                helps = all(self._helps(gates, number, moved, stand) for gates in (self._now, self._moved))
                self._now.put(number, jetway)
                self._moved.put(number, moved if helps else jetway)
                if helps:
                    self._served[number] = True
                    return Move(pose, shift_m, stand.name)
        return None

    def _candidates(self, number: int) -> Iterator[tuple[Pose, float, Stand]]:
        gates = self._now
        for stand in (gates.stands[each] for each in np.abs(gates.seen(number)).argsort()[:STANDS_TRIED]):
            wide = [each for each in gates.types[1:] if fits(stand, each) and len(each.doors) > 1]
            for type_, door in [(gates.types[0], 0), *((each, 1) for each in wide[:1])]:
                for pose, shift_m in poses_near(
                    gates.jetways[number], parked_pose(stand, type_), type_.doors[door]
                ):
                    as_printed = round(pose.lat_deg, 7), round(pose.lon_deg, 7), pose.alt_m
                    yield Pose(*as_printed, -round(-pose.heading_deg % 360, 1) % 360), shift_m, stand

    def _is_clear(self, number: int, moved: Jetway, stand: Stand) -> bool:
        clearance, near = self._clearance, self._now.neighbours(number, NEIGHBOURS_M)
        others = {gates.jetways[each] for gates in (self._now, self._moved) for each in near}
        clearance.jetways = [clearance.footprint(each) for each in others]
        return not clearance.obstacle(clearance.footprint(moved), stand, 0.0)

    def _helps(self, gates: Gates, number: int, moved: Jetway, stand: Stand) -> bool:
        served = [
            each
            for each in gates.neighbours(number, NEIGHBOURS_M)
            if self._served[each] and gates.verdict(each)
        ]
        before = gates.jetways[number]
        gates.put(number, moved)
        helps = bool(gates.docking(number, lambda each: each == stand)) and all(map(gates.verdict, served))
        gates.put(number, before)
        return helps
