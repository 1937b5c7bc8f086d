"""The audit of missions, commanded aircraft and vehicles among the traffic, at real airports.

python -m tests.traffic.mixed_hours [SEEDS [ICAO ...]]

For each seed an airport has one run with visitors, and one with random orders. The terrain is FlightGear's,
where it has any. It prints a row of the table in docs/measurements.md for each airport.
"""

import sys
import tempfile
from pathlib import Path

from tests.support.paths import corpus
from tests.support.visitors import GROUPS, meddled_with, visited
from tests.traffic.full_days import AIRPORTS


def audit_visitors(folder, icao, seed):
    """Gives the faults, the report, and how many units came home."""
    day = visited(folder, icao, seed, [corpus()], terrain=True)
    report, names = day.audit(tasks_may_fail=True, terrain=True), [name for name, _, _ in GROUPS]
    home = {each["id"] for each in day.said("landed") if each["id"].split("-")[0] in names}
    appeared = {each["id"] for each in day.said("activated")}  # a small airport has too few stands for all
    return [*report.faults, *(e for e in day.said("task-failed") if e["id"] in appeared)], report, len(home)


def audit_orders(folder, icao, seed):
    """Gives the faults, and how many orders were accepted."""
    day, meddler = meddled_with(folder, icao, seed, [corpus()], terrain=True)
    stuck = [f"{name} has not left" for name in meddler.left_behind()]
    return [*day.audit(tasks_may_fail=True, terrain=True).faults, *stuck], len(meddler.accepted)


def run(icao, seeds):
    with tempfile.TemporaryDirectory() as name:
        found, reports, home = zip(*(audit_visitors(Path(name), icao, seed) for seed in seeds), strict=True)
        more, orders = zip(*(audit_orders(Path(name), icao, seed) for seed in seeds), strict=True)
    cells = (
        f"{sum(home)} of {len(seeds) * sum(units for _, _, units in GROUPS)}",
        f"{min(each.completed_share for each in reports):.0%}",
        f"{max(each.off_pavement_m(90) for each in reports):.0f} m",
        *(sum(map(len, found)), sum(orders), sum(map(len, more))),
    )
    print("|", " | ".join(map(str, (icao, *cells))), "|", flush=True)
    for kind, runs in ("visitors", found), ("orders", more):
        for seed, faults in zip(seeds, runs, strict=True):
            for fault in faults[:5]:
                print(f"    {kind}, seed {seed}: {fault}", file=sys.stderr)
    return not any((*found, *more))


if __name__ == "__main__":
    seeds, airports = range(int(sys.argv[1]) if sys.argv[1:] else 2), sys.argv[2:] or AIRPORTS.split()
    results = [run(icao, seeds) for icao in airports]
    sys.exit(not all(results))
