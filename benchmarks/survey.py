"""Is every airport alive? Two hours at each of a seeded sample of the corpus's half of the world.

python -m benchmarks.survey [TIMETABLED OTHERS [SEED]]
python -m benchmarks.survey HOURS ICAO ... [an argument of `traffic`, like wind=0/0 ...]

In the sample, each airport has 8 kt of wind from a direction of its own.
Each run is audited from its tracks, its events, and apt.dat's runways and pavement.
"""

import gc
import random
import re
import sys
import tarfile
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from rich.progress import track

from fgai.files.airport.finding import AirportFinder
from tests.support.audit import apt_dat, runway_use
from tests.support.paths import corpus, fg_root
from tests.support.traffic_day import Day

ALIVE = 0.95
WORLD = Path(tempfile.gettempdir(), "fgai-world")


@dataclass
class Result:
    icao: str
    source: str = "none"
    layout_s: float = 0.0
    due: int = 0
    flown: int = 0
    without_stand: int = 0
    rolled_m: tuple = (0.0, 0.0)
    faults: list = field(default_factory=list)
    cause: str = ""  # if it is not alive
    line: str = ""


def unpack_world():
    if not WORLD.is_dir():
        with (
            tempfile.TemporaryDirectory(dir=WORLD.parent) as folder,
            tarfile.open(corpus() / "world.tar.xz") as archive,
        ):
            archive.extractall(Path(folder, "world"))
            Path(folder, "world").rename(WORLD)


def sample(timetabled, others, seed):
    """Of the airports that have a runway in FlightGear. Also gives the timetables' flights at each."""
    files = (fg_root() / "AI" / "Traffic").glob("*/*.xml")
    flights = Counter(
        code.decode() for file in files for code in re.findall(rb"<port>(\w+)", file.read_bytes())
    )
    codes = sorted({file.name.split(".")[0] for file in WORLD.glob("Airports/*/*/*/*.xml")})
    codes = [code for code in codes if apt_dat.runways(_apt_dat(), code)]
    chance = random.Random(seed)
    served = chance.sample([code for code in codes if flights[code]], timetabled)
    return sorted(served, key=flights.get, reverse=True), chance.sample(
        [c for c in codes if not flights[c]], others
    )


def run(hours, arguments, icao):
    result = Result(icao)
    try:
        _run(result, hours, arguments.format(wind_deg=random.Random(icao).randrange(360)))
    except Exception:
        result.faults.append(traceback.format_exc(limit=-4))
    gc.collect()
    print(
        f"{icao} {result.source}, {result.layout_s:.1f} s: {result.line} {result.cause}",
        *result.faults[:3],
        sep="\n    ",
        flush=True,
    )
    return result


def _run(result, hours, arguments):
    began_s = time.process_time()
    result.source = AirportFinder([WORLD], fg_root())(result.icao).source
    result.layout_s = time.process_time() - began_s
    with tempfile.TemporaryDirectory() as folder:
        day = Day(folder, result.icao, None, [WORLD], fg_root())
        reply = day.registry.execute(f"traffic {result.icao} {arguments}")
        if not reply.ok:
            result.cause = _kind(reply.text)
            return
        day.read_scenery().run(round(hours * 3600))
        if not day.said("activated"):
            result.line = "nothing is due"
            return
        report = day.audit(icao=result.icao, paving=_apt_dat())
    result.due, result.flown = report.scheduled, report.scheduled - len(report.incomplete)
    result.without_stand = sum(not each.had_stand for each in report.flights if each.late_s is not None)
    result.rolled_m, result.faults = report.rolled_m, list(map(str, report.faults))
    if result.flown < ALIVE * result.due:
        said = [
            day.said("waiting", id=fault.ids[0])[-1:] or [{"reason": "it is late"}]
            for fault in report.incomplete
        ]
        result.cause = Counter(_kind(each[0]["reason"]) for each in said).most_common(1)[0][0]
    kinds = ", ".join(
        f"{kind}s {report.share_of(kind):.1%}, {report.median_late_s(kind) / 60:.0f} min late"
        for kind in ("arrival", "departure")
    )
    hourly = runway_use.per_hour([each.record() for each in day.events], 1800, hours * 3600)
    result.line = (
        f"{result.due} due, {result.without_stand} with no stand; {kinds}; {hourly:.0f} an hour; "
        f"{report.go_arounds} go-arounds; {report.rolled_m[1] / max(report.rolled_m[0], 1):.2%} paved; "
        f"{time.process_time() - began_s:.0f} s"
    )


def _apt_dat():
    return fg_root() / "Airports" / "apt.dat.gz"


def _kind(reason):
    return re.sub(r'"[^"]*"|\b[A-Z]*\d\w*|\b[A-Z]{4}\b', "_", reason)


def summary(name, results):
    dead = [each for each in results if each.cause]
    busy, due = (
        [each for each in results if each.due or each.cause],
        max(sum(each.due for each in results), 1),
    )
    print(
        f"{name}: {len(results)} airports, {len(busy)} with flights due;",
        dict(Counter(each.source for each in results)),
    )
    alive, their_share = 1 - len(dead) / max(len(busy), 1), 1 - sum(each.due for each in dead) / due
    flown, without_stand = sum(each.flown for each in results), sum(each.without_stand for each in results)
    print(f"  alive: {alive:.1%} of those, with {their_share:.1%} of the movements")
    print(f"  flown: {flown / due:.1%} of {due}; {without_stand} with no stand")
    for cause, count in Counter(each.cause for each in dead).most_common():
        print(f"  {count} not alive: {cause}")


def main(arguments):
    unpack_world()
    if all(word.isdigit() and len(word) < 4 for word in arguments):
        numbers, hours, given = (
            [*map(int, arguments), *(300, 100, 0)[len(arguments) :]],
            2.0,
            "wind={wind_deg}/8",
        )
        groups = dict(zip(("timetabled", "others"), sample(*numbers), strict=True))
    else:
        hours, given = float(arguments[0]), " ".join(word for word in arguments if "=" in word)
        groups = {"named": [word for word in arguments[1:] if "=" not in word]}
    apt_dat.rows(_apt_dat(), "")  # the workers share it
    with ProcessPoolExecutor() as pool:
        runs = {name: pool.map(partial(run, hours, given), codes) for name, codes in groups.items()}
        results = {name: list(track(each, name, len(groups[name]))) for name, each in runs.items()}
    every = [result for each in results.values() for result in each]
    for name, each in results.items():
        summary(name, each)
    all_m, paved_m = np.sum(
        [(1e-9, 0.0), *(each.rolled_m for each in every if each.source == "derived")], axis=0
    )
    times_s = [each.layout_s for each in every]
    print(f"derived layouts: wheels on the pavement for {paved_m / all_m:.2%} of {all_m / 1000:.0f} km")
    print(f"layouts: {np.median(times_s):.2f} s at the median, {max(times_s):.1f} s at the worst")
    print(f"{sum(len(each.faults) for each in every)} faults")
    return any(each.faults for each in every)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
