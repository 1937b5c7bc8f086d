"""The traffic at Keflavik and then at Honolulu, in one simulator. Each test goes on from the one before."""

import math
import time
import xml.etree.ElementTree as ElementTree
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from pyproj import Geod

from fgai.files.liveries import Liveries
from tests.flightgear.test_pilot import press
from tests.support import multiplayer
from tests.support.bridge import BridgeProcess
from tests.support.cab_gap import to_earth
from tests.support.flightgear import FlightGear
from tests.support.jetway_scene import TYPES
from tests.support.paths import fg_root
from tests.support.sky import own_traffic_options, survey
from tests.support.telnet import wait_until

GEOD = Geod(ellps="WGS84")
SHOWN, DIALOG, OWN = "/fgai/traffic", "/fgai/gui/traffic", "/sim/traffic-manager/enabled"
RUNWAY_20 = (63.9918, -22.6054)  # near its threshold
FAST, SLOW = 32, 2
PHASES, LOOKS = ("landing", "taxi", "take-off"), 5
WHEEL_M = 0.15


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("traffic")


@pytest.fixture(scope="module")
def simulator(display, addon, fgai, folder):
    assert fgai("stg", "adopt", "BIKF", "--out", folder / "scenery").returncode == 0
    options = ["--lat=63.9975", "--lon=-22.635", "--altitude=400", "--wind=200@18"]
    options += [f"--fg-scenery={root}" for root in (folder / "scenery", fg_root() / "Scenery")]
    options += own_traffic_options("BIKF", folder / "data", "I/ICE.xml")
    with multiplayer.server() as (online, port), FlightGear(display, addon, *options, *online) as simulator:
        simulator.multiplayer_port = port
        yield simulator
        assert simulator.nasal_errors() == []


@pytest.fixture(scope="module")
def bridge(simulator, fgai_program, folder):
    process = BridgeProcess([fgai_program, "run", "--json"], simulator.environment, folder / "bridge.jsonl")
    yield process.wait_until_connected()
    process.stop(9)
    print(process.report.read_text())
    assert process.said("problem") == []


@pytest.fixture
def fg(simulator):
    return simulator.telnet


def ours(simulator):
    """Without those at the neighbouring airports."""
    near = (each for each in survey(simulator)[1] if each.speed_kt > 1 or not -22.4 < each.lon < -15)
    return {each.callsign: each for each in near if each.model}


def own(simulator):
    return [each for each in survey(simulator)[1] if not each.model]


@cache
def type_of(model):
    return Liveries(TYPES, [fg_root()]).type_of(model.rpartition("AI/")[2], 0.0)


def wheels_m(fg, seen):
    """The nose, left and right wheels above the terrain, by FlightGear's own ray from just over each."""
    type_ = type_of(seen.model)
    origin, main_m, half_m = type_.model_origin, type_.main_gear_forward_m, type_.gear_track_m / 2
    places = ((type_.nose_gear_forward_m, 0), (main_m, -half_m), (main_m, half_m))
    wheels = [
        (origin.forward_m - ahead_m, right_m - origin.right_m, -origin.up_m) for ahead_m, right_m in places
    ]
    drawn = seen._replace(roll=0.0) if "static" in seen.node else seen
    heights = fg.nasal(f"""var text = "";
        foreach (var w; {to_earth(drawn.pose, np.array(wheels)).round(4).tolist()}) {{
            var p = carttogeod(w[0], w[1], w[2]);
            text ~= (p[2] - geodinfo(p[0], p[1], p[2] + 1)[0]) ~ " ";
        }}
        return text;""")
    return [float(word) for word in heights.split()]


def apart_m(one, other):
    return GEOD.inv(one.lon, one.lat, other.lon, other.lat)[2]


def test_it_takes_the_place_of_flightgears_own(fg, simulator, bridge):
    fg.set(OWN, True)
    wait_until(lambda: own(simulator), 30, "FlightGear's own traffic")
    assert fg.command("traffic auto movements-per-hour=20").startswith("ok")
    wait_until(lambda: len(ours(simulator)) >= 8, 60, "a filled apron")
    assert own(simulator) == []
    shown = fg.read(SHOWN, "airport", "landing-runway", "take-off-runway")
    assert list(shown.values()) == ["BIKF", "19", "19"]
    parked = ours(simulator).values()
    heights_m = [height_m for each in parked if each.speed_kt == 0 for height_m in wheels_m(fg, each)]
    print(f"parked wheels {min(heights_m):.3f} to {max(heights_m):.3f} m")
    assert np.abs(heights_m).max() < WHEEL_M
    assert sum("static" in each.node for each in parked) > len(parked) / 2
    assert len({each.model for each in parked}) > 1


def test_an_arrival_and_a_departure(fg, simulator, bridge):
    """Fast, but slowly where wheels are measured: FlightGear plays one straight piece each real second."""
    tracks, wheels, rate, slowed_s = defaultdict(list), defaultdict(list), 1, 0.0

    def phase(seen):
        if 45 < seen.speed_kt < 100:
            return "landing" if seen.callsign in flown else "take-off"
        return "taxi" if 8 < seen.speed_kt < 30 else None

    def needs_a_look(seen):
        """So early that the speed-up cannot carry it past."""
        if phase(seen) == "taxi" and len(wheels["taxi"]) < LOOKS:
            return True
        if seen.callsign in flown:
            return len(wheels["landing"]) < LOOKS and seen.height_m < 30 and seen.speed_kt > 45
        lined_up = abs(seen.lon - RUNWAY_20[1]) < 0.0006 and abs(seen.heading - 180) < 45
        return len(wheels["take-off"]) < LOOKS and seen.speed_kt < 100 and lined_up

    def has_arrived(rows):
        return rows[0].height_m > 200 and rows[-1].speed_kt == 0 and "static" in rows[-1].node

    def has_departed(rows):
        return rows[0].speed_kt == 0 and rows[-1].height_m > 200

    def is_done():
        whole = all(any(map(has, tracks.values())) for has in (has_arrived, has_departed))
        return whole and all(wheels[name] for name in PHASES)

    flown, began_s = set(), survey(simulator)[0]
    while not is_done():
        now_s, aircraft = survey(simulator)
        assert now_s < began_s + 2400, "no arrival and departure in 40 minutes"
        aircraft = [each for each in aircraft if each.lon < -22.3]  # at Keflavik
        for seen in aircraft:
            if not tracks[seen.callsign] and seen.height_m > 50:
                flown.add(seen.callsign)
            tracks[seen.callsign].append(seen)
            if rate == SLOW and time.monotonic() > slowed_s + 2 and (now := phase(seen)):
                wheels[now].append(wheels_m(fg, seen))
        wanted = SLOW if any(map(needs_a_look, aircraft)) else FAST
        if wanted != rate:
            rate, slowed_s = wanted, time.monotonic()
            fg.set("/sim/speed-up", rate)
        time.sleep(0.1)
    fg.set("/sim/speed-up", FAST)
    wait_until(lambda: {"docked", "undocked"} <= set(bridge.said("event")), 120, "the jetways")
    fg.set("/sim/speed-up", 1)

    for name, rows in wheels.items():
        print(f"{name}: wheels {np.min(rows):.3f} to {np.max(rows):.3f} m in {len(rows)} looks")
    assert max(np.abs(rows).max() for rows in wheels.values()) < WHEEL_M
    for rows in tracks.values():
        assert all("aircraft" in row.node for row in rows if row.speed_kt > 1)
    assert {"landed", "on-stand", "docked", "undocked", "pushback", "took-off"} <= set(bridge.said("event"))


def test_a_pause_holds_everything(fg, simulator, bridge):
    fg.set("/sim/speed-up", FAST)
    wait_until(lambda: any(each.speed_kt > 5 for each in ours(simulator).values()), 60)
    fg.fill("/sim", {"speed-up": 1, "freeze/clock": True})
    time.sleep(0.7)
    before = ours(simulator)
    time.sleep(1.5)
    assert max(apart_m(each, before[name]) for name, each in ours(simulator).items()) < 0.01
    fg.set("/sim/freeze/clock", False)
    wait_until(
        lambda: any(
            apart_m(each, before[name]) > 2 for name, each in ours(simulator).items() if name in before
        )
    )


def test_the_dialog(fg, bridge):
    press(fg, "Traffic...")
    fg.wait_for(f"{DIALOG}/runways", "landing 19, take-off 19")
    press(fg, "Ask for any", part=1)
    stand = wait_until(lambda: fg.get(f"{SHOWN}/user-stand"))
    wait_until(lambda: fg.get(f"{DIALOG}/answer").startswith(f"stand {stand} at BIKF"))
    press(fg, "Give it up", part=1)
    fg.wait_for(f"{DIALOG}/stand", "none")
    for label, density in (("50%", "0.5"), ("100%", "1")):
        press(fg, label, part=1)
        fg.wait_for(f"{SHOWN}/density", density)


def test_a_multiplayer_aircraft_has_the_runway(fg, simulator, bridge):
    ground_m = float(fg.nasal(f"return geodinfo{RUNWAY_20}[0];"))
    with multiplayer.standing_player(simulator.multiplayer_port, "a,b;c", *RUNWAY_20, ground_m + 2, 180):
        wait_until(lambda: fg.get(f"{SHOWN}/multiplayer").endswith(",180.0,0.0,1"))
        fg.set("/sim/speed-up", FAST)
        wait_until(lambda: '"for": "multiplayer a-b-c"' in bridge.report.read_text(), 60, "a wait for it")
        fg.set("/sim/speed-up", 4)


def test_a_jump_in_time_brings_that_hours_aircraft(fg, simulator, bridge):
    parked = {(each.callsign, each.lat) for each in ours(simulator).values() if "static" in each.node}
    fg.set("/sim/time/warp", fg.number("/sim/time/warp") + 6 * 3600)
    wait_until(lambda: "clock has jumped" in bridge.report.read_text())

    def are_new():
        now = {(each.callsign, each.lat) for each in ours(simulator).values() if "static" in each.node}
        return len(now - parked) >= 6 and len(now & parked) < len(parked) / 2

    wait_until(are_new, 30)


@pytest.mark.audit
def test_it_follows_the_user_to_honolulu(fg, simulator, bridge):
    place = {"latitude-deg": 21.335, "longitude-deg": -157.915, "altitude-ft": 500}
    fg.fill("/sim/presets", place)
    fg.nasal('setprop("/sim/presets/airport-id", ""); fgcommand("reposition"); return "";')
    fg.wait_for(f"{SHOWN}/airport", "PHNL", 90)
    wait_until(lambda: sum(each.lat < 22 for each in ours(simulator).values()) >= 8, 60, "a filled apron")
    aircraft = survey(simulator)[1]
    assert all(each.model and math.dist((each.lat, each.lon), (21.32, -157.92)) < 1.1 for each in aircraft)
    aircraft = [each for each in aircraft if math.dist((each.lat, each.lon), (21.32, -157.92)) < 0.04]
    assert max(np.abs(wheels_m(fg, each)).max() for each in aircraft if each.speed_kt == 0) < WHEEL_M


def test_flightgears_own_comes_back_when_the_bridge_dies(fg, simulator, bridge):
    assert fg.get(OWN) == "false"
    bridge.stop(9)
    fg.wait_for(OWN, "true")
    assert fg.get(f"{SHOWN}/enabled") == "false" and ours(simulator) == {}


def test_the_saved_setting_survives_an_exit(fg, simulator):
    fg.fill(SHOWN, {"airport": "", "enabled": True})
    fg.wait_for(OWN, "false")
    fg.set("/sim/startup/save-on-exit", True)
    try:
        fg.nasal('settimer(func fgcommand("exit"), 0.1, 1); return "";')
        (saved,) = wait_until(lambda: list(simulator.home.glob("autosave*.xml")))
        simulator.process.wait(60)
        assert ElementTree.parse(saved).findtext("sim/traffic-manager/enabled") == "true"
    finally:
        for saved in simulator.home.glob("autosave*.xml"):
            saved.unlink()
