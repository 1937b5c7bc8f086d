"""FlightGear puts the user on any stand or runway, and knows nothing of the traffic there."""

from collections.abc import Callable, Iterable

from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.layout.model import AirportLayout
from fgai.traffic.aircraft import TrafficAircraft
from fgai.world.geodesy import distance_m
from fgai.world.pilot import Pilot
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.world import World

JUMP_M = 40.0  # more than the speed explains; the next stand is about as far
SETTLING_S = 6.0  # FlightGear finds the ground's height, and we the aircraft's size, a moment later
HEIGHT_M = 25.0


class Relocation:
    def __init__(self, world: World, airport: AirportLayout) -> None:
        self._world, self._plane = world, airport.plane
        self._seen: dict[Pilot, tuple[float, Pose, float]] = {}  # when and where, and when it has settled

    def displaced(self, aircraft: Callable[[], Iterable[TrafficAircraft]]) -> list[TrafficAircraft]:
        """Those that a pilot has just been put into, rather than taxied into. Ask at each tick."""
        now_s, seen, self._seen = self._world.now_s, self._seen, {}
        found: list[TrafficAircraft] = []
        for pilot in self._world.pilots():
            if user := pilot.middle or pilot.pose:
                has_joined = pilot is not self._world.host  # the traffic was there before a guest
                then_s, before, settled_s = seen.get(pilot, (now_s, user, now_s + SETTLING_S * has_joined))
                covered_m = max(abs(before.speed_mps), abs(user.speed_mps)) * (now_s - then_s)
                if distance_m(before.position, user.position) > covered_m + JUMP_M:
                    settled_s = now_s + SETTLING_S
                self._seen[pilot] = now_s, user, settled_s
                if now_s < settled_s:
                    found += [each for each in aircraft() if self._overlaps(user, pilot.type, each)]
        return list(dict.fromkeys(found))

    def _overlaps(self, user: Pose, type_: VehicleType | None, aircraft: TrafficAircraft) -> bool:
        """A user whose type is not known counts as large as the other."""
        pose = aircraft.track.at(self._world.now_s) if aircraft.track else None
        if not (pose and pose.on_ground and (user.on_ground or user.alt_m < pose.alt_m + HEIGHT_M)):
            return False
        own = self._footprint(user, type_ or aircraft.type)
        return own.touches(self._footprint(pose, aircraft.type))

    def _footprint(self, pose: Pose, type_: VehicleType) -> Footprints:
        return Footprints.at(Place.of(self._plane, pose.position, pose.heading_deg, type_), type_)
