"""Guesses the next moves of something that has no plan: the user's aircraft."""

import math

from fgai.world.geodesy import course_and_distance, distance_m, offset, wrap_deg
from fgai.world.track import Pose, Track

JUMP_M = 500.0  # this far from where it was expected, it has been put somewhere else
MIN_RUN_M = 3.0  # a shorter move shows no course
MAX_TURN_DEG_PER_S = 20.0
SPEED_TREND_S, CLIMB_TREND_S = 4, 10  # how long each is taken to last
TRUST = 0.3  # in a report's place along the path: it is a little old, by an amount that varies


class Forecast:
    def __init__(self, span_s: int) -> None:
        self._span_s = span_s
        self._last: tuple[float, Pose, Track] | None = None
        self._course_deg: float | None = None  # between the last two reports

    def update(self, now_s: float, seen: Pose) -> Track:
        """From one more report. Its headings are courses, as the wind may turn the nose aside."""
        pose, turn_deg_per_s, gain_mps2, climb_mps = seen, 0.0, 0.0, 0.0
        earlier_deg, self._course_deg = self._course_deg, None
        if self._last and now_s > self._last[0]:
            then_s, before, track = self._last
            span_s, expected = now_s - then_s, track.at(now_s)
            if distance_m(expected.position, seen.position) < JUMP_M:
                gain_mps2 = (seen.speed_mps - before.speed_mps) / span_s
                climb_mps = (seen.alt_m - before.alt_m) / span_s
                course_deg, run_m = course_and_distance(before.position, seen.position)
                if run_m > MIN_RUN_M and seen.speed_mps > 0:
                    self._course_deg = course_deg
                    if earlier_deg is not None:
                        turn_deg_per_s = wrap_deg(course_deg - earlier_deg) / span_s
                        turn_deg_per_s = max(-MAX_TURN_DEG_PER_S, min(turn_deg_per_s, MAX_TURN_DEG_PER_S))
                    heading_deg = course_deg + turn_deg_per_s * span_s / 2
                    bearing_deg, off_m = course_and_distance(seen.position, expected.position)
                    early_m = (1 - TRUST) * off_m * math.cos(math.radians(bearing_deg - heading_deg))
                    lat_deg, lon_deg = offset(seen.position, heading_deg, early_m)
                    pose = seen._replace(lat_deg=lat_deg, lon_deg=lon_deg, heading_deg=heading_deg % 360.0)
        poses = [pose]
        for second in range(self._span_s):
            end_mps = max(pose.speed_mps + gain_mps2 * (second < SPEED_TREND_S), 0.0)
            run_m = (pose.speed_mps + end_mps) / 2
            lat_deg, lon_deg = offset(pose.position, pose.heading_deg + turn_deg_per_s / 2, run_m)
            pose = pose._replace(
                lat_deg=lat_deg,
                lon_deg=lon_deg,
                alt_m=pose.alt_m + climb_mps * (second < CLIMB_TREND_S),
                heading_deg=(pose.heading_deg + turn_deg_per_s * (run_m > 0)) % 360.0,
                speed_mps=end_mps,
            )
            poses.append(pose)
        track = Track([now_s + second for second in range(len(poses))], poses)
        self._last = now_s, seen, track
        return track
