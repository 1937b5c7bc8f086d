"""Contacts and stuck aircraft at Honolulu, in FlightGear's own traffic and in ours, on the same timetable.

python -m benchmarks.traffic_contacts [own | ours]

Both are judged alike, from positions sampled in the simulator. An aircraft has the size of the type that
the timetable gives its callsign.
"""

import cmath
import math
import os
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import shapely

from benchmarks.support.simulator import FRAMES, bridge, count_frames
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.resources import ADDON
from fgai.world.geodesy import LatLon
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import fg_root
from tests.support.sky import own_traffic_options, survey

START = "2024:06:21:22:00:00"  # noon there
WARM_UP_S = 30  # real seconds: FlightGear looks at one aircraft's schedule in each frame
SIMULATED_S, SPEED_UP, SAMPLE_S = 2400, 20, 3
FIELD_M, GROUND_FT = 5000, 50
TAXIED_M, STAND_M, STUCK_S = 30, 50, 600

AIRPORTS = AirportFinder([], fg_root())
AIRPORT, SIMULATION = AIRPORTS("PHNL"), new_simulation(AIRPORTS)
VISITS = SIMULATION.traffic.region.timetable("PHNL").fleet()
TYPES = {flight.callsign: v.type for v in VISITS for flight in (v.arrival, v.departure) if flight}


def sample(which, folder):
    options = [
        "--lat=21.335",
        "--lon=-157.915",
        "--altitude=2000",
        "--wind=060@10",
        f"--start-date-gmt={START}",
    ]
    options += own_traffic_options("PHNL", folder)
    with screen() as display, FlightGear(display, ADDON, *options) as simulator, ExitStack() as stack:
        fg = simulator.telnet
        fg.set("/sim/presets/airport-id", "PHNL")  # its flights are scheduled first
        fg.fill("/sim", {"frame-rate-throttle-hz": 0, "traffic-manager/enabled": which == "own"})
        if which == "ours":
            stack.enter_context(bridge(simulator, "--traffic=PHNL"))
        time.sleep(WARM_UP_S)
        count_frames(simulator)
        fg.set("/sim/speed-up", SPEED_UP)
        samples = [survey(simulator)]
        while samples[-1][0] < samples[0][0] + SIMULATED_S:
            time.sleep(SAMPLE_S / SPEED_UP)
            samples.append(survey(simulator))
        return samples, SIMULATED_S / fg.number(FRAMES)


def point(seen):
    return complex(*AIRPORT.plane.to_xy(LatLon(seen.lat, seen.lon)))


def outline(seen):
    """A fuselage and a wing, each a tenth of the length wide."""
    type_ = TYPES.get(seen.callsign, SIMULATION.types["B738"])
    ahead = cmath.rect(1.0, math.radians(90 - seen.heading))
    middle = point(seen) - ahead * type_.model_origin.forward_m
    arms = (ahead * type_.length_m / 2, 1j * ahead * type_.span_m / 2)
    lines = [[(end.real, end.imag) for end in (middle - arm, middle + arm)] for arm in arms]
    return shapely.MultiLineString(lines).buffer(type_.length_m / 20, cap_style="flat")


def judge(samples):
    stands = [complex(*AIRPORT.plane.to_xy(stand.position)) for stand in AIRPORT.stands]
    tracks, contacts, moving_contacts = defaultdict(list), set(), set()
    for time_s, aircraft in samples:
        here = [each for each in aircraft if each.alt_ft < GROUND_FT and abs(point(each)) < FIELD_M]
        shapes, moves = list(map(outline, here)), []
        for each in here:
            track = tracks[each.callsign]
            moves.append(bool(track) and abs(track[-1][1] - point(each)) > 0.5)
            track.append((time_s, point(each)))
        for one, other in shapely.STRtree(shapes).query(shapes, "intersects").T if shapes else ():
            if one < other:
                pair = " and ".join(sorted(here[index].callsign for index in (one, other)))
                contacts.add(pair)
                moving_contacts.update([pair] if moves[one] or moves[other] else [])

    def is_stuck(track):
        since_s, place = track[0]
        for time_s, now in track:
            if abs(now - place) > 2:
                since_s, place = time_s, now
            elif (
                time_s - since_s > STUCK_S
                and min(abs(now - each) for each in [track[0][1], *stands]) > STAND_M
            ):
                return True
        return False

    taxied = [track for track in tracks.values() if abs(track[-1][1] - track[0][1]) > TAXIED_M]
    return (
        f"{len(tracks)} aircraft on the ground ({len(tracks.keys() - TYPES.keys())} of no known size), "
        f"{len(taxied)} moved; {len(contacts)} pairs touched, {len(moving_contacts)} of them in motion; "
        f"{sum(map(is_stuck, taxied))} stood for {STUCK_S} s away from any stand\n"
        f"touched: {'; '.join(sorted(contacts)) or 'none'}"
    )


if __name__ == "__main__":
    for which in sys.argv[1:] or ["own", "ours"]:
        with TemporaryDirectory() as folder:
            samples, frame_s = sample(which, Path(folder))
        print(f"{which}: {judge(samples)}")
        print(f"{len(samples)} samples, {frame_s:.2f} simulated s a frame, load {os.getloadavg()[1]:.1f}")
