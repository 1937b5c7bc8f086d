"""What the airfield tasks need to know of an aircraft and of the other units of its group."""

from collections.abc import Iterator

from fgai.layout.stands import kind_for
from fgai.surface.router import NoRoute
from fgai.surface.stand_book import StandNeeds
from fgai.tasks.context import Context
from fgai.tasks.job import Job
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.track import Pose
from fgai.world.types import VehicleType

POLL_S = 1.0


def is_airborne(context: Context[Vehicle]) -> bool:
    track = context.entity.track
    return track is not None and not track.at(context.now_s).on_ground


def require_on_ground(context: Context[Vehicle]) -> None:
    vehicle = context.entity
    if vehicle.track is None:
        raise FgaiError(f'"{vehicle.id}" has not been placed yet. Try again when it has appeared.')
    if is_airborne(context):
        raise FgaiError(f'"{vehicle.id}" is in the air. It must land first.')


def airport_of(context: Context[Vehicle], icao: str | None = None) -> str:
    if not (icao := icao or context.entity.airport):
        raise FgaiError(f'"{context.entity.id}" is at no known airport. Add airport=ICAO.')
    return icao


def inbound_mps(type_: VehicleType, pose: Pose, asked_kt: float | None) -> float:
    """On its way to a landing: as asked, or else the speed that it has, unless that is very low."""
    slowest_mps = (type_.approach_speed_kt + type_.cruise_speed_kt) / 4 * MPS_PER_KT
    return asked_kt * MPS_PER_KT if asked_kt else max(pose.speed_mps, slowest_mps)


def unit_jobs(context: Context[Vehicle], kind: type[Task], ahead: bool = True) -> Iterator[Job]:
    """The tasks of this kind of the units before it in its group, the nearest first; or those after."""
    vehicle = context.entity
    members = vehicle.group.members() if vehicle.group and not vehicle.independent else [vehicle]
    rank = members.index(vehicle)
    for unit in members[:rank][::-1] if ahead else members[rank + 1 :]:
        yield from (
            job for job in context.manager.controller(unit).everything() if isinstance(job.task, kind)
        )


def require_stand(
    context: Context[Vehicle], icao: str, name: str | None, stop_m: float | None = None
) -> None:
    """Raises FgaiError unless the named stand, or else some stand that it fits, is free."""
    aerodrome, vehicle = context.manager.aerodromes.get(icao), context.entity
    aerodrome.look_out()
    needs = StandNeeds(kind_for(vehicle.type), stop_m=stop_m)
    if name is not None:
        aerodrome.stands.named(vehicle.id, vehicle.type, needs._replace(named=aerodrome.layout.stand(name)))
        return
    try:
        aerodrome.stands.book(vehicle.id, vehicle.type, needs)
    except NoRoute:
        raise FgaiError(
            f"{aerodrome.layout.icao} has no free stand that is wide enough for a {vehicle.type.name}. "
            "Name one."
        ) from None
