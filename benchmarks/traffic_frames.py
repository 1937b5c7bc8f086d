"""What 200 aircraft, 30 of them moving, add to FlightGear's main thread: ours, and its own. Linux only.

python -m benchmarks.traffic_frames

No airport gives those very numbers, so a real bridge is handed the aircraft, beside a traffic of density 0.
"""

import asyncio
import math
import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from threading import Event

from benchmarks.support.simulator import bridge, count_frames, frames_and_cpu_ms
from fgai.bridge.live import Bridge
from fgai.bridge.reporter import Silent
from fgai.bridge.settings import Settings
from fgai.files.resources import ADDON
from fgai.link.installation import Installation
from fgai.link.udp import UdpTransport
from fgai.motion.configuration import configure_for_ground
from fgai.traffic.aircraft import TrafficAircraft
from fgai.traffic.schedule.visit import Visit
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import fg_root
from tests.support.sky import survey
from tests.support.telnet import wait_until

AIRCRAFT, MOVING = 200, 30
ROUNDS, SECONDS, FILLING_S = 4, 8, 20
REPLAN_S = 10  # each moving aircraft gets a new track this often
MODEL = "AI/Aircraft/738/738-Icelandair.xml"
PLACES = [offset(LatLon(63.98, -22.64), 0.0, 80.0 * (i // 20), 80.0 * (i % 20)) for i in range(AIRCRAFT)]

ADD_OWN = f"""
    var places = {[[round(degrees, 5) for degrees in place] for place in PLACES]};
    globals.own_ids = [];
    forindex (var i; places) {{
        fgcommand("add-aiobject", {{ type: "aircraft", class: "jet_transport", model: "{MODEL}",
            "search-order": "DATA_ONLY", callsign: "OWN" ~ i, latitude: places[i][0], longitude: places[i][1],
            altitude: 150, speed: i < {MOVING} ? 15 : 0 }});
        var node = props.getNode(getprop("/ai/models/model-added"));
        node.setDoubleValue("controls/flight/target-spd", i < {MOVING} ? 15 : 0);
        append(own_ids, node.getValue("id"));
    }}
    return "";
"""
REMOVE_OWN = 'foreach (var id; own_ids) fgcommand("remove-aiobject", { id: id }); return "";'


def circling(centre, now_s):
    """On uneven ground, so that every value changes."""

    def pose(time_s):
        wave = math.sin(time_s / 5)
        return Pose(
            *offset(centre, 4 * time_s, 0.0, -110.0), 45 + wave, 4 * time_s % 360, wave, wave, 8 + wave
        )

    times_s = range(int(now_s), int(now_s) + 120)
    return Track(times_s, [pose(time_s) for time_s in times_s])


async def serve(port, ended):
    settings = Settings([], ["traffic BIKF density=0"], None, port, 0)
    live = Bridge(UdpTransport(port), Installation(None, fg_root(), None), settings, Silent())
    running, simulation, fleet = asyncio.create_task(live.run()), live.simulation, []
    while not simulation.traffic.dispatch and not ended.is_set():
        await asyncio.sleep(0.1)
    for number, place in enumerate(PLACES):
        visit = Visit(simulation.types["B738"], None, None)
        each = simulation.world.add(TrafficAircraft(f"OUR{number}", visit, "BIKF", 0))
        configure_for_ground(each, 0.0)
        each.move(Track.at_rest(Pose(*place, 45.0, 0.0, 0.3, 0.2)))
        each.parked = number >= MOVING
        fleet.append(each)
    turn = 0
    while not ended.is_set():
        for number in range(turn % REPLAN_S, MOVING, REPLAN_S) if turn else range(MOVING):
            fleet[number].move(circling(PLACES[number], simulation.world.now_s))
        turn += 1
        await asyncio.sleep(1)
    running.cancel()
    await asyncio.wait([running])


@contextmanager
def ours(simulator):
    ended = Event()
    with ThreadPoolExecutor() as pool:
        served = pool.submit(asyncio.run, serve(simulator.udp_port, ended))
        try:
            yield
        finally:
            ended.set()
            served.result()


@contextmanager
def own(simulator):
    simulator.telnet.nasal(ADD_OWN)
    yield
    simulator.telnet.nasal(REMOVE_OWN)


def seconds_ms(simulator):
    """CPU time a frame, in each of some seconds. All of our periodic work comes round within one."""
    readings = []
    for _ in range(SECONDS + 1):
        time.sleep(1)
        readings.append(frames_and_cpu_ms(simulator))
    return [(b_ms - a_ms) / (b - a) for (a, a_ms), (b, b_ms) in pairwise(readings)]


def measure(simulator, aircraft):
    with aircraft(simulator):
        wait_until(lambda: len(survey(simulator)[1]) == AIRCRAFT, 60)
        time.sleep(1)
        before = {each.callsign: (each.lat, each.lon) for each in survey(simulator)[1]}
        result = seconds_ms(simulator)
        moved = [
            math.dist(before[each.callsign], (each.lat, each.lon)) > 1e-4 for each in survey(simulator)[1]
        ]
        assert sum(moved) == MOVING, sum(moved)
    wait_until(lambda: not simulator.telnet.natives())
    return result


def longest_frames(simulator, seconds):
    """Telnet answers once in a frame, so the CPU time between two answers is a frame's."""
    deadline, times_ms = time.monotonic() + seconds, []
    while time.monotonic() < deadline:
        times_ms.append(frames_and_cpu_ms(simulator))
    frames_ms = sorted(b_ms - a_ms for (a, a_ms), (b, b_ms) in pairwise(times_ms) if b - a <= 2)
    return f"median {statistics.median(frames_ms):.1f} ms, longest " + ", ".join(
        f"{ms:.0f}" for ms in frames_ms[:-6:-1]
    )


def filling(simulator):
    fg = simulator.telnet
    fg.set("/sim/frame-rate-throttle-hz", 30)
    print("frames with no traffic:", longest_frames(simulator, FILLING_S / 2))
    with bridge(simulator, "--traffic=BIKF", "--movements-per-hour=40"):
        fg.wait_for("/fgai/traffic/enabled", "true", 60)
        frames = longest_frames(simulator, FILLING_S)
        print(f"frames while {fg.get('/fgai/traffic/aircraft')} aircraft come:", frames)


def main():
    with screen() as display, FlightGear(display, ADDON, "--airport=BIKF") as simulator:
        simulator.telnet.fill("/sim", {"frame-rate-throttle-hz": 0, "ai/ai-scenery-objects-enabled": "off"})
        count_frames(simulator)
        time.sleep(10)  # for the scenery's loading to end
        empty, its_own, of_ours = [], [], []
        for _ in range(ROUNDS):
            its_own += measure(simulator, own)
            empty += seconds_ms(simulator)
            of_ours += measure(simulator, ours)
        # Other work on the machine only ever adds time.
        for name, which in (("median", 1), ("lower quartile", 0)):
            empty_ms, own_ms, our_ms = (
                statistics.quantiles(each)[which] for each in (empty, its_own, of_ours)
            )
            own_ms, our_ms = own_ms - empty_ms, our_ms - empty_ms
            print(f"{name}: empty {empty_ms:.2f} ms; its own add {own_ms:.2f}, ours {our_ms:.2f}", end="")
            print(f", which is {our_ms / own_ms:.2f} of that")
        filling(simulator)
        print(f"load {os.getloadavg()[1]:.1f}")
        assert simulator.nasal_errors() == []


if __name__ == "__main__":
    main()
