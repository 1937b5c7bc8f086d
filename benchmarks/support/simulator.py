"""A bridge beside the simulator, and a count of its frames."""

import asyncio
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from threading import Event

from benchmarks.support.processes import main_thread_ms
from fgai.bridge.live import Bridge
from fgai.bridge.reporter import Silent
from fgai.link.installation import Installation
from fgai.link.udp import UdpTransport
from tests.support.paths import fg_root

FRAMES = "/test/frames"


@contextmanager
def bridge(simulator, *options):
    command = [sys.executable, "-m", "fgai", "run", *options]
    with subprocess.Popen(command, env=simulator.environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def bridge_within(simulator, settings, beside=None):
    """On a thread of this process. Gives its simulation; `beside` is a coroutine that runs with that."""
    port, ended = simulator.udp_port, Event()
    live = Bridge(UdpTransport(port), Installation(None, fg_root()), settings, Silent())

    async def serve():
        tasks = [
            asyncio.create_task(each) for each in (live.run(), beside and beside(live.simulation)) if each
        ]
        await asyncio.to_thread(ended.wait)
        for each in tasks:
            each.cancel()
        await asyncio.wait(tasks)

    with ThreadPoolExecutor() as pool:
        served = pool.submit(asyncio.run, serve())
        try:
            yield live.simulation
        finally:
            ended.set()
            served.result()


def count_frames(simulator):
    simulator.telnet.nasal(f"""
        var frames = props.globals.initNode("{FRAMES}", 0, "INT");
        globals.frame_counter = maketimer(0, func frames.increment());
        frame_counter.start();
        return "";
    """)


def frames_and_cpu_ms(simulator):
    """Both so far."""
    return simulator.telnet.number(FRAMES), main_thread_ms(simulator.process.pid)


def frame_ms(simulator, seconds):
    """CPU time a frame: the median over the seconds, in each of which all periodic work comes round."""
    readings = [frames_and_cpu_ms(simulator)]
    for _ in range(seconds):
        time.sleep(1)
        readings.append(frames_and_cpu_ms(simulator))
    return statistics.median((b_ms - a_ms) / (b - a) for (a, a_ms), (b, b_ms) in pairwise(readings))
