"""A pilot taxis in and is served, in an aircraft on JSBSim's wheels. The tests go on from each other."""

import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from fgai.world.geodesy import LatLon, distance_m, offset
from tests.support import models
from tests.support.bridge import BridgeProcess
from tests.support.cab_gap import cab_edge, door_sill, model_to_earth, to_earth
from tests.support.flightgear import FlightGear, program
from tests.support.jetway_scene import B738, Scene
from tests.support.paths import REPO, fg_root
from tests.support.pilot import CLEARANCE, COM1, Pilot, Recorder
from tests.support.scene import read_object
from tests.support.telnet import wait_until

GATE = "Gate 3"
GUIDANCE = "/fgai/jetways/guidance"
DIALOG = "/fgai/gui/jetways"
BEACON = "/controls/lighting/beacon"
MODEL_OFFSET_M = (19.67, 0.0, -3.0)  # as in airliner/model.xml
RUN_IN_M = 18.0
SPEED_UP = 8


def options(scenery):
    """With a METAR, FlightGear moves a start that names only an airport to the runway in use."""
    return [
        f"--fg-aircraft={REPO / 'tests/support'}",
        "--aircraft=airliner",
        *("--airport=BIKF", "--parkpos=6", "--metar=BIKF 211300Z 02003KT 9999 FEW030 10/05 Q1013"),
        *(f"--fg-scenery={folder}" for folder in (scenery, fg_root() / "Scenery")),
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pilot")


@pytest.fixture(scope="module")
def simulator(display, addon, fgai, folder):
    assert fgai("stg", "adopt", "BIKF", "--out", folder / "scenery").returncode == 0
    simulator = FlightGear(display, addon, "--geometry=800x500", *options(folder / "scenery"))
    simulator.environment["XDG_CONFIG_HOME"] = str(folder / "config")
    simulator.recorder = Recorder(simulator, folder)
    with simulator:
        yield simulator
        assert simulator.nasal_errors() == []


@pytest.fixture(scope="module")
def bridge(simulator, fgai_program, folder):
    process = BridgeProcess([fgai_program, "run", "--json"], simulator.environment, folder / "bridge.jsonl")
    yield process.wait_until_connected()
    process.stop()
    print(process.report.read_text())
    assert process.said("problem") == []


@pytest.fixture
def fg(simulator):
    return simulator.telnet


def press(fg, label, nth=0, part=0):
    """Fires the binding of the menu item or the dialog's widget with that label."""
    found = fg.nasal(f"""
        var (found, parts) = ([], globals["__addon[org.flightgear.addons.fgai]__"].parts);
        var search = func(node) {{
            if ((node.getValue("legend") or node.getValue("label")) == "{label}") append(found, node);
            foreach (var child; node.getChildren()) search(child);
        }};
        search(props.getNode("/sim/menubar/default"));
        var dialog = parts[{part}].dialog;
        search((contains(dialog, "dialog") ? dialog.dialog : dialog).root);
        props.runBinding(found[{nth}].getNode("binding"));
        return size(found);""")
    return int(found)


def state(fg):
    return wait_until(lambda: fg.named().get(GATE)) + "/jetway/state"


def taxi(fg, fps):
    fg.fill("", {"controls/gear/brake-parking": int(not fps), "fdm/jsbsim/taxi/speed-fps": fps})


def gap_m(fg, gate=GATE):
    """From the cab's floor to the door's sill, by the two models as FlightGear places them."""
    jetway = read_object(fg, fg.named()[gate])
    own = fg.read("", *(f"position/{name}" for name in ("latitude-deg", "longitude-deg", "altitude-ft")))
    own |= fg.read("", *(f"orientation/{name}-deg" for name in ("true-heading", "pitch", "roll")))
    own["orientation/true-heading-deg"] = fg.get("/orientation/heading-deg")
    sill = to_earth(own, door_sill(fg_root() / B738.model, fg_root()) + MODEL_OFFSET_M)
    return float(np.linalg.norm(to_earth(jetway, cab_edge(jetway, fg_root()).mean(axis=0)) - sill))


def test_the_dialog_says_that_no_bridge_runs(fg):
    press(fg, "Jetways...")
    fg.wait_for(f"{DIALOG}/open", "true")
    assert "not running" in fg.get(f"{DIALOG}/bridge")
    press(fg, "Dock the jetway")
    wait_until(lambda: "no bridge is connected" in fg.get("/fgai/jetways/notice"))


def position(fg):
    return LatLon(fg.number("/position/latitude-deg"), fg.number("/position/longitude-deg"))


def stop_ahead_m(fg):
    reply = fg.command("to-stop").split()
    return float(reply[1]) if reply[0] == "ok" else None


def test_the_menu_puts_an_aircraft_that_started_on_a_stand_at_the_stop(fg, bridge):
    taxi(fg, 0)
    start, ahead_m = position(fg), wait_until(lambda: stop_ahead_m(fg))
    assert ahead_m > 3 and fg.get(f"{GUIDANCE}/distance") == ""
    press(fg, "Put me at the stop")
    wait_until(lambda: distance_m(position(fg), start) > 1 and fg.get("/sim/position-finalized") == "true")
    assert distance_m(position(fg), start) == pytest.approx(ahead_m, abs=1)


def test_out_of_reach_is_refused_on_the_screen(fg, bridge, folder):
    """Short of the stop, and a metre left of the line."""
    stop = Scene("BIKF", [folder / "scenery", fg_root() / "Scenery"], fg_root()).park("3").track.poses[-1]
    start = offset(stop.position, stop.heading_deg, -RUN_IN_M, -1.0)
    place = {"latitude-deg": start.lat_deg, "longitude-deg": start.lon_deg, "heading-deg": stop.heading_deg}
    fg.fill("/sim/presets", place | {"altitude-ft": -9999})
    fg.nasal('settimer(func fgcommand("reposition"), 0, 1); return "";')
    wait_until(lambda: distance_m(position(fg), start) < 30 and (stop_ahead_m(fg) or 0) > 10, 60)
    taxi(fg, 0)
    state(fg)
    wait_until(lambda: "B738, by its nose gear" in fg.get(f"{DIALOG}/source"))
    reply = wait_until(lambda: "still moving" not in (said := fg.command("dock")) and said)
    assert reply.startswith("error") and " m forward" in reply
    wait_until(lambda: fg.get("/fgai/jetways/notice") == reply.removeprefix("error "))


def test_guided_in_and_served(fg, bridge):
    jetway, seen = state(fg), []
    taxi(fg, 10)
    wait_until(lambda: fg.get(f"{GUIDANCE}/distance"))
    assert fg.read(GUIDANCE, "stand", "steer") == {"stand": "3", "steer": "right"}

    def follow():
        seen.append(text := fg.get(f"{GUIDANCE}/distance"))
        taxi(fg, 0 if text == "STOP" else min(10, 1 + float(text.split()[0])))
        return text == "STOP"

    wait_until(follow, 60)
    metres = [float(text.split()[0]) for text in seen[:-1]]
    assert metres == sorted(metres, reverse=True) and metres[0] > 8
    fg.set("/sim/speed-up", SPEED_UP)
    fg.wait_for(f"{GUIDANCE}/note", "beacon off to dock")
    assert fg.get(jetway) == "parked"
    fg.set(BEACON, False)
    fg.wait_for(jetway, "docked", 60)
    print(f"gap {gap_m(fg):.3f} m")
    assert gap_m(fg) < 0.1
    assert fg.get(f"{GUIDANCE}/distance") == ""
    wait_until(lambda: fg.get_all(f"{DIALOG}/near/name", f"{DIALOG}/near/state") == [GATE, "docked"])


def test_it_follows_a_loaded_aircraft_down(fg, bridge):
    was_ft = fg.number("/position/altitude-ft")
    fg.set("/fdm/jsbsim/inertia/pointmass-weight-lbs", 110_000)
    wait_until(lambda: was_ft - fg.number("/position/altitude-ft") > 0.6)
    wait_until(lambda: fg.get(state(fg)) == "docked" and gap_m(fg) < 0.1)
    assert "undocked" not in bridge.said("event")


def test_the_dialog_saves_a_door(fg, bridge, folder):
    press(fg, "Aft")
    wait_until(lambda: fg.get(f"{DIALOG}/source") == "your own setting")
    assert (folder / "config/fgai/doors/airliner.xml").is_file()
    press(fg, "Forget")
    wait_until(lambda: "B738" in fg.get(f"{DIALOG}/source"))
    press(fg, "Close")
    fg.wait_for(f"{DIALOG}/open", "false")


def look_at_the_tunnel(fg):
    """From 25 m above it."""
    jetway = read_object(fg, fg.named()[GATE])
    tunnel = models.vertices(models.load(Path(jetway["path"]), fg_root(), jetway), "Tunnel2").mean(axis=0)
    own = fg.read("", *(f"position/{name}" for name in ("latitude-deg", "longitude-deg", "altitude-ft")))
    own |= fg.read("", "orientation/pitch-deg", "orientation/roll-deg")
    own["orientation/true-heading-deg"] = fg.get("/orientation/heading-deg")
    aft_m, right_m, up_m, _ = np.linalg.solve(model_to_earth(own), [*to_earth(jetway, tunnel), 1.0])
    view = {"x-offset-m": right_m, "y-offset-m": up_m + 25, "z-offset-m": aft_m}
    fg.fill("/sim/current-view", view | {"pitch-offset-deg": -89.9, "goal-pitch-offset-deg": -89.9})


def test_a_click_toggles_it(simulator, fg, bridge):
    jetway = state(fg)
    fg.wait_for(jetway, "docked")
    fg.set("/sim/speed-up", 1)
    look_at_the_tunnel(fg)
    fg.set("/sim/rendering/draw-mask/models", True)

    def xdotool(*words):
        command = [program("xdotool"), *words]
        return subprocess.check_output(command, env=simulator.environment, text=True).split()

    def click():
        xdotool("mousemove", "--window", window, "400", "250", "sleep", "0.1", "click", "1", "sleep", "0.5")
        return [fg.get("/fgai/jetways/clicked") for _ in range(4)][-1]  # slow frames bring the click late

    window = xdotool("search", "--name", "FlightGear")[-1]
    wait_until(click, 60, "the model to be drawn and hit")
    fg.wait_for(jetway, "retracting")
    click()
    fg.wait_for(jetway, "docking")
    fg.set("/sim/rendering/draw-mask/models", False)
    fg.set("/sim/speed-up", SPEED_UP)


def test_it_backs_away_on_the_beacon_and_on_movement(fg, bridge):
    jetway = state(fg)
    fg.wait_for(jetway, "docked")
    fg.set(BEACON, True)
    fg.wait_for(jetway, "retracting")
    fg.set(BEACON, False)
    fg.wait_for(jetway, "docked", 40)
    fg.set("/sim/speed-up", 1)
    taxi(fg, -2)
    fg.wait_for(jetway, "retracting")
    taxi(fg, 0)
    fg.set(BEACON, True)


def test_stg_add_here(simulator, fg, bridge, fgai, tmp_path):
    wait_until(lambda: fg.number("/velocities/groundspeed-kt") < 0.01)
    model = "Models/Airport/windsock.xml"
    result = fgai(
        "stg", "add", tmp_path, model, "--token", "OBJECT_SHARED", "--here", env=simulator.environment
    )
    assert result.returncode == 0, result.stderr
    (file,) = tmp_path.rglob("*.stg")
    _, _, lon, lat, elev, heading, *_ = file.read_text().split()
    assert file.stem == fg.nasal(f"return geo.tile_index({lat}, {lon});")
    assert (float(lat), float(lon)) == pytest.approx(
        (fg.number("/position/latitude-deg"), fg.number("/position/longitude-deg")), abs=2e-6
    )
    assert float(elev) == pytest.approx(float(fg.nasal(f"return geo.elevation({lat}, {lon});")), abs=0.05)
    assert float(heading) == pytest.approx(360 - fg.number("/orientation/heading-deg"), abs=0.1)


def test_the_menu_puts_an_aircraft_that_stands_short_at_the_stop(fg, bridge):
    fg.set("/sim/speed-up", SPEED_UP)
    fg.wait_for(state(fg), "parked", 60)
    fg.set("/sim/speed-up", 1)
    lon = fg.number("/position/longitude-deg")
    taxi(fg, -12)
    wait_until(lambda: abs(fg.number("/position/longitude-deg") - lon) > 3.5e-4)  # 17 m
    taxi(fg, 0)
    assert wait_until(lambda: stop_ahead_m(fg)) > 10
    press(fg, "Put me at the stop")
    wait_until(lambda: (metres := stop_ahead_m(fg)) is not None and abs(metres) < 3, 60)
    fg.fill("", {BEACON.lstrip("/"): False, "sim/speed-up": SPEED_UP})
    fg.wait_for(state(fg), "docked", 60)
    assert gap_m(fg) < 0.1
    fg.set("/sim/speed-up", 1)


def test_the_radio_is_heard_only_where_it_is_tuned(simulator, fg, bridge):
    pilot, recorder = Pilot(fg, moves=False), simulator.recorder
    fg.fill("", {"sim/speed-up": SPEED_UP, COM1[1:]: 118.3})
    assert fg.command("traffic auto").startswith("ok")
    wait_until(lambda: fg.number("/fgai/traffic/aircraft"), 30)
    since, keys = recorder.now, [program("xdotool"), "mousemove", "400", "400", "key", "backslash"]
    subprocess.run(keys, env=simulator.environment, check=True)
    wait_until(lambda: "tug" in fg.get("/fgai/apron/notice"), what="the key to call the tug")
    assert fg.command("request cancel") == "ok" and fg.command("request taxi").startswith("ok")
    wait_until(lambda: '"Pushback approved' in bridge.report.read_text())
    assert "pushback approved, face" in fg.get(CLEARANCE)
    assert pilot.heard == [] and recorder.speech_s(since) < 0.5

    time.sleep(1.5)  # for the read-back
    fg.set("/sim/speed-up", 1)
    press(fg, "Air traffic control...", part=2)
    fg.wait_for("/fgai/gui/atc/station", "Keflavik Ground, 121.900")
    press(fg, "Tune COM1", part=2)
    fg.wait_for("/fgai/gui/atc/untuned", "false")
    press(fg, "Taxi", part=2)
    wait_until(lambda: len(pilot.heard) > 1)
    (*asked, asked_s, request), (*told, told_s, clearance) = pilot.heard[:2]
    assert (asked, told) == ([121.9, "pilot"], [121.9, "atc"])
    assert request.endswith("request taxi") and clearance.endswith("holding point runway zero one")
    assert 1.5 < recorder.speech_s(since) < told_s - asked_s
    wait_until(lambda: "Taxi route" in fg.named())
    press(fg, "Close", part=2)
    assert fg.command("traffic off").startswith("ok")


def test_the_menu_and_the_dialog_survive_a_reload_and_a_reset(simulator, bridge):
    def reload():
        simulator.telnet.set("/addons/by-id/org.flightgear.addons.fgai/reload", True)

    for times, upset in enumerate([reload, simulator.reset], 2):
        press(simulator.telnet, "Jetways...")
        simulator.telnet.wait_for(f"{DIALOG}/open", "true")
        upset()
        bridge.wait_until_connected(times)
        fg = simulator.telnet
        assert press(fg, "Jetways...") == 1
        fg.wait_for(f"{DIALOG}/open", "true")
        wait_until(lambda: "B738" in fg.get(f"{DIALOG}/source") and fg.get(f"{DIALOG}/near/state"))  # noqa: B023
    press(fg, "off")
    wait_until(lambda: not fg.objects())
    fg.wait_for(f"{DIALOG}/near/name", "No jetway is near.")


def test_the_pilot_is_told_when_the_bridge_goes(fg, bridge):
    fg.nasal("""
        globals["__addon[org.flightgear.addons.fgai]__"].Notice.GRACE_S = 0;
        setprop("/fgai/bridge/told/missing", 0);  # a slow start may have been told of
        return "";""")
    bridge.stop()
    wait_until(lambda: "no bridge is running" in fg.get("/fgai/bridge/notice"))
