"""An aircraft's visit to a stand."""

import math

from pydantic import NonNegativeFloat, PositiveFloat

from fgai.behaviours.airfield.placing import put_on_taxiway
from fgai.behaviours.airfield.pushback import Pushback
from fgai.behaviours.airfield.state import airport_of, require_on_ground, require_stand
from fgai.behaviours.airfield.taxi import Taxi
from fgai.behaviours.piloting.under_control import join, tasked
from fgai.behaviours.wait import Wait
from fgai.jetways.docking.gate import ReleaseJetways, connect
from fgai.surface.stand_book import Booking
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError

STAY_S = 60.0


class Turnaround(Task):
    """Taxi to a stand, have its jetways dock, stay for stay-s, have them retract, and push back."""

    type_name = "turnaround"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    stand: str | None = None
    airport: str | None = None
    stay_s: NonNegativeFloat = STAY_S
    route_m: PositiveFloat | None = None  # a new aircraft appears this far from the stand, not at the runway

    def check(self, context: Context[Vehicle]) -> None:
        if context.entity.track:
            require_on_ground(context)
        require_stand(context, airport_of(context, self.airport), self.stand)

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle = context.entity
        aerodrome, aircraft = yield from join(context, airport_of(context, self.airport))
        name, icao = self.stand or vehicle.stand, aerodrome.layout.icao
        aircraft.want(None if name is None else aerodrome.layout.stand(name))
        if vehicle.track is None:
            with tasked(context, aircraft):
                yield from put_on_taxiway(context, aerodrome, aircraft, self.route_m or math.inf)
        booking = aircraft.booking if aircraft.booking and not self.stand else None
        booking = booking or aerodrome.book(aircraft, None if name else aerodrome.starts(aircraft))
        yield from context.do(Taxi(stand=booking.stand.name, airport=icao, stop_m=booking.stop_m))
        try:
            # The scenery may have been paged or edited meanwhile, so look for a jetway again.
            if not aerodrome.stands.place(vehicle.id, vehicle.type, aircraft.needs, booking.stand).jetways:
                raise FgaiError(_why_no_jetway(icao, booking))
            yield from connect(context)
        except FgaiError as error:
            context.world.emit(vehicle, "no-jetway", reason=str(error))
        aerodrome.handling.plan(aerodrome, aircraft, context.now_s + self.stay_s, is_new=True)
        yield from context.do(Wait(seconds=self.stay_s))
        yield from context.do(ReleaseJetways())
        yield from context.do(Pushback())


def _why_no_jetway(icao: str, booking: Booking) -> str:
    return (
        f'no free jetway at stand "{booking.stand.name}" reaches a door of a {booking.type.name}. '
        f"Choose another stand, or add jetways with `fgai stg adopt {icao} --fill`."
    )
