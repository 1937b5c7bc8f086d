"""Where each vehicle stands at an aircraft, and the outline of which it keeps clear there.

A point on the aircraft is metres ahead of its middle, plus i times metres to the left.
"""

import cmath
import math
from typing import NamedTuple

import numpy as np

from fgai.atc.participant import TUG
from fgai.geometry.footprint import WING_FROM, WING_TO, Footprints
from fgai.geometry.path import Place
from fgai.jetways.outline import BULGE_M
from fgai.surface.towing import bar_m
from fgai.world.types import BodyPoint, VehicleType

GAP_M = 0.7  # from the outline to a vehicle's front
TUG_ANGLES = np.radians([0.0, 35.0, -35.0, 65.0, -65.0]).tolist()
HOLD_AT, TAIL_FROM = -0.265, -0.37  # shares of the length
HOLD_BELOW_M, WING_ABOVE_M, LOWEST_M = 1.15, 0.7, 1.1  # from the sill; the last is from the ground
FUEL_AT, WING_SHARE = 0.72, 0.88  # along the left wing; and its height there, as a share of the tip's
USUAL_SILL_M, BUS_ASIDE_M, SHORT_M = 2.0, 5.5, 0.04


class Station(NamedTuple):
    fronts: list[Place]  # of the vehicle; it may take any
    height_m: float = 0.0  # above the aircraft's wheels, of what it reaches for
    reach_m: float = 0.0  # from its front

    def places(self, aircraft: Place, type_: VehicleType, vehicle: VehicleType) -> list[Place]:
        middle, back_m = (
            aircraft.ahead(-type_.main_gear_forward_m),
            vehicle.length_m / 2 - vehicle.main_gear_forward_m,
        )
        fronts = (
            Place(middle + point * aircraft.direction, aircraft.angle + angle) for point, angle in self.fronts
        )
        return [Place(each.ahead(-back_m), each.angle) for each in fronts]


def station(service: str, type_: VehicleType) -> Station | None:
    """None if the type has no place for it."""
    side_m, door, length_m = _side_m(type_) + GAP_M, type_.door, type_.length_m
    sill_m, inward = door.up_m if door else USUAL_SILL_M, math.pi / 2
    if service == TUG:
        hitch = complex(type_.nose_gear_forward_m + bar_m(type_))
        return Station([Place(hitch, math.pi + each) for each in TUG_ANGLES], reach_m=bar_m(type_))
    if service == "fuel":
        tip = type_.wing_tip or BodyPoint(up_m=sill_m + WING_ABOVE_M)
        share = max(FUEL_AT, (_engines_m(type_) + 2.2) / (type_.span_m / 2))
        wing_m = type_.main_gear_forward_m + min(share, 1.0) * (tip.forward_m - type_.main_gear_forward_m)
        behind = complex(WING_FROM * length_m - GAP_M, share * type_.span_m / 2)
        return Station([Place(behind, 0.0)], WING_SHARE * tip.up_m, max(wing_m - behind.real, GAP_M))
    if service == "bus":
        door_m = door.forward_m if door else 0.4 * length_m
        aheads_m = door_m - BUS_ASIDE_M, door_m + BUS_ASIDE_M, -0.3 * length_m
        out_m = max(side_m + BUS_ASIDE_M, _engines_m(type_) + 1.0)
        return Station([Place(complex(each, out_m), -inward) for each in aheads_m])
    if not door:
        return None
    reach_m = side_m + door.right_m - SHORT_M
    if service == "baggage":
        front = Place(complex(HOLD_AT * length_m, -side_m), inward)
        return Station([front], max(sill_m - HOLD_BELOW_M, LOWEST_M), reach_m)
    side = 1 if service == "stairs" else -1
    return Station([Place(complex(door.forward_m, side * side_m), -side * inward)], sill_m, reach_m)


def outline(aircraft: Place, type_: VehicleType) -> Footprints:
    """The fuselage, the wing, the engines and the tailplane, with no room round them."""
    length_m, gear_m = type_.length_m, type_.main_gear_forward_m
    inlet_m = type_.inlet.forward_m if type_.inlet else min(gear_m + 0.17 * length_m, 0.3 * length_m)
    parts = (
        (-length_m / 2, length_m / 2, _side_m(type_)),
        (WING_FROM * length_m, _wing_to_m(type_), type_.span_m / 2),
        (gear_m, min(inlet_m, type_.door.forward_m - 2.5 if type_.door else inlet_m), _engines_m(type_)),
        (-length_m / 2, TAIL_FROM * length_m, 0.18 * type_.span_m),
    )
    backs_m, fronts_m, halves_m = np.array(parts).T
    centres = aircraft.point + ((backs_m + fronts_m) / 2 - gear_m) * cmath.rect(1.0, aircraft.angle)
    halves = np.abs(fronts_m - backs_m) / 2 + 1j * halves_m
    return Footprints.boxes(centres, np.full(len(parts), aircraft.direction), halves)


def _side_m(type_: VehicleType) -> float:
    return max(type_.length_m / 20, BULGE_M - type_.door.right_m if type_.door else 0.7)


def _wing_to_m(type_: VehicleType) -> float:
    return max(WING_TO * type_.length_m, type_.main_gear_forward_m + 0.085 * type_.length_m)


def _engines_m(type_: VehicleType) -> float:
    return abs(type_.inlet.right_m) if type_.inlet else 0.2 * type_.span_m
