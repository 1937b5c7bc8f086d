"""A live bridge's CPU time with 1 mirror and with 20, over TLS: `python -m benchmarks.mirrors`. Linux only.

The bridge runs a busy Keflavik for a made-up simulator, in a process of its own. The mirrors share this one.
They first have no simulator; and then each has a made-up one, whose pilot is parked or flies nearby.
"""

import asyncio
import multiprocessing
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.support.processes import family_cpu_s
from fgai.bridge.collector import collect_seldom
from fgai.world.geodesy import LatLon, offset
from tests.support.mirrors import LOGIN, Simulator, bridge, mirror, until, url
from tests.support.mosquitto import Mosquitto
from tests.support.paths import fg_root

APRON = LatLon(63.9947, -22.6245)
AIRLINER = {"/fgai/user/names": "BIKF|737-800|", "/fgai/user/facts": "nose=-4.12 wheelbase=15.55 height=3"}
MANY, ROUNDS, WARM_UP_S, SETTLE_S, SECONDS = 20, 2, 20, 13, 15


class NoSimulator(Simulator):
    def send(self, packet):
        pass


def serve(address):
    async def run():
        values = AIRLINER | {"/sim/time/gmt": "2024-06-21T13:00:00", "/fgai/traffic/wind": "270 5"}
        host = Simulator((*offset(APRON, 0, 500), 140, 0, 0), 0, values, frame_s=0.1, ground_m=40)
        async with bridge(address, host, [], ["traffic BIKF movements-per-hour=30"], fg_root()):
            await asyncio.Event().wait()

    collect_seldom()
    asyncio.run(run())


def piloted(number):
    if number % 2:
        return Simulator((*offset(APRON, 18 * number, 9000), 3000, 0, 200), 0, AIRLINER, 0.1, height_ft=2800)
    return Simulator((*offset(APRON, 60, 400 + 70 * number), 140, 0, 0), 0, AIRLINER, 0.1)


async def share(address, pid, simulators):
    """Of a core. The mirrors of the turn before are dropped while these settle."""
    async with AsyncExitStack() as mirrors:
        for number, simulator in enumerate(simulators):
            await mirrors.enter_async_context(mirror(address, simulator, f"m{number}"))
        await until(lambda: all("Showing the bridge's world." in each.said for each in simulators))
        await asyncio.sleep(SETTLE_S)
        before_s = family_cpu_s(pid)
        await asyncio.sleep(SECONDS)
        assert not [text for each in simulators for text in each.said if "silent" in text or "lost" in text]
        assert all(isinstance(each, NoSimulator) or len(each.objects) > 10 for each in simulators)
        return (family_cpu_s(pid) - before_s) / SECONDS


async def measure(address, pid):
    await asyncio.sleep(WARM_UP_S)
    for label, make in ("no simulators", lambda _: NoSimulator((0,) * 5, frame_s=1)), ("pilots", piloted):
        shares = {1: 0.0, MANY: 0.0}
        for count in [1, MANY, MANY, 1] * (ROUNDS // 2):  # in this order, a trend in the traffic cancels out
            shares[count] += await share(address, pid, [make(number) for number in range(count)]) / ROUNDS
        one, many = shares.values()
        print(f"{label}: {one:.1%} of a core with 1 mirror, {many:.1%} with {MANY}: {many / one:.2f} times")


def main():
    with tempfile.TemporaryDirectory() as folder, Mosquitto(Path(folder), LOGIN, tls=True) as broker:
        process = multiprocessing.Process(target=serve, args=[url(broker)])
        process.start()
        try:
            asyncio.run(measure(url(broker), process.pid))
        finally:
            process.kill()


if __name__ == "__main__":
    main()
