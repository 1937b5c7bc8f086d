"""Aircraft on routes: fgai beside BlueSky, and fgai at ten times the size. Not for Windows.

    python -m benchmarks.routes BLUESKY_PYTHON

Each case runs in a process of its own. BLUESKY_PYTHON is a Python that has bluesky-simulator.
"""

import json
import math
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SECONDS = 600
AIRCRAFT = 1000
LEGS = 5
SPEED_KT = 280


def routes(count):
    """Legs of 20 to 40 km with turns of up to 90 degrees and changes of height: (lat, lon, feet)."""
    rng = random.Random(1)
    for _ in range(count):
        lat, lon, course = rng.uniform(45, 55), rng.uniform(0, 20), rng.uniform(0, 360)
        route = []
        for _ in range(LEGS + 1):
            route.append((lat, lon, rng.choice([8000, 9000, 10_000])))
            degrees, course = rng.uniform(20, 40) / 111, course + rng.uniform(-90, 90)
            lat += degrees * math.cos(math.radians(course))
            lon += degrees * math.sin(math.radians(course)) / math.cos(math.radians(lat))
        yield route


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def in_fgai(count, folder):
    from fgai.bridge.offline import Offline
    from fgai.bridge.reporter import Silent
    from fgai.link.installation import Installation

    before_mb = peak_mb()
    keys = ("latitude-deg", "longitude-deg", "altitude-ft")
    groups = [
        {
            "name": f"A{number}",
            "type": "B738",
            "waypoint": [dict(zip(keys, point, strict=True)) | {"speed-kt": SPEED_KT} for point in route],
        }
        for number, route in enumerate(routes(count))
    ]
    Path(folder, "mission.json").write_text(json.dumps({"group": groups}))
    world = Offline(Installation(None, None), [], Silent(), missions=[Path(folder, "mission.json")])
    began = time.process_time()
    passed = sum(event.event == "waypoint" for outputs in world.steps(SECONDS) for event in outputs.events)
    return {"cpu_s": time.process_time() - began, "mb": peak_mb() - before_mb, "passed": passed - count}


def in_bluesky(count, folder):
    import bluesky

    bluesky.init(mode="sim", detached=True, workdir=folder)
    for number, (start, *rest) in enumerate(routes(count)):
        east = (rest[0][1] - start[1]) * math.cos(math.radians(start[0]))
        course = math.degrees(math.atan2(east, rest[0][0] - start[0])) % 360
        calibrated_kt = 245  # SPEED_KT at these heights
        lines = [f"CRE A{number} B738 {start[0]} {start[1]} {course} {start[2]} {calibrated_kt}"]
        lines += [f"ADDWPT A{number} {lat} {lon} {feet} {calibrated_kt}" for lat, lon, feet in rest]
        for line in [*lines, f"VNAV A{number} ON"]:
            bluesky.stack.stack(line)
    bluesky.sim.op()
    bluesky.sim.fastforward()
    bluesky.sim.step()
    assert bluesky.traf.ntraf == count
    began = time.process_time()
    while bluesky.sim.simt < SECONDS:
        bluesky.sim.step()
    return {
        "cpu_s": time.process_time() - began,
        "passed": sum(each.iactwp for each in bluesky.traf.ap.route),
    }


def measure(python, case, count):
    command = [python, "-m", "benchmarks.routes", "--case", case, str(count)]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1])
    memory = f", {result['mb']:.0f} MB" if "mb" in result else ""
    print(f"{case}, {count:,}: {result['cpu_s']:.1f} s of CPU, {result['passed']:,} waypoints passed{memory}")
    return result


def main(arguments):
    if arguments[:1] == ["--case"]:
        with tempfile.TemporaryDirectory() as folder:
            print(
                json.dumps({"fgai": in_fgai, "BlueSky": in_bluesky}[arguments[1]](int(arguments[2]), folder))
            )
        return
    if len(arguments) != 1:
        sys.exit(__doc__)
    ours, peer = measure(sys.executable, "fgai", AIRCRAFT), measure(arguments[0], "BlueSky", AIRCRAFT)
    large = measure(sys.executable, "fgai", 10 * AIRCRAFT)
    print(f"fgai is {peer['cpu_s'] / ours['cpu_s']:.1f} times as fast as BlueSky.")
    print(f"Ten times the aircraft: {large['cpu_s'] / ours['cpu_s']:.1f} times the time, ", end="")
    print(f"{large['mb'] / ours['mb']:.1f} times the memory.")


if __name__ == "__main__":
    main(sys.argv[1:])
