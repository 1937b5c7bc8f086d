"""Taxi lines that are worked out from apt.dat, judged by where aircraft then go."""

import csv

import numpy as np
import pytest

from fgai.world.geodesy import LatLon
from tests.support.made_up_field import (
    APRON,
    TAXIWAYS,
    Field,
    apt_dat,
    lat_lon,
    paint,
    paving,
    point_of,
    routes,
    runway,
    start,
)  # fmt: skip
from tests.support.traffic_day import standing


def rolled(day, name=None):
    """The points of the tracks on the ground, and the speeds there."""
    with (day.folder / "tracks.csv").open(encoding="utf-8") as stream:
        rows = [
            row for row in csv.DictReader(stream) if row["on_ground"] == "1" and name in (None, row["id"])
        ]
    points = np.array([point_of((float(row["lat_deg"]), float(row["lon_deg"]))) for row in rows])
    return points, np.array([float(row["speed_kt"]) for row in rows])


def busy_hour(field, arguments="movements-per-hour=16 wind=090/10"):
    day = field.day(arguments).run(4200)
    report = field.audit(day)
    assert not report.faults and report.completed_share == 1 and report.scheduled >= 3, report
    return day, report.rolled_m[1] / report.rolled_m[0]


def test_with_pavement_alone_they_keep_to_its_middle(tmp_path):
    field = Field(tmp_path, apt_dat(runway(), TAXIWAYS, APRON))
    day, paved = busy_hour(field)
    points, _ = rolled(day)
    along = points[(abs(points.real - 350) < 250) & (points.imag > 100)]
    assert (
        field.layout.network.distances_m(
            complex(*field.layout.plane.to_xy(LatLon(*lat_lon(1000 + 180j))))
        ).min()
        < 1
    )
    assert field.layout.source == "derived" and paved > 0.999 and day.said("on-stand")
    assert len(along) > 50 and abs(along.imag - 180).max() < 1.5


def test_a_painted_centre_line_and_holding_line_are_kept_to(tmp_path):
    centre = paint(12 + 0j, 12 + 175j, 2388 + 175j, 2388 + 0j), paint(1412 + 0j, 1412 + 175j)
    holds = (paint(east_m + 120j, east_m + 24 + 120j, code=4) for east_m in (0, 1400, 2376))
    field = Field(tmp_path, apt_dat(runway(), TAXIWAYS, APRON, *centre, *holds))
    day = field.day(None)
    day.send("park XFLD name=Jet")
    day.run(1).send("task Jet take-off runway=09")
    day.until(lambda: point_of(day.pose("Jet").position).real < 300)
    day.user = standing(*lat_lon(1000))
    assert not field.audit(day.run(150)).faults
    points, speeds_kt = rolled(day)
    along = points[(abs(points.real - 350) < 250) & (points.imag > 100)]
    assert len(along) > 50 and abs(along.imag - 175).max() < 1.0
    halted = points[(speeds_kt == 0) & (points.real < 40) & (points.imag > 30)]
    assert len(halted) and 120 + 19 < halted.imag.min() < 120 + 45  # the fuselage's middle


def test_taxi_routes_give_the_lines_and_their_classes_keep_large_aircraft_off(tmp_path):
    """The short way from the stands to the west end is too narrow for a 737."""
    points = [12, 12 + 180j, 900 + 180j, 1100 + 180j, 1412 + 180j, 1412, 12 + 300j, 600 + 300j, 600 + 180j]
    edges = [(0, 1, "E"), (1, 8, "A"), (8, 2, "E"), (2, 3, "E"), (3, 4, "E"), (4, 5, "E")]
    edges += [(1, 6, "E"), (6, 7, "E"), (7, 8, "E")]
    starts = start("Gate 1", 900 + 240j), start("Gate 2", 1100 + 240j)
    field = Field(tmp_path, apt_dat(runway(), routes(points, edges), *starts))
    assert field.stands == pytest.approx({"Gate 1": 900 + 240j, "Gate 2": 1100 + 240j}, abs=0.1)
    day = field.day(None)
    for name, stand in ("B738", "Gate 1"), ("C172", "Gate 2"):
        day.send(f'park XFLD stand="{stand}" type={name} name={name}')
        day.run(1).send(f"task {name} take-off runway=09")
        day.until_event("took-off", id=name)
    assert not field.audit(day).faults
    north_m = {name: rolled(day, name)[0] for name in ("B738", "C172")}
    north_m = {
        name: each[(abs(each.real - 300) < 50) & (each.imag > 50)].imag for name, each in north_m.items()
    }
    assert north_m["B738"] == pytest.approx(300, abs=1) and north_m["C172"] == pytest.approx(180, abs=1)


def test_one_link_at_the_middle_is_enough(tmp_path):
    field = Field(tmp_path, apt_dat(runway(), paving(1000 + 0j, 1024 + 180j), APRON))
    day, paved = busy_hour(field, "movements-per-hour=8 wind=090/10")
    assert paved > 0.995 and len(day.said("on-stand")) >= 2 and len(day.said("pushback")) >= 2
    assert not day.said("no-stand")


def test_on_a_runway_alone_they_land_turn_round_and_leave(tmp_path):
    field = Field(tmp_path, apt_dat(runway()))
    day, paved = busy_hour(field, "movements-per-hour=8 wind=090/10")
    assert (field.layout.source, field.stands) == ("runway-only", {}) and paved > 0.995
    assert len(day.said("landed")) >= 3 and len(day.said("took-off")) >= 3
    assert "land, turn round and leave" in day.notes[0] and "turn round" in day.send("traffic").text


def test_a_bad_row_takes_out_only_itself(tmp_path):
    bad = ["1300 north 0.75 0 gate jets X", "1201 52.55"]
    field = Field(tmp_path, apt_dat(runway(), bad, TAXIWAYS, APRON))
    assert [(each.code, each.line) for each in field.layout.faults[:2]] == [("left-out", 5), ("left-out", 6)]
    assert field.stands == Field(tmp_path / "sound", apt_dat(runway(), TAXIWAYS, APRON)).stands
