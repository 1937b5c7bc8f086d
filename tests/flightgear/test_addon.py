"""The object contract, on the add-on alone."""

import itertools
import json
import time
import urllib.request

import pytest
from flightgear_python.fg_if import TelnetConnection
from websockets.sync.client import connect

from tests.support.flightgear import FlightGear
from tests.support.ports import unused_port
from tests.support.telnet import wait_until

MODEL = "Models/Airport/windsock.xml"
OTHER_MODEL = "Models/Airport/beacon.xml"
AIRLINER = "AI/Aircraft/738/738-Icelandair.xml"
LAT, LON, ALT = (f"position/{name}" for name in ("latitude-deg", "longitude-deg", "altitude-ft"))
HEADING, PITCH, ROLL = (f"orientation/{name}-deg" for name in ("true-heading", "pitch", "roll"))
PLACE = {LAT: 63.99, LON: -22.62, ALT: 140, HEADING: 90}
CLOCK = "/sim/time/elapsed-sec"
HTTP_PORT = unused_port()
NODE = "/ai/models/object[3]"
OTHERS_END = """
    var until = systime() + 2;
    var again = func {
        interpolate("/test/other", rand(), 0.001);  # as it ends, FlightGear skips the next older one
        if (systime() < until) settimer(again, 0, 1);
    };
    again();
    return "";"""


@pytest.fixture(scope="module")
def simulator(display, addon):
    with FlightGear(display, addon, "--airport=BIKF", f"--httpd=127.0.0.1:{HTTP_PORT}") as running:
        yield running


@pytest.fixture
def fg(simulator):
    yield simulator.telnet
    fg = simulator.telnet
    fg.fill("/sim", {"freeze/clock": False, "freeze/master": False, "speed-up": 1})
    fg.nasal('props.getNode("/ai/models").removeChildren("object"); return "";')
    wait_until(lambda: not fg.natives(), what="deleted nodes to take their models with them")
    assert simulator.nasal_errors() == []


def load(fg, node=NODE, expect="loaded", **changes):
    fg.fill(node, {"path": MODEL, **PLACE, **changes, "load": True})
    fg.wait_for(f"{node}/state", expect)
    return fg.get(f"{node}/native")


def animate(fg, values, slot="animate", node=NODE):
    """Gives the simulator's time at the start."""
    fg.send(*(f"set {node}/{slot}/{name} {value}" for name, value in (values | {"start": "true"}).items()))
    return fg.number(CLOCK)


def sample(fg, path):
    return tuple(map(float, fg.get_all(CLOCK, path)))


def test_load_and_unload(fg):
    native = load(fg, name="Sock")
    assert fg.natives() == [native]
    assert native.startswith("/ai/models/static")
    assert fg.read(NODE, "load", "error", "name") == {"load": "false", "error": "", "name": "Sock"}
    assert [float(value) for value in fg.read(native, *PLACE).values()] == list(PLACE.values())

    fg.set(f"{NODE}/unload", True)
    assert fg.read(NODE, "state", "unload", "native") == {
        "state": "unloaded",
        "unload": "false",
        "native": "",
    }
    wait_until(lambda: not fg.natives())

    fg.set(f"{NODE}/load", True)
    fg.wait_for(f"{NODE}/state", "loaded")
    assert fg.number(fg.get(f"{NODE}/native") + "/" + LAT) == 63.99


def test_state_is_loading_until_the_native_node_exists(fg):
    load(fg)
    fg.set(f"{NODE}/unload", True)
    assert fg.nasal(f'setprop("{NODE}/load", 1); return getprop("{NODE}/state");') == "loading"
    fg.wait_for(f"{NODE}/state", "loaded")


def test_loading_twice_gives_one_model_and_a_new_path_replaces_it(fg):
    first = fg.get(load(fg, **{"arm/angle-deg": 5}) + "/id")
    assert fg.get(load(fg) + "/id") == first
    load(fg, path=OTHER_MODEL)
    wait_until(lambda: fg.get(fg.get(f"{NODE}/native") + "/id") != first and len(fg.natives()) == 1)
    assert fg.number(fg.natives()[0] + "/arm/angle-deg") == 5


@pytest.mark.parametrize("kind", ["static", "aircraft"])
def test_the_model_follows_position_and_orientation(fg, kind):
    native = load(fg, kind=kind, path=AIRLINER, name="ICE1")
    assert native.startswith(f"/ai/models/{kind}")
    moved = {LAT: 64.01, LON: -22.5, ALT: 3000, HEADING: 200, PITCH: 8, ROLL: -45}
    fg.fill(NODE, moved)
    time.sleep(0.3)
    fg.nasal(OTHERS_END)
    time.sleep(1.5)  # FlightGear's own autopilot would level an aircraft by now
    for node in (NODE, native):
        assert [float(value) for value in fg.read(node, *moved).values()] == pytest.approx(
            list(moved.values()), abs=1e-6
        )
    if kind == "aircraft":
        assert fg.get(f"{native}/callsign") == "ICE1"


def test_one_whose_plan_began_before_it_was_loaded_appears_where_it_is_by_then(fg):
    fg.fill(NODE, {"path": MODEL, **PLACE})
    fg.nasal(f"""
        foreach (var part; globals["__addon[org.flightgear.addons.fgai]__"].parts) {{
            if (contains(part, "by_index")) var object = part.get(3);
        }}
        var now = object.playback.now();
        object.play("{ALT}", [now - 100, now + 100], [0, 2000]);
        var first = setlistener("{NODE}/state", func(state) {{
            if (state.getValue() != "loaded") return;
            setprop("/test/first-ft", getprop("{NODE}/{ALT}"));
            removelistener(first);
        }});
        object.load();
        return "";""")
    fg.wait_for(f"{NODE}/state", "loaded")
    assert fg.number("/test/first-ft") == pytest.approx(1000, abs=20)


def test_an_aircraft_reports_its_speed_without_being_moved_by_it(fg):
    native = load(fg, kind="aircraft", path=AIRLINER, **{"velocities/true-airspeed-kt": 250})
    time.sleep(1)
    assert fg.number(f"{native}/velocities/true-airspeed-kt") == 250
    assert fg.number(f"{native}/{LON}") == pytest.approx(PLACE[LON], abs=1e-9)


def test_an_aircraft_shows_on_tcas(fg):
    """TCAS also writes "invisible" below our own node. That must not reach the native one."""
    node = "/ai/models/object[7]"
    native = load(fg, node, kind="aircraft", path=AIRLINER, **{"velocities/true-airspeed-kt": 250})
    fg.fill("/instrumentation/tcas", {"serviceable": True, "inputs/mode": 3})
    fg.wait_for(f"{node}/tcas/threat-level", "-1")
    assert int(fg.get(f"{native}/tcas/threat-level")) >= 0
    fg.set("/instrumentation/tcas/serviceable", False)


def test_an_aircraft_has_its_own_airports_or_none(fg):
    """In a node that FlightGear's own traffic has used."""
    airports = ("departure-airport-id", "arrival-airport-id")
    native = load(fg, kind="aircraft", path=AIRLINER)
    fg.set(f"{NODE}/unload", True)
    wait_until(lambda: not fg.natives())
    time.sleep(0.3)  # for the add-on to clear its own values
    fg.fill(native, dict.fromkeys(airports, "EGLL"))
    assert load(fg, kind="aircraft", path=AIRLINER) == native
    assert list(fg.read(native, *airports).values()) == ["", ""]
    fg.fill(NODE, dict(zip(airports, ("BIKF", "KBOS"), strict=True)))
    assert list(fg.read(native, *airports).values()) == ["BIKF", "KBOS"]


def on_the_map(fg):
    """The nodes that FlightGear's map draws near PLACE: those with an ID."""
    return fg.nasal(f"""
        var found = "";
        foreach (var node; props.getNode("/ai/models").getChildren()) {{
            var is_near = math.abs((node.getValue("{LAT}") or 0) - {PLACE[LAT]}) < 0.1;
            if (is_near and (node.getValue("id") or -1) != -1) found ~= node.getPath() ~ " ";
        }}
        return found;""").split()


def test_the_map_has_a_ships_name_and_speed(fg):
    for name, speed_kt in (("Herjolfur", 14), ("Baldur", 0)):  # the second takes the node of the first
        speed = {"velocities/true-airspeed-kt": speed_kt} if speed_kt else {}
        native = load(fg, name=name, afloat=True, **speed)
        time.sleep(0.3)
        assert on_the_map(fg) == [native]
        assert (fg.get(f"{native}/name"), fg.number(f"{native}/velocities/speed-kts")) == (name, speed_kt)
        assert fg.number(f"{native}/{LON}") == pytest.approx(PLACE[LON], abs=1e-9)
        fg.set(f"{NODE}/unload", True)
        wait_until(lambda: not on_the_map(fg))


def test_the_map_has_a_parked_aircrafts_callsign(fg):
    native = load(fg, path=AIRLINER, callsign="ICE1", **{"arrival-airport-id": "KBOS"})
    (entry,) = on_the_map(fg)
    assert native.startswith("/ai/models/static") and entry.startswith("/ai/models/aircraft")
    fg.set(f"{NODE}/{LON}", -22.6)
    assert list(fg.read(entry, "callsign", "arrival-airport-id", LON).values()) == ["ICE1", "KBOS", "-22.6"]
    native = load(fg, kind="aircraft", path=AIRLINER)
    wait_until(lambda: on_the_map(fg) == fg.natives() == [fg.get(f"{NODE}/native")])
    fg.set(f"{NODE}/unload", True)
    wait_until(lambda: not on_the_map(fg))
    assert [load(fg, name="Sock")] == on_the_map(fg)


def test_flightgears_ai_is_held_on_while_there_are_objects(fg):
    switch, saved = "/sim/ai/enabled", 'return props.getNode("/sim/ai/enabled").getAttribute("userarchive");'
    fg.set(switch, False)
    native = load(fg, kind="aircraft", path=AIRLINER)
    fg.wait_for(switch, "true")
    wait_until(lambda: fg.number(f"{native}/radar/range-nm") > 0, what="the AI manager to update it")
    assert fg.nasal(saved) == "0"
    fg.set(f"{NODE}/unload", True)
    fg.wait_for(switch, "false")
    assert fg.natives() == []
    fg.set(switch, True)


def test_animation_properties_are_each_objects_own(fg):
    other = "/ai/models/object[4]"
    natives = load(fg, **{"jetway/extension-m": 3}), load(fg, other, **{"jetway/extension-m": 7})
    fg.set(f"{NODE}/jetway/extension-m", 4)
    fg.set(f"{other}/made/later", 9)
    assert [fg.number(f"{native}/jetway/extension-m") for native in natives] == [4, 7]
    assert [fg.get(f"{native}/made/later") for native in natives] == ["", "9"]


def test_a_value_that_is_first_written_later_reaches_the_node_that_the_model_holds(fg):
    """2024.1 ties an aircraft's gear."""
    native, gear = load(fg, kind="aircraft", path=AIRLINER), "gear/gear/position-norm"
    fg.nasal(f'globals.held = props.getNode("{native}/{gear}", 1); return "";')
    fg.set(f"{NODE}/{gear}", 0.5)
    assert fg.nasal("return globals.held.getValue();") == "0.5"


def test_a_slot_that_is_filled_again_keeps_nothing_of_its_last_object(fg):
    load(fg, kind="aircraft", path=AIRLINER, **{"path-lowres": OTHER_MODEL, "door/open": 1})
    fg.set(f"{NODE}/unload", True)
    native = load(fg)
    assert native.startswith("/ai/models/static")
    assert fg.get_all(f"{NODE}/door/open", f"{native}/door/open", f"{NODE}/path-lowres") == ["", "", ""]
    fg.fill(NODE, {"door/open": 1, "unload": True})
    wait_until(lambda: not fg.natives())
    assert load(fg, "/ai/models/object[4]") == native
    assert fg.get(f"{native}/door/open") == ""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"path": "Models/none.xml"}, "Models/none.xml"),
        ({"path": "/no/such folder/model.ac"}, "such folder"),
        ({"path": "Models/Airport"}, "no model file"),
        ({"path": ""}, "path is missing"),
        ({"path-lowres": "Models/none.ac"}, "path-lowres"),
        ({"kind": "carrier"}, "carrier"),
        ({LAT: "north"}, "latitude-deg is not a number"),
        ({LON: "nan"}, "longitude-deg is not a number"),
        ({ALT: "1e999"}, "altitude-ft is not a number"),
        ({LAT: 95}, "out of range"),
    ],
)
def test_a_bad_object_fails_with_a_reason_and_can_be_mended(fg, change, cause):
    assert load(fg, expect="failed", **change) == ""
    assert cause in fg.get(f"{NODE}/error")
    assert fg.natives() == []
    load(fg, kind="static", **{"path-lowres": ""})
    assert fg.get(f"{NODE}/error") == ""


@pytest.mark.parametrize("value", ["nan", "north", "1e30"])
def test_a_position_that_is_spoiled_after_loading_fails_the_object(fg, value):
    load(fg)
    fg.set(f"{NODE}/{LAT}", value)
    fg.wait_for(f"{NODE}/state", "failed")
    assert LAT in fg.get(f"{NODE}/error")
    wait_until(lambda: not fg.natives())


def test_a_model_outside_flightgears_folders_loads(fg, tmp_path):
    model = tmp_path / "my models" / "empty.xml"
    model.parent.mkdir()
    model.write_text("<PropertyList/>")
    assert load(fg, path=model)


def test_a_model_of_ours_is_found_by_its_short_path(fg):
    assert load(fg, path="jetways/generic.xml")


@pytest.mark.parametrize("timing", [{"seconds": 3}, {"rate": 2}])
def test_animate(fg, timing):
    native = load(fg, **{"arm/length-m": 1})
    start_s = animate(fg, {"property": "arm/length-m", "to": 7, **timing})
    assert fg.read(NODE, "animate/start", "animate/done") == {
        "animate/start": "false",
        "animate/done": "false",
    }
    for _ in range(4):
        time.sleep(0.4)
        now_s, value = sample(fg, f"{native}/arm/length-m")
        assert value == pytest.approx(min(7, 1 + 2 * (now_s - start_s)), abs=0.3)
    fg.wait_for(f"{NODE}/animate/done", "true")
    now_s, value = sample(fg, f"{NODE}/arm/length-m")
    assert value == 7
    assert now_s - start_s > 2.9


def test_an_animate_slot_can_change_from_seconds_to_rate(fg):
    load(fg)
    animate(fg, {"property": "x", "to": 1, "seconds": 0})
    fg.wait_for(f"{NODE}/animate/done", "true")
    start_s = animate(fg, {"to": 100, "rate": 1})
    time.sleep(1)
    now_s, value = sample(fg, f"{NODE}/x")
    assert value == pytest.approx(1 + now_s - start_s, abs=0.2)


def test_a_newer_animation_takes_over_from_where_the_older_is(fg):
    load(fg)
    animate(fg, {"property": "x", "to": 100, "rate": 1})
    time.sleep(1)
    animate(fg, {"property": "x", "to": -1, "rate": 2}, "animate[1]")
    assert 0.3 < fg.number(f"{NODE}/x") < 3
    fg.wait_for(f"{NODE}/animate[1]/done", "true")
    assert fg.read(NODE, "x", "animate/done") == {"x": "-1", "animate/done": "false"}
    assert "stopped" in fg.get(f"{NODE}/animate/error")


@pytest.mark.parametrize(
    "values",
    [
        {"property": "/sim/speed-up", "to": 9, "seconds": 0},
        {"property": "../../../sim/speed-up", "to": 9, "seconds": 0},
        {"property": "not a path!", "to": 9, "seconds": 0},
        {"property": "state", "to": 9, "seconds": 0},
        {"property": "x", "to": "far", "seconds": 1},
        {"property": "x", "to": 9, "rate": 0},
        {"property": "x", "to": 9},
        {"property": LAT, "to": 99, "seconds": 1},
    ],
)
def test_a_bad_animation_says_why_and_moves_nothing(fg, values):
    load(fg)
    animate(fg, values)
    assert fg.get(f"{NODE}/animate/error")
    time.sleep(0.2)
    assert fg.get_all(f"{NODE}/state", f"{NODE}/animate/done", "/sim/speed-up") == ["loaded", "false", "1"]


def test_animations_stop_on_pause_and_follow_speed_up(fg):
    load(fg)
    start_s = animate(fg, {"property": ALT, "to": 1140, "seconds": 1000})
    time.sleep(0.5)
    fg.send("run pause")
    fg.wait_for("/sim/freeze/clock", "true")
    time.sleep(0.3)
    paused = sample(fg, f"{NODE}/{ALT}")
    time.sleep(1)
    assert sample(fg, f"{NODE}/{ALT}") == paused
    fg.send("run pause")
    for speed_up in (8, 0.25, 1):
        fg.set("/sim/speed-up", speed_up)
        time.sleep(1.5)
        now_s, value = sample(fg, f"{NODE}/{ALT}")
        skipped_frame_s = 0.15 * speed_up  # FlightGear's interpolator now and then skips one
        assert value == pytest.approx(140 + now_s - start_s, abs=max(0.2, skipped_frame_s))
    assert now_s - paused[0] > 10


@pytest.fixture
def short_issues(fg):
    """The interpolator is given 8 s at first, so that a short track takes more than one issue."""
    player = 'globals["__addon[org.flightgear.addons.fgai]__"].Player'
    usual = fg.nasal(f"var usual = {player}.FIRST_STEPS; {player}.FIRST_STEPS = 8; return usual;")
    yield
    fg.nasal(f"return {player}.FIRST_STEPS = {usual};")


def test_a_track_with_close_knots_keeps_to_simulator_time(fg, short_issues):
    speed_up = 4
    load(fg, x=0)
    fg.set("/sim/speed-up", speed_up)
    times = [step / 4 for step in range(1 + 64 * speed_up)]
    text = " ".join(map(str, times))
    start_s = animate(fg, {"property": "x", "times-s": text, "values": text}, "track")
    errors, clock = [], [start_s]
    while fg.get(f"{NODE}/track/done") != "true":
        now_s, value = sample(fg, f"{NODE}/x")
        clock.append(now_s)
        errors.append(abs(value - min(now_s - start_s, times[-1])))
        time.sleep(0.2)
    longest_frame_s = max(later - earlier for earlier, later in itertools.pairwise(clock))
    assert max(errors) <= longest_frame_s  # FlightGear's interpolator now and then skips a frame
    assert fg.number(f"{NODE}/x") == times[-1]


def test_another_interpolation_that_ends_in_a_long_frame_does_not_hold_ours_up(fg):
    load(fg, x=0)
    start_s = animate(fg, {"property": "x", "to": 100, "rate": 1})
    time.sleep(0.3)
    stall = "for (var until = systime() + 0.8; systime() < until;) {}"
    fg.nasal(f'interpolate("/test/other", 1, 0.1); {stall} return "";')
    time.sleep(1.5)
    now_s, value = sample(fg, f"{NODE}/x")
    assert value == pytest.approx(now_s - start_s, abs=0.3)


def test_an_aircrafts_heading_passes_north_without_spinning(fg):
    native = load(fg, kind="aircraft", path=AIRLINER, **{HEADING: 350})
    start_s = animate(fg, {"property": HEADING, "to": 380, "seconds": 3})
    for _ in range(12):
        fg.set("/sim/speed-up", 1.01 if fg.number("/sim/speed-up") == 1 else 1)  # issues it again
        time.sleep(0.2)
        now_s, value = sample(fg, f"{native}/{HEADING}")
        assert abs((value - 350 - 10 * min(3, now_s - start_s) + 180) % 360 - 180) < 2


def test_from_nasal(fg):
    fg.nasal(f"""
        var node = props.getNode("{NODE}", 1);
        node.setValues({{ path: "{MODEL}", position: {{ "latitude-deg": 64, "longitude-deg": -22.6 }} }});
        node.getNode("animate", 1).setValues({{ property: "x", to: 2, seconds: 0.5, start: 1 }});
        node.setBoolValue("load", 1);
        return "";
    """)
    fg.wait_for(f"{NODE}/animate/done", "true")
    assert fg.number(fg.get(f"{NODE}/native") + "/x") == 2


def test_from_the_websocket(fg):
    with connect(f"ws://127.0.0.1:{HTTP_PORT}/PropertyListener", proxy=None, close_timeout=0.2) as socket:

        def write(values):
            for path, value in values.items():
                socket.send(json.dumps({"command": "addListener", "node": f"{NODE}/{path}"}))
                socket.send(json.dumps({"command": "set", "node": f"{NODE}/{path}", "value": value}))

        write({"path": MODEL, **PLACE, "arm/length-m": 1, "load": True})
        fg.wait_for(f"{NODE}/state", "loaded")
        native = fg.get(f"{NODE}/native")
        write({LAT: 64.5, "made/later": 3})
        write(
            {
                "animate/property": "arm/length-m",
                "animate/to": 4,
                "animate/seconds": 0.5,
                "animate/start": True,
            }
        )
        fg.wait_for(f"{NODE}/animate/done", "true")
        assert list(fg.read(native, LAT, "made/later", "arm/length-m").values()) == ["64.5", "3", "4"]
        write({"unload": True})
        fg.wait_for(f"{NODE}/state", "unloaded")

    # FlightGear crashes if a node that a websocket has listened to is freed.
    fg.set("/addons/by-id/org.flightgear.addons.fgai/reload", True)
    fg.nasal('for (var i = 0; i < 2000000; i += 1) var garbage = [i]; return "";')
    time.sleep(0.5)
    assert fg.objects() == []


def test_from_one_http_post(fg):
    position = [{"name": "latitude-deg", "value": 64}, {"name": "longitude-deg", "value": -22.6}]
    children = [
        {"name": "load", "value": True},
        {"name": "path", "value": MODEL},
        {"name": "position", "children": position},
    ]
    body = json.dumps({"children": [{"name": "object", "index": 3, "children": children}]}).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.open(f"http://127.0.0.1:{HTTP_PORT}/json/ai/models", body).close()
    fg.wait_for(f"{NODE}/state", "loaded")


def test_from_flightgear_python(fg, simulator):
    client = TelnetConnection("127.0.0.1", simulator.telnet_port)
    client.connect()
    for path, value in {"path": MODEL, **PLACE, "load": 1}.items():
        client.set_prop(f"{NODE}/{path}", value)
    wait_until(lambda: fg.get(f"{NODE}/state") == "loaded")
    assert client.get_prop(f"{NODE}/state") == "loaded"
    client.set_prop(f"{NODE}/unload", 1)
    assert client.get_prop(f"{NODE}/state") == "unloaded"
    client.sock.close()


def test_a_command_with_no_bridge_is_answered(fg):
    assert fg.command("help").startswith("error no bridge")


def test_reloading_the_addon_leaves_nothing_behind(fg):
    def listeners():
        paths = '["/sim/speed-up", "/sim/freeze/clock", "/sim/sceneryloaded"]'
        return fg.nasal(
            f'var n = 0; foreach (var p; {paths}) n += props.getNode(p).getAttribute("listeners"); return n;'
        )

    before = listeners()
    for _ in range(2):
        native = load(fg)
        animate(fg, {"property": ALT, "to": 9000, "seconds": 100})
        fg.set("/addons/by-id/org.flightgear.addons.fgai/reload", True)
        fg.wait_for("/fgai/ready", "true")
        wait_until(lambda: not fg.natives())
        assert fg.objects() == []
        altitude = fg.get(f"{native}/{ALT}")
        time.sleep(0.3)
        assert fg.get(f"{native}/{ALT}") == altitude
        assert listeners() == before
        assert fg.nasal('return size(props.getNode("/io/channels").getChildren("fgai-in"));') == "1"
    load(fg)
    assert len(fg.natives()) == 1


def test_a_reset_leaves_nothing_behind(fg, simulator):
    load(fg)
    animate(fg, {"property": ALT, "to": 9000, "seconds": 100})
    simulator.reset()
    fg = simulator.telnet
    assert fg.objects() == fg.natives() == []
    load(fg)
    assert len(fg.natives()) == 1
