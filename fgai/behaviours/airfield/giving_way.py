"""Who goes first at an airport: a group's units in their order, and others as they published tracks."""

import math
from bisect import bisect_right
from collections.abc import Generator, Iterator

from fgai.airport.separation import clear_after_s
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Wake
from fgai.world.entity import Vehicle
from fgai.world.track import Track

POLL_S = 2.0


def jobs_ahead(context: Context) -> Iterator[Job]:
    """The same kind of task, on those units before this one in its group that have not finished it."""
    vehicle: Vehicle = context.entity
    members = vehicle.group.members() if vehicle.group and not vehicle.independent else [vehicle]
    for unit in members[: members.index(vehicle)]:
        for job in context.manager.controller(unit).everything():
            if type(job.task) is type(context.job.task):
                yield job


def units_behind(vehicle: Vehicle, rank: int) -> int:
    return max(len(vehicle.group.members()) - 1 - rank, 0) if vehicle.group and not vehicle.independent else 0


def neighbours(context: Context, airport: AirportLayout) -> Iterator[Vehicle]:
    """The others that are at the airport."""
    for other in context.world.all(Vehicle):
        if other.airport == airport.icao and other.track and other is not context.entity:
            yield other


def standing_points(context: Context, airport: AirportLayout) -> list[complex]:
    """Where others stand or will come to rest, off the stands."""
    ends = (
        other.track.poses[-1] for other in neighbours(context, airport) if other.track and not other.stand
    )
    return [complex(*airport.plane.to_xy(end.position)) for end in ends if end.on_ground]


def delay_s(context: Context, airport: AirportLayout, track: Track, strangers: bool = True) -> float:
    """By how much `track` must be put off. A stranger at rest counts only on a runway."""
    vehicle: Vehicle = context.entity
    others = []
    for other in neighbours(context, airport):
        mate = vehicle.group is not None and other.group is vehicle.group
        if other.track and (mate or strangers):
            end = other.track.poses[-1]
            point = complex(*airport.plane.to_xy(end.position))
            counts = mate or any(strip.holds(point) for strip in strips(airport))
            others.append((other, counts and end.on_ground and not other.stand))
    return clear_after_s(airport.plane, vehicle.type, track, others)


def is_cut_off(context: Context, airport: AirportLayout, until_s: float) -> Generator[Wake, None, bool]:
    """Wait for `until_s`, or give True as soon as a unit of the group plans to stop in the way."""
    vehicle: Vehicle = context.entity
    while context.now_s < until_s:
        yield Wake(until_s, [unit.moved for unit in (vehicle.group.units if vehicle.group else ())])
        if vehicle.track and context.now_s < until_s:
            first = max(bisect_right(vehicle.track.times_s, context.now_s) - 1, 0)
            rest = Track(vehicle.track.times_s[first:], vehicle.track.poses[first:])
            if delay_s(context, airport, rest, strangers=False) == math.inf:
                return True
    return False


def wait_for_way(
    context: Context, airport: AirportLayout, track: Track, strangers: bool = True
) -> Generator[float, None, float]:
    """Gives the time at which `track`, which starts from rest, may begin. Publish it at once."""
    asked_s, first = context.now_s, track
    while (more_s := delay_s(context, airport, track, strangers)) == math.inf:
        if context.now_s == asked_s:
            context.world.emit(context.entity, "waiting", reason="another aircraft stands in its way")
        yield context.now_s + POLL_S
        track = Track([time_s + context.now_s - asked_s for time_s in first.times_s], first.poses)
    return track.times_s[0] + more_s
