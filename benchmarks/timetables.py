"""How long an airport's timetable takes to read, and how full it keeps the apron.

python -m benchmarks.timetables [ICAO...]
"""

import sys
import time
from itertools import accumulate, takewhile
from statistics import median

from fgai.files.airport.finding import AirportFinder
from fgai.files.liveries import Liveries
from fgai.files.timetables import read_timetable
from fgai.files.types import load_types
from fgai.traffic.schedule.timetable import WEEK_S
from tests.support.paths import corpus, fg_root


def main(codes):
    root = fg_root()
    print("airport read_s movements_a_day unpaired median_stay_min least_on_ground peak stands problems")
    for icao in codes:
        start_s = time.process_time()
        timetable = read_timetable(icao, [root], Liveries(load_types(), [root]).type_of)
        read_s = time.process_time() - start_s
        week = timetable.fleet()
        stays_s = [v.departure.time_s - v.begin_s for v in week if v.arrival and v.departure]
        movements = len(week) + len(stays_s)
        changes = sorted(
            change
            for v in takewhile(lambda v: v.begin_s < WEEK_S, timetable.visits(0))
            for change in ((v.begin_s, 1), (v.departure.time_s if v.departure else v.begin_s + 3600, -1))
        )
        totals = zip(changes, accumulate(step for _, step in changes), strict=True)
        present = [total for (time_s, _), total in totals if 0 < time_s < WEEK_S] or [0]
        print(
            f"{icao} {read_s:.1f} {movements / 7:.0f} {(len(week) - len(stays_s)) / max(movements, 1):.1%}",
            round(median(stays_s or [0]) / 60), min(present), max(present),
            len(AirportFinder([corpus()], root)(icao).stands), len(timetable.problems),
        )  # fmt: skip


if __name__ == "__main__":
    main(sys.argv[1:] or ["BIKF", "PHNL", "EGLL", "EHAM", "EDDF"])
