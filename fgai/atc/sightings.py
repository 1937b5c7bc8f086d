"""What an aerodrome takes from the simulator and the rest of the world: the wind, and who else is about."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from math import isfinite

from fgai.atc.surveillance import AHEAD_S, NEAR_M, ROLLING_MPS, Sighting
from fgai.geometry.footprint import Size
from fgai.motion.terminal.flight_path import SLOW_MPS
from fgai.surface.wake import HEAVY_SPAN_M
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Pose
from fgai.world.types import UFO, UNKNOWN, VehicleType
from fgai.world.wind import Wind
from fgai.world.world import World

WIND = "/fgai/traffic/wind"  # the METAR's: the direction and the knots, with a space between
MULTIPLAYER = "/fgai/traffic/multiplayer"  # name,lat,lon,alt-m,heading,speed-mps,on-ground;...
MULTIPLAYER_SIZE = Size(60.0, 60.0)
LIGHT, MEDIUM = "C172", "B738"


def wind(world: World) -> Wind | None:
    with suppress(ValueError):
        from_deg, speed_kt = map(float, str(world.properties.read(WIND)).split())
        return Wind(from_deg, speed_kt)
    return None


def unguided(world: World) -> list[Vehicle]:
    """Those that an airport must look out for. The radar looks after timetabled flights."""
    return [
        each
        for each in world.all(Vehicle)
        if not (each.guided or (each.scheduled and each.gives_way) or each.type.category == "ship")
    ]


def near(vehicles: Iterable[Vehicle], place: LatLon, now_s: float) -> list[Vehicle]:
    """Those that could come near in the next few seconds."""
    return [
        each
        for each in vehicles
        if not each.track or distance_m(each.track.at(now_s).position, place) < 1.5 * NEAR_M
    ]


def sightings(world: World, vehicles: Iterable[Vehicle]) -> Iterator[Sighting]:
    """The user, guests, multiplayer aircraft, and those of `vehicles` that have appeared."""
    yield from pilots(world)
    for each in vehicles:
        if each.track and world.holds(each):
            pose = each.track.at(world.now_s)
            stopped = pose.on_ground and not pose.speed_mps and pose[:2] == each.track.poses[-1][:2]
            if pose.on_ground:  # its track tells where it stops
                going_m = distance_m(pose.position, each.track.at(world.now_s + AHEAD_S).position)
                pose = pose._replace(speed_mps=min(pose.speed_mps, going_m / AHEAD_S))
            yield Sighting(each.id, pose, Size.of(each.type), stopped=stopped)


def type_of(known: VehicleType | None, pose: Pose, types: Mapping[str, VehicleType]) -> VehicleType:
    """For its wake and its approach. One that is not known is light if it flies slowly."""
    if known and known.name in types:
        return known
    is_slow = not pose.on_ground and pose.speed_mps < SLOW_MPS
    return types[LIGHT] if is_slow and not (known and known.span_m > HEAVY_SPAN_M) else known or types[MEDIUM]


def pilots(world: World) -> Iterator[Sighting]:
    for pilot in world.pilots():
        if (middle := pilot.middle) and pilot.type and pilot.type.name != UNKNOWN:
            hovers = abs(middle.speed_mps) < ROLLING_MPS and not middle.on_ground
            if not (hovers and pilot.type.name == UFO):  # which is then only a point of view
                yield Sighting(pilot.name, middle, Size.of(pilot.type))
        elif pilot.pose:
            yield Sighting(pilot.name, pilot.pose, heading_known=False)
    for record in filter(None, str(world.properties.read(MULTIPLAYER) or "").split(";")):
        name, *fields = record.split(",")
        with suppress(ValueError):
            lat_deg, lon_deg, alt_m, heading_deg, speed_mps, on_ground = numbers = list(map(float, fields))
            if all(map(isfinite, numbers)) and abs(lat_deg) <= 90:
                pose = Pose(lat_deg, lon_deg, alt_m, heading_deg, 0.0, 0.0, speed_mps, bool(on_ground))
                yield Sighting(f"multiplayer {name}", pose, MULTIPLAYER_SIZE)
