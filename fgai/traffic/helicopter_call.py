"""A helicopter's call at its helipad, as one task."""

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.participant import Participant
from fgai.behaviours.airfield.helicopter import LiftOff, SetDown
from fgai.behaviours.airfield.state import is_airborne
from fgai.behaviours.piloting.under_control import join
from fgai.surface.router import NoRoute
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.traffic.aircraft import Phase, TrafficAircraft
from fgai.traffic.call import LEAVING, Stay, Visiting, announce_departure, begin, fly_on, is_between_airports


class HelicopterCall(Task):
    """Fly in, stay on a helipad, and fly away, as the schedule has it."""

    type_name = "call"
    performers = (TrafficAircraft,)

    def run(self, context: Visiting) -> Steps:
        helicopter = context.entity
        if helicopter.track is None and not (yield from begin(context)):
            return
        while True:
            if is_between_airports(context):
                yield from fly_on(context)
            elif helicopter.phase is Phase.INBOUND and is_airborne(context):
                if _has_pad(*(yield from join(context, helicopter.home))):
                    yield from context.do(SetDown(airport=helicopter.home))
                else:
                    announce_departure(context)
            else:
                if helicopter.phase not in LEAVING:
                    yield from context.do(Stay())
                announce_departure(context)
                yield from context.do(LiftOff())


def _has_pad(aerodrome: Aerodrome, helicopter: Participant) -> bool:
    try:
        aerodrome.book(helicopter)
    except NoRoute:
        return False
    return True
