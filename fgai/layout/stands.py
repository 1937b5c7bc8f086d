"""Where an aircraft stops on a stand."""

import cmath
import math
import re
from dataclasses import replace

import numpy as np
import shapely
from shapely import Geometry

from fgai.geometry.path import Place
from fgai.geometry.points import turn
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import Arc, GroundNetwork
from fgai.world.geodesy import offset
from fgai.world.track import Pose
from fgai.world.types import VehicleType

MAX_STOP_M = 30.0  # how far a stop may be moved along the centre line
OVERHANG = 1.06  # a wing may be this much wider than its stand: the stock models are, for their own stands
MAX_MADE_UP_M = 110.0  # the longest lead-in line that is made up
MAX_ENTRY_TURN = math.radians(60.0)  # between a stand's own arc and its heading
LIGHT_SPAN_M, FIGHTER_SPAN_M = 18.0, 20.0
COVERED_SHARE = 0.35  # of its radius: a stand is blocked by what comes so near its middle
HELIPAD = "helipad"  # a kind of stand
# What a stand of another kind costs, in metres of taxiing: by the kind wanted, and the one that it is.
OTHER_KIND_M = {"gate": 6000.0, "ga": 4000.0}
LESSER_KIND_M, MILITARY_M = 3000.0, 12_000.0


def fits(stand: Stand, type_: VehicleType) -> bool:
    is_barred = stand.type == HELIPAD and type_.category != "helicopter"
    return type_.span_m <= 2 * stand.radius_m * OVERHANG and not is_barred


def is_holding_point(name: str) -> bool:
    """Many files have every start place as a stand, those at the runways too."""
    return bool(re.search(r"hold|(?<![a-z])(?:rwy|runway|rw\d)", name, re.IGNORECASE))


def drawn_place(network: GroundNetwork, stand: Stand) -> Place:
    return Place(network.nodes[stand.node].point, math.radians(90.0 - stand.heading_deg))


def kind_for(type_: VehicleType) -> str:
    """The kind of stand that suits an aircraft of which only the type is known."""
    if type_.role:
        return "mil-fighter" if type_.span_m < FIGHTER_SPAN_M else "mil-cargo"
    if type_.category == "helicopter":
        return HELIPAD
    return "ga" if type_.span_m < LIGHT_SPAN_M else "gate"


def other_kind_m(stand: Stand, kind: str) -> float:
    """Civil aircraft keep off military stands, and military ones off the gates, while there are others."""
    if stand.type == kind:
        return 0.0
    if stand.type == "gate" if kind.startswith("mil") else stand.type.startswith("mil"):
        return MILITARY_M
    return OTHER_KIND_M.get(kind, LESSER_KIND_M)


def parked_pose(stand: Stand, type: VehicleType, stop_m: float = 0.0, elevation_m: float = 0.0) -> Pose:
    """The pose on a stand, with the model's origin `stop_m` beyond the parking position."""
    middle = offset(
        stand.position, stand.heading_deg, stop_m - type.model_origin.forward_m, -type.model_origin.right_m
    )
    return Pose(middle.lat_deg, middle.lon_deg, elevation_m, stand.heading_deg)


def parked_place(airport: AirportLayout, stand: Stand, type_: VehicleType, stop_m: float = 0.0) -> Place:
    pose = parked_pose(stand, type_, stop_m)
    return Place.of(airport.plane, pose.position, pose.heading_deg, type_)


def is_on(place: Place, parked: Place) -> bool:
    """Is an aircraft at `place` lined up on the stand whose usual stop is `parked`?"""
    seen, turned = parked.sees(place.point), abs(cmath.phase(place.direction / parked.direction))
    return abs(seen.real) <= MAX_STOP_M + 1.0 and abs(seen.imag) < 4.0 and turned < math.radians(20.0)


def stand_under(airport: AirportLayout, place: Place, type_: VehicleType) -> Stand | None:
    """The nearest stand that an aircraft is lined up on."""

    def distance_m(stand: Stand) -> float:
        return abs(airport.network.nodes[stand.node].point - place.point)

    near = sorted((stand for stand in airport.stands if distance_m(stand) < 3 * MAX_STOP_M), key=distance_m)
    return next((stand for stand in near if is_on(place, parked_place(airport, stand, type_))), None)


def arcs_ahead(airport: AirportLayout, stand: Stand, place: Place) -> list[Arc]:
    """The arcs by which an aircraft can leave a stand under its own power."""
    network = airport.network
    return [
        arc
        for arc in (Arc(stand.node, index) for index in network.successors[stand.node])
        if turn(place.direction, network.line(arc)) < MAX_ENTRY_TURN
        and len(network.neighbours[arc.end]) > 1
        and not network.nodes[arc.end].is_stand
    ]


def crossings_behind(airport: AirportLayout, stand: Stand, parked: Place) -> dict[Arc, complex]:
    """Where the centre line meets the first taxi line behind a stand, unless another stand is in between."""
    network = airport.network
    if stand.is_stranded or stand.type == HELIPAD:
        return {}
    near = network.arcs_near(parked.point, MAX_MADE_UP_M)
    begins, ends = ((each[near] - parked.point) / parked.direction for each in (network.begins, network.ends))
    behind_m = {}
    for index in np.flatnonzero((begins.imag * ends.imag <= 0.0) & (begins.imag != ends.imag)):
        begin, end, arc = begins[index], ends[index], network.arcs[near[index]]
        metres = -float((begin + (end - begin) * begin.imag / (begin.imag - end.imag)).real)
        usable = arc.begin in network.mainland and not any(network.nodes[node].is_stand for node in arc)
        if usable and 15.0 < metres < MAX_MADE_UP_M:
            behind_m[arc] = metres
    if not behind_m:
        return {}
    first_m = min(behind_m.values())
    points, radii_m = airport.stand_circles
    seen = (points - parked.point) / parked.direction
    if ((-first_m < seen.real) & (seen.real < -stand.radius_m) & (np.abs(seen.imag) < radii_m)).any():
        return {}
    return {arc: parked.ahead(-metres) for arc, metres in behind_m.items() if metres < first_m + 10.0}


def is_under(structures: Geometry, point: complex, radius_m: float) -> bool:
    return bool(shapely.dwithin(structures, shapely.Point(point.real, point.imag), COVERED_SHARE * radius_m))


def with_blocked_stands(airport: AirportLayout) -> AirportLayout:
    """Where that would be most of them, the scenery's models are not taken at their word."""
    points, radii_m = airport.stand_circles
    blocked = [is_under(airport.structures.all, *each) for each in zip(points, radii_m, strict=True)]
    if not any(blocked) or sum(blocked) > max(len(blocked) / 2, 1):
        return airport
    pairs = zip(airport.stands, blocked, strict=True)
    return replace(airport, stands=tuple(replace(stand, is_blocked=each) for stand, each in pairs))
