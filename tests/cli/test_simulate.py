"""The installed program, with no simulator running."""

import csv
import itertools
import json
import os
import shutil
import socket

import pytest
from pyproj import Geod

from tests.support.home import write
from tests.support.paths import REPO, fg_root

EXAMPLE = REPO / "examples" / "scenery"
COLUMNS = "time_s,id,type,lat_deg,lon_deg,alt_ft,heading_deg,speed_kt,on_ground,length_m,span_m"
VISIT = ["activated", "on-stand", "docked", "undocked", "tug-attached", "pushback", "task-complete"]


@pytest.fixture
def bare(tmp_path):
    """The environment of a machine with no FlightGear."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("FG")}
    return kept | {"FGFS": str(tmp_path / "nothing"), "FG_HOME": str(tmp_path)}


def read(out):
    with (out / "tracks.csv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    return rows, [json.loads(line) for line in (out / "events.jsonl").read_bytes().splitlines()]


def check_visit(out):
    texts, events = read(out)
    assert ",".join(texts[0]) == COLUMNS
    assert {(row["type"], row["on_ground"]) for row in texts} == {("B738", "1"), ("TOWTUG", "1")}
    texts = [row for row in texts if row["id"] == "FGAI1"]
    rows = [{name: float(text) for name, text in row.items() if name not in ("id", "type")} for row in texts]
    assert [event["time_s"] for event in events] == sorted(event["time_s"] for event in events)
    own = [event for event in events if event["id"] == "FGAI1" and "parent_id" not in event]
    own = [event for event in own if event["event"] not in ("radio", "waiting", "tug-detached")]
    assert [event["event"] for event in own] == VISIT
    appeared, _, docked, undocked, _, pushback, _ = own
    assert docked["gap_m"] < 0.3 and docked["jetway"] == undocked["jetway"]
    assert 0 <= rows[0]["time_s"] - appeared["time_s"] <= 1
    assert rows[-1]["speed_kt"] == 0
    assert not [row for row in rows if docked["time_s"] < row["time_s"] < undocked["time_s"]]

    pushed_m = 0.0
    for a, b in itertools.pairwise(rows):
        metres = Geod(ellps="WGS84").inv(a["lon_deg"], a["lat_deg"], b["lon_deg"], b["lat_deg"])[2]
        if b["time_s"] - a["time_s"] != 1:
            assert b["time_s"] > a["time_s"] and a["speed_kt"] == 0 and metres < 0.01
        assert metres == pytest.approx((a["speed_kt"] + b["speed_kt"]) / 2 * 0.5144, abs=0.3)
        assert abs(b["speed_kt"] - a["speed_kt"]) < 3 and abs(b["alt_ft"] - a["alt_ft"]) < 2
        assert abs((b["heading_deg"] - a["heading_deg"] + 180) % 360 - 180) < 15
        pushed_m += metres * (a["time_s"] >= pushback["time_s"])
    assert pushed_m > 20
    assert (out / "map.png").read_bytes().startswith(b"\x89PNG")
    return rows


def test_the_demo_without_flightgear_and_the_same_scene_again(fgai, bare, tmp_path):
    demo, again = tmp_path / "demo", tmp_path / "once more"
    result = fgai("demo", "--out", demo, env=bare)
    assert result.returncode == 0 and "FlightGear was not found" in result.stdout
    check_visit(demo)

    scene = ("--scenery", EXAMPLE, "-c", "arrive XMPL stay-s=20", "--for", "15m")
    result = fgai("simulate", *scene, "--out", again, "--json", env=bare)
    assert result.returncode == 0 and json.loads(result.stdout)["events"]["docked"] == 1
    assert sorted(os.listdir(again)) == sorted(os.listdir(demo))
    for file in demo.iterdir():
        assert file.read_bytes() == (again / file.name).read_bytes(), file.name


@pytest.mark.audit
def test_a_visit_to_adopted_keflavik(fgai, tmp_path):
    env = os.environ | {"FG_ROOT": str(fg_root()), "FG_HOME": str(tmp_path)}
    overlay, out = tmp_path / "overlay", tmp_path / "out"
    assert fgai("stg", "adopt", "BIKF", "--out", overlay, env=env).returncode == 0
    result = fgai(
        "simulate", "--scenery", overlay, "-c", "arrive BIKF", "--for", "30m", "--out", out, env=env
    )
    assert result.returncode == 0, result.stderr
    heights_ft = [row["alt_ft"] for row in check_visit(out)]
    assert 80 < min(heights_ft) < max(heights_ft) < 200  # real terrain, which is not level


def test_the_installed_overlay_is_read_while_it_is_registered(fgai, bare, tmp_path):
    airports = tmp_path / "airports"
    shutil.copytree(EXAMPLE, airports, ignore=shutil.ignore_patterns("Objects"))
    env = bare | {"FG_ROOT": str(write(tmp_path / "data", {"version": "2020.3.16\n"}))}
    overlay = json.loads(fgai("install", "--no-at-login", "--json", env=env).stdout)["overlay"]
    shutil.copytree(EXAMPLE, overlay, ignore=shutil.ignore_patterns("Airports"), dirs_exist_ok=True)
    scene = ("--scenery", airports, "-c", "park XMPL 1", "-c", '@2s show "Gate 1"', "--for", "3s")
    assert fgai("simulate", *scene, "--out", tmp_path / "out", env=env).returncode == 0
    fgai("uninstall", env=env)
    assert 'nothing is named "Gate 1"' in fgai("simulate", *scene, "--out", tmp_path / "out", env=env).stderr


@pytest.mark.parametrize(("more", "metres"), [("", "40.0"), (",3000", "914.4")])
def test_the_user_stands_on_the_apron_or_hovers_at_the_altitude_given(fgai, bare, tmp_path, more, metres):
    scene = ("--scenery", EXAMPLE, "-c", "park XMPL", "-c", "@2s where", "--user-at", f"52.5514,0.75{more}")
    assert (
        f"altitude-m {metres}," in fgai("simulate", *scene, "--for", "3s", "--out", tmp_path, env=bare).stdout
    )


def test_names_stay_text_and_a_failed_task_is_exit_1(fgai, bare, tmp_path):
    names = ["=1+1", 'a "b", c', "_$\\x^$ 東京", "late"]
    lines = [
        json.dumps({"command": "park", "airport": "XMPL", "stand": stand, "name": name})
        for stand, name in zip("1234", names, strict=True)
    ]
    lines += ["plan late taxi 1"]
    commands = [word for line in lines for word in ("-c", line)]
    result = fgai("simulate", "--scenery", EXAMPLE, *commands, "--for", "5", "--out", tmp_path, env=bare)
    assert result.returncode == 1
    (complaint,) = (line for line in result.stderr.splitlines() if "font cache" not in line)
    assert '"late": taxi failed' in complaint
    rows, events = read(tmp_path)
    assert [row["id"] for row in rows] == ["'=1+1", *names[1:]]
    assert {event["id"] for event in events} == set(names)


def test_a_bad_command_is_exit_1_and_writes_nothing(fgai, bare, tmp_path):
    result = fgai("simulate", "-c", "arive XMPL", "--for", "1m", "--out", tmp_path / "out", env=bare)
    assert result.returncode == 1 and 'Did you mean "arrive"' in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "wrong",
    [("--for", "1h30"), ("--for", "0s"), *(("--for", "1m", "--user-at", at) for at in ("nan,0", "1,2,3,4"))],
)
def test_wrong_usage_is_exit_2(fgai, tmp_path, wrong):
    result = fgai("simulate", "--out", tmp_path, *wrong)
    assert result.returncode == 2 and wrong[-2] in result.stderr


def test_send_with_no_bridge(fgai):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = fgai("send", "--command-port", deaf.getsockname()[1], "list")
    assert result.returncode == 1 and "fgai run" in result.stderr
