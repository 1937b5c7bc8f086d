"""Steering laws. Each gives a heading to make for and the rate at which it turns, from the position alone.

As they have no memory, a plan that is made again in mid-turn carries on with the same turn.
"""

from math import acos, atan2, copysign, cos, hypot, pi, remainder, sin, sqrt, tau
from typing import NamedTuple

from fgai.motion.limits import clamp
from fgai.motion.pilot import Pilot
from fgai.world.geodesy import LatLon

SLACK = 1.12  # turns are planned this much wider than the tightest, which leaves room to correct
INTERCEPT = pi / 4
SHARPEST_LEAD = 2 * pi / 3  # a sharper turn is led no more, so it comes within a radius of its point
NEAR_S, NEAR_ANGLE = 0.2, 0.003  # this near to a line is on it: the rest is made up on the way to the point
TANGENT_FROM = 1.2  # radians off a ring's direction, from which the way in is its exact tangent

Sight = tuple[float, float, float]  # from Pilot.look


def along_line(
    pilot: Pilot, sight: Sight, course: float | None, homing: bool = True, intercept: float = INTERCEPT
) -> tuple[float, float, float]:
    """Join the geodesic that reaches the point on `course`. With `homing`, never aim beyond the point.

    The third value is how far the heading holds good.
    """
    metres, bearing, arriving = sight
    speed = pilot.speed_mps
    off = 0.0 if course is None else remainder(arriving - course, tau)
    near_m = NEAR_S * speed if NEAR_S * speed < NEAR_ANGLE * metres else NEAR_ANGLE * metres
    if (aside_m := abs(metres * sin(off)) - near_m) > 0.0:
        radius_m, line = SLACK * pilot.limits.radius_m(speed), bearing - off
        closing = remainder(pilot.heading - line, tau)
        if aside_m < 2 * radius_m:  # a lead turn comes in more steeply, and is one turn all the way
            intercept = clamp(closing if off > 0.0 else -closing, intercept, SHARPEST_LEAD)
        # An arc that touches the line, eased at its end into an exponential.
        lag = (speed + 0.01) * pilot.limits.lag_s / radius_m
        arc = acos(1 - aside_m / radius_m if aside_m < 1.99 * radius_m else -0.99) + 1e-9
        root = hypot(arc, lag)
        angle, drift = root - lag, -speed * sin(closing) * arc / (radius_m * root * sin(arc))
        if angle > intercept:  # roll in just before the arc begins
            angle, drift = intercept, drift * max(1 - (angle - intercept) / lag, 0.0)
        if angle >= abs(off) or not (homing or abs(off) < 2 * NEAR_ANGLE):
            return line + copysign(angle, off), drift, aside_m - radius_m * (1 - cos(angle) + 3 * lag)
    if metres <= speed:  # the bearing swings wildly in the last second
        return pilot.heading, 0.0, 0.0
    return bearing, speed * sin(bearing - pilot.heading) / metres, metres


class Ring(NamedTuple):
    """A circle, or with a length a racetrack."""

    centre: LatLon
    radius_m: float
    side: int  # 1 turns right, -1 left
    course: float = 0.0
    length_m: float = 0.0  # of each straight

    def steer(self, pilot: Pilot, sight: Sight) -> tuple[float, float, float]:
        """A heading, its drift, and how far outside the ring the pilot is."""
        metres, bearing, arriving = sight
        north = bearing - arriving + self.course  # the true direction here of the ring's own axis
        x, y = -metres * cos(arriving - self.course), -metres * sin(arriving - self.course)
        speed, heading = pilot.speed_mps, pilot.heading - north
        if metres < speed / 2 and metres < self.radius_m / 4:  # at the centre every way leads out
            return pilot.heading, 0.0, -self.radius_m
        lag = (speed + 0.01) * pilot.limits.lag_s / self.radius_m
        spare = max(self.radius_m / (SLACK * pilot.limits.radius_m(speed)) - 1, 0.1)
        here, outside_m = self._field(x, y, lag, spare)
        heading += pilot.rate / 2
        ahead, _ = self._field(x + speed * cos(heading), y + speed * sin(heading), lag, spare)
        return north + here, remainder(ahead - here, tau), outside_m

    def _field(self, x_m: float, y_m: float, lag: float, spare: float) -> tuple[float, float]:
        x_m -= min(max(x_m, -self.length_m / 2), self.length_m / 2)
        ratio = hypot(x_m, y_m) / self.radius_m
        if ratio > 1.0:
            tangent = acos(1 / ratio)
            inward = tangent - (tangent + lag - hypot(tangent, lag)) * max(1 - tangent / TANGENT_FROM, 0.0)
        else:
            inward = -min(sqrt(2 * (1 - ratio) * spare + (lag * spare) ** 2) - lag * spare, pi / 2)
        return atan2(y_m, x_m) + self.side * (pi / 2 + inward), (ratio - 1) * self.radius_m
