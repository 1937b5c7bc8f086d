"""How late the live bridge's steps are while an airport opens. A mock simulator has 50 frames a second.

python -m benchmarks.opening
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time

from fgai.bridge.collector import collect_seldom
from fgai.world.geodesy import LatLon
from tests.support.mock_addon import MockAddon, until
from tests.support.paths import corpus, fg_root

PLACES = {"EGLL": LatLon(51.47, -0.46), "PHNL": LatLon(21.32, -157.92)}
GOAL_S = 0.1
FILLING_S = 10.0


async def measure(icao):
    addon = MockAddon(PLACES[icao], fg_root(), [corpus()])

    async def phase(name, work):
        addon.late_s.clear()
        began_s = time.monotonic()
        await work
        late_s = sorted(addon.late_s)
        print(
            f"  {name}: {time.monotonic() - began_s:.1f} s; late by {1000 * late_s[len(late_s) // 2]:.0f} ms "
            f"at the median and {1000 * late_s[-1]:.0f} ms at the most; "
            f"{sum(each > GOAL_S for each in late_s)} of {len(late_s)} over {1000 * GOAL_S:.0f} ms"
        )

    async def open_airport():
        reply = await addon.command(f"traffic {icao}")
        assert reply.startswith("ok"), reply
        await asyncio.sleep(0.001)  # the frame that the command itself has held up

    async with addon.running():
        await phase("before", asyncio.sleep(2))
        await phase("opening", open_airport())
        await phase("filling the stands", asyncio.sleep(FILLING_S))
        await until(lambda: addon.bridge.simulation.traffic.status()["aircraft"])


def main():
    """Each in a new process. The first has an empty cache on Linux, so it also indexes apt.dat."""
    with tempfile.TemporaryDirectory() as cache:
        for icao in ("EGLL", *PLACES):
            print(f"{icao}{'' if os.listdir(cache) else ', with no index'}", flush=True)
            command = [sys.executable, "-m", "benchmarks.opening", icao]
            subprocess.run(command, env=os.environ | {"XDG_CACHE_HOME": cache}, check=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        collect_seldom()
        asyncio.run(measure(sys.argv[1]))
    else:
        main()
