"""What 1,000 aircraft, 150 of them moving, add to FlightGear's main thread: ours, and its own. Linux only.

python -m benchmarks.traffic_frames [ROUNDS]

No airport gives those very numbers, so a real bridge is handed the aircraft, beside a traffic of density 0.
The floor is what FlightGear takes for objects of our kinds that only its interpolator moves.
"""

import asyncio
import itertools
import math
import os
import statistics
import sys
import time
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

from benchmarks.support.rounds import share
from benchmarks.support.simulator import bridge, bridge_within, count_frames, frame_ms, frames_and_cpu_ms
from fgai.bridge.settings import Settings
from fgai.files.resources import ADDON
from fgai.motion.configuration import configure_for_ground
from fgai.traffic.aircraft import TrafficAircraft
from fgai.traffic.schedule.visit import Visit
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track
from tests.support.flightgear import FlightGear, screen
from tests.support.telnet import wait_until

AIRCRAFT, MOVING = 1000, 150
SECONDS, FILLING_S = 3, 20
REPLAN_S = 10  # each moving aircraft gets a new track this often
MODEL = "AI/Aircraft/738/738-Icelandair.xml"
PLACES = [offset(LatLon(63.98, -22.64), 0.0, 80.0 * (i // 40), 80.0 * (i % 40)) for i in range(AIRCRAFT)]

ADD = f"""
    globals.own_ids = [];
    for (var i = 0; i < {AIRCRAFT}; i += 1) {{{{
        var (moves, lat, lon) = (i < {MOVING}, 63.98 + int(i / 40) / 1400, -22.64 + math.fmod(i, 40) / 600);
        fgcommand("add-aiobject", {{{{ type: {{kind}}, class: "jet_transport", model: "{MODEL}",
            callsign: "OWN" ~ i, "search-order": "DATA_ONLY",
            latitude: lat, longitude: lon, altitude: 150, speed: {{speed}} }}}});
        var node = props.getNode(getprop("/ai/models/model-added"));
        node.setDoubleValue("controls/flight/target-spd", {{speed}});
        append(own_ids, node.getValue("id"));
        {{more}}
    }}}}
    return "";
"""
ADD_OWN = ADD.format(kind='"aircraft"', speed="15 * moves", more="")
ADD_FLOOR = ADD.format(
    kind='moves ? "aircraft" : "static"',
    speed="0",
    more="""if (moves) foreach (var path; ["position/latitude-deg", "position/longitude-deg",
        "position/altitude-ft", "orientation/true-heading-deg", "orientation/pitch-deg",
        "orientation/roll-deg", "velocities/kt"]) {
        interpolate(node.getNode(path, 1), (node.getValue(path) or 0) + 0.001, 10);
    }""",
)
REMOVE_OWN = 'foreach (var id; own_ids) fgcommand("remove-aiobject", { id: id }); return "";'
LITTER = """
    globals.litter = maketimer(0, func for (var i = 0; i < 300; i += 1) var unused = {});
    litter.start();
    return "";
"""
LONGITUDES = """
    var text = "";
    foreach (var node; props.getNode("/ai/models").getChildren("aircraft")) {
        if (node.getIndex() < 10000 and node.getValue("valid")) {
            text ~= sprintf("%d ", math.fmod(-node.getValue("position/longitude-deg") * 1e7, 1000));
        }
    }
    return text;
"""


def circling(centre, now_s):
    """On uneven ground, so that every value changes."""

    def pose(time_s):
        wave = math.sin(time_s / 5)
        return Pose(
            *offset(centre, 4 * time_s, 0.0, -110.0), 45 + wave, 4 * time_s % 360, wave, wave, 8 + wave
        )

    times_s = range(int(now_s), int(now_s) + 120)
    return Track(times_s, [pose(time_s) for time_s in times_s])


async def circle(simulation):
    fleet = []
    while not simulation.traffic.dispatch:
        await asyncio.sleep(0.1)
    for number, place in enumerate(PLACES):
        visit = Visit(simulation.types["B738"], None, None)
        each = simulation.world.add(TrafficAircraft(f"OUR{number}", visit, "BIKF", 0))
        configure_for_ground(each, 0.0)
        each.move(Track.at_rest(Pose(*place, 45.0, 0.0, 0.3, 0.2)))
        each.parked = number >= MOVING
        fleet.append(each)
    for turn in itertools.count():
        for number in range(turn % REPLAN_S, MOVING, REPLAN_S) if turn else range(MOVING):
            fleet[number].move(circling(PLACES[number], simulation.world.now_s))
        await asyncio.sleep(1)


def ours(simulator):
    return bridge_within(
        simulator, Settings([], ["traffic BIKF density=0"], None, simulator.udp_port, 0), circle
    )


@contextmanager
def added(script, simulator):
    simulator.telnet.nasal(script)
    yield
    simulator.telnet.nasal(REMOVE_OWN)


def measure(simulator, aircraft):
    fg = simulator.telnet
    before = fg.number("/ai/models/count")
    with aircraft(simulator):
        wait_until(lambda: fg.number("/ai/models/count") >= before + AIRCRAFT, 120)
        time.sleep(2)
        places = fg.nasal(LONGITUDES).split()
        result = frame_ms(simulator, SECONDS)
        moved = sum(a != b for a, b in zip(places, fg.nasal(LONGITUDES).split(), strict=True))
        assert 0.95 * MOVING < moved <= MOVING, moved
    wait_until(lambda: fg.number("/ai/models/count") == before, 60)
    return result


def longest_frames(simulator, seconds):
    """Telnet answers once in a frame at most. Of several between two answers, one gets all the excess."""
    deadline, times_ms = time.monotonic() + seconds, []
    while time.monotonic() < deadline:
        times_ms.append(frames_and_cpu_ms(simulator))
    gaps = [(b - a, b_ms - a_ms) for (a, a_ms), (b, b_ms) in pairwise(times_ms) if b > a]
    median_ms = statistics.median(ms / frames for frames, ms in gaps)
    longest_ms = sorted(ms - (frames - 1) * median_ms for frames, ms in gaps)[:-6:-1]
    return f"median {median_ms:.1f} ms, longest " + ", ".join(f"{ms:.0f}" for ms in longest_ms)


def filling(simulator):
    """The floor is a frame in which Nasal collects its garbage, as it must now and then for any script."""
    fg = simulator.telnet
    fg.set("/sim/frame-rate-throttle-hz", 30)
    print("frames with no traffic:", longest_frames(simulator, FILLING_S / 2))
    fg.nasal(LITTER)
    print("frames with a script that only makes garbage:", longest_frames(simulator, FILLING_S / 2))
    fg.nasal('litter.stop(); return "";')
    with bridge(simulator, "--traffic=BIKF", "--movements-per-hour=40"):
        fg.wait_for("/fgai/traffic/enabled", "true", 60)
        frames = longest_frames(simulator, FILLING_S)
        print(f"frames while {fg.get('/fgai/traffic/aircraft')} aircraft come:", frames)
    wait_until(lambda: not fg.natives(with_fleet=True), 60)
    fg.set("/sim/frame-rate-throttle-hz", 0)


def main(count="9"):
    cases = {"its own": partial(added, ADD_OWN), "the floor": partial(added, ADD_FLOOR), "ours": ours}
    with screen() as display, FlightGear(display, ADDON, "--airport=BIKF") as simulator:
        simulator.telnet.set("/sim/ai/ai-scenery-objects-enabled", "off")
        count_frames(simulator)
        time.sleep(20)  # for the scenery's loading to end, and its cache to be cleared
        filling(simulator)
        rounds = []
        for _ in range(int(count)):
            rounds.append({name: measure(simulator, each) for name, each in cases.items()})
            rounds[-1]["empty"] = frame_ms(simulator, SECONDS)
            print(*(f"{name} {ms:.2f} ms" for name, ms in rounds[-1].items()), sep=", ", flush=True)
        print(*(share(rounds, name, "its own", "empty") for name in ("ours", "the floor")), sep="\n")
        print(f"load {os.getloadavg()[1]:.1f}")
        assert simulator.nasal_errors() == []


if __name__ == "__main__":
    main(*sys.argv[1:])
