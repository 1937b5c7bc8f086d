"""Real ICAO.jetways.xml files. FGAI_ALL_JETWAYS=1 docks every jetway, and with -s prints the docs' table."""

import cmath
import math
import os
import random
import shutil
import xml.etree.ElementTree as ElementTree
from collections import Counter
from itertools import cycle, product
from pathlib import Path

import numpy as np
import pytest
import shapely
from pyproj import Geod

from fgai.authoring.convert import convert
from fgai.jetways.docking.dock import Dock
from fgai.jetways.docking.gate import ConnectJetways, ReleaseJetways
from fgai.jetways.gates import gate_stop, gate_stop_m
from fgai.layout.stands import parked_pose
from fgai.link.installation import Installation
from tests.support import cab_gap
from tests.support.gate_geometry import Film
from tests.support.jetway_scene import B738, TYPES, Scene, aircraft_node, jetway_node
from tests.support.paths import corpus, fg_root

GEOD = Geod(ellps="WGS84")
# Each airport's count of jetways, and its height where the file has offsets (from the published feet).
AIRPORTS = {
    "EDDF": (121, None), "EDDK": (20, None), "EGLL": (137, None), "EGPH": (9, 135 * 0.3048),
    "EHAM": (53, None), "LOWW": (36, 600 * 0.3048), "RJBB": (70, None), "RJTT": (106, None),
    "SVMI": (12, 235 * 0.3048), "WSSS": (91, None),
}  # fmt: skip
JOINTS = {
    "jetway/extension-m": "jetway-extension-m",
    "jetway/heading-deg": "jetway-heading-deg",
    "jetway/pitch-deg": "jetway-pitch-deg",
    "jetway/cab-heading-deg": "entrance-heading-deg",
}
CAUSES = (
    "no stand near",
    "length",
    "swing",
    "cab turn",
    "aircraft in the way",
    "jetway in the way",
    "in reach",
)
WINGS_FROM_M = {
    "B77W": 14.5,
    "B763": 11.5,
    "B738": 8.5,
}  # ahead of the middle, engines included; widest first
EVERYTHING = bool(os.environ.get("FGAI_ALL_JETWAYS"))
SAMPLE = 8  # jetways to try at each airport
GATES = 2  # stands with several jetways to try at each airport


def source(icao):
    return corpus().joinpath("Airports", *icao[:3], f"{icao}.jetways.xml")


def converted(icao, file, scenery, data_folder):
    """The scene, and each <jetway> with what was written for it."""
    result = convert(file, file.parent / "out", scenery, Installation(None, data_folder, None))
    entries = ElementTree.parse(file).findall("jetway")
    return Scene(icao, [result.out, corpus()], fg_root()), list(zip(entries, result.jetways, strict=True))


def number(entry, name):
    return float(entry.findtext(f".//{name}"))


def wrapped(angle_deg):
    return abs((angle_deg + 180) % 360 - 180)


@pytest.mark.parametrize("icao", AIRPORTS)
def test_each_stands_where_flightgears_module_puts_it(icao, tmp_path):
    # Away from its ground network, since the search for stands takes most of the time.
    scene, pairs = converted(icao, Path(shutil.copy(source(icao), tmp_path)), [], fg_root())
    count, airport_m = AIRPORTS[icao]
    assert len(scene.jetways) == len(pairs) == count
    for entry, written in pairs:
        props = jetway_node(scene.jetways[written.name], 0)
        assert props["path"].endswith(f"{entry.findtext('model')}.xml")
        here = props["position/longitude-deg"], props["position/latitude-deg"]
        assert GEOD.inv(*here, number(entry, "longitude-deg"), number(entry, "latitude-deg"))[2] < 0.002
        assert wrapped(props["orientation/true-heading-deg"] - (360 - number(entry, "heading-deg"))) < 0.001
        for path, name in JOINTS.items():
            assert wrapped(props[path] - number(entry, name)) < 0.006
        height_m = props["position/altitude-ft"] * 0.3048
        if airport_m:
            assert height_m == pytest.approx(airport_m, abs=0.7)
        else:
            assert height_m == pytest.approx(number(entry, "elevation-m"), abs=0.001)


def fitting(stand):
    """The widest wide-body that fits, if any does; and the 737, as many stands' radii are too small."""
    wide = [TYPES[name] for name in WINGS_FROM_M if 45 < TYPES[name].span_m <= 2 * stand.radius_m]
    return [*wide[:1], B738]


def turned(angle_deg):
    return cmath.rect(1, math.radians(angle_deg))


def seen_from(middle, entry):
    """A jetway's axis, and its rotunda, pivot and lip at rest: forward of `middle` + i to its right."""
    place = number(entry, "longitude-deg"), number(entry, "latitude-deg")
    course_deg, _, metres = GEOD.inv(middle.lon_deg, middle.lat_deg, *place)
    axis = turned(180 - number(entry, "heading-deg") - middle.heading_deg)
    tunnel = axis * turned(number(entry, "jetway-heading-deg"))
    rotunda = metres * turned(course_deg - middle.heading_deg) + 2.04 * axis
    pivot = rotunda + (12.3 + number(entry, "jetway-extension-m")) * tunnel
    return axis, np.array(
        [rotunda, pivot, pivot + 2.38 * tunnel * turned(number(entry, "entrance-heading-deg"))]
    )


def plane(points):
    return np.stack([points.real, points.imag], axis=-1)


def progress(entry, neighbours, stand, type_):
    """An index of CAUSES: how far plane geometry gets with a stop within 25 m. Each limit has a margin."""
    middle, half_m, side_m = parked_pose(stand, type_), type_.length_m / 2, abs(type_.doors[-1].right_m)
    wings = shapely.box(-half_m, -type_.span_m / 2, WINGS_FROM_M[type_.name], type_.span_m / 2)
    aircraft = wings | shapely.box(-half_m, -side_m, half_m, side_m)
    axis, at_rest = seen_from(middle, entry)
    others = np.array([seen_from(middle, other)[1] for other in neighbours]).reshape(-1, 3)
    best = 1
    for door, stop_m in product(type_.doors, np.arange(-25, 25.1, 0.5)):
        rest = at_rest - stop_m
        pivots = [complex(door.forward_m, door.right_m - 2.38 - short_m) for short_m in (0, 1.5)]
        tunnels = [pivot - rest[0] for pivot in pivots]
        if not all(13.3 < abs(tunnel) < 27.3 for tunnel in tunnels):
            continue
        if any(abs(cmath.phase(tunnel / axis)) > math.radians(86) for tunnel in tunnels):
            best = max(best, 2)
        elif any(abs(cmath.phase(1j / tunnel)) > math.radians(111) for tunnel in tunnels):
            best = max(best, 3)
        elif (
            aircraft.distance(shapely.LineString(plane(rest))) < 3.5
            or aircraft.distance(shapely.LineString(plane(np.array([rest[0], pivots[1]])))) < 3.3
        ):
            best = max(best, 4)
        else:
            arc = rest[0] + (rest[1] - rest[0]) * np.exp(
                np.log(tunnels[0] / (rest[1] - rest[0])) * np.arange(9) / 8
            )
            swept = shapely.MultiPoint(plane(np.hstack([rest, arc, pivots]))).convex_hull
            resting = shapely.linestrings(plane(others - stop_m))
            if (swept.distance(resting) > 4.5).all() and (aircraft.distance(resting) > 3.5).all():
                return 6
            best = 5
    return best


def is_within(entry, lon_deg, lat_deg, metres):
    return (
        GEOD.inv(number(entry, "longitude-deg"), number(entry, "latitude-deg"), lon_deg, lat_deg)[2] < metres
    )


def visit(scene, stand, type_, stop_m, jetway, task, on=None):
    """Dock and retract. Gives the gap of each jetway that docked, once sure that nothing touched."""
    pose = parked_pose(stand, type_, stop_m, jetway.placement.pose.alt_m)
    aircraft = scene.stand("TEST", type_, pose)
    film = Film(scene, [each for each in scene.jetways.values() if each.is_within(pose, type_.length_m / 2)])
    scene.manager.start(on or aircraft, task)
    film.run_out()
    doors = {
        scene.world.find(event.details["jetway"]): event.details["door"] for event in scene.events("docked")
    }
    gaps_m = {each: film.gap_m(each, aircraft, door) for each, door in doors.items()}
    if type_ is B738 and jetway in doors:  # its door can also be found on the model
        props = jetway_node(jetway, scene.world.now_s)
        gaps_m[jetway] = cab_gap.cab_to_door_m(props, aircraft_node(aircraft), fg_root())
    scene.manager.start(aircraft, ReleaseJetways())
    film.run_out()
    where = f"{type_.name} on {stand.name}"
    assert not aircraft.attached and len(set(doors.values())) == len(doors), where
    assert film.least_gap_m() > 0 and not film.touches(aircraft), where
    scene.world.remove(aircraft)
    return gaps_m


@pytest.mark.parametrize("icao", AIRPORTS)
def test_each_with_a_stand_in_reach_docks(icao, tmp_path):
    tree, file = ElementTree.parse(source(icao)), tmp_path / source(icao).name
    if not EVERYTHING:
        tree.getroot()[:] = random.Random(4).sample(tree.findall("jetway"), SAMPLE)
    tree.write(file)
    scene, pairs = converted(icao, file, [corpus()], None)
    counts, gaps_m = Counter(), []
    for entry, written in pairs:
        jetway, place = (
            scene.jetways[written.name],
            (number(entry, "longitude-deg"), number(entry, "latitude-deg")),
        )
        neighbours = [other for other, _ in pairs if other is not entry and is_within(other, *place, 120)]
        stands = [each for each in scene.airport.stands if is_within(entry, *each.position[::-1], 80)]
        trials = [(stand, type_) for stand in stands for type_ in fitting(stand)]
        reached = [progress(entry, neighbours, *trial) for trial in trials]
        cause = CAUSES[max(reached, default=0)]
        counts["in reach"] += cause == "in reach"
        for stand, type_ in sorted(trials, key=lambda trial: -trial[1].span_m):
            if stop := gate_stop(scene.jetways.values(), parked_pose(stand, type_), type_, needed=[jetway]):
                task = Dock(aircraft="TEST", door=stop.doors[jetway] if len(stop.doors) == 1 else None)
                gaps_m.append(visit(scene, stand, type_, stop.shift_m, jetway, task, on=jetway)[jetway])
                counts["narrow" if type_ is B738 else "wide"] += 1
                break
        else:
            assert cause != "in reach", written.source
            counts[cause] += 1
    assert max(gaps_m, default=0) < 0.1
    columns = [len(pairs), *(counts[name] for name in ("wide", "narrow", *CAUSES[:-1]))]
    print(f"\n| {icao} | {' | '.join(map(str, columns))} |", end=" ")
    print(f"{counts['in reach']} in reach; gaps to {max(gaps_m, default=0):.3f} m")


@pytest.mark.parametrize("icao", ["EGLL", "EHAM", "RJBB", "RJTT"])
def test_real_gates_serve_a_wide_body_at_several_doors(icao, tmp_path):
    scene, _ = converted(icao, Path(shutil.copy(source(icao), tmp_path)), [], fg_root())
    jetways, served = scene.jetways.values(), Counter()
    for stand, name in zip(scene.airport.stands, cycle(("B77W", "A333", "B744", "A388"))):
        type_ = TYPES[name]
        stop = gate_stop(jetways, parked_pose(stand, type_), type_) if stand.radius_m >= 28 else None
        if stop and len(stop.doors) > 1 and (EVERYTHING or served.total() < GATES):
            stop_m = gate_stop_m(jetways, parked_pose(stand, type_), type_)
            gaps_m = visit(scene, stand, type_, stop_m, next(iter(stop.doors)), ConnectJetways())
            assert len(gaps_m) >= len(stop.doors) and max(gaps_m.values()) < 0.1, stand.name
            served[len(gaps_m)] += 1
    print(f"\n{icao}: stands by the number of jetways: {dict(served)}")
    assert served.total() >= GATES
