"""The tracks of an aircraft or a helicopter."""

from collections.abc import Callable
from math import inf

from fgai.motion.formation import slot
from fgai.motion.ground_ahead import GroundAhead
from fgai.motion.pilot import Height, Manoeuvre, Pilot
from fgai.motion.plan import (
    LEAST_WAIT_S,
    MOST_WAIT_S,
    OVERRUN_S,
    TERRAIN_WINDOW_S,
    WINDOW_S,
    Plan,
    climb_at_mps,
    joined,
)
from fgai.motion.safe_altitude import CLEARANCE_M, HIGHEST_TERRAIN_M, NO_GROUND_M, Obstacle, SafeAltitude
from fgai.motion.terrain import Sample
from fgai.motion.vertical import through_air
from fgai.world.entity import Vehicle
from fgai.world.ground import Ground
from fgai.world.track import Pose, Track

HIGHEST_RISE_M = 3000.0  # near the ground, terrain is probed as far ahead as it takes to climb this
LEAST_LOOK_AHEAD_S, MOST_LOOK_AHEAD_S = 45.0, 300.0
NEAR_GROUND_M = 1500.0
FLY_ON_S = 30.0  # after its manoeuvre, an aircraft needs the ground clear for this long and for a turn
WIDE_M = 50.0  # from this far out, a wingman has other ground under it than its leader
MOST_BARO_WAIT_S = 30.0  # for the answers to probes
LEVEL_S = 4.0  # for this long it begins no descent while probes are unanswered
SAME_HEIGHT_M = 0.2


class FlightPlan(Plan):
    """Climbs over the ground that is in its way, as far as the aircraft can."""

    def __init__(
        self,
        vehicle: Vehicle,
        ground: Ground,
        now_s: float,
        manoeuvre: Callable[[Pilot], Manoeuvre],
        urgent: bool = False,
    ) -> None:
        super().__init__(vehicle, ground, now_s, manoeuvre)
        self.obstacle: Obstacle | None = None
        self.levels_m = vehicle.levels_m
        self._ahead = GroundAhead(ground, _wings_m(vehicle), urgent)
        self._heights: dict[Height, float] = {}  # with the time of the last sample that has each
        self._last_known_m = NO_GROUND_M
        self._window_ends_s = self._look_until_s = -inf
        self._wait_s = 0.0
        self._published: Track | None = None

    def height_at(self, time_s: float) -> Height:
        """The one that is asked for."""
        return next(sample.height for sample in self._path if sample.time_s > time_s + 1.0)

    def renew(self, track: Track, now_s: float) -> Track:
        """Within a window it only listens for probes, and gives `track` back if they change nothing."""
        limits, path, start_s = self.pilot.limits, self._path, self._cut(track, now_s)
        start, climb_mps = track.at(start_s), climb_at_mps(track, start_s)
        if is_new := now_s >= self._window_ends_s:
            self._open_window(start_s, start)
        unanswered = len(self._ahead.unanswered)
        safe = self._survey(start)
        self.obstacle = safe.obstacle(start.alt_m, climb_mps) if safe else None
        self._listen(now_s, is_new or len(self._ahead.unanswered) != unanswered)
        is_published = track is self._published and not is_new
        # A new plan may begin over a hill that it does not know of yet.
        level_until_s = self.start_s + LEVEL_S if self._ahead.unanswered else -inf
        if is_published and not safe:
            return track
        times_s, poses = through_air(
            limits,
            start,
            climb_mps,
            path,
            self._window_ends_s + OVERRUN_S,
            safe,
            level_until_s,
            self.levels_m,
        )
        changes_m = (abs(track.at(t).alt_m - pose.alt_m) for t, pose in zip(times_s, poses, strict=True))
        if is_published and max(changes_m) < SAME_HEIGHT_M:
            return track
        self._published = joined(track, now_s, start_s, (times_s, poses))
        return self._published

    def _open_window(self, start_s: float, start: Pose) -> None:
        limits = self.pilot.limits
        self._extend(start_s + TERRAIN_WINDOW_S + OVERRUN_S)
        if not self._has_radio_leg():
            self._extend(start_s + WINDOW_S + OVERRUN_S)
        self._window_ends_s = start_s + (TERRAIN_WINDOW_S if self._has_radio_leg() else WINDOW_S)
        look_s = LEAST_LOOK_AHEAD_S
        if (lowest_m := self._lowest_m(start)) > HIGHEST_TERRAIN_M:
            look_s = 0.0
        elif lowest_m < max(self._ahead.highest_m, 0.0) + NEAR_GROUND_M:
            look_s = max(min(HIGHEST_RISE_M / limits.climb_mps, MOST_LOOK_AHEAD_S), look_s)
        self._look_until_s = self._window_ends_s + OVERRUN_S + look_s
        self._extend(self._look_until_s + 1.0)
        if not limits.can_stop:
            turn_s = limits.radius_m(self.pilot.speed_mps) / max(self.pilot.speed_mps, 1.0)
            self._look_until_s = min(self._look_until_s, max(self.pilot.ended_s, start_s) + FLY_ON_S + turn_s)

    def _survey(self, start: Pose) -> SafeAltitude | None:
        """None if the ground makes no difference."""
        limits, path, ahead = self.pilot.limits, self._path, self._ahead
        lowest_m, radio, start_s = self._lowest_m(start), self._has_radio_leg(), path[0].time_s
        if lowest_m > HIGHEST_TERRAIN_M:
            ahead.probes.clear()
            return None
        ahead.survey(
            path,
            self._look_until_s,
            lambda time_s: max(lowest_m, start.alt_m - limits.descent_mps * (time_s - start_s)),
        )
        if (below_m := ahead.probes[0].ground_m) is not None:
            self._last_known_m = below_m
        elif radio and self._last_known_m == NO_GROUND_M:
            self._last_known_m = start.alt_m - next(s.height.altitude_m for s in path if s.height.radio)
        if max(ahead.highest_m, self._last_known_m) + CLEARANCE_M[limits.category] < lowest_m:
            return None
        safe = SafeAltitude(limits, path, ahead.probes, self._last_known_m)
        return safe if radio or safe.matters(lowest_m) else None

    def _listen(self, now_s: float, has_news: bool) -> None:
        """Set when to look for answers again: ever less often while none come."""
        unanswered = self._ahead.unanswered
        self.unknown_s = next((probe.time_s for probe in unanswered if probe.radio), inf)
        most_s = MOST_WAIT_S if self.unknown_s < inf else MOST_BARO_WAIT_S
        self._wait_s = LEAST_WAIT_S if has_news else min(3 * self._wait_s, most_s)
        self.renew_s = min(self._window_ends_s, now_s + self._wait_s if unanswered else inf)

    def _add(self, sample: Sample) -> None:
        self._path.append(sample)
        self._heights[sample.height] = sample.time_s

    def _wanted(self) -> list[Height]:
        """Along the path."""
        self._heights = {
            each: last_s for each, last_s in self._heights.items() if last_s > self._path[0].time_s
        }
        return [self._path[0].height, *self._heights]

    def _has_radio_leg(self) -> bool:
        return any(each.radio for each in self._wanted())

    def _lowest_m(self, start: Pose) -> float:
        lowest_m = (NO_GROUND_M if each.radio else each.altitude_m for each in self._wanted())
        return min(start.alt_m, self.levels_m[1], *lowest_m)


def _wings_m(vehicle: Vehicle) -> list[float]:
    """How far to the left and right a leader's formation reaches, where that is far."""
    members = vehicle.group.members() if vehicle.group else []
    if members[:1] != [vehicle]:
        return []
    rights_m = [slot(vehicle.options, rank, vehicle.type).right_m for rank in range(len(members))]
    return [right_m for right_m in (min(rights_m), max(rights_m)) if abs(right_m) > WIDE_M]
