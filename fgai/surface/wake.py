"""The least time between two uses of a runway."""

from typing import NamedTuple

from fgai.layout.runways import RunwayDirection, RunwayStrip
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.types import VehicleType

SUPER_SPAN_M, HEAVY_SPAN_M, LIGHT_SPAN_M = 75.0, 44.0, 18.0  # span stands in for weight
# By the leader's class, then the follower's: light, medium, heavy, super.
LANDING_S = ((70, 70, 70, 70), (150, 75, 75, 75), (170, 120, 96, 96), (200, 170, 140, 96))
TAKE_OFF_S = ((60, 60, 60, 60), (120, 60, 60, 60), (120, 120, 90, 90), (180, 180, 120, 90))
CATCHING_UP_S = 200.0  # more for a departure twice as fast as the one before
HEAD_ON_S = 360.0  # when the runway's direction changes


class RunwayUser(NamedTuple):
    runway: RunwayDirection
    type: VehicleType
    lands: bool
    crosses: tuple[RunwayStrip, ...] = ()  # before it has room to stop

    def needs(self, runway: RunwayDirection) -> bool:
        return self.runway.interferes_with(runway) or any(each.is_of(runway) for each in self.crosses)


def wake_class(type_: VehicleType) -> int:
    return sum(type_.span_m >= span_m for span_m in (LIGHT_SPAN_M, HEAVY_SPAN_M, SUPER_SPAN_M))


def wake_gap_s(leader: RunwayUser, follower: RunwayUser) -> float:
    """From touchdown, or the start of the take-off roll, to the next one's."""
    if (leader.runway.start.direction * follower.runway.start.direction.conjugate()).real < -0.7:
        return HEAD_ON_S
    if leader.lands != follower.lands:
        return 0.0
    gap_s = (LANDING_S if leader.lands else TAKE_OFF_S)[wake_class(leader.type)][wake_class(follower.type)]
    faster = follower.type.approach_speed_kt / leader.type.approach_speed_kt - 1.0
    if leader.lands:
        return gap_s
    sooner_s = max(_roll_s(leader.type) - _roll_s(follower.type), 0.0)  # the gap holds at lift-off too
    return max(gap_s + sooner_s, 60.0 + CATCHING_UP_S * faster)


def _roll_s(type_: VehicleType) -> float:
    return type_.approach_speed_kt * MPS_PER_KT / type_.runway_acceleration_mps2
