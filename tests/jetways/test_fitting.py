"""The scenery's jetways are made to reach, and each verdict is held to its word."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from fgai.cli.main import app
from fgai.jetways.jetway import Jetway
from stg_tools.tiles import tile_folder, tile_index
from tests.support.jetway_trials import try_all
from tests.support.made_up_field import (
    APRON,
    ICAO,
    TAXIWAYS,
    Field,
    apt_dat,
    groundnet,
    hall,
    lat_lon,
    runway,
    timetable,
)  # fmt: skip
from tests.support.traffic_day import Day, standing

PAVED = apt_dat(runway(), TAXIWAYS, APRON)
NODES = [12, 12 + 180j, 800 + 180j, 1412 + 180j, 1412]
ONE_STAND = groundnet([("A1", 800 + 340j, 0, 19)], NODES, [(1, 2), (2, 3), (3, 4), (4, 5), (3, 0)])
ROW = [880 + 60 * n + 398j for n in range(5)]


@pytest.fixture(autouse=True)
def no_flightgear(tmp_path, monkeypatch):
    monkeypatch.setenv("FG_ROOT", str(tmp_path / "none"))


def static(*points, heading=35, more=None):
    files = dict(more or {})
    for lat_deg, lon_deg in map(lat_lon, points):
        tile = tile_index(lat_deg, lon_deg)
        line = f"OBJECT_SHARED Models/Airport/Jetway/jetway-movable.xml {lon_deg} {lat_deg} 40 {heading}\n"
        name = f"Objects/{tile_folder(tile)}/{tile}.stg"
        files[name] = files.get(name, "") + line
    return files


def verdicts(field):
    """Those of `airport check`, once each has been tried."""
    words = ["airport", "check", ICAO, "--json", "--scenery", str(field.scenery)]
    found = json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)["jetways"]
    assert try_all(field.day(None), ICAO, [(x["name"], x["stand"], x["type"]) for x in found]) == {}
    return found


def test_a_jetway_with_no_stand_gets_one_that_traffic_taxis_to(tmp_path):
    field = Field(tmp_path, PAVED | ONE_STAND | timetable(3) | static(*ROW))
    stands = {each["stand"] for each in verdicts(field)}
    assert len(stands - {None}) == len(ROW) and "A1" in field.stands
    day = field.day('start="Mon 07:45" wind=090/10').run(2 * 3600)
    assert len(day.said("docked")) == 3 and max(each["gap_m"] for each in day.said("docked")) < 0.1
    report = field.audit(day)
    assert not report.faults and report.rolled_m[1] > 0.995 * report.rolled_m[0]


def test_a_jetway_that_falls_short_gets_a_longer_tunnel(tmp_path):
    field = Field(tmp_path, PAVED | ONE_STAND | static(758 + 358j, heading=90))
    assert [each["stand"] for each in verdicts(field)] == ["A1"] == list(field.stands)
    assert field.layout.jetways[0].changes["geometry/max-extension-m"] > 16


def test_one_inside_a_building_gets_no_stand_and_is_told_so(tmp_path):
    field = Field(tmp_path, PAVED | static(1000 + 398j, 1250 + 398j, more=hall("hall.ac", 1000 + 400j)))
    inside, outside = verdicts(field)
    assert (inside["stand"], inside["type"], inside["reason"]) == (None, None, "it stands inside a building")
    assert outside["stand"] and not outside["reason"]


def test_a_jetway_that_reaches_two_stands_is_promised_to_one_aircraft(tmp_path):
    stands = [("A1", 800 + 352j, 0, 19), ("A2", 756 + 396j, 180, 19)]
    files = groundnet(stands, [*NODES, 756 + 470j], [(2, 3), (3, 4), (4, 5), (5, 6), (4, 0), (7, 1)])
    day = Field(tmp_path, files | static(778 + 376j, heading=315)).day(None)
    book = day.simulation.tasks.aerodromes

    def promised(*names):
        for name in names:
            day.send(f"park {ICAO} stand={name} name=On{name}")
            day.read_scenery().run(1)
        found = [len(book.open[ICAO].stands.bookings[name].jetways) for name in names]
        for name in names:
            day.send(f"remove On{name}")
        day.run(400)
        return found

    day.simulation.tasks.airports(ICAO)
    day.read_scenery()
    assert (promised("A1"), promised("A2"), promised("A1", "A2")) == ([1], [1], [1, 0])


def test_of_two_with_one_name_the_one_at_the_aircraft_docks(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    day.send("park XMPL 2 name=A")
    here = day.read_scenery().run(1).world.find("Gate 2").placement
    day.world.remove(day.world.find("Gate 2"))
    for pose in here.pose._replace(lat_deg=52.6), here.pose:
        day.world.add(Jetway(replace(here, pose=pose)))
    day.send('dock "Gate 2" A')
    assert day.until_event("docked", 200)["jetway"] == "Gate 2 #2"


def test_at_an_airport_that_opens_full_they_are_docked_already(tmp_path):
    day = Field(tmp_path, PAVED | timetable(3) | static(*ROW)).day('start="Mon 09:00"').run(5)
    docked = [each for each in day.world.all(Jetway) if each.state == "docked"]
    assert len(docked) == 3 and all(each.joint_values(5) == each.joint_values(500) for each in docked)


def test_each_jetway_stand_has_a_display_that_counts_the_traffic_in(tmp_path):
    field = Field(tmp_path, PAVED | timetable(1) | static(*ROW[:2]))
    day = field.day('start="Mon 07:45" wind=090/10', user=standing(*lat_lon(900 + 430j))).run(5)
    displays = [each for name, each in day.world.entities.items() if name.startswith("Display")]
    assert sorted(each.stand for each in displays) == sorted(each.stand for each in field.layout.jetways)
    said = []
    while not day.said("on-stand") and day.run(1).world.now_s < 3600:
        said += (
            (each.stand, *(each.properties[f"display/{x}"] for x in ("distance", "stop")))
            for each in displays
        )
    own = [row[1:] for row in said if any(row[1:])]
    metres = [float(distance.split()[0]) for distance, _ in own if distance]
    assert {row[0] for row in said if any(row[1:])} == {day.said("on-stand")[0]["stand"]}
    assert len(metres) > 10 and metres == sorted(metres, reverse=True) and own[-1] == ("", "STOP")
    day.user = standing(*lat_lon(900 + 5000j))
    assert not [name for name in day.run(5).world.entities if name.startswith("Display")]
