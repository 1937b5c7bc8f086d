"""What one aircraft or vehicle must not do: jump, slide, come or go in the wrong place, or drag a jetway."""

from collections import defaultdict

import numpy as np
import shapely

from tests.support.audit.run import USER, Fault
from tests.support.audit.types import APRON_TYPES, main_gears

MAX_TURN_DEG_PER_S = 15.0
MAX_ACCELERATION_MPS2 = 6.0
MAX_CLIMB_MPS = 35.0
MAX_SLOPE = 0.1
STILL_M = 0.02  # in a second
ON_TAXIWAY_M = 30.0
# Multiples of those limits.
NIMBLE_TURN = 4.0  # of vehicles, helicopters and fighters
FIGHTER_PULL = 5.0  # for acceleration and climb
VEHICLE_SLOPE = 10.0


def jumps(run):
    """The first of each kind for each aircraft. After a rest, the whole step counts as one second's."""
    step, climb = np.diff(run.point), np.diff(run.alt)
    metres, turn = np.abs(step), np.angle(run.ahead[1:] / run.ahead[:-1])
    rolling, same = run.ground[1:] & run.ground[:-1], np.diff(run.life) == 0
    speed = (run.speed[1:] + run.speed[:-1]) / 2
    aside = np.abs((step / (run.ahead[:-1] * np.exp(0.5j * turn))).imag)
    swing = np.abs(turn) * np.minimum(0.2 * run.length[1:], 3.5)  # the main gear is not at the middle
    pull = np.abs(np.diff(climb, prepend=0)) * np.r_[False, same[:-1]]
    swerve = np.abs(np.diff(step, prepend=0)) * np.r_[False, same[:-1]]
    fighter = (run.rows_of(lambda life: life.aerobatic and not life.timetabled) & ~run.ground)[1:]
    vehicle = ~(run.aeroplane | run.helicopter)[1:]
    max_turn = MAX_TURN_DEG_PER_S * np.where(fighter | ~run.aeroplane[1:], NIMBLE_TURN, 1)
    max_acceleration = MAX_ACCELERATION_MPS2 * np.where(fighter, FIGHTER_PULL, 1)
    max_climb = MAX_CLIMB_MPS * np.where(fighter, FIGHTER_PULL, 1)
    max_slope = MAX_SLOPE * np.where(vehicle, VEHICLE_SLOPE, 1)
    weave = np.maximum.reduce([np.abs(np.roll(turn, each)) for each in (-1, 0, 1)])  # to and fro in a second
    swing = np.where(vehicle, weave * run.length[1:] / 2, swing)
    checks = {
        "moves {:.1f} m more or less than its speed gives": (np.abs(metres - speed), 0.6 + 0.05 * speed),
        "its velocity changes by {:.1f} m/s in a second": (swerve, 2 * max_acceleration),
        "turns {:.1f} degrees in a second": (np.degrees(np.abs(turn)), max_turn),
        "its speed changes by {:.1f} m/s in a second": (np.abs(np.diff(run.speed)), max_acceleration),
        "its height changes by {:.1f} m in a second": (
            np.abs(climb),
            np.where(rolling, 0.2 + max_slope * metres, max_climb),
        ),
        "its rate of climb changes by {:.1f} m/s in a second": (pull, max_acceleration),
        "slides {:.2f} m sideways in a second": (aside * rolling, 0.1 + 0.02 * metres + swing),
    }
    faults = []
    for text, (value, limit) in checks.items():
        rows = np.flatnonzero(same & ~run.wreck[1:] & (value > limit))
        firsts = rows[np.unique(run.life[rows], return_index=True)[1]]
        faults += [run.fault(row + 1, text.format(value[row])) for row in firsts]
    frozen = (run.until - run.time > 2) & ((run.speed > 0.5) | run.aeroplane & ~run.ground) & ~run.wreck
    faults += [run.fault(row, "its rows stop while it is under way") for row in np.flatnonzero(frozen)]
    return sorted(faults)


def _misplaced(life, point, airfield):
    """Why it may not appear on the ground there; empty if it may."""
    if life.id == USER or airfield.at_stand(point):
        return ""
    if life.timetabled:
        return "appears on the ground, off any stand"
    if life.category == "aircraft" and airfield.holds(point):
        return "appears off the pavement" * bool(airfield.off_pavement_m([point])[0] > ON_TAXIWAY_M)
    return ""


def comings_and_goings(run, airfield):
    faults = []
    for life in run.lives:
        first, last = life.rows.start, life.rows.stop - 1
        if run.ground[first] and (what := _misplaced(life, run.point[first], airfield)):
            faults.append(run.fault(first, what))
        ordered = any(event.get("reason") == "by command" for event in life.events)
        must_park = run.ground[last] and not (ordered or life.times("destroyed"))
        for time_s in life.times("removed")[:1]:
            if must_park and (run.speed[last] > 0.1 or not airfield.at_stand(run.point[last])):
                faults.append(
                    Fault(time_s, (life.id,), "is removed on the ground, and not at rest on a stand")
                )
            if run.time[last] > time_s + 1:
                faults.append(Fault(time_s, (life.id,), "has rows after it was removed"))
    return sorted(faults)


def moves_while_docked(run):
    faults = []
    for index, life in enumerate(run.lives):
        for event in life.events:
            if event["event"] != "docked":
                continue
            ends = (
                other["time_s"]
                for other in life.events[life.events.index(event) :]
                if other["event"] == "undocked" and other.get("jetway") == event.get("jetway")
            )
            first = max(run.row(index, int(np.ceil(event["time_s"]))), life.rows.start)
            rows = np.arange(first, run.row(index, int(next(ends, run.end_s))) + 1)
            moved = np.abs(run.point[rows] - run.point[first])
            moved += np.abs(run.ahead[rows] - run.ahead[first]) * run.length[first] / 2
            faults += [run.fault(row, "moves with a jetway attached") for row in rows[moved > STILL_M][:1]]
    return sorted(faults)


def off_pavement(run, airfield):
    """For each visiting vehicle that drives on the airport, its distance from the pavement in each second.

    The airport's own keep off the taxi lines, by which this knows the pavement.
    """
    visits = run.rows_of(lambda life: life.category == "vehicle" and life.type not in APRON_TYPES)
    rows = np.flatnonzero(visits & (run.speed > 0.5))
    rows = rows[airfield.holds(run.point[rows], margin_m=0)]
    found = defaultdict(list)
    for life, metres in zip(run.life[rows], airfield.off_pavement_m(run.point[rows]), strict=True):
        found[run.lives[life].id].append(float(metres))
    return dict(found)


def wheels_on(run, pavement):
    """The metres that aeroplanes roll, and those of them with both main wheels on the pavement."""
    rows = np.flatnonzero(run.aeroplane[:-1] & run.ground[:-1] & run.ground[1:] & (np.diff(run.life) == 0))
    metres, is_on = np.abs(run.point[rows + 1] - run.point[rows]), np.ones(len(rows), bool)
    gears = np.array([main_gears().get(life.type, (0.0, 0.0)) for life in run.lives])[run.life[rows]]
    shapely.prepare(pavement)
    for side in 0.5j, -0.5j:
        wheels = run.point[rows] + run.ahead[rows] * (gears[:, 0] + side * gears[:, 1])
        is_on &= shapely.contains_xy(pavement, wheels.real, wheels.imag)
    return float(metres.sum()), float(metres[is_on].sum())
