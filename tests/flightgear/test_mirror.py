"""Two real FlightGears with one world, through Mosquitto with a password and TLS.

The bridge's has fgai from a wheel, and the mirror's from the checkout. The tests go on from each other.
A simulator that stalls is that much out of step, so run them on a machine with nothing else to do.
"""

import os
import shutil
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest
from pyproj import Transformer

from fgai.link.installation import Installation
from fgai.link.stand_ins import write_stand_ins
from tests.flightgear.test_pilot import BEACON, gap_m, options, position, press, stop_ahead_m, taxi
from tests.support.bridge import BridgeProcess
from tests.support.flightgear import FlightGear, screen
from tests.support.mirrors import LOGIN, url
from tests.support.mosquitto import Mosquitto
from tests.support.paths import REPO, fg_root
from tests.support.pilot import COM1, Pilot
from tests.support.telnet import wait_until

pytestmark = pytest.mark.audit

WITHIN_M, WITHIN_S = 1.0, 0.2
SMALL = "--geometry=320x200"  # two of them share the processor
TO_EARTH = Transformer.from_crs("EPSG:4979", "EPSG:4978")
# Ten times a second, where the AI manager has each aircraft. Both simulators read one computer's clock.
RECORDER = """
    globals.recorded = [];
    globals.recorder = maketimer(0.1, func {
        var time_s = systime();
        foreach (var object; props.getNode("/ai/models").getChildren("object")) {
            if (!object.getValue("callsign") or !object.getValue("native")) continue;
            var at = props.getNode(object.getValue("native") ~ "/position");
            append(recorded, sprintf("%s,%.4f,%.8f,%.8f,%.2f\\n", object.getValue("name"), time_s,
                at.getValue("latitude-deg"), at.getValue("longitude-deg"), at.getValue("altitude-ft")));
        }
    });
    recorder.start();
    return "";
"""
SAVE = """
    recorder.stop();
    var file = io.open(getprop("/sim/fg-home") ~ "/Export/recorded.log", "w");
    foreach (var line; recorded) io.write(file, line);
    io.close(file);
    return "";
"""


@pytest.fixture(scope="module")
def pair(display, addon, fgai_program, tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("mirror"), write_stand_ins(Installation(None, fg_root()), [])
    with ExitStack() as stack:
        broker = stack.enter_context(Mosquitto(folder, LOGIN, tls=True))
        place = "--lat=63.9990", "--lon=-22.6200", "--altitude=400", SMALL
        host = stack.enter_context(FlightGear(display, addon, f"--data={data}", *place))
        guest = FlightGear(stack.enter_context(screen(folder)), None, SMALL, *options(folder)[:-2])
        guest.home = folder / "home"
        guest.home.mkdir()
        for cache in host.home.glob("navdata*"):
            shutil.copy(cache, guest.home)
        guest.environment |= {"FG_HOME": str(guest.home), "PYTHONPATH": str(REPO)}
        mirror = [sys.executable, "-m", "fgai", "mirror", "--json", "--mqtt", url(broker)]

        def start(command, simulator):
            report = folder / f"{time.monotonic_ns()}.jsonl"
            return stack.enter_context(BridgeProcess(command, simulator.environment, report))

        def start_bridge(*arguments):
            return start([fgai_program, "run", "--json", "--mqtt", url(broker), *arguments], host)

        bridge = start_bridge("--traffic=BIKF", "--movements-per-hour=30")
        wait_until(lambda: int(host.telnet.get("/fgai/traffic/parked") or 0) > 3, 90, "the traffic")
        report = stack.enter_context((folder / "mirror.jsonl").open("w+"))
        guest.start([*mirror, "--"], stdout=report)  # it joins late
        stack.callback(guest.stop)
        yield SimpleNamespace(**locals(), start_mirror=lambda: start(mirror, guest))
        print((folder / "mirror.jsonl").read_text())
        assert '"problem"' not in (folder / "mirror.jsonl").read_text()
        assert host.nasal_errors() == guest.nasal_errors() == []


def have_the_same_objects(pair):
    names = pair.guest.telnet.named(with_fleet=True).keys()
    return names and names == pair.host.telnet.named(with_fleet=True).keys() and names


def paths(simulator):
    """By aircraft: times, and places from the earth's centre."""
    simulator.telnet.nasal(SAVE)
    rows = {}
    for line in (simulator.home / "Export/recorded.log").read_text().splitlines():
        name, *numbers = line.rsplit(",", 4)
        rows.setdefault(name, []).append([float(each) for each in numbers])
    columns = {name: np.array(each).T for name, each in rows.items()}
    return {
        name: (times_s, np.array(TO_EARTH.transform(lats, lons, feet * 0.3048)))
        for name, (times_s, lats, lons, feet) in columns.items()
    }


def compare(pair, what, seconds, within_m=WITHIN_M):
    """Each place in the mirror must be near one that the other had about then. Gives the top speed."""
    wait_until(lambda: have_the_same_objects(pair), 40, "the same objects")
    time.sleep(2)
    for simulator in pair.host, pair.guest:
        simulator.telnet.nasal(RECORDER)
    time.sleep(seconds)
    theirs, ours = paths(pair.host), paths(pair.guest)
    both = [*theirs.values(), *ours.values()]
    shifts_s, gaps_m, lags_s, speeds_mps = np.linspace(-WITHIN_S, WITHIN_S, 801), [], [0.0], []
    for name in theirs.keys() & ours.keys():
        times_s, points = theirs[name]
        speed_mps = np.linalg.norm(points[:, -1] - points[:, 0]) / max(np.ptp(times_s), 0.1)
        speeds_mps.append(speed_mps)
        for time_s, point in zip(ours[name][0], ours[name][1].T, strict=True):
            if times_s[0] + WITHIN_S < time_s < times_s[-1] - WITHIN_S:
                near = np.array([np.interp(time_s + shifts_s, times_s, axis) for axis in points])
                apart_m = np.linalg.norm(near.T - point, axis=1)
                gaps_m.append(apart_m.min())
                lags_s += [abs(shifts_s[apart_m.argmin()])] * bool(speed_mps > 50)
    print(
        f"{what}: {len(speeds_mps)} aircraft, {sum(each > 1 for each in speeds_mps)} moving, at up to "
        f"{max(speeds_mps):.0f} m/s; {len(gaps_m)} samples, at most {max(gaps_m):.2f} m apart; "
        f"those over 50 m/s differ by {np.median(lags_s):.3f} s (median) and {max(lags_s):.3f} s; "
        f"samples up to {max(np.diff(each).max(initial=0) for each, _ in both):.2f} s apart, "
        f"load {os.getloadavg()[0]:.1f}"
    )
    assert max(gaps_m) < within_m
    return max(speeds_mps)


def test_both_show_the_same_aircraft_at_any_rate(pair):
    host, guest = pair.host.telnet, pair.guest.telnet
    taxi(guest, 0)
    assert host.command("arrive BIKF name=Taxiing").startswith("ok")
    assert compare(pair, "joined late", 45) > 50
    names = have_the_same_objects(pair) or guest.named(with_fleet=True)
    assert (
        "Taxiing" in names and any("Gate" in name for name in names) and any("tug" in name for name in names)
    )
    assert {guest.get(f"{node}/state") for node in guest.objects(with_fleet=True)} == {"loaded"}
    assert guest.get("/fgai/traffic/enabled") == guest.get("/fgai/static-jetways/hidden") == "true"
    host.set("/sim/speed-up", 4)
    # Each add-on plays one straight piece in a real second, so they cut corners by the square of the rate.
    assert compare(pair, "at four times the speed", 8, 2 * 4**2 * WITHIN_M) > 200
    host.fill("/sim", {"speed-up": 1, "freeze/clock": True})
    assert compare(pair, "paused", 2) < 0.01
    host.set("/sim/freeze/clock", False)


def test_a_jetway_serves_the_mirrors_pilot_who_hears_the_radio(pair):
    host, guest = pair.host.telnet, pair.guest.telnet
    pilot, start = Pilot(guest, moves=False), position(guest)
    guest.set(COM1, wait_until(lambda: pair.bridge.events("radio"), 60)[0]["frequency_mhz"])
    wait_until(lambda: stop_ahead_m(guest))
    press(guest, "Put me at the stop")
    wait_until(lambda: position(guest) != start and abs(stop_ahead_m(guest) or 0) < 0.5, 60, "the stop")
    taxi(guest, 0)
    guest.set(BEACON, False)
    host.set("/sim/speed-up", 4)

    def docked():
        return [each for each in pair.bridge.events("docked") if each["id"].startswith("mirror ")]

    pair.gate = wait_until(docked, 90, "the jetway")[0]["jetway"]
    wait_until(lambda: pilot.heard, 60, "a call")
    host.set("/sim/speed-up", 1)
    guest.wait_for(guest.named()[pair.gate] + "/jetway/state", "docked")
    time.sleep(2)
    print(f"{pair.gate} is {gap_m(guest, pair.gate):.3f} m from the door; heard: {pilot.heard[0]}")
    assert gap_m(guest, pair.gate) < 0.15


def test_the_mirror_comes_back_from_a_kill_a_lost_broker_and_a_new_bridge(pair):
    pair.guest.process.kill()  # the mirror alone: its FlightGear flies on
    pair.start_mirror().wait_until_connected()
    compare(pair, "after a kill", 5)
    pair.guest.telnet.wait_for(pair.guest.telnet.named()[pair.gate] + "/jetway/state", "docked", 90)
    pair.broker.stop()
    assert pair.host.telnet.command("remove Taxiing").startswith("ok")
    time.sleep(3)
    pair.broker.start()
    compare(pair, "after a lost broker", 5)
    pair.bridge.process.kill()
    pair.start_bridge("-c", "arrive BIKF name=Another")
    wait_until(lambda: "Another" in pair.guest.telnet.named(), 60, "the new world")
    assert compare(pair, "with a new bridge", 5) > 0
