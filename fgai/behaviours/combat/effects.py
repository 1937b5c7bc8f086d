"""Tracers, flashes and smoke: objects with a plan, like any other, and only where the user may see them."""

from fgai.tasks.manager import TaskManager
from fgai.world.entity import Entity, Vehicle
from fgai.world.track import Pose

SEEN_WITHIN_M = 40_000.0
MAX_EFFECTS = 60  # at once; shots beyond that count, but are not drawn
FLASH_S = 3.0
SIZE = "effect/size-m"


class Effect(Entity):
    pass


def tracer(manager: TaskManager, start: Pose, end: Pose, seconds: float) -> None:
    pass


def flash(manager: TaskManager, pose: Pose, size_m: float) -> None:
    pass


def smoke(manager: TaskManager, vehicle: Vehicle) -> None:
    pass
