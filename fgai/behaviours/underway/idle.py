"""What a vehicle does while no task moves it."""

import math

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.holding import enter_hold, keep_holding, take_over
from fgai.atc.participant import Participant
from fgai.behaviours.airfield.away import ride
from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.hold import Hold
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle

FLY_ON_S = 20
LOOK_S = 10.0


class Idle(Task):
    """A group's units keep formation with its leader, unless they are aircraft on the ground. Others hold."""

    type_name = "idle"
    performers = (Vehicle,)

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle, has_stacked = context.entity, False
        while True:
            assert vehicle.track
            if vehicle.deck and vehicle.track.at(context.now_s).on_ground:
                yield from ride(context)
            members = vehicle.group.members() if vehicle.group else []
            may_follow = not (
                vehicle.type.flies and (vehicle.guided or vehicle.track.at(context.now_s).on_ground)
            )
            if may_follow and vehicle in members[1:] and members[0].track:
                yield from Follow(target=members[0].id, rank=members.index(vehicle)).run(context)
            elif not (has_stacked or vehicle.guided) and _just_handed_off(context):
                has_stacked = True
                yield context.now_s + 1.0  # its next task may be about to begin, and then it needs no hold
                if at := _just_handed_off(context):
                    yield from _hold_in_stack(context, *at)
                continue
            elif not vehicle.guided:
                # With its work done an aircraft flies off, rather than circle through its last waypoint.
                is_done = not context.manager.current(vehicle.group or vehicle)
                yield from Hold(straight_s=FLY_ON_S if is_done else 0).run(context)
            yield Wake(signals=(vehicle.released,))


def _just_handed_off(context: Context[Vehicle]) -> tuple[Aerodrome, Participant] | None:
    at = context.manager.aerodromes.of(context.entity)
    return at if at and at[1].handed_off_s < math.inf and at[1].track is context.entity.track else None


def _hold_in_stack(context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant) -> Steps:
    """Off the end of a runway it would circle in the way of all that follow it."""
    take_over(aerodrome, aircraft)
    enter_hold(aerodrome, aircraft, FLY_ON_S)
    while aircraft in aerodrome.airspace.holding and aircraft.track is context.entity.track:
        keep_holding(aerodrome, aircraft)
        yield Wake(context.now_s + LOOK_S, (context.entity.released,))
