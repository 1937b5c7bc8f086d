"""What jetways cost traffic, at a made-up airport with 137 of them: pairs that must take turns, along piers.

python -m benchmarks.gates
"""

import time

from fgai.files.airport.finding import AirportFinder
from fgai.files.types import load_types
from fgai.jetways.docking.gate import ConnectJetways, ReleaseJetways
from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import Jetway, shifted
from fgai.scenery.objects import Definition, Placement
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track
from fgai.world.world import World

JETWAYS = 137
PAIR = ((47.0, -14.0), (39.0, -22.0))  # north and east of their stand


def main():
    world = World()
    manager = TaskManager(world, AirportFinder([], None), [])
    places = (
        offset(LatLon(51.0, 0.0), 0.0, 250.0 * (n // 12), 75.0 * (n % 12)) for n in range(JETWAYS // 2 + 1)
    )
    stands = [Pose(*place, 0.0, 0.0) for place in places]
    for number in range(JETWAYS):
        pose = Pose(*offset(stands[number // 2].position, 0.0, *PAIR[number % 2]), 0.0, 0.0)
        world.add(Jetway(Placement(Definition(f"Gate {number}", "", type="jetway"), pose, "")))
    jetways = list(world.all(Jetway))
    for type_ in map(load_types().get, ("B738", "B77W")):
        start_s = time.process_time()
        stops = [shifted(stand, gate_stop_m(jetways, stand, type_)) for stand in stands]
        found_s = time.process_time()
        for stop in stops:
            aircraft = world.add(Vehicle("FGAI1", type_))
            aircraft.move(Track.at_rest(stop))
            for task in (ConnectJetways(), ReleaseJetways()):
                manager.start(aircraft, task)
                manager.advance_to(world.now_s + 300)
            world.remove(aircraft)
        stop_ms, visit_ms = (
            1000 * s / len(stands) for s in (found_s - start_s, time.process_time() - found_s)
        )
        doors = sum(event.event == "docked" for event in world.take_events()) / len(stands)
        print(f"{type_.name}, {doors:.1f} doors: {stop_ms:.1f} ms for a stop,", end=" ")
        print(f"{visit_ms:.1f} ms to dock and retract.")


if __name__ == "__main__":
    main()
