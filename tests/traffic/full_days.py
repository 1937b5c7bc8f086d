"""The long form of the traffic's audit: whole days at real airports.

python -m tests.traffic.full_days [HOURS [ICAO ...]]

Each airport runs on its timetable, as a user gets it; and at 40 movements an hour with delays and a user who
parks on a busy taxiway. The runways are those of FlightGear's ATIS in a calm.
It prints the figures of each run.
"""

import sys
import tempfile
from collections import Counter

import numpy as np

from fgai.world.track import Pose
from tests.support.paths import corpus, fg_root
from tests.support.traffic_day import Day

AIRPORTS = "BIKF PHNL EGLL EHAM EDDF EDDK EGPH LOWW RJTT SVMI WSSS"
PARKS_AT_S = 3600
STAND_M, RUNWAY_M = 100.0, 130.0  # the user keeps this far from those


def busy_place(day, share=0.25):
    """Counts for an hour where aircraft taxi. Gives a place with that share of the busiest one's traffic."""
    airport, traffic = day.simulation.airports[day.icao], day.simulation.traffic.dispatch
    strips, passing, poses = list(traffic.aerodrome.router.junctions), {}, {}
    stands = [complex(*airport.plane.to_xy(stand.position)) for stand in airport.stands]
    while day.world.now_s < PARKS_AT_S or len(passing) < 10:
        for each in day.run(5).simulation.traffic.dispatch.aircraft:
            if (pose := day.pose(each.id)) and pose.on_ground and 4 < pose.speed_mps < 9:
                point = complex(*airport.plane.to_xy(pose.position))
                cell = round(point.real / 60), round(point.imag / 60)
                if cell in poses or not (
                    any(strip.holds(point, RUNWAY_M - 25) for strip in strips)
                    or min(abs(point - stand) for stand in stands) < STAND_M
                ):
                    passing.setdefault(cell, set()).add(each.id)
                    poses[cell] = pose._replace(speed_mps=0.0)
    counts = Counter({cell: len(names) for cell, names in passing.items()})
    wanted = share * max(counts.values())
    pose = poses[min(counts, key=lambda cell: abs(counts[cell] - wanted))]

    def is_free():
        others = (day.pose(each.id) for each in traffic.aircraft)
        here = complex(*airport.plane.to_xy(pose.position))
        return all(
            abs(complex(*airport.plane.to_xy(o.position)) - here) > 200
            for o in others
            if o and o.on_ground and o.speed_mps
        )

    day.until(is_free)
    return pose


def place_ahead(day, metres=170.0):
    """So far along a taxiing aircraft's route, and away from all others, the stands and the runways."""
    aerodrome = day.simulation.traffic.dispatch.aerodrome
    plane, drivers = aerodrome.layout.plane, [each.driver for each in aerodrome.participants.values()]
    on_ground = [each for each in drivers if each and each.move.at > 0]
    taken = [*aerodrome.layout.stand_circles[0], *(x.route.footprints.middles[x.move.at] for x in on_ground)]
    for driver in (each for each in on_ground if each.route.type.flies):
        along_m, speed_mps = driver.state(round(day.world.now_s))
        place = driver.route.place(along_m + metres)
        is_aside = not any(each.holds(place.point, RUNWAY_M - 25) for each in aerodrome.router.junctions)
        if 4 < speed_mps < 9 and is_aside and min(abs(place.point - each) for each in taken) > STAND_M:
            position, heading_deg = place.locate(plane, driver.route.type)
            return Pose(*position, day.world.ground.oracle(position), heading_deg)
    return None


def run(icao, rate, troubled, hours):
    arguments = "wind=0/0 " + (f"movements-per-hour={rate}" if rate else "") + " delays=true" * troubled
    with tempfile.TemporaryDirectory() as folder:
        day = Day(folder, icao, arguments, [corpus()], fg_root(), terrain=True, services=True)
        if troubled:
            day.user = busy_place(day)
        report = day.run(round(hours * 3600 - day.world.now_s)).audit(terrain=True)
    cells = (
        *(icao, rate or "timetable", "yes" if troubled else "no", report.scheduled, len(report.faults)),
        *(
            f"{report.completed_share:.1%}",
            f"{np.median(report.late_s or [0]) / 60:.0f} min",
            f"{report.taxi_ratio():.2f}",
            report.go_arounds,
            report.diversions,
        ),
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    for fault in report.faults[:5]:
        print("   ", fault, file=sys.stderr)
    return not report.faults


if __name__ == "__main__":
    hours, airports = float(sys.argv[1]) if sys.argv[1:] else 24.0, sys.argv[2:] or AIRPORTS.split()
    results = [run(icao, rate, bool(rate), hours) for rate in (0, 40) for icao in airports]
    sys.exit(not all(results))
