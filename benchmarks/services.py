"""What tugs and services add to the traffic's frame cost and to the bridge's CPU time, at a full Heathrow.

python -m benchmarks.services

The viewer is over Terminal 5's stands. Linux only.
"""

import os
import statistics
import time

from benchmarks.support.processes import family_cpu_s
from benchmarks.support.simulator import bridge, count_frames, frames_and_cpu_ms
from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import corpus
from tests.support.telnet import wait_until

WARM_UP_S, SPEED_UP = 360, 12
SPELLS, SPELL_S = 16, 5


def frame_ms(simulator, spells):
    """The median of the spells' CPU time a frame."""
    costs_ms = []
    for _ in range(spells):
        frames, cpu_ms = frames_and_cpu_ms(simulator)
        time.sleep(SPELL_S)
        later, later_ms = frames_and_cpu_ms(simulator)
        costs_ms.append((later_ms - cpu_ms) / (later - frames))
    return statistics.median(costs_ms)


def measure(simulator, services):
    fg = simulator.telnet
    with bridge(simulator, "-c", f"traffic EGLL start='Mon 08:00' services={services}") as process:
        wait_until(lambda: float(fg.get("/fgai/traffic/aircraft") or 0) > 70, 240)
        fg.set("/sim/speed-up", SPEED_UP)
        time.sleep(WARM_UP_S / SPEED_UP)
        fg.set("/sim/speed-up", 1)
        time.sleep(SPELL_S)
        before_s, began_s = family_cpu_s(process.pid), time.monotonic()
        cost_ms = frame_ms(simulator, SPELLS)
        share = (family_cpu_s(process.pid) - before_s) / (time.monotonic() - began_s)
        print(f"services={services}: {len(fg.natives())} models, {cost_ms:.2f} ms a frame, CPU {share:.1%}")
    wait_until(lambda: not fg.natives(), 60)
    return cost_ms, share


def main():
    options = "--lat=51.472", "--lon=-0.482", "--altitude=300", f"--fg-scenery={corpus()}"
    with screen() as display, FlightGear(display, ADDON, *options) as simulator:
        count_frames(simulator)
        time.sleep(10)
        empty_ms = frame_ms(simulator, SPELLS // 4)
        (bare_ms, bare), (served_ms, served) = (measure(simulator, each) for each in ("false", "true"))
        print(f"an empty frame takes {empty_ms:.2f} ms")
        print(f"services add {(served_ms - bare_ms) / (bare_ms - empty_ms):.0%} to the traffic's frame cost")
        print(f"and {served / bare - 1:.0%} to the bridge's CPU time; load {os.getloadavg()[0]:.1f}")
        assert simulator.nasal_errors() == []


if __name__ == "__main__":
    main()
