"""What tugs and services add to the traffic's frame cost and to the bridge's CPU time, at a full Heathrow.

python -m benchmarks.services

The viewer is among Terminal 5's stands. For the frames, the vehicles and the aircraft of one running world
are hidden and shown by turns. Linux only.
"""

import os
import time
from contextlib import contextmanager
from unittest.mock import patch

from benchmarks.support.rounds import share
from benchmarks.support.simulator import bridge_within, count_frames, frame_ms
from fgai.apron import handling
from fgai.bridge.settings import Settings
from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import corpus
from tests.support.telnet import wait_until

WARM_UP_S, SPEED_UP, CPU_FOR_S = 480, 12, 180
ROUNDS, SECONDS, SETTLE_S = 9, 3, 3


@contextmanager
def heathrow(simulator, services):
    fg, line = simulator.telnet, f"traffic EGLL start='Mon 08:00' services={services}"
    with bridge_within(simulator, Settings([], [line], None, simulator.udp_port, 0)) as simulation:
        wait_until(lambda: float(fg.get("/fgai/traffic/aircraft") or 0) > 70, 240)
        fg.set("/sim/speed-up", SPEED_UP)
        wait_until(lambda: simulation.world.now_s > WARM_UP_S, 240)
        fg.set("/sim/speed-up", 1)
        time.sleep(SETTLE_S)
        before_s = time.process_time()
        time.sleep(CPU_FOR_S)
        cpu = (time.process_time() - before_s) / CPU_FOR_S
        models = len(fg.natives(with_fleet=True))
        print(f"services={services}: {models} models, {cpu:.1%} of a core", flush=True)
        yield simulation, cpu
    wait_until(lambda: not fg.natives(with_fleet=True), 60)


def one_round(simulator, sky):
    def settled_ms():
        time.sleep(SETTLE_S)
        return frame_ms(simulator, SECONDS)

    with patch.multiple(handling, SHOWN_M=0.0, HIDDEN_M=0.0):
        with patch.object(sky, "most", 0):
            empty_ms = settled_ms()
        time.sleep(SETTLE_S)
        traffic_ms = settled_ms()
    return {"empty": empty_ms, "traffic": traffic_ms, "with services": settled_ms()}


def main():
    options = "--lat=51.4722", "--lon=-0.481", "--altitude=3", f"--fg-scenery={corpus()}"
    with screen() as display, FlightGear(display, ADDON, *options) as simulator:
        count_frames(simulator)
        with heathrow(simulator, "false") as (_, bare):
            pass
        with heathrow(simulator, "true") as (simulation, served):
            print(f"services add {served / bare - 1:.0%} to the bridge's CPU time", flush=True)
            simulator.telnet.set("/sim/frame-rate-throttle-hz", 0)
            rounds = [one_round(simulator, simulation.traffic.region.sky) for _ in range(ROUNDS)]
        print(f"{share(rounds, 'with services', 'traffic', 'empty')}; load {os.getloadavg()[0]:.1f}")
        assert simulator.nasal_errors() == []


if __name__ == "__main__":
    main()
