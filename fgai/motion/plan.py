"""Turns a manoeuvre into tracks, a window at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import chain
from math import ceil, degrees, inf, radians, tan
from operator import attrgetter

from fgai.motion.limits import G_MPS2, present_limits
from fgai.motion.pilot import Height, Manoeuvre, Pilot, run_out
from fgai.motion.terrain import Knot, Survey
from fgai.motion.vertical import on_surface, through_air
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import wrap_deg
from fgai.world.ground import Ground
from fgai.world.track import Track

OVERRUN_S = 22.0  # a track reaches this far beyond the time at which it is renewed
SHIP_OVERRUN_S = 300.0  # other ships and bridges must know this early where a ship will go
WINDOW_S = 120.0
TERRAIN_WINDOW_S = 30.0
KEPT_S = 2.0  # of the past
HIGHEST_RISE_M = 3000.0  # terrain is probed as far ahead as it takes to climb this
MAX_LOOK_AHEAD_S = 300.0


class Plan:
    """Begins where the vehicle's track is at its next knot, within a second from now."""

    __slots__ = ("_ground", "_knots", "_moves", "_survey", "pilot", "renew_s", "unknown_s")

    def __init__(
        self, vehicle: Vehicle, ground: Ground, now_s: float, manoeuvre: Callable[[Pilot], Manoeuvre]
    ) -> None:
        if (track := vehicle.track) is None:
            raise FgaiError(f'"{vehicle.id}" has not been placed yet.')
        limits = present_limits(vehicle)
        start_s = join_s(track, now_s)
        pose, climb_mps = track.at(start_s), _climb_mps(track, start_s)
        if limits.flies and pose.speed_mps > 1.0:
            rate = G_MPS2 * tan(radians(pose.roll_deg)) / pose.speed_mps
        else:
            rate = radians(wrap_deg(pose.heading_deg - track.at(start_s - 1.0).heading_deg))
            rate = rate if limits.flies or pose.speed_mps else 0.0
        level_m = pose.alt_m + climb_mps * abs(climb_mps) / (2 * limits.vertical_mps2)
        self.pilot = Pilot(limits, start_s, pose, rate, Height(level_m))
        self.renew_s = now_s
        self.unknown_s = inf  # when it first comes to ground whose height is not known
        self._ground, self._survey = ground, Survey(ground, True) if limits.category == "vehicle" else None
        self._moves = chain(manoeuvre(self.pilot), run_out(self.pilot))
        self._knots = [self._knot()]

    def renew(self, track: Track, now_s: float) -> Track:
        """The track that takes over from `track`, and is good until `renew_s`."""
        start_s, knots, limits = (
            max(join_s(track, now_s), self._knots[0].time_s),
            self._knots,
            self.pilot.limits,
        )
        overrun_s = SHIP_OVERRUN_S if limits.category == "ship" else OVERRUN_S
        self._extend(start_s + TERRAIN_WINDOW_S + overrun_s)
        if not self._survey:
            self._extend(start_s + WINDOW_S + overrun_s)
        self.renew_s = start_s + (TERRAIN_WINDOW_S if self._survey else WINDOW_S)
        until_s = self.renew_s + overrun_s
        after = bisect_right(knots, start_s + 1e-6, key=attrgetter("time_s"))
        del knots[: after - 1]
        if knots[0].time_s < start_s - 1e-6:
            start_s = knots[0].time_s + ceil(start_s - knots[0].time_s - 1e-6)
            knots[:1] = [knots[0].towards(knots[1], start_s)] if start_s < knots[1].time_s - 1e-6 else []
        if (
            self._survey
        ):  # far enough to climb in time, and for the answers to be there before they are needed
            climb_s = min(HIGHEST_RISE_M / limits.climb_mps, MAX_LOOK_AHEAD_S) if limits.flies else 0.0
            self._extend(until_s + max(climb_s, TERRAIN_WINDOW_S))
            self.unknown_s = self._survey.ask(knots)
        start = track.at(start_s)
        if limits.flies:
            times, poses = through_air(
                limits, start, _climb_mps(track, start_s), knots, until_s, self._survey
            )
            if not self.pilot.height.radio and not any(knot.height.radio for knot in knots):
                self._survey, self.unknown_s = None, inf
        else:
            times, poses = on_surface(start, knots, until_s, self._survey)
        del knots[
            : max(bisect_right(knots, self.renew_s, key=attrgetter("time_s")) - 1, 0) * (not self._survey)
        ]
        old_s = track.times_s
        kept = slice(max(bisect_right(old_s, now_s - KEPT_S) - 1, 0), bisect_left(old_s, start_s - 1e-6))
        return Track([*old_s[kept], start_s, *times], [*track.poses[kept], start, *poses])

    def _extend(self, until_s: float) -> None:
        pilot, knots = self.pilot, self._knots
        while knots[-1].time_s < until_s:
            next(self._moves)
            radio = pilot.height.radio and pilot.limits.flies
            if radio and not self._survey:
                self._survey = Survey(self._ground, False)
            if self._survey and (radio or not pilot.limits.flies):
                knots += self._survey.divide(knots[-1], self._knot())
            else:
                knots.append(self._knot())

    def _knot(self) -> Knot:
        p = self.pilot
        return Knot(p.time_s, p.lat_deg, p.lon_deg, degrees(p.heading) % 360.0, p.speed_mps, p.rate, p.height)


def join_s(track: Track, now_s: float) -> float:
    """When a new plan takes over. Only at a knot do a curved track's position and heading agree."""
    after = bisect_left(track.times_s, now_s)
    if after == len(track.times_s):
        return now_s if track.poses[-1].speed_mps else float(ceil(now_s))
    return track.times_s[after] if track.times_s[after] <= now_s + 1.0 else float(ceil(now_s))


def _climb_mps(track: Track, time_s: float) -> float:
    time_s = max(time_s, track.times_s[0] + 0.25)
    return (track.at(time_s).alt_m - track.at(time_s - 0.25).alt_m) / 0.25
