"""What a commander's look costs: `python -m benchmarks.commanders`. Exit 1 if it scales badly."""

import gc
import json
import math
import random
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from fgai.bridge.missions import load_missions, start_mission
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.sim.simulation import Inputs, Simulation
from fgai.world.geodesy import LatLon, offset

FEW, MANY, MOST = 100, 1000, 15.0
SPACING_M, LOOKS = 8000.0, 9
COUNTRIES = ("ENG", "GER")
GOALS = "".join(
    f"{name} = {{ objective_type = {name} min_priority = 0 max_priority = 10 }}\n"
    for name in ("convoy_protection", "convoy_raiding")
)


def fleet(count: int) -> Simulation:
    """Single ships of two countries, a third of them convoys, and a commander for each."""
    draw, side_m, groups = random.Random(1), SPACING_M * math.sqrt(count), []
    for number in range(count):
        start = offset(LatLon(50.0, -30.0), 0.0, draw.uniform(0, side_m), draw.uniform(0, side_m))
        is_convoy = number % 3 == 0
        route = [start, offset(start, 90.0, 20_000)] if is_convoy else [start]
        waypoints = [{"latitude-deg": lat_deg, "longitude-deg": lon_deg} for lat_deg, lon_deg in route]
        type_, country = "CARGO" if is_convoy else "FRIGATE", COUNTRIES[number % 2]
        groups.append({"name": f"S{number}", "type": type_, "country": country, "waypoint": waypoints})
    commanders = [{"country": country, "goals": "goals.txt"} for country in COUNTRIES]
    simulation = new_simulation(AirportFinder([]))
    simulation.world.ground.oracle = lambda point: 0.0
    with TemporaryDirectory() as folder:
        Path(folder, "goals.txt").write_text(GOALS)
        (file := Path(folder, "fleet.json")).write_text(
            json.dumps({"group": groups, "commander": commanders})
        )
        (mission,) = load_missions(simulation, [file])
    start_mission(simulation, mission, sys.exit)
    simulation.step(6.0, Inputs())
    return simulation


def look_s(simulation: Simulation) -> float:
    gc.collect()
    began_s = time.process_time()
    for commander in simulation.theatre.commanders.values():
        commander.replan()
    return time.process_time() - began_s


def main() -> int:
    fleets = fleet(FEW), fleet(MANY)
    rounds = [[look_s(each) for each in fleets] for _ in range(LOOKS)]
    costs_s = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for count, each, cost_s in zip((FEW, MANY), fleets, costs_s, strict=True):
        entries = [entry for commander in each.theatre.commanders.values() for entry in commander.entries]
        served = sum(bool(entry.served_by) for entry in entries)
        print(f"{count:5} ships, {served} of {len(entries)} objectives served: {cost_s * 1e3:.1f} ms a look")
    print(f"ratio {(ratio := costs_s[1] / costs_s[0]):.1f} (at most {MOST:g})")
    return int(ratio > MOST)


if __name__ == "__main__":
    sys.exit(main())
