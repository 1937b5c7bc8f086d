"""The tracks of a vehicle or a ship."""

from collections.abc import Callable
from math import inf

from fgai.motion.pilot import Manoeuvre, Pilot
from fgai.motion.plan import LEAST_WAIT_S, MOST_WAIT_S, OVERRUN_S, TERRAIN_WINDOW_S, WINDOW_S, Plan, joined
from fgai.motion.terrain import Sample, Survey
from fgai.motion.vertical import on_surface
from fgai.world.entity import Vehicle
from fgai.world.ground import Ground
from fgai.world.track import Track

SHIP_OVERRUN_S = 300.0  # other ships and bridges must know this early where a ship will go


class SurfacePlan(Plan):
    """For a vehicle, which lies on the ground, and for a ship."""

    def __init__(
        self, vehicle: Vehicle, ground: Ground, now_s: float, manoeuvre: Callable[[Pilot], Manoeuvre]
    ) -> None:
        super().__init__(vehicle, ground, now_s, manoeuvre)
        self._survey = Survey(ground) if vehicle.type.category == "vehicle" else None

    def renew(self, track: Track, now_s: float) -> Track:
        is_first, start_s = now_s <= self.start_s, self._cut(track, now_s)
        self.renew_s = start_s + (TERRAIN_WINDOW_S if self._survey else WINDOW_S)
        until_s = self.renew_s + (OVERRUN_S if self._survey else SHIP_OVERRUN_S)
        self._extend(until_s)
        if self._survey:
            self._extend(until_s + TERRAIN_WINDOW_S)  # so that the answers are there before they are needed
            self.unknown_s = self._survey.ask(self._path)
            if self.unknown_s < until_s or (self.unknown_s < inf and is_first):
                self.renew_s = now_s + min(max(now_s - self.start_s, LEAST_WAIT_S), MOST_WAIT_S)
        return joined(track, now_s, start_s, on_surface(track.at(start_s), self._path, until_s, self._survey))

    def _add(self, sample: Sample) -> None:
        self._path += self._survey.divide(self._path[-1], sample) if self._survey else [sample]
