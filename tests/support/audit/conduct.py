"""What one aircraft must not do: jump, slide, come or go in the wrong place, drag a jetway, or be stuck."""

from collections import defaultdict

import numpy as np

from tests.support.audit.run import USER, Fault

MAX_TURN_DEG_PER_S = 15.0
MAX_ACCELERATION_MPS2 = 6.0
MAX_CLIMB_MPS = 35.0
MAX_SLOPE = 0.1
STILL_M = 0.02  # in a second
STUCK_S = 1200
RING_S = 30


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
    checks = {
        "moves {:.1f} m more or less than its speed gives": (np.abs(metres - speed), 0.6 + 0.05 * speed),
        "its velocity changes by {:.1f} m/s in a second": (swerve, 2 * MAX_ACCELERATION_MPS2),
        "turns {:.1f} degrees in a second": (np.degrees(np.abs(turn)), MAX_TURN_DEG_PER_S),
        "its speed changes by {:.1f} m/s in a second": (np.abs(np.diff(run.speed)), MAX_ACCELERATION_MPS2),
        "its height changes by {:.1f} m in a second": (
            np.abs(climb),
            np.where(rolling, 0.2 + MAX_SLOPE * metres, MAX_CLIMB_MPS),
        ),
        "its rate of climb changes by {:.1f} m/s in a second": (pull, MAX_ACCELERATION_MPS2),
        "slides {:.2f} m sideways in a second": (aside * rolling, 0.1 + 0.02 * metres + swing),
    }
    faults = []
    for text, (value, limit) in checks.items():
        rows = np.flatnonzero(same & (value > limit))
        firsts = rows[np.unique(run.life[rows], return_index=True)[1]]
        faults += [run.fault(row + 1, text.format(value[row])) for row in firsts]
    frozen = (run.until - run.time > 2) & ((run.speed > 0.5) | ~run.ground)
    faults += [run.fault(row, "its rows stop while it is under way") for row in np.flatnonzero(frozen)]
    return sorted(faults)


def comings_and_goings(run, airfield):
    faults = []
    for life in run.lives:
        first, last = life.rows.start, life.rows.stop - 1
        if life.id != USER and run.ground[first] and not airfield.at_stand(run.point[first]):
            faults.append(run.fault(first, "appears on the ground, off any stand"))
        for time_s in life.times("removed")[:1]:
            if run.ground[last] and (run.speed[last] > 0.1 or not airfield.at_stand(run.point[last])):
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


def _rests(run, life):
    """(row, from, until) for each time that it stands on the ground."""
    rows = np.arange(life.rows.start, life.rows.stop)
    moved = (np.abs(np.diff(run.point[rows])) > STILL_M) | ~run.ground[rows[1:]]
    firsts, lasts = rows[np.r_[True, moved]], rows[np.r_[moved, True]]
    keep = run.ground[firsts] & (run.until[lasts] - run.time[firsts] > 2)
    return list(zip(firsts[keep], run.time[firsts[keep]], run.until[lasts[keep]], strict=True))


def deadlocks(run, airfield):
    """The faults, and the longest time that anyone stood off a stand."""
    faults, longest_s, waits = [], 0, defaultdict(list)
    for life in (life for life in run.lives if life.id != USER):
        rests = _rests(run, life)
        marks = [e for e in life.events if e["event"] in ("landed", "on-stand", "pushback", "taxi")]
        for row, begin, until in rests:
            before = [mark["event"] for mark in marks if mark["time_s"] < begin]
            parks = any(begin <= time_s < until for time_s in life.times("on-stand"))
            under_way = before and before[-1] != "on-stand" and not parks
            if under_way or not airfield.at_stand(run.point[row]):
                longest_s = max(longest_s, int(until - begin))
                if until - begin > STUCK_S:
                    faults.append(
                        run.fault(row, f"stands off a stand for {(until - begin) / 60:.0f} minutes")
                    )
        said = [event for event in life.events if event["event"] == "waiting"]
        for event, next_s in zip(said, [*life.times("waiting")[1:], np.inf], strict=False):
            # It may say so while it still brakes. The wait ends when it moves on, or gives another reason.
            time_s, others = event["time_s"], event.get("for") or []
            for _, begin, until in [rest for rest in rests if rest[2] > time_s and rest[1] < time_s + 30][:1]:
                for other in [others] if isinstance(others, str) else others:
                    waits[life.id].append((max(begin, time_s), min(until, next_s), other))
    return sorted(faults + _rings(waits)), longest_s


def _rings(waits):
    rings = {}

    def follow(chain, begin, until):
        for start, end, other in waits.get(chain[-1], ()):
            start, end = max(begin, start), min(until, end)
            if end - start < RING_S:
                continue
            if other == chain[0]:
                what = f"wait for each other for {end - start:.0f} s"
                rings.setdefault(frozenset(chain), Fault(float(start), chain, what))
            elif other not in chain:
                follow((*chain, other), start, end)

    for name in waits:
        follow((name,), 0, np.inf)
    return list(rings.values())
