"""Where aircraft stop on the stands for their jetways, which come and go with the scenery."""

from functools import lru_cache

from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import Jetway
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.world import World

KEPT = 5000


class StandStops:
    def __init__(self, world: World) -> None:
        self._world = world
        self._jetways: list[Jetway] = []
        self._stop_m = lru_cache(maxsize=KEPT)(lambda pose, type_: gate_stop_m(self._jetways, pose, type_))

    def __call__(self, pose: Pose, type_: VehicleType) -> float | None:
        """As `gate_stop_m`, for all the jetways that there are."""
        if (jetways := list(self._world.all(Jetway))) != self._jetways:
            self._jetways = jetways
            self._stop_m.cache_clear()
        return self._stop_m(pose, type_)
