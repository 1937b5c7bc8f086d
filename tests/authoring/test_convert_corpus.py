"""Real ICAO.jetways.xml files."""

import shutil
import xml.etree.ElementTree as ElementTree
from collections import Counter
from itertools import cycle
from pathlib import Path

import pytest
from pyproj import Geod

from fgai.authoring.convert import convert
from fgai.files.airport.finding import AirportFinder
from fgai.jetways.docking.gate import ConnectJetways, ReleaseJetways
from fgai.jetways.gates import gate_stop, gate_stop_m
from fgai.layout.stands import parked_pose
from fgai.link.installation import Installation
from tests.support.gate_geometry import Film
from tests.support.jetway_scene import TYPES, Scene, jetway_node
from tests.support.jetway_trials import try_all
from tests.support.paths import corpus, fg_root
from tests.support.traffic_day import Day

GEOD = Geod(ellps="WGS84")
# Each airport's count of jetways, and its height where the file has offsets (from the published feet).
AIRPORTS = {
    "EDDK": (20, None), "EGPH": (9, 135 * 0.3048), "LOWW": (36, 600 * 0.3048),
    "SVMI": (12, 235 * 0.3048),
}  # fmt: skip
JOINTS = {
    "jetway/extension-m": "jetway-extension-m",
    "jetway/heading-deg": "jetway-heading-deg",
    "jetway/pitch-deg": "jetway-pitch-deg",
    "jetway/cab-heading-deg": "entrance-heading-deg",
}
GATES = 2  # stands with several jetways to try at each airport


def source(icao):
    return corpus().joinpath("Airports", *icao[:3], f"{icao}.jetways.xml")


def converted(icao, file, scenery, data_folder):
    """The scene, and each <jetway> with what was written for it."""
    result = convert(file, file.parent / "out", scenery, Installation(None, data_folder))
    entries = ElementTree.parse(file).findall("jetway")
    return Scene(icao, [result.out, corpus()], fg_root()), list(zip(entries, result.jetways, strict=True))


def number(entry, name):
    return float(entry.findtext(f".//{name}"))


def wrapped(angle_deg):
    return abs((angle_deg + 180) % 360 - 180)


@pytest.mark.parametrize(
    "icao", [pytest.param(each, marks=[pytest.mark.audit] * (each in ("SVMI", "LOWW"))) for each in AIRPORTS]
)
@pytest.mark.audit
def test_each_stands_where_flightgears_module_puts_it(icao, tmp_path):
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


def visit(scene, stand, type_, stop_m, jetway):
    """Dock and retract. Gives the gap of each jetway that docked, once sure that nothing touched."""
    pose = parked_pose(stand, type_, stop_m, jetway.placement.pose.alt_m)
    aircraft = scene.stand("TEST", type_, pose)
    film = Film(scene, [each for each in scene.jetways.values() if each.is_within(pose, type_.length_m / 2)])
    scene.manager.start(aircraft, ConnectJetways())
    film.run_out()
    doors = {
        scene.world.find(event.details["jetway"]): event.details["door"] for event in scene.events("docked")
    }
    gaps_m = {each: film.gap_m(each, aircraft, door) for each, door in doors.items()}
    scene.manager.start(aircraft, ReleaseJetways())
    film.run_out()
    where = f"{type_.name} on {stand.name}"
    assert not aircraft.attached and len(set(doors.values())) == len(doors), where
    assert film.least_gap_m() > 0 and not film.touches(aircraft), where
    scene.world.remove(aircraft)
    return gaps_m


@pytest.mark.parametrize("icao", ["EDDK", pytest.param("EGPH", marks=pytest.mark.audit)])
@pytest.mark.audit
def test_each_docks_as_convert_says_and_as_the_list_itself_would(icao, tmp_path):
    result = convert(source(icao), tmp_path / "out", [corpus()], Installation(None, fg_root()))
    listed = AirportFinder([corpus()], fg_root())(icao).jetways
    assert {(each.name, each.stand) for each in result.jetways} == {(x.name, x.stand) for x in listed}
    assert sum(bool(each.stand) for each in listed) >= 0.85 * len(listed)
    day = Day(tmp_path / "day", icao, None, [result.out, corpus()], fg_root())
    assert try_all(day, icao, [(each.name, each.stand, each.type) for each in listed[:12]]) == {}


@pytest.mark.parametrize("icao", ["RJBB"])
@pytest.mark.audit
def test_real_gates_serve_a_wide_body_at_several_doors(icao, tmp_path):
    scene, _ = converted(icao, Path(shutil.copy(source(icao), tmp_path)), [], fg_root())
    jetways, served = scene.jetways.values(), Counter()
    for stand, name in zip(scene.airport.stands, cycle(("B77W", "A333", "B744", "A388"))):
        type_ = TYPES[name]
        stop = gate_stop(jetways, parked_pose(stand, type_), type_) if stand.radius_m >= 28 else None
        if stop and len(stop.doors) > 1 and served.total() < GATES:
            stop_m = gate_stop_m(jetways, parked_pose(stand, type_), type_)
            gaps_m = visit(scene, stand, type_, stop_m, next(iter(stop.doors)))
            assert len(gaps_m) >= len(stop.doors) and max(gaps_m.values()) < 0.1, stand.name
            served[len(gaps_m)] += 1
    assert served.total() >= GATES
