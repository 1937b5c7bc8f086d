"""Where stands are laid out, and how a ground network is completed."""

import json
from itertools import combinations

import pytest
from typer.testing import CliRunner

from fgai.cli.main import app
from fgai.files.airport import finding
from fgai.files.airport.finding import AirportFinder
from tests.support.home import write
from tests.support.made_up_field import (
    APRON,
    FILES,
    ICAO,
    TAXIWAYS,
    Field,
    apt_dat,
    groundnet,
    hall,
    lat_lon,
    paving,
    runway,
    timetable,
)  # fmt: skip
from tests.support.traffic_day import standing

PAVED = apt_dat(runway(), TAXIWAYS, APRON)
NODES = [12, 12 + 180j, 760 + 180j, 1412 + 180j, 1412]
GATE = ("A1", 760 + 260j, 0, 19)
LINES = [(1, 2), (2, 3), (3, 4), (4, 5), (3, 0)]


def fgai(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def checked(*scenery):
    folders = (word for folder in scenery for word in ("--scenery", folder))
    return json.loads(fgai("airport", "check", ICAO, "--json", *folders).stdout)


def usable(report):
    return {each["name"] for each in report["stands"] if each["usable"]}


def morning(field):
    day = field.day('start="Mon 07:45" wind=090/10').run(4 * 3600)
    report = field.audit(day)
    assert not report.faults and report.completed_share == 1, report
    assert not [each for each in day.said("no-stand") if each["id"].startswith("IN")]
    return report


@pytest.fixture(autouse=True)
def no_flightgear(tmp_path, monkeypatch):
    monkeypatch.setenv("FG_ROOT", str(tmp_path / "none"))


def test_stands_lie_in_rows_on_the_apron_with_their_noses_to_its_edge(tmp_path):
    field = Field(tmp_path, PAVED | timetable(10))
    gates = [each for each in field.layout.stands if each.radius_m > 17]
    assert len(gates) >= 11 and usable(checked(field.scenery)) == set(field.stands)
    for stand in field.layout.stands:
        point, quarter = field.stands[stand.name], round(stand.heading_deg / 90) % 4
        edge_m = (400 - point.imag, 1300 - point.real, point.imag - 192, point.real - 700)
        assert abs(stand.heading_deg % 90 - 45) > 44 and quarter != 2
        assert 0 < edge_m[quarter] < 1.3 * stand.radius_m + 3 and edge_m[2] > stand.radius_m
    for one, other in combinations(field.layout.stands, 2):
        assert abs(field.stands[one.name] - field.stands[other.name]) > 0.9 * (one.radius_m + other.radius_m)
    assert morning(field).scheduled >= 16


def test_no_stand_is_in_a_building(tmp_path):
    def inside(field):
        return [point for point in field.stands.values() if abs(point.real - 1000) < 110 and point.imag > 290]

    built = Field(tmp_path / "built", PAVED | timetable(10) | hall("hall.ac", 1000 + 400j))
    assert inside(Field(tmp_path, PAVED | timetable(10))) and not inside(built) and len(built.stands) >= 8


def test_each_jetway_gets_a_stand_with_its_name(tmp_path):
    rotundas = {f"B{n}": 850 + 60 * n + 398j for n in range(4)}
    jetways = "".join(
        "<jetway><model>generic</model><gate>{}</gate><latitude-deg>{}</latitude-deg>"
        "<longitude-deg>{}</longitude-deg><elevation-m>0</elevation-m><heading-deg>35</heading-deg>"
        "</jetway>".format(name, *lat_lon(point))
        for name, point in rotundas.items()
    )
    field = Field(tmp_path, PAVED | timetable(10) | {f"{FILES}.jetways.xml": f"<list>{jetways}</list>"})
    for name, rotunda in rotundas.items():
        away = field.stands[name] - rotunda
        assert 5 < away.real < 25 and -45 < away.imag < -15
        assert abs((field.layout.stand(name).heading_deg + 180) % 360 - 180) < 1


def test_stands_with_no_lines_get_them_but_not_those_on_a_holding_point_or_a_taxiway(tmp_path):
    stands = [GATE, ("Hold_Short_Rwy_09", 12 + 90j, 180, 19), ("T", 400 + 180j, 90, 19)]
    field = Field(tmp_path, PAVED | groundnet(stands))
    report = checked(field.scenery)
    assert report["network"] == "derived" and "A1" in usable(report)
    assert field.stands["A1"] == pytest.approx(GATE[1], abs=0.1)
    assert [each.line for each in field.layout.faults if each.code == "stand-misplaced"] == [3, 4]
    assert not {"T", "Hold_Short_Rwy_09"} & set(field.stands)


def test_a_network_that_serves_is_left_as_it_is(tmp_path):
    field = Field(tmp_path, PAVED | groundnet([GATE], NODES, LINES))
    assert (field.layout.source, list(field.stands)) == ("groundnet", ["A1"])


def test_a_network_that_covers_one_corner_is_completed(tmp_path):
    field = Field(tmp_path, PAVED | timetable(9) | groundnet([GATE], NODES, LINES))
    assert field.layout.source == "completed" and field.stands["A1"] == pytest.approx(GATE[1], abs=0.1)
    morning(field)


@pytest.mark.audit
def test_a_network_beside_its_runway_gives_way_to_the_pavement(tmp_path):
    moved = groundnet([("A1", 760 + 560j, 0, 19)], [node + 300j for node in NODES], LINES)
    field = Field(tmp_path, PAVED | timetable(4) | moved)
    all_m, paved_m = morning(field).rolled_m
    assert "beside the pavement" in field.layout.faults[-1].message and paved_m > 0.995 * all_m


def test_radii_that_are_too_small_for_the_timetable_grow(tmp_path):
    field = Field(tmp_path, PAVED | timetable(1) | groundnet([(*GATE[:3], 8)], NODES, LINES))
    assert field.layout.source == "groundnet" and "stand-radius" in field.codes
    morning(field)


def test_a_stands_only_file_in_an_earlier_folder_adds_to_a_later_network(tmp_path):
    later = Field(tmp_path, PAVED | groundnet([GATE], NODES, LINES)).scenery
    earlier = write(
        tmp_path / "earlier", groundnet([("B1", 1000 + 250j, 0, 19), ("Hold_Short_09", 12 + 90j, 0, 9)])
    )
    report = checked(earlier, later)
    assert usable(report) == {"A1", "B1"} and "stands-only" in [each["code"] for each in report["faults"]]


def test_a_stand_is_kept_for_the_user_however_full_it_gets(tmp_path):
    small = apt_dat(runway(), TAXIWAYS, paving(900 + 180j, 1100 + 300j))
    day = Field(tmp_path, small | timetable(12)).day('start="Mon 07:45"', user=standing(52.6, 0.95))
    day.until_event("no-stand", 3 * 3600)
    assert day.send("stand").data["stand"]


def test_a_layout_is_worked_out_once_and_again_when_its_files_change(tmp_path, monkeypatch):
    field, calls, work = Field(tmp_path, PAVED), [], finding.completed
    monkeypatch.setattr(finding, "completed", lambda *given: calls.append(1) or work(*given))
    assert AirportFinder([field.scenery])(ICAO).stands == field.layout.stands and not calls
    write(field.scenery, apt_dat(runway()))
    assert not AirportFinder([field.scenery])(ICAO).stands and calls == [1]


def test_an_exported_layout_reads_back_as_it_was(tmp_path):
    field, out = Field(tmp_path, PAVED | timetable(6)), tmp_path / "my scenery"
    export = "airport", "export", ICAO, "--scenery", field.scenery, "--out", out
    assert fgai(*export).exit_code == 0
    before, after = checked(field.scenery), checked(out, field.scenery)
    assert (before["network"], after["network"]) == ("derived", "groundnet")
    assert after["stands"] == before["stands"] and after["runways"] == before["runways"]
    assert not [each for each in after["faults"] if each["severity"] != "note"]

    (file := out / f"{FILES}.groundnet.xml").write_text("refined")
    assert "--force" in str(CliRunner().invoke(app, list(map(str, export))).exception)
    assert file.read_text() == "refined" and fgai(*export, "--force").exit_code == 0


@pytest.mark.parametrize(("length_m", "valid"), [(230, False), (470, True)])
def test_the_check_names_a_short_runway_and_not_the_stands(tmp_path, length_m, valid):
    short = apt_dat(runway(end=length_m), paving(0 + 0j, 24 + 180j), paving(0 + 168j, 900 + 300j))
    report = checked(write(tmp_path, short | groundnet([GATE])))
    gravest = report["faults"][0]
    assert report["valid"] == valid and f"runway 09 is too short: it has {length_m} m" in gravest["cause"]


@pytest.mark.parametrize("model", ["hall.ac", "Models/Aircraft/B737.xml"])
def test_a_drawn_stand_in_a_building_or_under_an_aircraft_is_given_to_nobody(tmp_path, model):
    stands = [GATE, ("A2", 1100 + 260j, 0, 19), ("A3", 1250 + 260j, 0, 19)]
    lines = [(3, 4), (4, 5), (5, 6), (6, 7), (5, 0)]
    field = Field(tmp_path, PAVED | groundnet(stands, NODES, lines) | hall(model, 760 + 270j))
    day = field.day("movements-per-hour=8").run(3600)
    used = {each["stand"] for each in day.said("on-stand") + day.said("pushback")}
    assert used >= {"A2", "A3"} and "A1" not in used
    (fault,) = (each for each in checked(field.scenery)["faults"] if each["code"] == "stand-unusable")
    assert "a building or an aircraft" in fault["cause"]
