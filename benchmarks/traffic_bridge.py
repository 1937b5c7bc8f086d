"""The live bridge's share of a core and its memory, at Heathrow with 1,300 movements a day. Linux only.

python -m benchmarks.traffic_bridge
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.traffic_day import PER_HOUR
from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import corpus
from tests.support.sky import survey
from tests.support.telnet import wait_until

WARM_UP_S, SPEED_UP = 900, 24  # until the flow is steady
SECONDS = 60


def family(pid):
    """With fgelev, if it has been started."""
    children = (file.read_text().split() for file in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(child for some in children for child in some)]


def cpu_s(pid):
    files = (file for each in family(pid) for file in Path(f"/proc/{each}/task").glob("*/schedstat"))
    return sum(int(file.read_text().split()[0]) for file in files) / 1e9


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def main():
    options = ["--lat=51.495", "--lon=-0.46", "--altitude=2500", f"--fg-scenery={corpus()}"]
    command = [sys.executable, "-m", "fgai", "run", "--traffic=EGLL", f"--movements-per-hour={PER_HOUR}"]
    with (
        screen() as display,
        FlightGear(display, ADDON, *options) as simulator,
        subprocess.Popen(command, env=simulator.environment, stdout=subprocess.DEVNULL) as bridge,
    ):
        try:
            fg = simulator.telnet
            wait_until(lambda: fg.number("/fgai/traffic/aircraft"), 90)
            fg.set("/sim/speed-up", SPEED_UP)
            time.sleep(WARM_UP_S / SPEED_UP)
            fg.set("/sim/speed-up", 1)
            time.sleep(5)
            before_s = cpu_s(bridge.pid)
            time.sleep(SECONDS)
            share, aircraft = (cpu_s(bridge.pid) - before_s) / SECONDS, survey(simulator)[1]
            print(f"{len(aircraft)} aircraft, {sum(each.speed_kt > 1 for each in aircraft)} moving")
            peaks = " + ".join(f"{peak_mb(each):.0f}" for each in family(bridge.pid))
            print(f"{share:.1%} of a core, {peaks} MB at the most; load {os.getloadavg()[0]:.1f}")
        finally:
            bridge.terminate()
        assert simulator.nasal_errors() == []


if __name__ == "__main__":
    main()
