"""Turns a manoeuvre into tracks, a window at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from math import ceil, degrees, inf, radians, tan
from operator import attrgetter

from fgai.motion.limits import G_MPS2, present_limits
from fgai.motion.pilot import Height, Manoeuvre, Pilot, run_out
from fgai.motion.terrain import Sample
from fgai.motion.vertical import Poses
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import wrap_deg
from fgai.world.ground import Ground
from fgai.world.track import Track

OVERRUN_S = 22.0  # a track reaches this far beyond the time at which it is renewed
WINDOW_S = 120.0
TERRAIN_WINDOW_S = 30.0  # for a track that follows the ground
KEPT_S = 2.0  # of the past
LEAST_WAIT_S, MOST_WAIT_S = 0.5, 5.0  # for the answers to probes

_TIME = attrgetter("time_s")


class Plan:
    """Begins where the vehicle's track is at its next sample, within a second from `now_s`."""

    def __init__(
        self, vehicle: Vehicle, ground: Ground, now_s: float, manoeuvre: Callable[[Pilot], Manoeuvre]
    ) -> None:
        if (track := vehicle.track) is None:
            raise FgaiError(f'"{vehicle.id}" has not been placed yet.')
        limits = present_limits(vehicle)
        self.start_s = start_s = join_s(track, now_s)
        pose, climb_mps = track.at(start_s), climb_at_mps(track, start_s)
        if limits.flies and pose.speed_mps > 1.0:
            rate = G_MPS2 * tan(radians(pose.roll_deg)) / pose.speed_mps
        else:
            rate = radians(wrap_deg(pose.heading_deg - track.at(start_s - 1.0).heading_deg))
            rate = rate if limits.flies or pose.speed_mps else 0.0
        level_m = pose.alt_m + climb_mps * abs(climb_mps) / (2 * limits.vertical_mps2)
        self.pilot = Pilot(limits, start_s, pose, rate, Height(level_m))
        self.renew_s = now_s
        self.unknown_s = inf  # when it first needs a height of the ground that is not known
        self._moves = _then_run_out(self.pilot, manoeuvre(self.pilot))
        self._path = [self._sample()]

    def renew(self, track: Track, now_s: float) -> Track:
        """The track that takes over from `track`, and is good until `renew_s`."""
        raise NotImplementedError

    def _cut(self, track: Track, now_s: float) -> float:
        """Drop the path before the time at which a new track can take over, and give that time."""
        path = self._path
        start_s = max(join_s(track, now_s), path[0].time_s)
        self._extend(start_s + 2.0)
        del path[: bisect_right(path, start_s + 1e-6, key=_TIME) - 1]
        if path[0].time_s < start_s - 1e-6:
            start_s = path[0].time_s + ceil(start_s - path[0].time_s - 1e-6)
            path[:1] = [path[0].towards(path[1], start_s)] if start_s < path[1].time_s - 1e-6 else []
        return start_s

    def _extend(self, until_s: float) -> None:
        while self._path[-1].time_s < until_s:
            next(self._moves)
            self._add(self._sample())

    def _add(self, sample: Sample) -> None:
        self._path.append(sample)

    def _sample(self) -> Sample:
        p = self.pilot
        return Sample(
            p.time_s, p.lat_deg, p.lon_deg, degrees(p.heading) % 360.0, p.speed_mps, p.rate, p.height
        )


def _then_run_out(pilot: Pilot, manoeuvre: Manoeuvre) -> Manoeuvre:
    """It must not hold the plan, or the two would wait for the garbage collector."""
    yield from manoeuvre
    pilot.ended_s = pilot.time_s
    yield from run_out(pilot)


def joined(track: Track, now_s: float, start_s: float, onward: Poses) -> Track:
    old_s, (times_s, poses) = track.times_s, onward
    kept = slice(max(bisect_right(old_s, now_s - KEPT_S) - 1, 0), bisect_left(old_s, start_s - 1e-6))
    return Track([*old_s[kept], start_s, *times_s], [*track.poses[kept], track.at(start_s), *poses])


def join_s(track: Track, now_s: float) -> float:
    """When a new plan takes over. Only at a sample do a curved track's position and heading agree."""
    after = bisect_left(track.times_s, now_s)
    if after == len(track.times_s):
        return now_s if track.poses[-1].speed_mps else float(ceil(now_s))
    return track.times_s[after] if track.times_s[after] <= now_s + 1.0 else float(ceil(now_s))


def climb_at_mps(track: Track, time_s: float) -> float:
    time_s = max(time_s, track.times_s[0] + 0.25)
    return (track.at(time_s).alt_m - track.at(time_s - 0.25).alt_m) / 0.25
