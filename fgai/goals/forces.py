"""A mission's groups, as commanders see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from fgai.behaviours.combat.targets import is_there
from fgai.behaviours.piloting.legs import Legs
from fgai.routes.mission import Role
from fgai.tasks.job import Job, State
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.types import VehicleType
from fgai.world.world import World

LANDING_TYPES = ("LANDING",)
SWEEPING_TYPES = ("MINESWEEPER",)


@dataclass(eq=False)
class Force:
    """A group, or the one unit that stands for it."""

    entity: Entity
    type: VehicleType
    country: str  # in upper case; empty for none
    role: Role
    route: Sequence[LatLon]
    passage: Job  # its mission's route
    world: World

    @property
    def name(self) -> str:
        return self.entity.id

    @property
    def units(self) -> list[Vehicle]:
        """Those that have appeared, are not lost, and take the group's orders. The leader is first."""
        units = self.entity.members() if isinstance(self.entity, Group) else [self.entity]
        return [unit for unit in units if isinstance(unit, Vehicle) and is_there(self.world, unit)]

    @property
    def has_arrived(self) -> bool:
        return len(self.route) > 1 and self.passage.state is State.DONE

    @property
    def legs_ahead(self) -> list[LatLon]:
        """The waypoints that it is under way to; none while it does something else on its route."""
        job = next((each for each in self.passage.children if isinstance(each.task, Legs)), None)
        if not (job and isinstance(job.task, Legs)):
            return []
        first = job.memory.get("leader", job.memory).get("next", job.task.first)
        return [leg.position for leg in job.task.legs[first:]]

    @property
    def speed_mps(self) -> float:
        track = self.units[0].track
        return track.at(self.world.now_s).speed_mps if track else 0.0

    @property
    def position(self) -> LatLon:
        """The leader's. Only for a force that has units."""
        return position_of(self.world, self.units[0])


def position_of(world: World, unit: Vehicle) -> LatLon:
    assert unit.track
    return unit.track.at(world.now_s).position


def usual_role(type_: VehicleType, route: Sequence[LatLon]) -> Role:
    """Landing ships that go somewhere are an invasion, and merchant ships a convoy."""
    if type_.category != "ship" or len(route) < 2:
        return "none"
    if type_.name in LANDING_TYPES:
        return "invasion"
    return "convoy" if type_.role == "merchant" else "none"
