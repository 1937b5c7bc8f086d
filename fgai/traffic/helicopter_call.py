"""A helicopter's call at its helipad, as one task."""

import math

import numpy as np

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.holding import activate
from fgai.atc.participant import Participant
from fgai.atc.procedures import TerrainPending
from fgai.behaviours.airfield.helicopter import LiftOff, SetDown
from fgai.behaviours.airfield.state import is_airborne
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.piloting.under_control import join, until_granted
from fgai.geometry.path import Place
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.traffic.aircraft import Phase, TrafficAircraft
from fgai.traffic.call import OUT_OF_SIGHT_M, Stay, Visiting, announce_departure, begin
from fgai.world.geodesy import MPS_PER_KT, course_and_distance, offset
from fgai.world.track import Pose, Track

APPEARS_M, HEIGHT_M = 7000.0, 200.0  # from the helipad, and over the ground on its way there


class HelicopterCall(Task):
    """Fly in, stay on a helipad, and fly away, as the schedule has it."""

    type_name = "call"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        helicopter = context.entity
        if helicopter.phase is Phase.EXPECTED and not (yield from begin(context)):
            return
        if helicopter.track is None:
            aerodrome, participant = yield from join(context, helicopter.home)
            yield from until_granted(
                context, aerodrome, participant, lambda: _appear(aerodrome, participant), True
            )
        if helicopter.phase is Phase.INBOUND:
            yield from context.do(SetDown(airport=helicopter.home))
        if helicopter.phase is not Phase.OUTBOUND and not is_airborne(context):
            yield from context.do(Stay())
        announce_departure(context)
        yield from context.do(LiftOff())
        assert helicopter.track
        pose, home = helicopter.track.at(context.now_s), context.airport(helicopter.home).position
        course_deg, away_m = course_and_distance(home, pose.position)
        far = offset(
            home, course_deg if away_m > APPEARS_M / 2 else pose.heading_deg, away_m + OUT_OF_SIGHT_M
        )
        cruise_mps = helicopter.type.cruise_speed_kt * MPS_PER_KT
        yield from context.do(
            Legs(legs=(Leg(0, far, pose.alt_m + HEIGHT_M / 2, speed_mps=cruise_mps, announce=False),))
        )


def _appear(aerodrome: Aerodrome, participant: Participant) -> None:
    """With a stand, and on that side of the runways. Raises NoRoute."""
    if not participant.booking:
        aerodrome.give_stand(participant, aerodrome.book(participant))
    assert participant.booking
    pad, runway = participant.booking.place.point, aerodrome.runways.landing
    angle = aerodrome.chance.uniform(-0.7, 0.7)
    angle += (
        runway.start.angle + math.copysign(math.pi / 2, runway.start.sees(pad).imag) if runway else 5 * angle
    )
    place = Place(Place(pad, angle).ahead(APPEARS_M), angle + math.pi)
    aerodrome.clearance.awaits_answers = False
    floor_m = aerodrome.clearance.floor_m(
        pad + (place.point - pad) * np.linspace(0.0, 1.0, 30, dtype=complex)
    ).max()
    if aerodrome.clearance.awaits_answers:
        raise TerrainPending
    position, heading_deg = place.locate(aerodrome.layout.plane, participant.type)
    alt_m, speed_mps = (
        max(float(floor_m), aerodrome.ground_m) + HEIGHT_M,
        participant.type.cruise_speed_kt * MPS_PER_KT,
    )
    pose = Pose(*position, alt_m, heading_deg, speed_mps=speed_mps, on_ground=False)
    participant.publish(Track.at_rest(pose, aerodrome.world.now_s))
    participant.vehicle.release()
    activate(aerodrome, participant)
