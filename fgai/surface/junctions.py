"""Where the taxi lines meet a runway, and the paths between its centre line and them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fgai.geometry.path import Path, Place, max_curvature
from fgai.geometry.turns import Turns
from fgai.layout.model import AirportLayout
from fgai.layout.network import MAX_TURN
from fgai.layout.runways import HALF_WIDTH_M, RunwayDirection, roll_m, touchdown_m
from fgai.surface.graph import ArcGraph
from fgai.world.types import VehicleType

LEAD_IN_M = 6.0  # rolled dead straight at the end of a path
RUNWAY_BEHIND_COST, SPARE_RUNWAY_COST = 10.0, 0.6  # metres of taxiing that a metre more of runway is worth
AMPLE_ROLLS, AMPLE_M = 1.7, 300.0  # with so much runway ahead, the rest is spare
FILLET_SHARE = 0.22  # of the runway's width: by so much a turn off it or onto it may cut the corner
TURN_OFF_COST_M = 350.0  # for each radian, as it must slow down on the runway
MAX_MADE_UP_M = 120.0  # some networks end at the holding point
MADE_UP_COST = 200.0  # for each metre of that
BACKTRACK_COST_M = 3000.0
BACKTRACK_COST = 8.0  # for each metre
ROLL_COST = 2.5  # for each metre further to an exit: others wait for the runway
BESIDE_M = 12.0


class Junction(NamedTuple):
    """An arc that leads off a runway or onto it."""

    arc: int
    along_m: float  # where its line meets the centre line
    angle: float  # between the two
    gap_m: float  # of pavement that the network lacks: some end at the holding point
    straight_m: float = 0.0  # that its line runs from the centre line

    def fillet(self, runway: RunwayDirection, outer: complex, leaves: bool) -> list[complex]:
        """A curve from the centre line to its line, which runs towards `outer`."""
        corner, reach_m, t = runway.start.ahead(self.along_m), self.reach_m(runway), np.linspace(0.0, 1.0, 9)
        on_runway = -reach_m * runway.start.direction * (1 if leaves else -1)
        on_line = reach_m * (outer - corner) / abs(outer - corner)
        return list((corner + (1 - t) ** 2 * on_runway + t**2 * on_line).tolist())

    def reach_m(self, runway: RunwayDirection) -> float:
        """Of that curve, to each side of the corner; 0 if there is to be none."""
        cut_m = FILLET_SHARE * min(runway.threshold.width_m, 2 * HALF_WIDTH_M)
        reach_m = min(2 * cut_m / max(math.sin(self.angle / 2), 0.2), self.straight_m - 5.0)
        return reach_m * (reach_m > 12.0 and self.angle < MAX_TURN - 0.2 and not self.gap_m)


def turning_m(type_: VehicleType) -> float:
    """Along a runway, to turn onto its centre line or off it."""
    return LEAD_IN_M + max(2.5 * type_.wheelbase_m, 4.0 / max_curvature(type_), 25.0)


def turn_about(start: Place, type_: VehicleType) -> Path:
    """Back to the same point, facing the other way. It swings out first, to keep on the runway."""
    radius_m, swing = _about_radius_m(type_), math.pi / 3
    out = Turns(start, (radius_m, radius_m), -swing, 0.0, math.pi + 2 * swing).path()
    back = Turns(out.place(-1), (radius_m, radius_m), -swing, 0.0, 0.0).path()
    return Path(np.append(out.points, back.points[1:]), np.append(out.angles, back.angles[1:]))


def about_room_m(type_: VehicleType) -> float:
    """Of runway that it needs ahead for that."""
    return (math.sqrt(3) + 1) * _about_radius_m(type_) + type_.gear_track_m


def _about_radius_m(type_: VehicleType) -> float:
    return max(1.15 / max_curvature(type_), 3.5)


def take_off_from_m(runway: RunwayDirection, type_: VehicleType) -> float:
    """The furthest along a runway from where it has all the length that it would like."""
    return max(runway.length_m - AMPLE_ROLLS * roll_m(type_) - AMPLE_M, 0.0)


@dataclass(frozen=True, eq=False)
class Junctions:
    runway: RunwayDirection
    exits: list[Junction]
    entries: list[Junction]

    @classmethod
    def of(cls, airport: AirportLayout, graph: ArcGraph, runway: RunwayDirection) -> "Junctions":
        network = airport.network
        exits: list[Junction] = []
        entries: list[Junction] = []
        for index, arc in enumerate(graph.arcs):
            for found, inner, outer, sense in (exits, *arc, 1), (entries, *arc[::-1], -1):
                near, far = (runway.start.sees(network.nodes[node].point) for node in (inner, outer))
                gap_m, line = max(abs(near.imag) - HALF_WIDTH_M, 0.0), far - near
                outwards_m = abs(far.imag) - abs(near.imag)
                if gap_m:
                    ends_here = len(network.neighbours[inner]) == 1 and not network.nodes[inner].is_stand
                    usable = ends_here and gap_m < MAX_MADE_UP_M and outwards_m > 0.5 * abs(line)
                else:
                    usable = abs(far.imag) > BESIDE_M and outwards_m > max(1.0, 0.08 * abs(line))
                if usable and -60.0 < near.real < runway.length_m + 60.0:
                    back = min(abs(near.imag) / abs(line.imag), 60.0 / max(abs(line.real), 1e-9))
                    along_m = min(max((near - back * line).real, 0.0), runway.length_m)
                    angle = abs(float(np.angle(sense * line)))
                    is_straight = abs(np.angle((far - along_m) / line)) < 0.1
                    found.append(Junction(index, along_m, angle, gap_m, abs(far - along_m) * is_straight))
        return cls(runway, exits, entries)

    def stop_m(self, type_: VehicleType) -> float:
        """Where along the runway a landing aircraft could halt."""
        return touchdown_m(self.runway, type_) + roll_m(type_)

    def exit_backtracks(self, exit_: Junction, type_: VehicleType) -> bool:
        return exit_.along_m - turning_m(type_) < self.stop_m(type_) or exit_.angle > MAX_TURN

    def exit_costs_m(self, type_: VehicleType) -> dict[int, float]:
        stop_m, costs_m = self.stop_m(type_), {}
        for exit_ in self.exits if stop_m + type_.length_m < self.runway.length_m else ():
            if not self.exit_backtracks(exit_, type_):
                cost_m = ROLL_COST * (exit_.along_m - stop_m) + TURN_OFF_COST_M * exit_.angle
            elif math.pi - exit_.angle < MAX_TURN and self.turn_at_m(
                exit_, type_
            ) < self.runway.length_m - about_room_m(type_):
                cost_m = BACKTRACK_COST_M + BACKTRACK_COST * abs(stop_m - exit_.along_m)
            else:
                continue
            costs_m[exit_.arc] = cost_m + MADE_UP_COST * exit_.gap_m
        return costs_m

    def turn_at_m(self, exit_: Junction, type_: VehicleType) -> float:
        """Where an aircraft turns about to go back to an exit."""
        return max(self.stop_m(type_), exit_.along_m + 1.5 * turning_m(type_))

    def entry_backtracks(self, entry: Junction, type_: VehicleType) -> bool:
        needed_m = turning_m(type_) + roll_m(type_) + type_.length_m
        return entry.along_m + needed_m > self.runway.length_m or entry.angle > MAX_TURN

    def entry_costs_m(self, type_: VehicleType) -> dict[int, float]:
        costs_m, turn_m, spare_m = {}, turning_m(type_), take_off_from_m(self.runway, type_)
        for entry in self.entries:
            if not self.entry_backtracks(entry, type_):
                cost_m = SPARE_RUNWAY_COST * entry.along_m + RUNWAY_BEHIND_COST * max(
                    entry.along_m - spare_m, 0.0
                )
            elif (
                math.pi - entry.angle < MAX_TURN
                and entry.along_m > 2.5 * turn_m
                and turn_m + roll_m(type_) + type_.length_m < self.runway.length_m
            ):
                cost_m = RUNWAY_BEHIND_COST * self.runway.length_m + BACKTRACK_COST * entry.along_m
            else:
                continue
            costs_m[entry.arc] = cost_m + MADE_UP_COST * entry.gap_m
        return costs_m
