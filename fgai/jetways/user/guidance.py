"""The distance to the stop, and the way to the centre line, for a user who taxis in."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import Jetway, shifted
from fgai.layout.model import AirportLayout, Stand
from fgai.world.errors import FgaiError
from fgai.world.geodesy import course_and_distance, distance_m, wrap_deg
from fgai.world.loading import Pending
from fgai.world.track import Pose
from fgai.world.types import VehicleType

FROM_M = 60.0  # before the stop
PAST_M = 12.0
ASIDE_M = 10.0
ASKEW_DEG = 35.0
TOP_SPEED_MPS = 13.0
LINGER_S = 15.0  # after the aircraft has stopped
STOP_M = 0.5
CENTRED_M = 0.5
STRIDE_M = 1.0  # forward, before it counts as taxiing in


class Lead(NamedTuple):
    stand: str
    ahead_m: float  # from the nose gear to its stop
    right_m: float | None  # from the nose gear to the centre line, where there is one

    @property
    def distance_text(self) -> str:
        if abs(self.ahead_m) <= STOP_M:
            return "STOP"
        metres = abs(self.ahead_m)
        text = f"{metres:.0f} m" if metres >= 5 else f"{round(metres * 2) / 2:.1f} m"
        return text if self.ahead_m > 0 else f"BACK {text}"

    @property
    def steer(self) -> str:
        if self.right_m is None:
            return ""
        return "straight" if abs(self.right_m) <= CENTRED_M else "right" if self.right_m > 0 else "left"


class Guidance:
    def __init__(self, airports: Callable[[str], AirportLayout]) -> None:
        self._airports = airports
        self._stops: dict[Stand, Pose | None] = {}
        self._stops_for: object = None
        self._last: Pose | None = None
        self._forward = False
        self._until_s = -math.inf

    def end(self) -> None:
        self._last, self._forward, self._until_s = None, False, -math.inf

    def lead(
        self, now_s: float, pose: Pose, type_: VehicleType, icao: str, jetways: Sequence[Jetway]
    ) -> Lead | None:
        """It starts when the aircraft rolls forward to a stand: not in a pushback, or at the start."""
        self._last = last = self._last or pose
        strode = distance_m(last.position, pose.position) > STRIDE_M
        if strode:
            ahead_m, right_m = _seen_from(last, pose)
            self._last, self._forward = pose, abs(right_m) < ahead_m < 2 * TOP_SPEED_MPS
        is_shown = now_s < self._until_s
        if not (is_shown or (strode and self._forward)):
            return None
        rolls = pose.on_ground and pose.speed_mps < TOP_SPEED_MPS
        lead = self._nearest(pose, type_, icao, jetways, strode) if rolls else None
        if lead is None or (strode and not self._forward and lead.ahead_m > 3.0):
            self._until_s = -math.inf
            return None
        if strode or abs(pose.speed_mps) > 0.1:
            self._until_s = now_s + LINGER_S
        return lead

    def _nearest(
        self, pose: Pose, type_: VehicleType, icao: str, jetways: Sequence[Jetway], strode: bool
    ) -> Lead | None:
        # The sill's height wavers as the aircraft rolls, and the stop must not.
        key = (type_.name, round(type_.doors[0].forward_m, 1), type_.doors[0].right_m, tuple(jetways))
        if key != self._stops_for:
            self._stops, self._stops_for = {}, key
        nose = shifted(pose, type_.nose_gear_forward_m)
        if (stands := self._stands_at(icao)) is None:
            return None
        leads = []
        for stand in stands or [self._own_line(pose, strode)]:
            if abs(wrap_deg(pose.heading_deg - stand.heading_deg)) > ASKEW_DEG:
                continue
            line = Pose(*stand.position, pose.alt_m, stand.heading_deg)
            along_m, aside_m = _seen_from(line, nose)
            if abs(aside_m) > ASIDE_M or abs(along_m) > 2 * FROM_M:
                continue
            if stand not in self._stops:
                stop_m = gate_stop_m(jetways, line, type_)
                self._stops[stand] = (
                    None if stop_m is None else shifted(line, stop_m + type_.nose_gear_forward_m)
                )
            if (stop := self._stops[stand]) and -PAST_M < (ahead_m := -_seen_from(stop, nose)[0]) < FROM_M:
                leads.append(Lead(stand.name, ahead_m, -aside_m if stands else None))
        return min(leads, key=lambda lead: abs(lead.right_m or 0.0), default=None)

    def _own_line(self, pose: Pose, strode: bool) -> Stand:
        """At an airport with no stands, the line that the aircraft is on."""
        for stand, stop in self._stops.items():
            straight = abs(wrap_deg(pose.heading_deg - stand.heading_deg)) < 5.0
            if not strode or (stop and straight and abs(_seen_from(stop, pose)[1]) < 1.5):
                return stand
        self._stops = {}
        return Stand("", pose.position, pose.heading_deg, 0.0)

    def _stands_at(self, icao: str) -> Sequence[Stand] | None:
        """None while they are being loaded."""
        try:
            return self._airports(icao).stands if icao else ()
        except Pending:
            return None
        except FgaiError:
            return ()


def _seen_from(pose: Pose, other: Pose) -> tuple[float, float]:
    """Metres ahead and to the right."""
    course_deg, metres = course_and_distance(pose.position, other.position)
    bearing = math.radians(course_deg - pose.heading_deg)
    return metres * math.cos(bearing), metres * math.sin(bearing)
