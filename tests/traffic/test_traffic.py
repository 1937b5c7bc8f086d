"""Whole runs, judged by the audit. `python -m tests.traffic.full_days` is the long form."""

import json
import math
import shutil
from collections import Counter
from itertools import pairwise

import pytest

from fgai.files.resources import EXAMPLES
from fgai.world.geodesy import LocalPlane, offset
from tests.support.paths import corpus, fg_root
from tests.support.traffic_audit import audit
from tests.support.traffic_day import Day, standing

XMPL = EXAMPLES / "scenery" / "Airports" / "X" / "M" / "P"


def level(point):
    return 40.0


@pytest.mark.parametrize(
    ("icao", "rate"),
    [("BIKF", 20), *((hub, 40) for hub in ("PHNL", "EGLL", "EHAM"))],
)
@pytest.mark.audit
def test_a_busy_airport_with_delays(tmp_path, icao, rate):
    scenery = [corpus()] if icao.startswith("E") else []
    arguments = f"movements-per-hour={rate} delays=true"
    day = Day(tmp_path, icao, arguments, scenery, fg_root())
    report = day.run(5400).audit()
    assert not report.faults, report
    assert report.scheduled > 0.8 * rate and report.completed_share >= 0.95, report
    assert report.taxi_ratio() <= 1.3


@pytest.mark.audit
def test_the_timetable_fills_the_airport_from_the_start(tmp_path):
    day = Day(tmp_path, "BIKF", 'start="Mon 06:40"', fg_root=fg_root(), ground=level)
    parked = [
        day.world.find(event["id"]) for event in day.said("activated") if day.pose(event["id"]).on_ground
    ]
    assert len(parked) >= 10
    assert any(each.visit.airline == "ICE" and "Icelandair" in each.type.model for each in parked)
    stands = {each: day.simulation.airports["BIKF"].stand(each.stand) for each in parked}
    assert all(each.type.span_m <= 2.12 * stand.radius_m for each, stand in stands.items())
    assert sum(stand.type == each.visit.stand_type for each, stand in stands.items()) >= 0.8 * len(parked)
    report = day.run(5400).audit()
    assert not report.faults and report.scheduled >= 5 and report.completed_share == 1, report


def test_a_turnaround_has_all_its_steps_in_order(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=4").run(3 * 3600)
    name = next(event["id"] for event in day.said("landed") if day.said("docked", id=event["id"]))
    steps = [
        event.event
        for event in day.events
        if event.id == name and event.event not in ("waiting", "radio", "giving-way", "tug-attached")
    ]
    assert steps == [
        *("scheduled", "activated", "landed", "on-stand", "docked"),
        *("scheduled", "undocked", "pushback", "tug-detached", "took-off", "removed"),
    ]
    assert day.said("docked", id=name)[0]["gap_m"] < 0.1
    assert not day.audit().faults


@pytest.mark.audit
def test_a_made_up_schedule_is_no_more_than_the_stands_can_hold(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=90").run(2 * 3600)
    report = day.audit()
    assert not report.faults and report.completed_share == 1, report
    assert "XMPL has room for 25 movements an hour, and gets no more." in day.notes
    assert len(day.said("on-stand")) >= 12 and not day.said("diverted") + day.said("cancelled")


def test_with_every_stand_taken_arrivals_land_and_leave(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    for stand in day.simulation.tasks.airports("XMPL").stands:
        day.send(f"park XMPL stand={stand.name} type=C172 name=on-{stand.name}")
    day.send("traffic XMPL movements-per-hour=8")
    report = day.run(2 * 3600).audit()
    assert not report.faults and report.completed_share == 1, report
    assert len(day.said("no-stand")) >= 4 and not day.said("diverted") + day.said("pushback")


@pytest.mark.audit
def test_the_wind_chooses_the_runway_and_a_change_is_followed(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=16")
    for from_deg, runway in (80, "09"), (260, "27"), (100, "09"):
        day.properties = {"/fgai/traffic/wind": f"{from_deg} 18"}
        since = len(day.run(1500).events)
        day.run(1200)
        assert {event["runway"] for kind in ("landed", "took-off") for event in day.said(kind, since)} == {
            runway
        }
    assert not day.audit().faults


@pytest.mark.audit
def test_wake_spacing(tmp_path):
    day = Day(tmp_path, "EGLL", "movements-per-hour=80", [corpus()], fg_root()).run(2700)
    types = {event["id"]: day.simulation.types[event["type"]] for event in day.said("scheduled")}
    gaps_s = []
    for kind in "landed", "took-off":
        uses = day.said(kind)
        for first, second in pairwise(uses):
            heavy_first = types[first["id"]].span_m > 50 and types[second["id"]].span_m < 40
            gaps_s += [(second["time_s"] - first["time_s"], heavy_first)] * (
                first["runway"] == second["runway"]
            )
    assert min(gap_s for gap_s, _ in gaps_s) >= 60
    assert 112 <= min(gap_s for gap_s, heavy_first in gaps_s if heavy_first) < 160


def test_wheels_stay_on_sloping_ground(tmp_path):
    plane = LocalPlane(standing(52.55, 0.75).position)

    def hills(point):
        east_m, north_m = plane.to_xy(point)
        return 40.0 + 3.0 * math.sin(east_m / 200) + 1.5 * math.sin(north_m / 60)

    day, off_m, clear_m = Day(tmp_path, "XMPL", "movements-per-hour=20", ground=hills), [], []
    for _ in range(1500):
        for each in day.run(1).simulation.traffic.dispatch.aircraft:
            if pose := day.pose(each.id):
                type_, pitch, roll = each.type, math.radians(pose.pitch_deg), math.radians(pose.roll_deg)
                wheels = [(type_.main_gear_forward_m, side * type_.gear_track_m / 2) for side in (1, -1)]
                for forward_m, right_m in wheels + [(type_.nose_gear_forward_m, 0.0)] * (pose.speed_mps < 40):
                    wheel_m = pose.alt_m + forward_m * math.sin(pitch) - right_m * math.sin(roll)
                    above_m = wheel_m - hills(offset(pose.position, pose.heading_deg, forward_m, right_m))
                    (off_m if pose.on_ground else clear_m).append(above_m)
    assert day.said("landed") and day.said("took-off")
    assert max(map(abs, off_m)) < 0.05 and min(clear_m) > -0.05


def edited_airport(folder, edit):
    target = folder / "Airports" / "X" / "M" / "P"
    shutil.copytree(XMPL, target)
    groundnet = target / "XMPL.groundnet.xml"
    groundnet.write_text("\n".join(filter(edit, groundnet.read_text().splitlines())))
    return [folder]


def test_with_no_lines_and_no_pavement_aircraft_stay_parked_and_others_land_and_leave(tmp_path):
    scenery = edited_airport(tmp_path, lambda line: "<arc" not in line)
    for file in tmp_path.rglob("XMPL.*"):  # or the example's own network would be used
        file.rename(file.with_name(file.name.replace("XMPL", "XMPQ")))
    day = Day(tmp_path / "out", "XMPQ", "movements-per-hour=10", scenery).run(7200)
    assert "XMPQ: there is no room to park: aircraft land, turn round and leave." in day.notes
    assert day.simulation.traffic.status()["parked"] >= 2 and len(day.said("took-off")) >= 6
    assert not day.audit().faults


@pytest.mark.audit
def test_a_runway_with_one_taxiway_is_backtracked(tmp_path):
    gone = [f'"{node}"' for node in (32, 34, 35)]
    scenery = edited_airport(tmp_path, lambda line: not any(node in line for node in gone))
    day = Day(tmp_path / "out", "XMPL", "movements-per-hour=8 wind=090/15", scenery).run(5400)
    report = day.audit()
    assert not report.faults and report.completed_share == 1 and report.scheduled >= 6, report


@pytest.mark.audit
def test_density_thins_the_flights(tmp_path):
    def flights(density):
        day = Day(tmp_path / str(density), "XMPL", "movements-per-hour=12")
        day.send(f"density {density}")
        return len(day.run(3 * 3600).said("scheduled", kind="arrival"))

    assert 0 < flights(0.4) < 0.7 * flights(1)


@pytest.mark.audit
def test_the_program_writes_a_run_that_passes_and_repeats(fgai, tmp_path):
    options = ["--traffic", "xmpl", "--movements-per-hour", 12, "--delays", "--user-at", "52.551438,0.75"]
    for name in "ab":
        result = fgai(
            "simulate",
            *options,
            "--scenery",
            EXAMPLES / "scenery",
            "--for",
            "1h",
            "--out",
            tmp_path / name,
            "--json",
        )
        assert result.returncode == 0, result.stdout + result.stderr
    counts = Counter(json.loads(result.stdout)["events"])
    assert counts["landed"] >= 4 and counts["took-off"] >= 4
    assert (tmp_path / "a" / "tracks.csv").read_bytes() == (tmp_path / "b" / "tracks.csv").read_bytes()
    user = (52.551438, 0.75, 0, 39, 36)
    assert not audit(tmp_path / "a", XMPL / "XMPL.groundnet.xml", XMPL / "XMPL.threshold.xml", user).faults


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("traffic ZZZZ", "--scenery"),
        ("traffic auto", "Name the airport"),
        ("traffic XMPL movements-per-hour=0", "greater than 0"),
        ("traffic XMPL movements-per-hour=1e9", "less than or equal to 300"),
        ("traffic XMPL wind=west", "270/12"),
        ("traffic XMPL start=noon", "Sat 14:30"),
        ("density 2", "less than or equal to 1"),
        ("stand 99", "It has: 1, 2"),
    ],
)
def test_a_bad_command_changes_nothing_and_tells_the_cure(tmp_path, line, cure):
    day = Day(tmp_path, "XMPL", "movements-per-hour=8")
    before = list(day.world.entities)
    reply = day.registry.execute(line)
    assert not reply.ok and cure in reply.text
    assert list(day.world.entities) == before


@pytest.mark.audit
def test_nobody_flies_low_over_a_runway_that_is_in_use(tmp_path):
    """The approach to Edinburgh's 12 crosses its 06."""
    day = Day(tmp_path, "EGPH", "movements-per-hour=45 wind=095/16 runways=12,06", [corpus()], fg_root())
    report = day.run(5400).audit()
    assert len(day.said("landed", runway="12")) > 5 and len(day.said("took-off", runway="06")) > 5
    assert not report.faults, report


@pytest.mark.audit
def test_a_jetway_does_not_park_across_its_fellows_way_home(tmp_path):
    """At Schiphol's F7 the second of an A330's jetways can only leave before the first."""
    day = Day(tmp_path, "EHAM", None, [corpus()], fg_root())
    day.send("arrive EHAM stand=F7 type=A332 route-m=300 stay-s=30")
    day.read_scenery().until_event("pushback", 600)
    assert len(day.said("docked")) == 2 and not day.said("task-failed")


def test_an_aircraft_that_is_sent_to_a_stand_with_no_jetway_says_so(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    day.send("arrive XMPL stand=R1 route-m=300 stay-s=5")
    day.read_scenery().until_event("pushback", 600)
    (event,) = day.said("no-jetway")
    assert 'stand "R1"' in event["reason"] and "--fill" in event["reason"]
