"""One ship, its chart, and the other ships that it must keep clear of."""

from collections.abc import Iterator

from fgai.motion.limits import present_limits
from fgai.motion.sea.chart import Chart
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.track import Pose
from fgai.world.world import World


class OwnShip:
    def __init__(self, world: World, ship: Vehicle) -> None:
        self.world, self.ship, self.sea = world, ship, world.ground.sea
        self.limits = present_limits(ship)
        self.chart = Chart(world.ground, ship.type, self.pose.position)

    @property
    def pose(self) -> Pose:
        assert self.ship.track
        return self.ship.track.at(self.world.now_s)

    def others(self, place: LatLon, reach_m: float) -> Iterator[Vehicle]:
        """The ships there that it keeps clear of."""
        self.sea.refresh(lambda: self.world.all(Vehicle), self.world.now_s)
        for other in self.sea.near(place, reach_m):
            exempt = self.may_touch(self.ship, other) or self.may_touch(other, self.ship)
            if other is not self.ship and not exempt and self.world.holds(other):
                yield other

    def may_touch(self, ship: Vehicle, other: Vehicle) -> bool:
        name = self.sea.may_touch.get(ship)
        return bool(name) and name in (other.id.casefold(), other.group and other.group.id.casefold())

    def flagship(self, ship: Entity) -> Entity:
        """The one at the head of those that it follows."""
        for _ in range(4):
            if not isinstance(ship, Vehicle):
                break
            if post := self.sea.posts.get(ship):
                ship = post.leader
            elif ship.group and not ship.independent:
                ship = next(unit for unit in ship.group.units if not unit.independent)
        return ship
