"""Where aircraft stop on the stands for their jetways, which come and go with the scenery."""

from collections.abc import Container
from functools import lru_cache

from fgai.jetways.gates import gate_stop
from fgai.jetways.jetway import Jetway
from fgai.surface.stand_book import JetwayStop
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.world import World

KEPT = 3000


class StandStops:
    def __init__(self, world: World) -> None:
        self._world = world
        self._jetways: list[Jetway] = []
        self._stop_m = lru_cache(maxsize=KEPT)(self._stop)

    def __call__(self, pose: Pose, type_: VehicleType, promised: Container[str]) -> JetwayStop | None:
        """For all the jetways that there are, but those that are `promised` to others."""
        if (jetways := list(self._world.all(Jetway))) != self._jetways:
            self._jetways = jetways
            self._stop_m.cache_clear()
        idle: tuple[str, ...] = ()
        while (stop := self._stop_m(pose, type_, idle)) and any(each in promised for each in stop.jetways):
            idle += tuple(each for each in stop.jetways if each in promised)
        return stop

    def _stop(self, pose: Pose, type_: VehicleType, idle: tuple[str, ...]) -> JetwayStop | None:
        stop = gate_stop(self._jetways, pose, type_, idle=[each for each in self._jetways if each.id in idle])
        return stop and JetwayStop(stop.shift_m, tuple(each.id for each in stop.doors))
