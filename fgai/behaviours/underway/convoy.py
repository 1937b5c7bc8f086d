"""A vehicle that follows another keeps in column behind it on an airport, where it cannot keep formation."""

import math
from collections.abc import Callable, Generator

from fgai.behaviours.piloting.across_airports import cross, position_of
from fgai.behaviours.piloting.driving import find_crossing
from fgai.surface.roads import COLUMN_GAP_M
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Wake
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon, distance_m, offset
from fgai.world.track import Pose

BRAKING_S = 12.0  # before it gets to an airport, it leaves the formation
LOOK_S = 2.0


def keep_in_column(
    context: Context[Vehicle], leader: Entity | None, pose: Callable[[], Pose | None], rank: int
) -> Generator[float | Job | Wake, None, float]:
    """For as long as it is on an airport, or about to be. Gives the time at which to look again.

    `leader` is None for the user.
    """
    unit = context.entity
    if unit.type.category != "vehicle":
        return math.inf
    while unit.track and (seen := pose()):
        goal = _place_behind(context, leader, seen, rank)
        if not (crossing := (yield from find_crossing(context, position_of(context), goal))):
            break
        reach_m = 100.0 + BRAKING_S * abs(unit.track.at(context.now_s).speed_mps)
        if crossing.entry and distance_m(position_of(context), crossing.entry) > reach_m:
            context.manager.aerodromes.leave(unit)
            return context.now_s + LOOK_S
        if unit.guided and distance_m(position_of(context), goal) < 2 * (unit.type.length_m + COLUMN_GAP_M):
            yield context.now_s + LOOK_S
            continue
        try:
            yield from cross(context, crossing, goal, stop="off the runways")
        except NoRoute:  # its leader may yet go somewhere that it can follow
            yield context.now_s + 10 * LOOK_S
        yield context.now_s + LOOK_S / 2
    context.manager.aerodromes.leave(unit)
    return math.inf


def _place_behind(context: Context[Vehicle], leader: Entity | None, seen: Pose, rank: int) -> LatLon:
    """On the leader's route, short of its end; or straight behind the leader."""
    own_m = context.entity.type.length_m
    behind_m = (
        (leader.type.length_m if isinstance(leader, Vehicle) else 45.0) / 2
        + rank * (own_m + COLUMN_GAP_M)
        - own_m / 2
    )
    if (
        leader
        and (at := context.manager.aerodromes.of(leader))
        and (driver := at[1].driver)
        and not at[1].type.flies
    ):
        point = driver.route.place(max(driver.route.length_m - behind_m, 0.0)).point
        return at[0].layout.plane.to_latlon(point.real, point.imag)
    return offset(seen.position, seen.heading_deg, -behind_m)
