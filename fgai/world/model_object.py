"""A script's own object."""

from fgai.world.entity import Entity
from fgai.world.signal import Signal


class ModelObject(Entity):
    """Any model. It has no type and so no limits: it goes where it is told."""

    def __init__(self, name: str, terrain_heard: Signal) -> None:
        super().__init__(name)
        self.terrain_heard = terrain_heard  # so that it can be placed while the clock is paused
        self.above_ground_m: float | None = None  # None while it keeps to an altitude instead
