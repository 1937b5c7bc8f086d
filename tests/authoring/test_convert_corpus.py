"""Real ICAO.jetways.xml files. FGAI_ALL_JETWAYS=1 docks every jetway, and with -s prints the docs' table."""

import cmath
import math
import os
import random
import shutil
import xml.etree.ElementTree as ElementTree
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from pyproj import Geod

from fgai.airport.stands import parked_pose
from fgai.authoring.convert import convert
from fgai.behaviours.dock import Dock
from fgai.link.installation import Installation
from fgai.scenery.jetway import best_stop_m
from fgai.world.entity import Vehicle
from fgai.world.track import Track
from tests.support import cab_gap
from tests.support.jetway_scene import B738, Scene, aircraft_node, jetway_node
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
CAUSES = ("no stand near", "length", "swing", "cab turn", "in the aircraft's way", "in reach")
SAMPLE = 8  # jetways to try at each airport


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


def progress(entry, stand):
    """An index of CAUSES: how far plane geometry gets with a 737 within 25 m of the stand's position.

    Points are complex: forward of the aircraft's middle, and to its right. Each limit has a margin.
    """
    middle = parked_pose(stand, B738)
    place = number(entry, "longitude-deg"), number(entry, "latitude-deg")
    course_deg, _, metres = GEOD.inv(middle.lon_deg, middle.lat_deg, *place)
    if GEOD.inv(stand.position.lon_deg, stand.position.lat_deg, *place)[2] > 80:
        return 0

    def turned(angle_deg):
        return cmath.rect(1, math.radians(angle_deg))

    def is_clear(start, end, margin_m):
        points = np.linspace(start, end, 30)
        by_wing = (points.real < 8.5 + margin_m) & (abs(points.imag) < 18.5 + margin_m)
        return not (by_wing | (points.real < 19.7 + margin_m) & (abs(points.imag) < 1.65 + margin_m)).any()

    axis = turned(180 - number(entry, "heading-deg") - stand.heading_deg)
    at_rest = axis * turned(number(entry, "jetway-heading-deg"))
    best = 1
    for stop_m in np.arange(-25, 25.1, 0.5):
        rotunda = metres * turned(course_deg - stand.heading_deg) + 2.04 * axis - stop_m
        tunnels = [complex(14.6, -1.65 - 2.38 - short_m) - rotunda for short_m in (0, 1.5)]
        cab = rotunda + (12.3 + number(entry, "jetway-extension-m")) * at_rest
        lip = cab + 2.38 * at_rest * turned(number(entry, "entrance-heading-deg"))
        if not all(13.3 < abs(tunnel) < 27.3 for tunnel in tunnels):
            continue
        if any(abs(cmath.phase(tunnel / axis)) > math.radians(86) for tunnel in tunnels):
            best = max(best, 2)
        elif any(abs(cmath.phase(1j / tunnel)) > math.radians(96) for tunnel in tunnels):
            best = max(best, 3)
        elif (
            is_clear(rotunda, cab, 3) and is_clear(cab, lip, 3) and is_clear(rotunda, rotunda + tunnels[0], 2)
        ):
            return 5
        else:
            best = 4
    return best


@pytest.mark.parametrize("icao", AIRPORTS)
def test_each_with_a_stand_in_reach_docks(icao, tmp_path):
    tree, file = ElementTree.parse(source(icao)), tmp_path / source(icao).name
    if not os.environ.get("FGAI_ALL_JETWAYS"):
        tree.getroot()[:] = random.Random(4).sample(tree.findall("jetway"), SAMPLE)
    tree.write(file)
    scene, pairs = converted(icao, file, [corpus()], None)
    causes = {
        written: CAUSES[max(progress(entry, stand) for stand in scene.airport.stands)]
        for entry, written in pairs
    }
    assert [each.source for each, cause in causes.items() if cause == "in reach" and not each.stand] == []
    serving = [each for each in causes if each.stand]
    assert not any(causes[each] == "no stand near" for each in serving)
    gaps_m = []
    for count, each in enumerate(serving):
        jetway, stand = scene.jetways[each.name], scene.airport.stand(each.stand)
        stop_m = best_stop_m(jetway, parked_pose(stand, B738), B738)
        aircraft = scene.world.add(Vehicle(f"TEST{count}", B738))
        aircraft.move(Track.at_rest(parked_pose(stand, B738, stop_m, jetway.placement.pose.alt_m)))
        scene.do(jetway, Dock(aircraft=aircraft.id))
        assert jetway.state == "docked", each.source
        props = jetway_node(jetway, scene.world.now_s)
        gaps_m.append(cab_gap.cab_to_door_m(props, aircraft_node(aircraft), fg_root()))
    assert max(gaps_m, default=0) < 0.1
    in_reach = sum(cause == "in reach" for cause in causes.values())
    rest = Counter(cause for each, cause in causes.items() if not each.stand)
    print(f"\n{icao}: {in_reach} in reach, {len(gaps_m)} docked within", end=" ")
    print(f"{max(gaps_m, default=0):.3f} m; the rest: {[rest[cause] for cause in CAUSES[:-1]]}")
