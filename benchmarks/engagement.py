"""What it costs to look for targets: `python -m benchmarks.engagement`. Exit 1 if any case scales badly."""

import gc
import math
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from fgai.behaviours.combat.engage import EngageTargets
from fgai.bridge.collector import collect_seldom
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.sim.simulation import Inputs, Simulation
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track

FEW, MANY, MOST = 200, 2000, 12.0
FIRST_S, WHOLE_S = 3, 30  # simulated; all choose their first targets in the first
ROUNDS = 3
SPEED_MPS, DRIVE_S = 10.0, 1000.0

CASES: dict[str, Callable[[int], float]] = {  # the side of the square, for so many units
    "One to 400 km², most looking": lambda count: 20_000 * math.sqrt(count),
    "One to 25 km², most fighting": lambda count: 5000 * math.sqrt(count),
    "All in 4 km², each in sight of all": lambda count: 2000,
}


class Cost(NamedTuple):
    first_s: float
    whole_s: float
    fighting: float  # units, at the end


def field(count: int, side_m: float, seed: int) -> Simulation:
    """Tanks of two countries, driving about a square. None is ever destroyed or out of ammunition."""
    simulation = new_simulation(AirportFinder([]))
    world, draw = simulation.world, random.Random(seed)
    world.ground.oracle = lambda point: 0.0
    changes = {"hit_points": 1e9, "ammunition": 10**6, "weapon_range_m": 5000.0}
    type_ = simulation.types["TANK"].model_copy(update=changes)
    for number in range(count):
        unit = world.add(Vehicle(f"T{number}", type_))
        unit.set("country", ("RED", "BLUE")[number % 2])
        place = offset(LatLon(45.0, 10.0), 0.0, draw.uniform(0, side_m), draw.uniform(0, side_m))
        course_deg = draw.uniform(0, 360)
        ends = (place, offset(place, course_deg, SPEED_MPS * DRIVE_S))
        unit.move(Track((0.0, DRIVE_S), [Pose(*end, 0.0, course_deg, speed_mps=SPEED_MPS) for end in ends]))
        unit.guided = True  # it keeps to that line until it fights, so that no route is planned
        simulation.tasks.start(unit, EngageTargets())
    return simulation


def play(simulation: Simulation, seconds: int) -> float:
    """The processor time, with that for collecting its own garbage."""
    began_s = time.process_time()
    for _ in range(seconds):
        simulation.step(1.0, Inputs())
    gc.collect(1)
    return time.process_time() - began_s


def fighting(simulation: Simulation) -> int:
    return sum(unit.properties["combat/state"] != "idle" for unit in simulation.world.all(Vehicle))


def one_round(side_m: Callable[[int], float], seed: int) -> tuple[Cost, Cost]:
    """Each tenth of the large field's time is followed by a whole small one, so a busy machine slows both."""
    large, large_s, few = field(MANY, side_m(MANY), seed), [], []
    gc.collect()
    for number in range(WHOLE_S // FIRST_S):
        large_s.append(play(large, FIRST_S))
        small = field(FEW, side_m(FEW), seed + number)
        gc.collect(1)
        first_s = play(small, FIRST_S)
        few.append(Cost(first_s, first_s + play(small, WHOLE_S - FIRST_S), fighting(small)))
    return Cost(*map(statistics.mean, zip(*few, strict=True))), Cost(
        large_s[0], sum(large_s), fighting(large)
    )


def compare(title: str, side_m: Callable[[int], float]) -> float:
    """Both sizes play the same seconds: a tank that brakes to fire costs more than one at rest."""
    rounds = [one_round(side_m, 100 * number) for number in range(ROUNDS)]
    print(title)
    for count, costs in zip((FEW, MANY), zip(*rounds, strict=True), strict=True):
        first_s, whole_s, units = map(statistics.median, zip(*costs, strict=True))
        print(
            f"  {count:5} units, {units:4.0f} fighting: {whole_s / WHOLE_S * 1e3:5.1f} ms a second;"
            f" the first {FIRST_S} s take {first_s * 1e3:.0f} ms"
        )
    ratio = statistics.median(many.whole_s / few.whole_s for few, many in rounds)
    first = statistics.median(many.first_s / few.first_s for few, many in rounds)
    print(f"  ratio {ratio:.1f} (at most {MOST:g}); of the first {FIRST_S} s alone, {first:.1f}")
    return ratio


def main() -> int:
    collect_seldom()  # as the bridge and `fgai simulate` do
    ratios = [compare(title, side_m) for title, side_m in CASES.items()]
    return int(max(ratios) > MOST)


if __name__ == "__main__":
    sys.exit(main())
