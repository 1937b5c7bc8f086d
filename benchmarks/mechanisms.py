"""What idle mechanisms cost: `python -m benchmarks.mechanisms`."""

import time
from pathlib import Path

from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.definitions import DefinitionReader
from fgai.scenery.objects import Placement
from fgai.sim.simulation import Inputs
from fgai.world.track import Pose
from stg_tools.stg import Record

STEPS = 2000


def main() -> None:
    reader, user = DefinitionReader([], None), Pose(59.95, -20.0, 0.0, 0.0, speed_mps=10.0)
    records = [Record(1, "OBJECT_AI", f"mechanisms/{name}.xml", 0, 0, 0, 0) for name in ("crane", "bridge")]
    kinds = [reader.place(record, Path("1.stg")).definition for record in records]
    for count in (10, 1000, 10_000):
        poses = (Pose(60 + n // 100 * 5e-4, -20 + n % 100 * 1e-3, 0.0, 0.0) for n in range(count))
        tiles = {1: [Placement(kinds[n % 2], pose, "") for n, pose in enumerate(poses)]}
        simulation, began_s = new_simulation(AirportFinder([])), time.process_time()
        simulation.step(5, Inputs(user, user, tiles=tiles))
        simulation.step(5, Inputs(user, user))
        paged_s = time.process_time()
        for _ in range(STEPS):
            simulation.step(1, Inputs(user, user))
        step_us = (time.process_time() - paged_s) / STEPS * 1e6
        print(f"{count:6} mechanisms: paged in in {paged_s - began_s:.2f} s, then {step_us:.0f} µs a second")


if __name__ == "__main__":
    main()
