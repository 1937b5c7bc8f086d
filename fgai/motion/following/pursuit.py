"""Steers a unit to a moving place and keeps it there, within its type's limits.

The path over the ground is flown first, a second at a time, and the heights are then fitted to it.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from fgai.motion.following.avoidance import Neighbour, clear_of
from fgai.motion.following.heights import Heights
from fgai.motion.following.steps import STEP_S, Step, along, closing_speed, towards, unit
from fgai.motion.formation import StationPoint, coasting, direction, rates, size_m
from fgai.motion.limits import G_MPS2, MAX_TURN_RATE, SURFACE_LATERAL_MPS2, clamp, helm_s
from fgai.world.geodesy import GEOD, MPS_PER_KT, offset, wrap_deg
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

CLOSING_PER_S = 0.18  # of the distance from the slot; a third of the next, so that it does not overshoot
STEERING_PER_S = 0.55  # of the error in velocity
WAIT_S = 90.0  # a unit that is ahead turns back if slowing down would take longer than this
JOIN_SIZES = 4.0  # this far out of its slot, in its own sizes, a unit joins anew
STOP_M = 0.5
RESERVE = 0.995  # of each limit: less than a leader keeps, so that there is some in hand
HOVER_MPS, HOVER_YAW = 10.0, math.radians(20)  # a helicopter this slow turns with its pedals
MAX_GAP_S = 10.0


@dataclass(frozen=True)
class Pursuit:
    type: VehicleType
    speed_limit_kt: float | None
    heights: Heights

    def plan(
        self,
        old: Track,
        times_s: Sequence[float],
        places: Sequence[StationPoint],
        traffic: Sequence[Neighbour],
    ) -> Track:
        """What follows `old` from the first of `times_s`, which are STEP_S apart and have a place each."""
        now_s = times_s[0]
        steps = self._path(coasting(old, now_s - STEP_S), coasting(old, now_s), times_s, places, traffic)
        if self.type.flies:
            since_s = max(now_s - 0.01, old.times_s[0])
            climb_mps = (old.at(since_s + 0.01).alt_m - old.at(since_s).alt_m) / 0.01
            pull_mps2 = clamp(0.6 * self._sideways_mps2, 3.0, G_MPS2)
            poses = self.heights.flown(now_s, steps, places, climb_mps, pull_mps2)
        else:
            poses = [steps[0].pose]
            for step in steps[1:]:
                poses.append(self.heights.settled(step.pose, poses[-1].alt_m))
        samples = [(t, pose) for t, pose in zip(old.times_s, old.poses, strict=True) if t < now_s - 1e-3][-3:]
        samples += [(times_s[index], poses[index]) for index in _needed(poses)]
        return Track([time_s for time_s, _ in samples], [pose for _, pose in samples])

    @property
    def _slowest_mps(self) -> float:
        return self.type.min_speed_kt * MPS_PER_KT

    @property
    def _fastest_mps(self) -> float:
        limit_kt = min(self.type.max_speed_kt, self.speed_limit_kt or math.inf)
        return max(limit_kt * MPS_PER_KT, self._slowest_mps)

    @property
    def _sideways_mps2(self) -> float:
        if not self.type.flies:
            return SURFACE_LATERAL_MPS2[self.type.category]
        return G_MPS2 * math.tan(math.radians(self.type.max_bank_deg * RESERVE))

    def _path(
        self,
        before: Pose,
        pose: Pose,
        times_s: Sequence[float],
        places: Sequence[StationPoint],
        traffic: Sequence[Neighbour],
    ) -> list[Step]:
        pulls = rates([place.velocity for place in places], STEP_S)
        # Differences blur a quick roll over three steps. This sharpens it again.
        pulls[1:-1] = [1.5 * b - 0.25 * (a + c) for a, b, c in zip(pulls, pulls[1:], pulls[2:], strict=False)]
        steps, size, joining = [], size_m(self.type), False
        for index, place in enumerate(places):
            after = min(index + 1, len(places) - 1)
            if self._circles(place.leader):
                steps.append(Step(pose, math.inf, joining := True))
                wanted, pull = self._circle(pose, place.leader)
                gain_mps = 0.0
            else:
                error = towards(pose.position, place.position)
                joining = abs(error) > size * (0.5 if joining else JOIN_SIZES if index else 1.0)
                steps.append(Step(pose, abs(error), joining))
                moving, pull = _seen_from(error, place.velocity, pulls[after])
                wanted, braking = self._close(pose, error, moving, pull)
                if abs(error) > size / 2:
                    wanted = clear_of(traffic, times_s[index], pose, error, wanted)
                pull += braking
                gain_mps = abs(places[after].velocity) - abs(place.velocity) if wanted else 0.0
                gain_mps = gain_mps * along(unit(place.velocity), wanted) + along(braking, wanted) * STEP_S
            swing = math.radians(wrap_deg(pose.heading_deg - before.heading_deg)) / STEP_S
            before, pose = pose, self._advance(pose, wanted, pull, gain_mps, swing)
        return steps

    def _circles(self, leader: Pose) -> bool:
        too_slow = leader.speed_mps < self._slowest_mps - 0.5
        return self.type.category == "aircraft" and (leader.on_ground or too_slow)

    def _circle(self, pose: Pose, leader: Pose) -> tuple[complex, complex]:
        """The velocity and the acceleration of a left-hand circle that drifts along with the leader."""
        speed = min(1.3 * self._slowest_mps, self._fastest_mps)
        radius_m = speed**2 / min(0.7 * self._sideways_mps2, 0.7 * G_MPS2)
        drift = clamp(leader.speed_mps, 0.0, 0.9 * speed) * direction(leader.heading_deg)
        inward = towards(pose.position, leader.position) or 1.0
        hurry_mps = math.sqrt(speed**2 + self.type.deceleration_mps2 * max(abs(inward) - 3 * radius_m, 0.0))
        speed = max(speed, min(hurry_mps, self.type.cruise_speed_kt * MPS_PER_KT))
        lean = math.atan(2 * (abs(inward) / radius_m - 1))
        way = unit(inward) * cmath.rect(1.0, math.pi / 2 - lean)
        helping = drift / way
        around_mps = math.sqrt(speed**2 - helping.imag**2) - helping.real
        pull = -1j * way * (around_mps * math.cos(lean)) ** 2 / radius_m
        return drift + around_mps * way, pull

    def _close(self, pose: Pose, error: complex, moving: complex, pull: complex) -> tuple[complex, complex]:
        """The velocity that closes on the slot no faster than it can be shed, and how that is changing."""
        type_, facing = self.type, direction(pose.heading_deg)
        brake_mps2 = min(0.5 * type_.acceleration_mps2, 0.5 * type_.deceleration_mps2, 2.0)
        closing_mps, per_s = closing_speed(abs(error), CLOSING_PER_S, brake_mps2)
        wanted = moving + closing_mps * unit(error)
        braking = per_s * (moving - pose.speed_mps * facing)
        if abs(moving) < 0.1:
            ahead = error / facing
            if abs(error) < size_m(type_):  # too close to steer for: it only draws level
                if ahead.real < STOP_M:
                    return 0j, 0j
                closing_mps, per_s = closing_speed(ahead.real, 2 * CLOSING_PER_S, brake_mps2)
                return closing_mps * facing, -per_s * pose.speed_mps * facing
            radius_m = 0.0 if type_.flies else type_.turn_radius_m
            if abs(ahead) ** 2 < 2 * radius_m * abs(ahead.imag) - size_m(type_) ** 2 / 4:
                return closing_mps / 2 * facing, 0j  # inside its turning circle: it drives on to make room
        else:
            way = unit(moving)
            local, lead_m = wanted / way, -(error / way).real
            patience_m = max((abs(moving) - self._slowest_mps) * WAIT_S, 3 * size_m(type_))
            if local.real < self._slowest_mps and lead_m < patience_m:
                wanted, braking = complex(self._slowest_mps, local.imag) * way, 0j
                if not self._slowest_mps:  # it stands and waits
                    wanted = 0j
        top_mps = max(type_.cruise_speed_kt * MPS_PER_KT, 1.3 * abs(moving) + 5)
        turning = abs((pull / moving).imag) if abs(moving) > 1 else 0.0
        if turning * abs(error) < abs(moving):  # any faster, and it would slide out of the turn
            top_mps = min(top_mps, self._sideways_mps2 / max(turning, 1e-9))
        if abs(wanted) > top_mps:
            return top_mps * unit(wanted), braking * top_mps / abs(wanted) * (abs(error) < 10 * size_m(type_))
        return wanted, braking

    def _advance(self, pose: Pose, wanted: complex, pull: complex, gain_mps: float, swing: float) -> Pose:
        """One step. `pull` and `gain_mps` are the changes in `wanted` foreseen, `swing` the last yaw."""
        type_, speed = self.type, pose.speed_mps
        off = cmath.phase(wanted / direction(pose.heading_deg)) if wanted else 0.0
        goal_mps = abs(wanted) * (1.0 if self._slowest_mps else max(math.cos(off), 0.5))
        change = STEERING_PER_S * STEP_S * (goal_mps - speed) + gain_mps if wanted else -speed
        change = clamp(speed + change, self._slowest_mps, self._fastest_mps) - speed
        share_s = RESERVE * STEP_S
        change = clamp(change, -type_.deceleration_mps2 * share_s, type_.acceleration_mps2 * share_s)
        end_mps, mean_mps = speed + change, speed + change / 2
        yaw = (pull / wanted).imag if abs(wanted) > 0.5 else 0.0  # rad/s
        roll_deg = skew = 0.0
        if not type_.flies:
            most = min(
                RESERVE * mean_mps / type_.turn_radius_m,
                self._sideways_mps2 / max(mean_mps, 0.1),
                MAX_TURN_RATE,
            )
            if type_.category == "ship":  # with a quicker helm than its leader's, so that it can correct
                helm = 2 * abs(most) / helm_s(type_) + 1e-9
                yaw += math.copysign(closing_speed(abs(off), STEERING_PER_S, helm / 2)[0], off)
                yaw = clamp(yaw, swing - helm * STEP_S, swing + helm * STEP_S)
            else:
                yaw += STEERING_PER_S * off
            yaw = clamp(yaw, -abs(most), abs(most))
        elif type_.category == "helicopter" and min(speed, end_mps) < HOVER_MPS:
            yaw = clamp(yaw + STEERING_PER_S * off, -HOVER_YAW, HOVER_YAW)
            roll_deg = self._rolled(pose.roll_deg, yaw * end_mps)
        else:
            unwind = 0.5 * G_MPS2 * math.radians(type_.roll_deg_per_s) / end_mps
            yaw += math.copysign(closing_speed(abs(off), STEERING_PER_S, unwind)[0], off)
            roll_deg = self._rolled(pose.roll_deg, clamp(yaw, -MAX_TURN_RATE, MAX_TURN_RATE) * end_mps)
            first = G_MPS2 * math.tan(math.radians(pose.roll_deg)) / mean_mps
            last = G_MPS2 * math.tan(math.radians(roll_deg)) / mean_mps
            yaw, skew = (first + last) / 2, (last - first) / 12
        chord_m = mean_mps * STEP_S
        to_chord_deg, from_chord_deg = (math.degrees(yaw / 2 + way * skew) * STEP_S for way in (-1, 1))
        lon_deg, lat_deg, back_deg = GEOD.fwd(
            pose.lon_deg, pose.lat_deg, pose.heading_deg + to_chord_deg, chord_m
        )
        if not chord_m:
            lat_deg, lon_deg, back_deg = pose.lat_deg, pose.lon_deg, pose.heading_deg + to_chord_deg + 180.0
        heading_deg = (back_deg + 180.0 + from_chord_deg) % 360.0
        return Pose(lat_deg, lon_deg, pose.alt_m, heading_deg, 0.0, roll_deg, end_mps, not type_.flies)

    def _rolled(self, roll_deg: float, sideways_mps2: float) -> float:
        most_deg, step_deg = self.type.max_bank_deg * RESERVE, self.type.roll_deg_per_s * STEP_S * RESERVE
        goal_deg = clamp(math.degrees(math.atan(sideways_mps2 / G_MPS2)), -most_deg, most_deg)
        return clamp(goal_deg, roll_deg - step_deg, roll_deg + step_deg)


def _seen_from(error: complex, moving: complex, pull: complex) -> tuple[complex, complex]:
    """A slot's velocity and acceleration. From far outside its turn, it is best to head straight for it."""
    radii = abs(error) * abs((pull / moving).imag) / abs(moving) if abs(moving) > 1 else 0.0
    far = clamp(radii - 1.0, 0.0, 1.0)
    return (1 - far) * moving + far * abs(moving) * unit(error), (1 - far) * pull


def _needed(poses: Sequence[Pose]) -> list[int]:
    """The indices of the samples to keep: few on a steady straight, and none once it is at rest for good."""
    last = len(poses) - 1
    while last and not poses[last - 1].speed_mps and math.dist(poses[last][:7], poses[last - 1][:7]) < 1e-4:
        last -= 1
    kept = [0]
    for index in range(1, last):
        first, before, pose, after = poses[kept[-1]], *poses[index - 1 : index + 2]
        climb_change_m = after.alt_m - pose.alt_m - (poses[kept[-1] + 1].alt_m - first.alt_m)
        onward = offset(pose.position, pose.heading_deg, pose.speed_mps * STEP_S)
        if (
            (index - kept[-1]) * STEP_S >= MAX_GAP_S
            or abs(after.speed_mps - first.speed_mps) > 0.05
            or abs(climb_change_m) > 0.02
            or max(abs(before.roll_deg - first.roll_deg), abs(after.roll_deg - first.roll_deg)) > 0.2
            or abs(towards(onward, after.position)) > 0.02
            or abs(direction(after.heading_deg) - direction(first.heading_deg)) > 0.002
        ):
            kept.append(index)
    return [*kept, last] if last else kept
