"""Missions through the installed program, measured from the files that it writes."""

import csv
import itertools
import json
import os
import subprocess
import sys
from collections import defaultdict

import pytest

from tests.support.paths import REPO, fg_root
from tests.support.play import GEOD, group, point
from tests.support.sea import commander, goal, ships

EXAMPLES = REPO / "examples"
FILES = ("tracks.csv", "events.jsonl", "flight.acmi", "map.png")


def write(folder, *groups):
    (folder / "my mission.json").write_text(json.dumps({"start-time": "08:00:00", "group": groups}))
    return folder / "my mission.json"


def tracks(out):
    found = defaultdict(list)
    with (out / "tracks.csv").open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream):
            found[row.pop("id")].append({key: float(value) for key, value in row.items() if key != "type"})
    return found


def events(out, name):
    every = map(json.loads, (out / "events.jsonl").read_text("utf-8").splitlines())
    return [each for each in every if each["event"] == name]


def metres(row, lat, lon):
    return GEOD.inv(row["lon_deg"], row["lat_deg"], lon, lat)[2]


def nearest(rows, place):
    return min(rows, key=lambda row: metres(row, place["latitude-deg"], place["longitude-deg"]))


def test_locked_times_on_a_sharp_route_all_outputs_and_the_same_bytes(fgai, tmp_path):
    route = [
        point(0, 0),
        point(40, 0),
        point(5, 12, type="fly-over", time="08:08:00"),
        point(45, 30, type="fin-point"),
        point(20, 60, time="08:17:40"),  # too soon for turns at the speed of the straights
    ]
    ship = group(point(0, -5), point(2, -5), name='Þór, "the\\', type="FRIGATE", country="ISL")
    mission = write(tmp_path, group(*route), ship)
    for out in ("a", "b"):
        result = fgai("simulate", mission, "--for", "30m", "--seed", 7, "--out", tmp_path / out)
        assert result.returncode == 0, result.stderr
    assert all((tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes() for name in FILES)

    flown = tracks(tmp_path / "a")
    assert nearest(flown["Viper"], route[2])["time_s"] == pytest.approx(480, abs=2)
    assert nearest(flown["Viper"], route[4])["time_s"] == pytest.approx(1060, abs=2)
    assert [row["time_s"] for row in flown["Viper"]] == list(range(1801))
    at_rest = flown[ship["name"]][-1]
    assert at_rest["speed_kt"] == 0 and at_rest["time_s"] < 900

    head, *frames = (tmp_path / "a" / "flight.acmi").read_text("utf-8").split("\n#")
    assert head.splitlines()[:3] == [
        "FileType=text/acmi/tacview",
        "FileVersion=2.2",
        "0,ReferenceTime=2000-01-01T08:00:00Z",
    ]
    assert 'Type=Sea+Watercraft,Name=FRIGATE,Pilot=Þór\\, "the/,' in frames[0]
    lon, lat, alt_m, *_ = map(float, frames[500].splitlines()[1].removeprefix("1,T=").split("|"))
    row = flown["Viper"][500]
    assert metres(row, lat, lon) < 0.1 and alt_m == pytest.approx(row["alt_ft"] * 0.3048, abs=0.1)


def test_a_timed_command_interrupts_and_the_lateness_is_told(fgai, tmp_path):
    target = point(80, 0, time="08:08:00")
    mission = write(tmp_path, group(point(0, 0), target))
    result = fgai("simulate", mission, "-c", "@1m push Viper wait 300", "--for", "20m", "--out", tmp_path)
    late_s = nearest(tracks(tmp_path)["Viper"], target)["time_s"] - 480
    assert events(tmp_path, "late")[-1]["late_s"] == pytest.approx(late_s, abs=3)
    assert "s late at waypoint 1" in result.stdout


def test_an_invalid_mission_is_not_run(fgai, tmp_path):
    mission = write(tmp_path, group(point(0, 0), point(80, 0, time="08:01:00")))
    for command in (["simulate", mission, "--for", "1m", "--out", tmp_path / "out"], ["run", mission]):
        result = fgai(*command)
        assert result.returncode == 1 and "my mission.json:1" in result.stderr and "limit" in result.stderr
    assert not (tmp_path / "out").exists()


def test_radio_altitude_says_so_when_there_is_no_terrain(fgai, tmp_path):
    mission = write(tmp_path, group(point(0, 0, altitude_ft=500, altitude_type="radio"), point(30, 0)))
    nothing = os.environ | {"FGFS": "nothing", "FG_ROOT": str(tmp_path)}
    result = fgai("simulate", mission, "--for", "1m", "--out", tmp_path, env=nothing)
    assert "no terrain" in result.stdout
    assert {row["alt_ft"] for row in tracks(tmp_path)["Viper"]} == {500}


@pytest.mark.audit
def test_the_sightseeing_example(fgai, tmp_path):
    fg_root()
    result = fgai("simulate", EXAMPLES / "missions" / "sightseeing.xml", "--for", "50m", "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    rows = tracks(tmp_path)["Puffin"]
    lighthouse = {"latitude-deg": 63.816, "longitude-deg": -22.704}
    assert nearest(rows, lighthouse)["time_s"] == pytest.approx(900, abs=2)
    assert [each["number"] for each in events(tmp_path, "waypoint")] == [0, 1, 2, 3, 4, 5]
    assert [state for state, _ in itertools.groupby(row["on_ground"] for row in rows)] == [1, 0, 1]
    assert events(tmp_path, "on-stand") and rows[-1]["speed_kt"] == 0
    assert max(metres(a, b["lat_deg"], b["lon_deg"]) for a, b in itertools.pairwise(rows)) < 80


def test_a_plug_in_adds_a_task_and_an_objective_and_a_broken_one_takes_out_only_itself(fgai, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=EXAMPLES / "plugin", check=True)
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--target", site]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    with next(site.glob("*.dist-info/entry_points.txt")).open("a") as points:
        points.write("broken = no_such_module:Task\n")

    there = point(1, 0)
    mission = write(tmp_path, group(point(0, 0, action={"type": "shuttle"} | there), type="YACHT"))
    with_plug_in = os.environ | {"PYTHONPATH": str(site)}
    result = fgai("simulate", mission, "--for", "40m", "--out", tmp_path, env=with_plug_in)
    assert "no_such_module" in result.stderr
    rows = tracks(tmp_path)["Viper"]
    assert metres(nearest(rows, there), there["latitude-deg"], there["longitude-deg"]) < 5
    assert metres(rows[-1], 60, -20) < 5
    assert "shuttle" in [each["task"] for each in events(tmp_path, "task-complete")]

    (tmp_path / "goals.txt").write_text(goal("search_and_rescue"))
    boats = [ships("Sula", "YACHT", "ISL", (0, 0), (1, 0)), ships("Thor", "GUNBOAT", "ISL", (0, 2))]
    field = point(0.5, 0, name="Old mines", length_m=100, width_m=10, mines=3, hidden=True)
    mission.write_text(json.dumps({"group": boats, "commander": commander("ISL"), "minefield": field}))
    fgai("simulate", mission, "--for", "30m", "--out", tmp_path, env=with_plug_in)
    assert [(each["id"], each["crew_of"]) for each in events(tmp_path, "rescued")] == [("Thor", "Sula")]
    assert 'no objective type "search_and_rescue"' in fgai("route", "check", mission).stderr


@pytest.mark.audit
def test_the_convoy_example_is_fought_out_at_sea(fgai, tmp_path):
    mission = EXAMPLES / "missions" / "convoy.xml"
    result = fgai("simulate", mission, "--for", "34m", "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    served = {(each["id"], each["objective"]) for each in events(tmp_path, "assigned")}
    assert served >= {
        ("Kent", "convoy_protection"),
        ("Argyll", "coast_defense"),
        ("Sweeper", "mines_sweeping"),
        ("Wolf", "convoy_raiding"),
    }
    assert len(events(tmp_path, "mine-swept")) == 20 and not events(tmp_path, "mine-struck")
    assert len(events(tmp_path, "convoy-arrived")) == 3
    assert {"Wolf-1", "Wolf-3"} <= {each["id"] for each in events(tmp_path, "destroyed")}
    # Gardskagi, at 64.083 N 22.69 W, is the northern tip of the land.
    rows = [row for own in tracks(tmp_path).values() for row in own]
    assert all(row["lat_deg"] > 64.09 for row in rows)
