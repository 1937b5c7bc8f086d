"""A route's faults, and the rules that each waypoint must keep whatever its speed and time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fgai.routes.mission import TAKEOFFS, Waypoint
from fgai.world.types import VehicleType

NUMBERS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class RouteError:
    code: str
    waypoints: tuple[int, ...]  # in order; empty for a fault of the group itself
    message: str  # the cause and the cure


def numbered(numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:NUMBERS_SHOWN])) + (", ..." if len(numbers) > NUMBERS_SHOWN else "")
    return f"waypoint{'s' if len(numbers) > 1 else ''} {shown}"


def check_waypoints(waypoints: Sequence[Waypoint], type_: VehicleType | None) -> Iterator[RouteError]:
    for waypoint in waypoints:
        if fault := _misplaced(waypoint, len(waypoints) - 1, type_):
            message = f"waypoint {waypoint.number} has the type {waypoint.type}, {fault}."
            yield RouteError("waypoint-type", (waypoint.number,), message)
        elif waypoint.on_ground and not waypoint.airport and type_ and type_.category == "aircraft":
            message = f"waypoint {waypoint.number} has no airport, which a {type_.name} needs there. Add one."
            yield RouteError("no-airport", (waypoint.number,), message)
    if waypoints[0].speed_locked:
        yield RouteError("speed-lock", (0,), "no leg leads to waypoint 0. Remove its speed lock.")
    if type_ and type_.flies:
        yield from _check_altitudes([each for each in waypoints if not each.on_ground], type_)


def _misplaced(waypoint: Waypoint, last: int, type_: VehicleType | None) -> str | None:
    if waypoint.on_ground and type_ and not type_.flies:
        return f"but a {type_.category} does not fly. Remove the type"
    if waypoint.type in TAKEOFFS and waypoint.number != 0:
        return "which is for the first waypoint only. Change the type, or start the route there"
    if waypoint.type == "landing" and waypoint.number != last:
        return "which is for the last waypoint only. Change the type, or end the route there"
    if waypoint.type == "landing" and last == 0:
        return "but no leg leads to it. Add a waypoint before it"
    if waypoint.type in ("fly-over", "fin-point") and waypoint.number == last:
        return "which is not for the last waypoint. Remove the type, or add a waypoint after it"
    return None


def _check_altitudes(airborne: Sequence[Waypoint], type_: VehicleType) -> Iterator[RouteError]:
    if at := tuple(each.number for each in airborne if each.altitude_ft is None):
        message = f"there is no altitude for {numbered(at)}. Add altitude-ft to waypoint {at[0]}."
        yield RouteError("no-altitude", at, message)
    if at := tuple(each.number for each in airborne if (each.altitude_ft or 0) > type_.ceiling_ft):
        ceiling = f"the {type_.name}'s ceiling of {type_.ceiling_ft:,.0f} ft"
        yield RouteError("too-high", at, f"the altitude of {numbered(at)} is over {ceiling}. Lower it.")
    radio = (each for each in airborne if each.altitude_type == "radio")
    if at := tuple(each.number for each in radio if (each.altitude_ft or 0) < 0):
        yield RouteError(
            "too-low", at, f"the radio altitude of {numbered(at)} is under the ground. Raise it."
        )
