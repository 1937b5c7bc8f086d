"""Checks random missions between real airports, flies each as `fgai simulate` would, and compares.

python -m tests.missions.random_missions [MISSIONS [SEED]]
"""

import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path
from unittest import mock

from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.files.airport.finding import AirportFinder
from fgai.files.missions import load_mission
from fgai.link.installation import Installation
from fgai.world.clock import format_time, parse_time
from tests.support.paths import corpus, fg_root
from tests.support.play import GEOD

REGIONS = ("EGPH", "EGPF", "EGPK", "EGPN"), ("BIKF", "BIRK"), ("PHNL", "PHJR", "PHOG", "PHMK")
TYPES = "F16", "A10", "B738", "A20N", "AT72", "C172", "C130", "B763", "LYNX", "T38"
TIMED_EVERY = 2
START_S, FT_M = 8 * 3600, 0.3048


def invent(chance, simulation, regions):
    icaos, groups = chance.choice(regions), []
    for name in ("Red", "Blue")[: chance.choice((1, 1, 1, 2))]:
        type_ = simulation.type_named(chance.choice(TYPES))
        home, away = (simulation.tasks.airports(chance.choice(icaos)) for _ in range(2))
        speed_mps, place, time_s = min(type_.cruise_speed_kt, 300) * 0.514, home.position, 0.0
        start = chance.choice(("takeoff-ramp", "takeoff-ramp", "takeoff-runway", "turning-point"))
        alt_ft = chance.choice((2000, 3000, 5000)) if speed_mps > 100 else chance.choice((1500, 2500))
        route = [{"type": start, "airport": home.icao}]
        if start == "turning-point":
            route = [
                {"latitude-deg": place.lat_deg + 0.2, "longitude-deg": place.lon_deg, "altitude-ft": alt_ft}
            ]
        time_s += 500 * (start == "takeoff-ramp")
        for _ in range(chance.randint(1, 4)):
            leg_s = chance.uniform(120, 420)
            lon_deg, lat_deg, _ = GEOD.fwd(place[1], place[0], chance.uniform(0, 360), leg_s * speed_mps)
            place, time_s = (lat_deg, lon_deg), time_s + leg_s
            alt_ft = max(
                round(alt_ft + chance.uniform(-0.3, 0.62) * type_.climb_fpm**0.5 * leg_s / 2, -2), 1500
            )
            waypoint = {
                "latitude-deg": lat_deg,
                "longitude-deg": lon_deg,
                "altitude-ft": min(alt_ft, type_.ceiling_ft),
            }
            waypoint["type"] = chance.choice(("turning-point",) * 3 + ("fly-over", "fin-point"))
            if chance.random() < 0.3:
                waypoint["time"] = format_time(round(START_S + time_s * chance.uniform(0.9, 1.5)))
            elif chance.random() < 0.25:
                waypoint["speed-kt"] = round(speed_mps / 0.514 * chance.uniform(0.8, 1.0))
            if chance.random() < 0.25:
                waypoint["action"] = chance.choice(
                    (
                        {"type": "orbit", "laps": 1},
                        {"type": "wait", "seconds": 150},
                        {"type": "orbit", "pattern": "racetrack", "stop-when": {"duration-s": 200}},
                    )
                )
                time_s += 250
            route.append(waypoint)
        if chance.random() < 0.75:
            route.append({"type": "landing", "airport": away.icao})
            time_s += 300 + GEOD.inv(place[1], place[0], *away.position[::-1])[2] / speed_mps
            if chance.random() < 0.25:
                route[-1]["time"] = format_time(round(START_S + time_s * chance.uniform(1.0, 1.4)))
        else:
            del route[-1]["type"]
        if any("time" in each for each in route) and chance.random() < 0.4:
            route[0]["time-locked"] = False
            for each in (each for each in route if "time" in each):
                each["time"] = format_time(parse_time(each["time"]) + 900)
        units = chance.choice((1, 1, 2, 4)) if type_.role else 1
        groups.append({"name": name, "type": type_.name, "units": units, "waypoint": route})
    return {"start-time": format_time(START_S), "group": groups}


def flown(new_world, path, last_s):
    """For each group and waypoint: the time, and the pose that its track has then. And who failed."""
    passes, failed, offline = {}, set(), new_world([path])
    world, wanted = (
        offline.simulation.world,
        sum(len(each.waypoint) for each in offline.missions[0].mission.group),
    )
    for outputs in offline.steps(round(last_s)):
        for event in (each for each in outputs.events if each.event == "waypoint"):
            track, key = (
                world.entities[event.id].track,
                (event.id.partition("-")[0], event.details["number"]),
            )
            passes.setdefault(key, (event.time_s, track and track.at(event.time_s)))
        failed |= {each.id.partition("-")[0] for each in outputs.events if each.event == "task-failed"}
        if len(passes) == wanted:
            break
    return passes, failed


def untruths(checked, passes, failed):
    """Of a mission that the formulas let fly."""
    for group in checked.groups:
        name, errors = group.plan.name, {each.waypoints[-1]: each for each in group.solution.errors}
        if name not in failed:
            yield from (each.message for each in errors.values() if each.code == "cannot-be-flown")
        for planned, told in zip(group.plan.waypoint, group.waypoints, strict=True):
            time_s, pose = passes.get((name, planned.number), (None, None))
            what, error = f"{name} {group.plan.type} at {planned.number}", errors.get(planned.number)
            off_s = None if None in (time_s, told.time_s) else time_s - told.time_s
            if error and error.code == "altitude-unreachable":
                if abs(pose.alt_m / FT_M - planned.altitude_ft) < 290:
                    yield f"{what}: it is at its altitude, though {error.message}"
            elif error and error.code in ("time-unreachable", "before-start"):
                if abs(off_s) <= 2:
                    yield f"{what}: it is on time, though {error.message}"
            elif checked.valid:
                if off_s is None or abs(off_s) > (2 if told.time_locked else 10):
                    yield f"{what}: the check has {told.time_s}, and the flight {time_s}"
                elif (
                    planned.type in ("fly-over", "fin-point")
                    and GEOD.inv(*pose[1::-1], *planned.position[::-1])[2] > 300
                ):
                    yield f"{what}: its track is not there"


def is_true_of_airport(error, group, simulation):
    airport, type_ = simulation.tasks.airports(group.plan.waypoint[error.waypoints[0]].airport), group.type
    if error.code == "too-few-stands":
        others = 4  # that the other group may have
        return (
            sum(2.12 * each.radius_m >= type_.span_m for each in airport.stands) < group.plan.units + others
        )
    roll_m = (type_.approach_speed_kt * 0.514) ** 2 / (2 * type_.runway_acceleration_mps2)
    paved = [ends for ends in airport.runways if ends[0].paved or type_.cruise_speed_kt <= 350]
    return all(GEOD.inv(*a.position[::-1], *b.position[::-1])[2] < roll_m + 700 for a, b in paved)


def _same_finder(made, *folders):
    made[:] = made or [AirportFinder(*folders)]
    return made[0]


def run(numbers, seed, regions=REGIONS):
    installation, scenery = Installation(None, fg_root()), [corpus(), fg_root() / "Scenery"]
    counts, faults, seconds = Counter(), [], []

    def new_world(missions):
        return Offline(installation, scenery, Silent(), missions=missions)

    # All worlds share the layouts, which are immutable and take most of the time to read.
    finder = mock.patch("fgai.bridge.offline.AirportFinder", partial(_same_finder, []))
    with tempfile.TemporaryDirectory() as folder, finder:
        checker = new_world([])
        path, simulation = Path(folder) / "mission.json", checker.simulation

        def check(data):
            path.write_text(json.dumps(data), encoding="utf-8")
            plain = load_mission(path, simulation.types, simulation.tasks.airports, simulation.parse_task)
            return plain, checker.playing.tried(plain, 600.0)

        for number in numbers:
            data = invent(random.Random(f"{seed} {number}"), simulation, regions)
            plain, checked = check(data)
            if checked.valid and not number % TIMED_EVERY:  # again, as the editor does at each change
                began_s, again = time.process_time(), check(data)[1]
                seconds.append(time.process_time() - began_s)
                assert [each.waypoints for each in again.groups] == [
                    each.waypoints for each in checked.groups
                ]
            errors = [(each, group) for group in checked.groups for each in group.solution.errors]
            counts[errors[0][0].code if errors else "valid"] += 1
            found = [
                error.message
                for error, group in errors
                if error.code in ("runway-unfit", "too-few-stands")
                and not is_true_of_airport(error, group, simulation)
            ]
            found += map(str, checked.warnings)
            if plain.valid:
                last_s = max(each.time_s or 0 for group in checked.groups for each in group.waypoints)
                found += untruths(checked, *flown(new_world, path, last_s + 3600))
            if len(errors) == 1 and (cure := re.search(r"can be met .*?is (\S+)\.", errors[0][0].message)):
                ((error, group),), counts["cures tried"] = errors, counts["cures tried"] + 1
                own = next(each for each in data["group"] if each["name"] == group.plan.name)
                own["waypoint"][error.waypoints[-1]]["time"] = cure[1]
                for later in own["waypoint"][error.waypoints[-1] + 1 :]:
                    later.pop("time", None)
                again = next(each for each in check(data)[1].groups if each.plan.name == own["name"])
                timing = (each for each in again.solution.errors if each.code != "altitude-unreachable")
                found += [f"after the cure {cure[1]}: {each.message}" for each in timing]
            faults += [f"{number}: {each}" for each in found]
            print(*(f"{number}: {each}" for each in found), sep="\n", end="\n" * bool(found), flush=True)
    return counts, faults, seconds


def main(count="300", seed="0"):
    counts, faults, seconds = run(range(int(count)), seed)
    print(*(f"{number:5} {what}" for what, number in counts.most_common()), sep="\n")
    median_s, most_s = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
    print(
        f"{len(faults)} faults. A check takes {median_s:.2f} s at the median, and 90% under {most_s:.2f} s."
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
