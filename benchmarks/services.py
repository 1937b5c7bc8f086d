"""What tugs and services add to the bridge's CPU time and to the traffic's frame cost, at a full Heathrow.

python -m benchmarks.services [cpu | frames]

The viewer is among Terminal 5's stands. For the CPU time, a world with services and one without take turns,
and each does a live bridge's work but for its socket. For the frames, the vehicles and the aircraft of one
world are hidden and shown by turns. Linux only.
"""

import os
import sys
import time
from unittest.mock import patch

from benchmarks.support.rounds import share
from benchmarks.support.simulator import bridge_within, count_frames, frame_ms
from fgai.apron import handling
from fgai.bridge.hub import OVERVIEW_S
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.bridge.settings import Settings
from fgai.bridge.simulator.mirror import Mirror
from fgai.files.resources import ADDON
from fgai.link.installation import Installation
from fgai.sim.overview import Overview
from fgai.world.track import Pose
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import corpus, fg_root
from tests.support.telnet import wait_until

TRAFFIC, VIEWER = "traffic EGLL start='Mon 08:00' services={}", Pose(51.4722, -0.481, 25.0, 0.0)
WARM_UP_S, SPEED_UP = 1200, 12
TURNS, TURN_S, STEP_S = 60, 30, 0.1
ROUNDS, SECONDS, SETTLE_S, LEAST_CHANGE = 15, 3, 1.5, 30  # the last is in models


def turns(services):
    """The CPU time of each."""
    offline = Offline(
        Installation(None, fg_root()), [corpus()], Silent(), 0, VIEWER, (), [TRAFFIC.format(services)]
    )
    for _ in offline.steps(WARM_UP_S):
        pass
    mirror, overview = Mirror(offline.simulation.world, len, str, print), Overview(offline.simulation)
    while True:
        began_s = time.process_time()
        for step in range(round(TURN_S / STEP_S)):
            mirror.note(offline.step(STEP_S).changed)
            mirror.update(0.0, 1.0)
            if not step % round(OVERVIEW_S / STEP_S):
                overview.rows()
        yield time.process_time() - began_s


def cpu():
    pairs = [each for _, *each in zip(range(TURNS), turns("false"), turns("true"), strict=False)]
    bare, served = (sum(each) / (TURNS * TURN_S) for each in zip(*pairs, strict=True))
    print(f"services add {served / bare - 1:.0%} to the CPU time: {bare:.1%} and {served:.1%} of a core")


def one_round(simulator, sky):
    def settled_ms():
        counts = [simulator.telnet.number("/ai/models/count")]

        def has_settled():
            time.sleep(SETTLE_S)
            counts.append(simulator.telnet.number("/ai/models/count"))
            return counts[-1] == counts[-2] and abs(counts[-1] - counts[0]) > LEAST_CHANGE

        wait_until(has_settled, 120)
        return frame_ms(simulator, SECONDS)

    with patch.multiple(handling, SHOWN_M=0.0, HIDDEN_M=0.0):
        with patch.object(sky, "most", 0):
            empty_ms = settled_ms()
        traffic_ms = settled_ms()
    return {"empty": empty_ms, "traffic": traffic_ms, "with services": settled_ms()}


def frames():
    options = f"--lat={VIEWER.lat_deg}", f"--lon={VIEWER.lon_deg}", "--altitude=3", f"--fg-scenery={corpus()}"
    with screen() as display, FlightGear(display, ADDON, *options) as simulator:
        fg, settings = simulator.telnet, Settings([], [TRAFFIC.format("true")], None, simulator.udp_port, 0)
        count_frames(simulator)
        with bridge_within(simulator, settings) as simulation:
            wait_until(lambda: float(fg.get("/fgai/traffic/aircraft") or 0) > 70, 240)
            fg.set("/sim/speed-up", SPEED_UP)
            wait_until(lambda: simulation.world.now_s > WARM_UP_S, 400)
            fg.fill("/sim", {"speed-up": 1, "frame-rate-throttle-hz": 0})
            rounds = []
            for _ in range(ROUNDS):
                rounds.append(one_round(simulator, simulation.traffic.region.sky))
                print(*(f"{name} {ms:.2f} ms" for name, ms in rounds[-1].items()), sep=", ", flush=True)
            print(f"{len(fg.natives(with_fleet=True))} models")
        print(f"{share(rounds, 'with services', 'traffic', 'empty')}; load {os.getloadavg()[0]:.1f}")
        assert simulator.nasal_errors() == []


def main(*which):
    for each in cpu, frames:
        if each.__name__ in which or not which:
            each()


if __name__ == "__main__":
    main(*sys.argv[1:])
