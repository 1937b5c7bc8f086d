"""The user and multiplayer aircraft, as a radar has them: where each is, and how it has been moving."""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fgai.atc.radar.trails import OFFSETS_S, STEP_S, Trail
from fgai.atc.surveillance import ROLLING_MPS
from fgai.geometry.path import Place
from fgai.layout.runways import RunwayDirection
from fgai.world.geodesy import LocalPlane, course_and_distance, wrap_deg
from fgai.world.track import Pose
from fgai.world.types import VehicleType

TURNS_FOR_S, CLIMBS_FOR_S = 12.0, 45.0  # that is taken to go on
MOST_TURN_DPS, MOST_CRAB_DEG = 12.0, 45.0
TAKE_OFF_MPS2, GAINS_MPS, CLIMB_OUT = 0.3, 30.0, 0.1


class Intent(NamedTuple):
    """To land."""

    icao: str
    runway: RunwayDirection
    leg: str  # final, base, downwind, or inbound from elsewhere
    way_m: float  # to the threshold
    soonest_s: float  # from now, at its present speed
    latest_s: float  # if it slows down as usual


@dataclass(eq=False)
class Plot:
    name: str
    pose: Pose
    type: VehicleType
    time_s: float
    course_deg: float
    climb_mps: float = 0.0
    turn_dps: float = 0.0
    takes_off: bool = False
    intent: Intent | None = None
    asked_for: tuple[str, RunwayDirection] | None = None  # where its pilot has said that it will land

    def update(self, pose: Pose, type_: VehicleType, time_s: float) -> None:
        """Poses come late by an unknown time, so that is taken from the way and the speed."""
        course_deg, metres = course_and_distance(self.pose.position, pose.position)
        seconds = time_s - self.time_s
        if not metres and pose.speed_mps:
            return
        if pose.speed_mps > 5.0 and metres < 3.0 * pose.speed_mps * seconds:
            seconds = max(metres / pose.speed_mps, 0.2)
            turn_deg = wrap_deg(pose.heading_deg - self.pose.heading_deg)
            self.turn_dps = min(max(turn_deg / seconds, -MOST_TURN_DPS), MOST_TURN_DPS)
            is_crab = abs(wrap_deg(course_deg - pose.heading_deg)) < MOST_CRAB_DEG
            self.course_deg = course_deg + turn_deg / 2 if is_crab else pose.heading_deg
        else:
            self.course_deg, self.turn_dps = pose.heading_deg, 0.0
        has_jumped = metres > 3.0 * (abs(pose.speed_mps) + 10.0) * seconds
        self.climb_mps = (
            0.0 if has_jumped else (self.climb_mps + (pose.alt_m - self.pose.alt_m) / seconds) / 2
        )
        gains = pose.speed_mps - self.pose.speed_mps > TAKE_OFF_MPS2 * seconds
        self.takes_off = pose.on_ground and pose.speed_mps > ROLLING_MPS and gains
        self.pose, self.type, self.time_s = pose, type_, time_s

    def place(self, plane: LocalPlane) -> Place:
        angle_deg = 90.0 - self.course_deg + plane.convergence_deg(self.pose.position)
        return Place(complex(*plane.to_xy(self.pose.position)), math.radians(angle_deg))

    def onward(self, now_s: int, ground_m: float, for_s: float = math.inf) -> Trail:
        """As it is going, until it meets the ground."""
        pose, speeds = self.pose, np.full(len(OFFSETS_S), self.pose.speed_mps)
        alts_m = pose.alt_m + self.climb_mps * np.minimum(
            OFFSETS_S, CLIMBS_FOR_S if self.climb_mps > 0 else 90.0
        )
        if self.takes_off:
            speeds += np.minimum(1.5 * OFFSETS_S, GAINS_MPS)
            alts_m = pose.alt_m + CLIMB_OUT * speeds * np.maximum(OFFSETS_S - 10.0, 0.0)
        angles = np.radians(90.0 - self.course_deg - self.turn_dps * np.minimum(OFFSETS_S, TURNS_FOR_S))
        points = np.cumsum(STEP_S * speeds * np.exp(1j * angles)) - cmath.rect(STEP_S * speeds[0], angles[0])
        flies = (alts_m >= min(ground_m, pose.alt_m - 3.0)) & (for_s >= OFFSETS_S)
        return Trail.in_plane(pose.position, now_s, points, alts_m, flies)

    def down_final(self, now_s: int, plane: LocalPlane, ground_m: float) -> Trail:
        """Along the centre line to its touchdown, slowing down."""
        assert self.intent
        runway, way_m = self.intent.runway, max(self.intent.way_m, 1.0)
        seen, share = runway.start.sees(self.place(plane).point), OFFSETS_S / max(self.intent.latest_s, 1.0)
        quick = min(self.intent.latest_s / max(self.intent.soonest_s, 1.0), 1.9)
        flown = np.minimum(share, 1.0) * (quick + (1.0 - quick) * np.minimum(share, 1.0))
        aside = 1j * seen.imag * np.exp(-OFFSETS_S / 25.0)
        points = runway.start.point + (seen.real + flown * way_m + aside) * runway.start.direction
        alts_m = np.minimum(
            self.pose.alt_m, ground_m + (1.0 - flown) * max(self.pose.alt_m - ground_m, 0.052 * way_m)
        )
        return Trail.in_plane(plane.origin, now_s, points, alts_m, share <= 1.0)
