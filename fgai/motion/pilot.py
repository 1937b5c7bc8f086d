"""Horizontal motion, a second at a time. Every limit of speed and turn is enforced here and nowhere else."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from math import atan, copysign, degrees, inf, pi, radians, remainder, sqrt, tan, tau
from typing import NamedTuple, TypeAlias

from fgai.motion.limits import G_MPS2, MAX_TURN_RATE, Limits
from fgai.world.geodesy import GEOD, LatLon
from fgai.world.track import Pose

CHORD_ERROR_M = 3.0
CHORD_RIPPLE = 0.003  # by how much the speed may vary along it
EARTH_RADIUS_M = 6.371e6
MAX_LEAP_S = 120
LARGE_TURN = 0.6
SETTLED = 6e-4  # radians, and radians a second
DAMPING_S = 1.2  # 1 would end a turn in one step, with nothing in hand

# A manoeuvre moves its pilot, and yields after each move. Run on a copy, it is a prediction.
Manoeuvre: TypeAlias = Iterator[None]


class Height(NamedTuple):
    altitude_m: float
    radio: bool = False
    rate_mps: float = inf  # of the climb or descent to it, at the most


class Mark(NamedTuple):
    """Something that happens on the way."""

    time_s: float
    kind: str
    number: int = 0
    value: float = 0.0


class Pilot:
    """Angles are in radians, clockwise."""

    __slots__ = (
        "ended_s",
        "heading",
        "height",
        "lat_deg",
        "limits",
        "lon_deg",
        "marks",
        "rate",
        "slow_until_s",
        "speed_mps",
        "time_s",
        "turn_mps",
    )

    def __init__(self, limits: Limits, time_s: float, pose: Pose, rate: float, height: Height) -> None:
        self.limits, self.time_s, self.height = limits, time_s, height
        self.lat_deg, self.lon_deg, self.speed_mps = pose.lat_deg, pose.lon_deg, pose.speed_mps
        self.heading, self.rate = radians(pose.heading_deg), rate
        self.turn_mps = inf  # the most in a large turn
        self.slow_until_s = -inf  # it is below the height of the speed limit until then
        self.ended_s = inf  # when its manoeuvre was over
        self.marks: list[Mark] = []

    def copy(self) -> Pilot:
        twin = copy.copy(self)
        twin.marks = []
        return twin

    def look(self, point: LatLon) -> tuple[float, float, float]:
        """The distance and bearing to a point, and the course on which that geodesic arrives."""
        bearing_deg, back_deg, metres = GEOD.inv(self.lon_deg, self.lat_deg, point[1], point[0])
        return metres, radians(bearing_deg), radians(back_deg) + pi

    def steer(self, heading: float, drift: float, speed_mps: float, clear_m: float = 0.0) -> None:
        """Make for a heading, which itself turns at `drift`. Once steady, leap up to `clear_m` at once."""
        error, rate, speed = remainder(heading - self.heading, tau), self.rate, self.speed_mps
        if self.time_s < self.slow_until_s:
            speed_mps = min(speed_mps, self.limits.usual_mps(0.0))
            clear_m = min(clear_m, (self.slow_until_s - self.time_s) * speed)
        if speed_mps > self.turn_mps and abs(error) > LARGE_TURN:
            speed_mps = self.turn_mps
        steady = speed == speed_mps and -SETTLED < error < SETTLED and -SETTLED < rate < SETTLED
        if steady and clear_m > 2 * speed > 0.0:
            self.heading = heading
            self.leap(clear_m / speed)
            return
        if error * rate < 0.0 and abs(error) > 3.0:  # in a U-turn, keep to the side already chosen
            error -= copysign(tau, error)
        limits = self.limits
        if limits.flies:
            easing = G_MPS2 * limits.roll_rate / (speed if speed > 5.0 else 5.0)
        else:
            easing = (abs(speed) + 0.01) / limits.radius_m(speed) / limits.helm_s
        # The rate from which rolling out uses up exactly the error that is left after this step.
        left = error - (rate - drift) / 2
        closing = easing * (sqrt(DAMPING_S * DAMPING_S + 2 * abs(left) / easing) - DAMPING_S)
        self.step(drift + copysign(closing, left), speed_mps)

    def step(self, rate: float, speed_mps: float) -> None:
        """One second, as near to this rate of turn and speed as the limits allow."""
        limits, old_rate, old_speed = self.limits, self.rate, self.speed_mps
        if speed_mps > old_speed + limits.acceleration_mps2:
            speed_mps = old_speed + limits.acceleration_mps2
        elif speed_mps < old_speed - limits.deceleration_mps2:
            speed_mps = old_speed - limits.deceleration_mps2
        if limits.flies:
            most = limits.lateral_mps2 / speed_mps if speed_mps > 1.0 else MAX_TURN_RATE
            if most > MAX_TURN_RATE:
                most = MAX_TURN_RATE
            if abs(rate) > most:
                rate = copysign(most, rate)
            if speed_mps > 0.0:
                old_bank = atan(old_speed * old_rate / G_MPS2)
                roll = atan(speed_mps * rate / G_MPS2) - old_bank
                if abs(roll) > limits.roll_rate:
                    rate = G_MPS2 * tan(old_bank + copysign(limits.roll_rate, roll)) / speed_mps
        else:
            most = abs(speed_mps) / limits.radius_m(speed_mps)
            change = most / limits.helm_s
            rate = min(max(min(max(rate, old_rate - change), old_rate + change), -most), most)
        half_turn = (old_rate + rate) / 4
        self.lon_deg, self.lat_deg, back_deg = GEOD.fwd(
            self.lon_deg, self.lat_deg, degrees(self.heading + half_turn), (old_speed + speed_mps) / 2
        )
        self.heading = radians(back_deg) + pi + half_turn
        self.rate, self.speed_mps = rate, speed_mps
        self.time_s += 1.0

    def leap(self, most_s: float = MAX_LEAP_S) -> None:
        """Straight on, for as long as a line in latitude and longitude stays near the geodesic."""
        bend = (0.1 + 1.2 * abs(tan(radians(self.lat_deg)))) / EARTH_RADIUS_M
        chord_s = min(sqrt(8 * CHORD_ERROR_M / bend), CHORD_RIPPLE / bend) / max(self.speed_mps, 1.0)
        seconds = max(int(min(most_s, chord_s, MAX_LEAP_S)), 1)
        self.lon_deg, self.lat_deg, back_deg = GEOD.fwd(
            self.lon_deg, self.lat_deg, degrees(self.heading), self.speed_mps * seconds
        )
        self.heading, self.rate = radians(back_deg) + pi, 0.0
        self.time_s += seconds


def run_out(pilot: Pilot) -> Manoeuvre:
    """What follows every plan, for ever: an aircraft flies straight on, and the others come to rest."""
    speed_mps = 0.0 if pilot.limits.can_stop else pilot.limits.allowed_mps(pilot.speed_mps)
    while pilot.speed_mps != speed_mps or pilot.rate:
        pilot.step(0.0, speed_mps)
        yield
    while True:
        pilot.leap(30)
        yield
