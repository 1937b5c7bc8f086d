"""The example missions, flown in the real FlightGear."""

import signal
import time

import numpy as np
import pytest
from pyproj import Geod

from tests.support.flightgear import FlightGear
from tests.support.scene import POSE
from tests.support.telnet import wait_until

GEOD = Geod(ellps="WGS84")
CLOCK = "/sim/time/elapsed-sec"
FLYPAST = (63.985, -22.62)
UNITS = [f"Viper-{number}" for number in (1, 2, 3, 4)]

# Each frame's time and position, as FlightGear draws it.
RECORD = """
    var (node, clock) = (props.getNode("%s"), props.getNode("/sim/time/elapsed-sec"));
    globals.frames = [];
    globals.recorder = maketimer(0, func {
        append(frames, sprintf("%%.5f,%%.3f,%%.3f,%%.3f", clock.getValue(),
            node.getValue("position/global-x"), node.getValue("position/global-y"),
            node.getValue("position/global-z")));
        if (size(frames) == 250) recorder.stop();
    });
    recorder.start();
    return "";
"""


@pytest.fixture(scope="module")
def simulator(display, addon):
    place = [f"--lat={FLYPAST[0]}", f"--lon={FLYPAST[1]}", "--altitude=400"]
    with FlightGear(display, addon, *place) as running:
        yield running


@pytest.fixture
def fg(simulator):
    wait_until(lambda: not simulator.telnet.objects())
    yield simulator.telnet
    simulator.telnet.set("/sim/speed-up", 1)
    assert simulator.nasal_errors() == []


@pytest.fixture
def missions(addon):
    return addon.parent / "examples" / "missions"


def natives(fg, names):
    def loaded():
        named = fg.named()
        paths = fg.get_all(*(f"{named.get(name)}/native" for name in names))
        return all(paths) and sorted(paths) == sorted(fg.natives()) and paths

    return wait_until(loaded, 40, names)


def pose(fg, native):
    return list(map(float, fg.get_all(CLOCK, *(f"{native}/{path}" for path in POSE))))


def metres(a, b):
    return GEOD.inv(a[1], a[0], b[1], b[0])[2]


@pytest.mark.audit
def test_the_four_ship(fg, simulator, missions, start_bridge, fgai, tmp_path):
    mission = missions / "four-ship.xml"
    bridge = start_bridge(simulator, mission)
    leader, *others = natives(fg, UNITS)
    start_s = float(fg.nasal('return props.getNode("/fgai/missions").getChildren()[0].getValue("start-s");'))

    fg.set("/sim/speed-up", 4)
    samples = []
    while not samples or samples[-1][0] < start_s + 70:
        samples.append(pose(fg, leader))
    time_s, *place = min(samples, key=lambda sample: metres(sample[1:3], FLYPAST))
    assert time_s - start_s == pytest.approx(60, abs=2) and metres(place, FLYPAST) < 60

    wait_until(lambda: fg.number(f"{leader}/orientation/roll-deg") < -20, 30, "the left turn")
    fg.set("/sim/speed-up", 1)
    time.sleep(1.5)
    fg.nasal(RECORD % leader)
    for native, name in zip([leader, *others], UNITS, strict=True):
        facts = fg.read(native, "callsign", "velocities/true-airspeed-kt", "gear/gear/position-norm")
        assert native.startswith("/ai/models/aircraft")  # the map's list
        assert facts["callsign"] == name and facts["gear/gear/position-norm"] == "0"
        assert float(facts["velocities/true-airspeed-kt"]) == pytest.approx(300, abs=60)
        assert fg.number(f"{native}/orientation/roll-deg") < -15
        assert metres(pose(fg, native)[1:3], pose(fg, leader)[1:3]) < 400
    wait_until(lambda: fg.nasal("return size(frames);") == "250", 60)
    frames = np.array([row.split(",") for row in fg.nasal('return string.join(" ", frames);').split()], float)
    frames = frames[np.diff(frames[:, 0], prepend=-1) > 0]
    speeds = np.linalg.norm(np.diff(frames[:, 1:], axis=0), axis=1) / np.diff(frames[:, 0])
    print(f"speed from frame to frame: {speeds.min():.1f} to {speeds.max():.1f} m/s")
    changes = np.abs(np.diff(speeds)) / np.median(speeds)
    assert np.percentile(changes, 95) < 0.005 and changes.max() < 0.1

    bridge.stop(signal.SIGKILL)
    bridge = start_bridge(simulator, mission).wait_until_connected()
    wait_until(lambda: any("resumes at" in text for text in bridge.said("news")))
    assert fg.command("show Viper").startswith("ok ")  # it has caught up
    time.sleep(4)
    time_s, *place = pose(fg, natives(fg, UNITS)[0])
    fgai("simulate", mission, "--for", "10m", "--out", tmp_path / "run")
    rows = np.genfromtxt(
        tmp_path / "run" / "tracks.csv", delimiter=",", names=True, dtype=None, encoding="utf-8"
    )
    rows = rows[rows["id"] == "Viper-1"]
    expected = [np.interp(time_s - start_s, rows["time_s"], rows[name]) for name in ("lat_deg", "lon_deg")]
    assert metres(place, expected) < 60

    assert fg.command("task Viper set-property /test/heard yes start-when/property=/test/go").startswith(
        "ok "
    )
    time.sleep(1)
    assert fg.get_all("/test/heard", "/fgai/reports/test") == ["", ""]
    fg.set("/test/go", True)
    fg.wait_for("/test/heard", "yes")
    wait_until(lambda: fg.get("/fgai/reports/test").endswith("set-property done"))
    waited = fgai("send", "--wait", "push Viper wait 1", env=simulator.environment)
    assert waited.returncode == 0 and waited.stdout.strip().endswith("wait done")
    assert bridge.said("problem") == []


@pytest.mark.audit
def test_the_escort_joins_the_user_and_shows_on_tcas(fg, simulator, missions, start_bridge):
    bridge = start_bridge(simulator, missions / "escort.xml")
    escorts = natives(fg, ["Guard-1", "Guard-2"])
    fg.nasal("""
        var start = geo.aircraft_position().set_alt(1200);
        var began = getprop("/sim/time/elapsed-sec");
        globals.user_flight = maketimer(0, func {
            var flown_m = 110 * (getprop("/sim/time/elapsed-sec") - began);
            var at = geo.Coord.new(start).apply_course_distance(20, flown_m);
            props.getNode("/position").setValues(
                { "latitude-deg": at.lat(), "longitude-deg": at.lon(), "altitude-ft": 4000 });
            setprop("/velocities/groundspeed-kt", 110 * MPS2KT);
            setprop("/orientation/heading-deg", 20);
        });
        user_flight.start();
        return "";
    """)
    fg.set("/sim/speed-up", 6)

    def gaps_m():
        paths = [
            f"{node}/position/{axis}-deg" for node in ("", *escorts) for axis in ("latitude", "longitude")
        ]
        user, *others = np.array(fg.get_all(*paths), float).reshape(-1, 2)
        return [metres(user, other) for other in others]

    def stays_near():
        """It may pass close by before it has joined."""
        return all(time.sleep(seconds) or max(gaps_m()) < 400 for seconds in (0, 2, 2))

    wait_until(stays_near, 90, "the escort to join")
    fg.set("/sim/speed-up", 1)
    time.sleep(8)
    print("escort at", gaps_m())
    assert all(10 < gap < 400 for gap in gaps_m())

    fg.fill("/instrumentation/tcas", {"serviceable": True, "inputs/mode": 3})
    for node in escorts:
        wait_until(lambda: int(fg.get(f"{node}/tcas/threat-level") or -1) >= 0, 10, "TCAS")  # noqa: B023
    fg.nasal('user_flight.stop(); return "";')
    assert bridge.said("problem") == []
