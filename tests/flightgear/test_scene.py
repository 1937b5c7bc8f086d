"""`fgai demo`, watched from start to end over a telnet connection of the test's own."""

import itertools
import time
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from pyproj import Geod

from tests.support.cab_gap import cab_to_door_m, to_earth
from tests.support.flightgear import FlightGear
from tests.support.paths import fg_root
from tests.support.scene import JOINTS, POSE, read_object
from tests.support.telnet import wait_until

GEOD = Geod(ellps="WGS84")
SPEED_UP = 6
WHEELS = np.array([[-15.55, 0, 0], [0, -2.86, 0], [0, 2.86, 0]])  # of the stock 737-800, in its model's axes


def taxi_lines():
    root = ElementTree.parse(fg_root() / "Scenery/Airports/B/I/K/BIKF.groundnet.xml").getroot()

    def degrees(text):
        whole, minutes = text[1:].split()
        return (int(whole) + float(minutes) / 60) * (1 if text[0] in "NE" else -1)

    places = itertools.chain(root.iter("Parking"), root.iter("node"))
    nodes = {node.get("index"): metres(degrees(node.get("lat")), degrees(node.get("lon"))) for node in places}
    return np.array([(nodes[arc.get("begin")], nodes[arc.get("end")]) for arc in root.iter("arc")]).T


def metres(lat, lon):
    """East + i north of the terminal."""
    course, _, distance = GEOD.inv(0 * lon - 22.62, 0 * lat + 63.99, lon, lat)
    return distance * np.exp(1j * np.radians(90 - course))


def wheel_heights_m(fg, pose):
    """Above the terrain, by a ray of FlightGear's own from just over each wheel."""
    heights = []
    for x, y, z in to_earth(pose, WHEELS):
        heights.append(
            float(
                fg.nasal(
                    f"var p = carttogeod({x}, {y}, {z}); return p[2] - geodinfo(p[0], p[1], p[2] + 1)[0];"
                )
            )
        )
    return heights


def watch(fg, jetway, aircraft):
    """Samples until the aircraft has been pushed back."""
    native, samples, heights, gap_m = fg.get(f"{aircraft}/native"), [], [], None
    paths = [
        "/sim/time/elapsed-sec",
        *(f"{native}/{path}" for path in POSE),
        *(f"{jetway}/{path}" for path in JOINTS),
    ]
    while True:
        *numbers, state = fg.get_all(*paths, f"{jetway}/jetway/state")
        samples.append((state, np.array(numbers, float)))
        if len(samples) % 20 == 1:
            heights += wheel_heights_m(fg, dict(zip(POSE, numbers[1:7], strict=True)))
        if state == "docked" and gap_m is None:
            gap_m = cab_to_door_m(read_object(fg, jetway), read_object(fg, aircraft), fg_root())
        phases = [
            (state, np.array([row for _, row in rows]))
            for state, rows in itertools.groupby(samples, lambda s: s[0])
        ]
        last = phases[-1][1]
        lately = last[last[:, 0] > last[-1, 0] - 8]
        if (
            len(phases) > 1
            and state == "parked"
            and np.ptp(last[:, 1]) > 0
            and np.ptp(lately[:, 1:3], axis=0).max() < 1e-9
        ):
            return phases, np.array(heights), gap_m
        assert samples[-1][1][0] - samples[0][1][0] < 900, "the scene does not end"
        time.sleep(0.15)


@pytest.mark.audit
def test_the_demo_scene(display, fgai_program, tmp_path):
    simulator = FlightGear(display, None)
    with (tmp_path / "report").open("w") as report:
        fg = simulator.start(
            [fgai_program, "demo", "--out", tmp_path / "demo files", "--"], stdout=report
        ).telnet
    try:
        named = wait_until(lambda: (found := fg.named()) and "FGAI1" in found and found, 60)
        fg.wait_for(named["FGAI1"] + "/state", "loaded")
        assert fg.get(named["FGAI1"] + "/kind") == "aircraft"
        fg.set("/sim/speed-up", SPEED_UP)
        phases, heights_m, gap_m = watch(fg, named["Gate 3"], named["FGAI1"])
        view = fg.get_all(
            "/sim/current-view/viewer-lat-deg", "/sim/current-view/viewer-lon-deg", "/orientation/heading-deg"
        )
        assert fg.number("/fgai/traffic/aircraft") > 5
        assert simulator.nasal_errors() == []
        assert "Failed to load" not in simulator.log() and "Unknown token" not in simulator.log()
        fg.nasal('settimer(func fgcommand("exit"), 0.1, 1); return "";')
        assert simulator.process.wait(30) == 0  # the bridge ends with FlightGear
    finally:
        simulator.stop()
        print((tmp_path / "report").read_text())

    assert "FGAI1: service-started" in (tmp_path / "report").read_text()
    assert [state for state, _ in phases] == ["parked", "docking", "docked", "retracting", "parked"]
    taxi, docking, docked, retracting, pushback = (rows for _, rows in phases)
    print(f"gap {gap_m:.3f} m, wheels {heights_m.min():.3f} to {heights_m.max():.3f} m")
    assert gap_m < 0.3
    assert np.abs(heights_m).max() < 0.15

    def path(rows):
        return metres(rows[:, 1], rows[:, 2])

    def rate(rows, values):
        return np.diff(values) / np.maximum(np.diff(rows[:, 0]), 1e-9)

    begins, ends = taxi_lines()
    for rows, least_m, top_mps, direction in ((taxi, 60, 8.5, 1), (pushback, 50, 2.5, -1)):
        points, velocity = path(rows), rate(rows, path(rows))
        along = (velocity * np.exp(-1j * np.radians(90 - rows[1:, 4]))).real * direction
        assert np.abs(np.diff(points)).sum() > least_m
        assert along.min() > -0.05 and np.abs(velocity).max() < top_mps
        assert np.abs(rate(rows, np.unwrap(rows[:, 4], period=360))).max() < 12
        share = np.clip(((points[:, None] - begins) / (ends - begins + 1e-9)).real, 0, 1)
        assert np.abs(begins + share * (ends - begins) - points[:, None]).min(axis=1).max() < 12

    attached = path(np.vstack([docking, docked, retracting]))
    assert np.abs(attached - attached[0]).max() < 0.05
    assert 25 < np.ptp(docking[:, 0]) < 90
    assert np.ptp(docking[:, 7]) > 1 and np.ptp(docking[:, 8]) > 1  # it extends, and it swings
    assert np.abs(rate(docking, docking[:, 7])).max() < 0.6
    assert np.allclose(pushback[-1, 7:], taxi[0, 7:], atol=1e-3)

    towards_stand = 90 - np.degrees(np.angle(attached[0] - metres(float(view[0]), float(view[1]))))
    assert abs((towards_stand - float(view[2]) + 180) % 360 - 180) < 10
