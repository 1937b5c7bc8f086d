"""The harbour example in the real FlightGear, read from the nodes that it draws."""

import time

import numpy as np
import pytest

from tests.support.flightgear import FlightGear
from tests.support.telnet import wait_until

BRIDGE_LAT, M_PER_DEG, HALF_SHIP_M, HALF_DECK_M = 64.0005, 111_480, 66, 6
WATCHED = {
    "Frigate": ["position/latitude-deg"],
    "Bridge": ["bridge/leaves-deg"],
    "Hangar": ["door/open-m"],
    "Crane": ["crane/hoist-m", "cargo/hoist-m", "cargo/slew-deg"],
}


@pytest.mark.audit
def test_the_harbour(display, addon, start_bridge):
    harbour = addon.parent / "examples" / "harbour"
    with FlightGear(display, addon, "--lat=64.0005", "--lon=-22.5348", "--altitude=40") as simulator:
        fg = simulator.telnet
        bridge = start_bridge(simulator, harbour / "mission.xml", "--scenery", harbour / "scenery")
        named = wait_until(lambda: (found := fg.named()).keys() >= WATCHED.keys() and found, 60)
        for name in WATCHED:
            fg.wait_for(f"{named[name]}/state", "loaded")
        ship = next(iter(WATCHED))
        assert fg.get(f"{named[ship]}/native").startswith("/ai/models/ship")
        fg.set("/sim/speed-up", 8)
        rows, deadline = [], time.monotonic() + 120
        while not rows or rows[-1][0] > BRIDGE_LAT or rows[-1][1] > 0:
            natives = fg.get_all(*(f"{named[name]}/native" for name in WATCHED))
            paths = [
                f"{at}/{path}" for at, own in zip(natives, WATCHED.values(), strict=True) for path in own
            ]
            rows.append([float(value or 0) for value in fg.get_all(*paths)])
            assert time.monotonic() < deadline, "the bridge does not close"
            time.sleep(0.1)
        assert simulator.nasal_errors() == bridge.said("problem") == []

    lat, leaves, door, hook, cargo, slew = np.array(rows).T
    passing = np.abs(lat - BRIDGE_LAT) * M_PER_DEG < HALF_SHIP_M + HALF_DECK_M
    assert passing.any() and leaves[passing].min() > 81.9 and leaves[0] < 1
    assert door[-1] > 5.79
    carried = (slew > 5) & (slew < 95)
    # The ground is 15 m down. At this speed-up the curves are sent with few knots, which cuts corners.
    assert carried.any() and np.abs(hook - cargo)[carried].max() < 1 and cargo[carried].max() < 3
    assert slew.max() > 99
