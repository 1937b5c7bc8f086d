"""Missions with sides, and what their tracks show."""

import math

from tests.support.play import metres

ENGAGE = {"type": "engage-targets"}


def force(name, type_, country, *waypoints, do=(), **more):
    first = waypoints[0] | {"action": [do] if isinstance(do, dict) else list(do)}
    side = {"country": country} if country else {}
    return {"name": name, "type": type_, "waypoint": [first, *waypoints[1:]], **side, **more}


def attack(target):
    return {"type": "attack-group", "target": target}


def apart_m(play, a, b, time_s):
    here, there = play.samples[a][time_s], play.samples[b][time_s]
    return math.hypot(metres(here, there), here.alt_m - there.alt_m)


def stances(play, name):
    return [(event["time_s"], event["state"]) for event in play.seen("combat-state", id=name)]


def targets(play, name):
    """Those that it fired at, in order, each once for each spell."""
    names = [event["target"] for event in play.seen("shot", id=name)]
    return [each for each, before in zip(names, [None, *names], strict=False) if each != before]


def run_until(play, event, most_s, **fields):
    while not play.seen(event, **fields):
        assert play.world.now_s < most_s, f"no {event} {fields}"
        play.run(5)
    return play.seen(event, **fields)[0]
