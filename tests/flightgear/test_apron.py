"""The user is served at a remote stand and pushed back from a gate."""

import time

import numpy as np
import pytest

from fgai.files.airport.finding import AirportFinder
from fgai.world.geodesy import LatLon
from tests.flightgear.test_pilot import press
from tests.support.flightgear import FlightGear
from tests.support.paths import REPO, fg_root
from tests.support.telnet import wait_until

BRAKE, NOTICE, DIALOG = "/controls/gear/brake-parking", "/fgai/apron/notice", 3
MAIN_GEAR_M = 19.67  # behind the origin
RECORD = """
    globals.pushed = [];
    globals.recorder = maketimer(0, func {
        var row = "";
        foreach (var path; ["sim/time/elapsed-sec", "position/latitude-deg", "position/longitude-deg",
            "orientation/heading-deg", "orientation/pitch-deg"]) row ~= sprintf("%.9f ", getprop("/" ~ path));
        append(pushed, row);
    });
    recorder.start();
    return "";"""
SAVE = """
    recorder.stop();
    var file = io.open(getprop("/sim/fg-home") ~ "/Export/pushed.txt", "w");
    foreach (var row; pushed) io.write(file, row ~ "\\n");
    io.close(file);
    return "";"""


def simulator_at(display, addon, aircraft, stand, *more):
    options = [f"--fg-aircraft={REPO / 'tests/support'}", f"--aircraft={aircraft}", "--airport=BIKF", *more]
    return FlightGear(
        display, addon, *options, f"--parkpos={stand}", "--prop:bool:/controls/gear/brake-parking=true"
    )


def push(simulator, start_bridge):
    """Gives the airport and the times; and in its plane the main gear's places, the angles, and the pitch."""
    fg, airport = simulator.telnet, AirportFinder([], fg_root())("BIKF")
    bridge = start_bridge(simulator).wait_until_connected()
    fg.set("/sim/speed-up", 8)
    wait_until(lambda: press(fg, "For taxi", part=DIALOG) and (time.sleep(1) or fg.get(NOTICE)), 60)
    wait_until(lambda: "Release" in fg.get(NOTICE), 90, "the tug")
    stood = fg.read("/position", "latitude-deg", "longitude-deg")
    time.sleep(1)
    assert fg.number("/position/longitude-deg") == pytest.approx(float(stood["longitude-deg"]), abs=2e-6)
    fg.set("/sim/speed-up", 4)
    fg.nasal(RECORD)
    fg.set(BRAKE, 0)
    wait_until(lambda: "has ended" in fg.get(NOTICE), 120, "the pushback's end")
    fg.set(BRAKE, 1)
    fg.nasal(SAVE)
    wait_until(lambda: "leaving" in fg.get(NOTICE))
    assert simulator.nasal_errors() == [] and bridge.said("problem") == []
    times_s, lats, lons, headings, pitches = np.loadtxt(simulator.home / "Export" / "pushed.txt").T
    origins = np.array([complex(*airport.plane.to_xy(each)) for each in map(LatLon, lats, lons)])
    angles = np.radians(90 - headings + airport.plane.convergence_deg(LatLon(lats[0], lons[0])))
    return airport, times_s, origins - MAIN_GEAR_M * np.exp(1j * angles), angles, pitches


@pytest.mark.parametrize("aircraft", ["airliner", "own-tug"])
@pytest.mark.audit
def test_a_jsbsim_airliner_is_pushed_onto_the_taxi_line(display, addon, start_bridge, aircraft):
    with simulator_at(display, addon, aircraft, 6) as simulator:
        airport, times_s, gear, angles, pitches = push(simulator, start_bridge)
    network = airport.network
    arc = network.distances_m(gear[-1]).argmin()
    line = (network.ends[arc] - network.begins[arc]) / np.exp(1j * angles[-1])
    off_m, off_deg = network.distances_m(gear[-1])[arc], np.degrees(np.arcsin(abs(line.imag) / abs(line)))
    speeds = np.diff(np.interp(np.arange(times_s[0], times_s[-1]), times_s, gear))
    jolt = np.abs(np.diff(speeds)).max()
    print(
        f"{off_m:.2f} m and {off_deg:.1f} degrees off; {jolt:.2f} m/s², pitch {np.ptp(pitches):.2f} degrees"
    )
    assert abs(gear[-1] - gear[0]) > 40 and abs(np.sin(angles[-1] - angles[0])) > 0.5
    assert off_m < 1 and off_deg < 5 and jolt < 1 and np.ptp(pitches) < 1


@pytest.mark.audit
def test_a_yasim_airliner_is_pushed_straight_back(display, addon, start_bridge):
    with simulator_at(display, addon, "yasim", 6) as simulator:
        airport, _, gear, angles, _ = push(simulator, start_bridge)
    assert np.ptp(angles) < 0.01 and abs(gear[-1] - gear[0]) > 40
    assert airport.network.distances_m(gear[-1]).min() < 1


@pytest.mark.audit
def test_stairs_come_at_a_remote_stand(display, addon, start_bridge):
    with simulator_at(display, addon, "airliner", "East-Apron-118") as simulator:
        fg, bridge = simulator.telnet, start_bridge(simulator).wait_until_connected()
        fg.fill("", {"controls/lighting/beacon": False, "sim/speed-up": 8})
        wait_until(lambda: "service-started" in bridge.said("event"), 90, "the stairs")
        time.sleep(3)
        heights = [
            fg.get(f"{node}/lift/height-m") for name, node in fg.named(True).items() if "stairs" in name
        ]
        assert [float(each) for each in heights if each] == pytest.approx([2.67], abs=0.15)
        fg.set("/controls/lighting/beacon", True)
        wait_until(lambda: "service-ended" in bridge.said("event"), 30)
        assert simulator.nasal_errors() == []
