"""What MQTT costs the world's thread with 500 moving entities: `python -m benchmarks.mqtt`."""

import asyncio
import subprocess
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from fgai.api.mqtt import front_end
from fgai.bridge.hub import Hub
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.link.installation import Installation
from fgai.sim.simulation import Inputs
from fgai.world.entity import Entity
from fgai.world.track import Pose, Track
from tests.support.mosquitto import Mosquitto

ENTITIES, FLOOD, STEP_S, STEPS = 500, 100_000, 0.05, 160


async def measure(label, serving, flood=None):
    offline = Offline(Installation(None, None), [], Silent())
    simulation, hub = offline.simulation, Hub(offline.playing, Silent())
    for number in range(ENTITIES):
        track = Track((0, 1000), (Pose(52, 0, 0, 0), Pose(53, 0, 0, 0)))
        simulation.world.add(Entity(str(number))).move(track)
    late_ms = []
    async with serving(hub):
        await asyncio.sleep(2)
        if flood:
            await asyncio.to_thread(flood)
        world_s, process_s, start_s = time.thread_time(), time.process_time(), time.perf_counter()
        for _ in range(STEPS):
            due_s = time.perf_counter() + STEP_S
            await asyncio.sleep(STEP_S)
            late_ms.append(1000 * (time.perf_counter() - due_s))
            hub.stepped(simulation.step(STEP_S, Inputs()))
        span_s = time.perf_counter() - start_s
        print(
            f"{label}: a step is late by {np.median(late_ms):.1f} ms (median), "
            f"{np.percentile(late_ms, 99):.1f} ms (99th percentile); of a core, the world's thread takes "
            f"{(time.thread_time() - world_s) / span_s:.1%}, "
            f"the process {(time.process_time() - process_s) / span_s:.1%}"
        )


async def main():
    with tempfile.TemporaryDirectory() as folder, Mosquitto(Path(folder)) as broker:
        sender = ["mosquitto_pub", "-h", "127.0.0.1", "-p", str(broker.port), "-t", "fgai/commands/flood"]
        sender += ["-m", "show 1", "--repeat", str(FLOOD)]
        await measure("no MQTT", nullcontext)
        await measure("MQTT", front_end(broker.url))
        await measure("flooded", front_end(broker.url), lambda: subprocess.run(sender, check=True))


if __name__ == "__main__":
    asyncio.run(main())
