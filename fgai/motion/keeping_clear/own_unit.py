"""One ship, its chart, and the other units that it must keep clear of."""

from collections.abc import Iterator

from fgai.motion.keeping_clear.scale import SCALES
from fgai.motion.keeping_clear.surface_traffic import SurfaceTraffic
from fgai.motion.limits import present_limits
from fgai.motion.sea.chart import chart_for
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.track import Pose


class OwnUnit:
    def __init__(self, traffic: SurfaceTraffic, unit: Vehicle) -> None:
        self.world, self.unit, self.traffic = traffic.world, unit, traffic
        self.scale = SCALES[unit.type.category]
        self.limits = present_limits(unit)
        self.chart = chart_for(self.world.ground, unit.type, self.pose.position)

    @property
    def pose(self) -> Pose:
        assert self.unit.track
        return self.unit.track.at(self.world.now_s)

    def others(self, place: LatLon, reach_m: float) -> Iterator[Vehicle]:
        """The ships there that it keeps clear of, with the nearest first."""
        for other in self.traffic.near(place, reach_m):
            exempt = self.may_touch(self.unit, other) or self.may_touch(other, self.unit)
            is_alike = other.type.category == self.unit.type.category
            if other is not self.unit and is_alike and not exempt and self.world.holds(other):
                yield other

    def may_touch(self, unit: Vehicle, other: Vehicle) -> bool:
        name = self.traffic.may_touch.get(unit)
        return bool(name) and name in (other.id.casefold(), other.group and other.group.id.casefold())

    def head_of_formation(self, unit: Entity) -> Entity:
        """The one at the head of those that it follows."""
        for _ in range(4):
            if not isinstance(unit, Vehicle):
                break
            if station := self.traffic.stations.get(unit):
                unit = station.leader
            elif unit.group and not unit.independent:
                unit = next(unit for unit in unit.group.units if not unit.independent)
        return unit
