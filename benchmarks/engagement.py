"""What it costs to look for targets: `python -m benchmarks.engagement`. Exit 1 if looking scales badly."""

import math
import random
import statistics
import sys
import time

from fgai.behaviours.combat.engage import EngageTargets
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.sim.simulation import Inputs
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track

COUNTS, MOST = (200, 2000), 12.0
UNIT_SECONDS, ROUNDS = 16_000, 7  # in a round, so that both fields are timed for about as long
SPEED_MPS, DRIVE_S = 10.0, 1000.0


class Field:
    """Tanks of two countries, driving about a square. None is ever destroyed or out of ammunition."""

    def __init__(self, count: int, side_m: float) -> None:
        self.simulation = simulation = new_simulation(AirportFinder([]))
        world, draw = simulation.world, random.Random(1)
        world.ground.oracle = lambda point: 0.0
        changes = {"hit_points": 1e9, "ammunition": 10**6, "weapon_range_m": 5000.0}
        type_ = simulation.types["TANK"].model_copy(update=changes)
        for number in range(count):
            unit = world.add(Vehicle(f"T{number}", type_))
            unit.set("country", ("RED", "BLUE")[number % 2])
            place = offset(LatLon(45.0, 10.0), 0.0, draw.uniform(0, side_m), draw.uniform(0, side_m))
            course_deg = draw.uniform(0, 360)
            ends = (place, offset(place, course_deg, SPEED_MPS * DRIVE_S))
            unit.move(
                Track((0.0, DRIVE_S), [Pose(*end, 0.0, course_deg, speed_mps=SPEED_MPS) for end in ends])
            )
            unit.guided = True  # it keeps to that line, so that no route is planned
            simulation.tasks.start(unit, EngageTargets())
        self.first_s = self.cost_s(3) * 3

    @property
    def fighting(self) -> int:
        return sum(unit.properties["combat/state"] != "idle" for unit in self.simulation.world.all(Vehicle))

    def cost_s(self, seconds: int) -> float:
        """Of one simulated second."""
        began_s = time.process_time()
        for _ in range(seconds):
            self.simulation.step(1.0, Inputs())
        return (time.process_time() - began_s) / seconds


def compare(title: str, few: Field, many: Field) -> float:
    """The median of several rounds, taken in turn so that a busy machine slows both alike."""
    rounds = [
        (few.cost_s(UNIT_SECONDS // COUNTS[0]), many.cost_s(UNIT_SECONDS // COUNTS[1])) for _ in range(ROUNDS)
    ]
    few_s, many_s = map(statistics.median, zip(*rounds, strict=True))
    print(title)
    for count, field, cost_s in zip(COUNTS, (few, many), (few_s, many_s), strict=True):
        print(
            f"  {count:5} units, {field.fighting:4} fighting: {cost_s * 1e3:6.1f} ms a second;"
            f" the first 3 s take {field.first_s * 1e3:.0f} ms"
        )
    print(f"  ratio {many_s / few_s:.1f}")
    return many_s / few_s


def main() -> int:
    ratio = compare("One to 400 km², most looking", *(Field(n, 20_000 * math.sqrt(n)) for n in COUNTS))
    compare("One to 25 km², most fighting", *(Field(n, 5000 * math.sqrt(n)) for n in COUNTS))
    compare("All in 4 km², each in sight of all", *(Field(n, 2000) for n in COUNTS))
    return int(ratio > MOST)


if __name__ == "__main__":
    sys.exit(main())
