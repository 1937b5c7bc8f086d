"""Who waits for good. It is no jam to stand by order or with no task, nor to wait behind one that does."""

import re
from collections import defaultdict

import numpy as np

from tests.support.audit.conduct import STILL_M
from tests.support.audit.run import USER, Fault
from tests.support.audit.types import APRON_TYPES

STUCK_S = 1200
HOLDING_S = 3600  # in the air, where a busy runway may keep it longer
RING_S = 30
BRAKING_S = 30
# Those whose end leaves it with nothing to do, unlike `animate` or `set-flag`.
MAIN_TASKS = {
    "mission", "route", "move-to", "orbit", "follow", "wait", "take-off", "land", "taxi", "pushback", "park",
    "turnaround", "attack-group", "bomb-point", "sequence", "repeat", "race", "choose",
}  # fmt: skip
TASK_ENDS = ("task-complete", "task-failed", "task-stopped")
PROGRESS = (
    "activated",
    "pushback",
    "taxi",
    "took-off",
    "landed",
    "on-stand",
    "waypoint",
    "diverted",
    "removed",
)


def _rests(run, life):
    """(row, from, until) for each time that it stands on the ground."""
    rows = np.arange(life.rows.start, life.rows.stop)
    moved = (np.abs(np.diff(run.point[rows])) > STILL_M) | ~run.ground[rows[1:]]
    firsts, lasts = rows[np.r_[True, moved]], rows[np.r_[moved, True]]
    keep = run.ground[firsts] & (run.until[lasts] - run.time[firsts] > 2)
    return list(zip(firsts[keep], run.time[firsts[keep]], run.until[lasts[keep]], strict=True))


def _leaves_idle(event, timetabled):
    """True if no task moves it after this event, False if one does, and None if the event does not tell."""
    name = event["event"]
    if name == "destroyed" or (name == "waiting" and "told to stop" in event.get("reason", "")):
        return True
    if name in ("waiting", "task-resumed", "pushback", "taxi", "took-off", "rejoined"):
        return False
    if name not in TASK_ENDS or "parent_id" in event:
        return None
    if successor := re.search(r"\((\S+)\) took its place", event.get("reason", "")):
        return successor[1] == "wait" if successor[1] in MAIN_TASKS else None
    if timetabled:  # after an order that ends by itself, it goes on with its flight
        return name == "task-stopped"
    if name == "task-complete" and event.get("task") == "take-off":
        return None  # it cannot stand still in the air, and needs another task to land
    return True if event.get("task") in MAIN_TASKS else None


def _events(run, life):
    """Its own and its group's. A group's task completes with its leader, ahead of other aircraft."""
    shared = [
        event
        for event in run.events_of.get(life.group, ())
        if life.group_at(event["time_s"])
        and (life.category == "vehicle" or event["event"] != "task-complete" or event.get("task") == "wait")
    ]
    return sorted([*life.events, *shared], key=lambda event: event["time_s"])


def _idle(events, rests, timetabled):
    """(from, until) for each time that it has no task, or is told to wait.

    No event tells that a task begins. It shows when it says that it waits, or moves off after a rest.
    A column's units have no rests given, as they still catch up when their group has ended its task."""
    spans, since_s, last_s = [], None, 0.0

    def close(time_s):
        moves_off_s = next((until for _, _, until in rests if until > since_s), np.inf)
        spans.append((since_s, min(time_s, moves_off_s)))

    for event in events:
        time_s, idle = event["time_s"], _leaves_idle(event, timetabled)
        if event["event"] in TASK_ENDS and event.get("task") == "wait":
            spans.append((last_s, time_s))
        if idle is not None:
            if since_s is not None:
                close(time_s)
            since_s = time_s if idle else None
        if idle is not None or event["event"] in PROGRESS:
            last_s = time_s
    if since_s is not None:
        close(np.inf)
    return spans


def _blockers(event):
    others = event.get("for") or []
    return [others] if isinstance(others, str) else others


def _longest_outside(spans, begin, until):
    """The longest part of a time that none of the spans covers."""
    longest = 0
    for start, end in [*sorted(spans), (until, until)]:
        longest, begin = max(longest, min(start, until) - begin), max(begin, end)
    return longest


class _Waits:
    """By ID, when each is excused, and when it waits for whom."""

    def __init__(self):
        self.excused, self.behind = defaultdict(list), defaultdict(list)

    def note(self, name, events, rests):
        said = [event for event in events if event["event"] == "waiting"]
        for event, next_s in zip(said, [*(each["time_s"] for each in said[1:]), np.inf], strict=False):
            # It may say so while it still brakes. The wait ends when it moves on, or gives another reason.
            time_s = event["time_s"]
            for _, begin, until in [r for r in rests if r[2] > time_s and r[1] < time_s + BRAKING_S][:1]:
                begin = max(begin, time_s)
                until = min(until, next_s, *(start for start, _ in self.excused[name] if start >= begin))
                self.behind[name] += [(begin, until, other) for other in _blockers(event)]

    def excuses(self, name, begin, until, chain=()):
        """The spans within that time in which it, or the head of the queue that it is in, is excused."""
        for start, end in self.excused.get(name, ()):
            if start < until and end > begin:
                yield max(start, begin), min(end, until)
        for start, end, other in self.behind.get(name, ()):
            if start < until and end > begin and other not in chain:
                yield from self.excuses(other, max(start, begin), min(end, until), (*chain, name))

    def unexcused_s(self, name, begin, until):
        return _longest_outside(self.excuses(name, begin, until), begin, until)


def _at_work(run):
    """(ID, from, until) for each time that a vehicle serves an aircraft, or is attached to it."""
    begun = {}
    for event in run.events:
        if event["event"] in ("service-started", "tug-attached"):
            begun[event["vehicle"]] = event["time_s"]
        elif event["event"] in ("service-ended", "tug-detached"):
            yield event["vehicle"], begun.pop(event["vehicle"]), event["time_s"]
    yield from ((name, time_s, np.inf) for name, time_s in begun.items())


def deadlocks(run, airfield, excused=(), tasked=()):
    """The faults, and the longest time that anyone stood off a stand without an excuse."""
    waits, rests = _Waits(), {}
    for name, begin, until in excused:
        for each in {name, *(life.id for life in run.lives if life.group == name)}:
            waits.excused[each].append((begin, until))
    for name, begin, until in _at_work(run):
        waits.excused[name].append((begin, until))
    lives = {i: life for i, life in enumerate(run.lives) if life.id != USER and life.category != "ship"}
    for index, life in lives.items():
        rests[index] = _rests(run, life)
        events = [
            *_events(run, life),
            *({"time_s": t, "event": "task-resumed"} for name, t in tasked if name in (life.id, life.group)),
        ]
        events.sort(key=lambda event: event["time_s"])
        gone_s = run.until[life.rows.stop - 1]
        if life.category == "vehicle":  # a column's unit waits on its way even when its group has no task
            events = [e for e in events if e["event"] != "waiting" or not life.group_at(e["time_s"])]
        spans = _idle(
            events, [] if life.category == "vehicle" and life.group else rests[index], life.timetabled
        )
        waits.excused[life.id] += [(begin, min(until, gone_s)) for begin, until in spans]
        waits.note(life.id, life.events, rests[index])
    faults, longest_s = [], 0
    for index, life in lives.items():
        for row, begin, until in _off_stand(run, airfield, life, rests[index]):
            stood_s = waits.unexcused_s(life.id, begin, until)
            longest_s = max(longest_s, int(stood_s))
            if stood_s > STUCK_S:
                faults.append(run.fault(row, f"stands off a stand for {stood_s / 60:.0f} minutes"))
    faults += _never_served(run, waits, lives, rests, {fault.ids[0] for fault in faults})
    return sorted(faults + _rings(waits.behind)), longest_s


def _off_stand(run, airfield, life, rests):
    marks = [e for e in life.events if e["event"] in ("landed", "on-stand", "pushback", "taxi")]
    for row, begin, until in rests:
        before = [mark["event"] for mark in marks if mark["time_s"] < begin]
        parks = any(begin <= time_s < until for time_s in life.times("on-stand"))
        under_way = before and before[-1] != "on-stand" and not parks
        if life.category == "vehicle":
            is_in_bay = life.type in APRON_TYPES and abs(run.point[row] - run.point[life.rows.start]) < 0.3
            on_stand = parks or is_in_bay  # it may well be stuck as it passes a stand
        elif life.timetabled or airfield.holds(run.point[row]):
            on_stand = not under_way and airfield.at_stand(run.point[row])
        else:
            on_stand = not under_way  # at another airport, whose stands are not known
        if not on_stand:
            yield row, begin, until


def _never_served(run, waits, lives, rests, known):
    """Those off the timetable that still wait when the run ends: on a stand, in the air, or to appear."""
    latest = {life.id: index for index, life in lives.items()}
    for name, events in run.events_of.items():
        if name in known or any(event["event"] == "scheduled" for event in events):
            continue
        since_s, limit_s = 0.0, STUCK_S
        if name in latest:
            life = lives[latest[name]]
            events = _events(run, life)
            if not run.ground[life.rows.stop - 1]:
                limit_s = HOLDING_S
            elif (last := rests[latest[name]][-1:]) and last[0][2] > run.end_s:
                since_s = last[0][1] - BRAKING_S
            else:
                continue
        said = []
        for event in events:
            if event["event"] == "waiting" and event["time_s"] >= since_s:
                said.append(event)
            elif event["event"] in PROGRESS or _leaves_idle(event, False) is not None:
                said.clear()
        # Traffic that is parked with no flight says why as well, but names nobody.
        on_mission = any(event["event"] == "waypoint" for event in events)
        if not (said and (on_mission or any(map(_blockers, said)))):
            continue
        begin = said[0]["time_s"]
        spans = list(waits.excuses(name, begin, run.end_s))
        for event, next_s in zip(said, [*(each["time_s"] for each in said[1:]), run.end_s], strict=True):
            for other in _blockers(event):
                spans += waits.excuses(other, event["time_s"], next_s)
        if (waited_s := run.end_s - max([begin, *(end for _, end in spans)])) > limit_s:
            what = f"still waits after {waited_s / 60:.0f} minutes: {said[-1].get('reason')}"
            yield Fault(float(begin), (name,), what)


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
