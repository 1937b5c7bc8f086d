"""Do the jetways dock? Every list in the corpus's half of the world, or every Nth, or those named.

python -m benchmarks.jetway_survey [N | ICAO ...]

Each jetway that has a verdict is tried: its aircraft is parked on its stand, and it is told to dock.
"""

import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.survey import WORLD, unpack_world
from fgai.files.airport.finding import AirportFinder
from fgai.files.jetways_xml import read_jetways
from fgai.surface.surface import Surface
from fgai.world.errors import FgaiError
from tests.support.jetway_trials import try_all
from tests.support.paths import fg_root
from tests.support.traffic_day import Day

DOCK, JOINED, MADE, CHANGED, WRONG = (
    "dock",
    "at a stand that lines lead to",
    "at a new stand",
    "changed",
    "WRONG",
)


def run(file):
    icao, began_s, counts = file.name.split(".")[0], time.process_time(), Counter()
    counts["all"] = len(read_jetways(file)[0])
    try:
        airport = AirportFinder([WORLD], fg_root())(icao)
        took_s, reached = time.process_time() - began_s, Surface(airport).reached
        verdicts = [(each.name, each.stand, each.type) for each in airport.jetways]
        with tempfile.TemporaryDirectory() as folder:
            failures = try_all(Day(folder, icao, None, [WORLD], fg_root()), icao, verdicts)
    except FgaiError:
        return counts + Counter({"FlightGear does not know the airport": counts["all"]})
    except Exception:
        print(icao, traceback.format_exc(limit=-4))
        return counts + Counter({WRONG: counts["all"]})
    counts["all"] = len(airport.jetways)
    for each in airport.jetways:
        counts[each.reason or (WRONG if each.name in failures else DOCK)] += 1
        counts[CHANGED] += bool(each.changes)
        if each.stand:
            counts[JOINED] += each.stand in reached
            counts[MADE] += airport.stand(each.stand).node not in airport.lines
    print(f"{icao} {airport.source}, {took_s:.1f} s:", dict(+counts), *failures.items(), flush=True)
    return counts


def main(arguments):
    unpack_world()
    files = sorted(WORLD.glob("Airports/*/*/*/*.jetways.xml"), key=lambda file: -file.stat().st_size)
    if arguments and arguments[0].isdigit():
        files = files[:: int(arguments[0])]
    elif arguments:
        files = [file for file in files if file.name.split(".")[0] in arguments]
    with ProcessPoolExecutor() as pool:
        counts = sum(pool.map(run, files), Counter())
    for what, count in counts.most_common():
        print(f"{count:6} {count / counts['all']:6.1%} {what}")
    return bool(counts[WRONG])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
