"""The live bridge's share of a core and its memory, with all London's airports awake. Linux only.

python -m benchmarks.traffic_bridge
"""

import os
import time

from benchmarks.support.processes import family, family_cpu_s, resident_mb
from benchmarks.support.simulator import bridge
from benchmarks.survey import WORLD, unpack_world
from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import corpus
from tests.support.sky import survey
from tests.support.telnet import wait_until

WARM_UP_S, SPEED_UP = 900, 12  # until the flow is steady
SECONDS = 60


def main():
    unpack_world()
    options = ["--lat=51.495", "--lon=-0.46", "--altitude=2500", "--start-date-gmt=2024:06:21:08:00:00"]
    options += [f"--fg-scenery={each}" for each in (WORLD, corpus())]
    with (
        screen() as display,
        FlightGear(display, ADDON, *options) as simulator,
        bridge(simulator, "--traffic=auto") as process,
    ):
        fg = simulator.telnet
        wait_until(lambda: {"EGLL", "EGKK", "EGSS"} <= set(fg.get("/fgai/traffic/awake").split()), 300)
        time.sleep(30)
        fg.set("/sim/speed-up", SPEED_UP)
        time.sleep(WARM_UP_S / SPEED_UP)
        fg.set("/sim/speed-up", 1)
        time.sleep(5)
        before_s = family_cpu_s(process.pid)
        time.sleep(SECONDS)
        share, aircraft = (family_cpu_s(process.pid) - before_s) / SECONDS, survey(simulator)[1]
        print("awake:", fg.get("/fgai/traffic/awake"))
        print(f"{len(aircraft)} aircraft drawn, {sum(each.speed_kt > 1 for each in aircraft)} moving")
        peaks = " + ".join(str(resident_mb(each, peak=True)) for each in family(process.pid))
        print(f"{share:.1%} of a core, {peaks} MB at the most; load {os.getloadavg()[0]:.1f}")
        assert simulator.nasal_errors() == []


if __name__ == "__main__":
    main()
