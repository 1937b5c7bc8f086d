"""Each job at a size that is large for real use, and at ten times that. Not for Windows.

    python -m benchmarks.scaling [WORD...]

Each run has a process of its own, and the two sizes take turns. Figures are medians of CPU time and of the
growth of the peak resident size: the least would favour the short runs, which may fall in a quiet moment.
The exit status is 1 if either grows much faster than the size.
"""

import gc
import json
import multiprocessing
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from fgai.authoring.adopt import adopt
from fgai.authoring.check import check
from fgai.authoring.compare import compare
from fgai.authoring.convert import convert
from fgai.authoring.object_set import ObjectSet
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.files.goals import read_goals
from fgai.goals.naval import NAVAL_NAMES
from fgai.link.installation import Installation
from stg_tools import edit
from stg_tools.property_list import read_property_list
from stg_tools.stg import read_stg
from tests.limits import inputs
from tests.limits.inputs import TILE, each, properties

ROUNDS = 3
MOST = 15.0  # times, for ten times the size: room for sorting, and for the processor's caches
LEAST_MB = 4.0  # less is lost in the allocator's own steps
NO_FLIGHTGEAR = Installation(None, None)


def static(count, model="Models/light.ac", apart_m=20):
    lines = (f"OBJECT_SHARED {model} {lon:.7f} {lat:.7f} 0 0\n" for lat, lon in inputs.spread(count, apart_m))
    return {TILE: "OBJECT_BASE t.btg\n" + "".join(lines), TILE.with_name("t.btg"): "", model: ""}


def at_stands(count, line):
    """An airport, and a line of text for the place of a jetway at each of its stands."""
    places = (
        inputs.place(east_m - 15, north_m + 30) for east_m, north_m, _ in inputs.grid(5 * count, count)[2]
    )
    return inputs.airport(5 * count, count), "".join(line.format(lat=lat, lon=lon) for lat, lon in places)


def static_jetways(count):
    files, lines = at_stands(
        count, "OBJECT_SHARED Models/Airport/Jetway/generic.xml {lon:.7f} {lat:.7f} 0 0\n"
    )
    return files | {TILE: "OBJECT_BASE t.btg\n" + lines}


def listed_jetways(count):
    place = "<latitude-deg>{lat}</latitude-deg><longitude-deg>{lon}</longitude-deg>"
    files, lines = at_stands(count, f"<jetway><model>generic</model>{place}</jetway>")
    return files | {"XMPL.jetways.xml": properties(lines)}


def ai_jetways(count):
    files, lines = at_stands(count, "#!OBJECT_AI jetways/generic-jetway.xml 0 {lon:.7f} {lat:.7f} 0 0\n")
    return files | {TILE: lines}


def two_sets(count):
    """All have one name, and each has moved."""
    a, b = inputs.objects(count), inputs.objects(count, apart_m=40.5)
    return {Path(side, name): data for side, files in (("a", a), ("b", b)) for name, data in files.items()}


def flights(count):
    fleets = each(inputs.aircraft("F{0}") + 10 * inputs.flight("A", "F{0}"), count // 10)
    return {inputs.TIMETABLE: inputs.timetable(fleets)}


def goals(count):
    return {"a": each("g{}={{objective_type=coast_defense min_priority=1 max_priority=2}}\n", count)}


def lanes(count):
    """Vans that drive 2 km north, side by side and 100 m apart."""
    plans = json.loads(inputs.mission(count, 3))["group"]
    for number, point in ((number, point) for number, plan in enumerate(plans) for point in plan["waypoint"]):
        point["longitude-deg"] = 0.0009 * number
    return {"m.json": json.dumps({"group": plans})}


def play(folder):
    world = Offline(NO_FLIGHTGEAR, [], Silent(), missions=[folder / "m.json"])
    return sum(len(outputs.events) for outputs in world.steps(300))


def command(folder):
    registry = Offline(NO_FLIGHTGEAR, [], Silent(), missions=[folder / "m.json"]).registry
    return [
        registry.execute(f"task {name} wait").ok for name in list(registry.simulation.world.entities)
    ].count(True)


# What is counted, how many, the files for a count, and the job.
JOBS = {
    "read STG lines": (50_000, static, lambda folder: read_stg(folder / TILE).records),
    "check STG lines": (2000, static, lambda folder: not list(check([folder / TILE], [], None))),
    "edit among STG lines": (20_000, static, lambda folder: edit.move(folder / TILE, 9, heading=5.0)),
    "read properties": (
        20_000,
        lambda count: {"a": properties("<a><b>1</b></a>" * (count // 2))},
        lambda folder: read_property_list(folder / "a").to_data(),
    ),
    "load a tile's objects": (1000, inputs.objects, lambda folder: inputs.read_tile(folder)[0]),
    "export objects": (300, inputs.objects, partial(inputs.export_as, "static")),
    "compare objects": (500, two_sets, lambda at: compare(*(ObjectSet(at / s, [], None) for s in "ab"))),
    "read ground network nodes": (1000, lambda count: inputs.airport(count, count // 5), inputs.read_airport),
    "adopt jetways": (100, static_jetways, lambda at: adopt("XMPL", at.with_name("o"), [at], None).jetways),
    "convert jetways": (
        100,
        listed_jetways,
        lambda at: convert(at / "XMPL.jetways.xml", at.with_name("o"), [at], NO_FLIGHTGEAR).jetways,
    ),
    "check jetways": (100, ai_jetways, lambda folder: [None, *check([folder / TILE], [], None)]),
    "read timetabled flights": (3000, flights, lambda folder: inputs.read_flights(folder)[0]),
    "read goals": (100, goals, lambda folder: read_goals(folder / "a", NAVAL_NAMES)),
    "check groups": (1000, lambda count: {"m.json": inputs.mission(count, 6)}, inputs.read_mission),
    "check waypoints": (100, lambda count: {"m.json": inputs.mission(50, count)}, inputs.read_mission),
    "simulate groups for 5 minutes": (100, lanes, play),
    "give each group a task": (300, lambda count: {"m.json": inputs.mission(count)}, command),
}  # fmt: skip


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def timed(name, folder):
    gc.freeze()  # or the collector's passes over the imports would count as the job's
    before_mb, before_s = peak_mb(), time.process_time()
    assert JOBS[name][2](folder), f"{name}: nothing came of it"
    return time.process_time() - before_s, peak_mb() - before_mb


def measure(pool, name, count):
    with tempfile.TemporaryDirectory() as folder:
        inputs.write(scenery := Path(folder, "scenery"), JOBS[name][1](count))
        return pool.apply(timed, (name, scenery))


def main(words):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([name for name in sys.modules if name.startswith(("fgai.", "tests."))])
    misses = []
    with context.Pool(1, maxtasksperchild=1) as pool:
        for name, (count, *_) in JOBS.items():
            if words and not any(word in name for word in words):
                continue
            runs = [(*measure(pool, name, count), *measure(pool, name, 10 * count)) for _ in range(ROUNDS)]
            small_s, small_mb, large_s, large_mb = map(median, zip(*runs, strict=True))
            times, memory = large_s / small_s, large_mb / max(small_mb, LEAST_MB)
            print(
                f"{name}, {count:,} and {10 * count:,}: "
                f"{small_s:.2f} and {large_s:.2f} s, {times:.1f} times; "
                f"{small_mb:.0f} and {large_mb:.0f} MB, {memory:.1f} times",
                flush=True,
            )
            if max(times, memory) > MOST:
                misses.append(name)
    if misses:
        sys.exit(f"More than {MOST:g} times: {'; '.join(misses)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
