"""An aircraft's visit to a stand."""

from pydantic import NonNegativeFloat, PositiveFloat

from fgai.airport.taxiing.taxi_in import arrival_start
from fgai.behaviours.airfield.ground_motion import airport_of
from fgai.behaviours.airfield.placing import Spot, appear, free_stands, spots
from fgai.behaviours.airfield.pushback import Pushback
from fgai.behaviours.airfield.taxi import Taxi
from fgai.behaviours.wait import Wait
from fgai.jetways.docking.gate import ReleaseJetways, connect
from fgai.layout.model import AirportLayout
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon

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

    def check(self, context: Context) -> None:
        free_stands(context, airport_of(context, self.airport), self.stand)

    def run(self, context: Context) -> Steps:
        vehicle: Vehicle = context.entity
        airport = airport_of(context, self.airport)
        if vehicle.track:
            own = vehicle.stand if vehicle.airport == airport.icao else None
            spot = next(spots(context, airport, self.stand or own))
        else:
            spot, start = self._way_in(context, airport)
            vehicle.airport, vehicle.stand = airport.icao, spot.stand.name  # held while the ground is probed
            yield from appear(context, *start)
        yield from context.do(Taxi(stand=spot.stand.name, airport=airport.icao, stop_m=spot.stop_m))

        # The scenery may have been paged or edited meanwhile, so look for a jetway again.
        if next(spots(context, airport, spot.stand.name)).jetway:
            try:
                yield from connect(context)
            except FgaiError as error:
                context.world.emit(vehicle, "no-jetway", reason=str(error))
        else:
            context.world.emit(vehicle, "no-jetway", reason=_why_no_jetway(vehicle, spot))
        yield from context.do(Wait(seconds=self.stay_s))
        yield from context.do(ReleaseJetways())
        yield from context.do(Pushback())

    def _way_in(self, context: Context, airport: AirportLayout) -> tuple[Spot, tuple[LatLon, float]]:
        errors = []
        for spot in spots(context, airport, self.stand):
            try:
                return spot, arrival_start(airport, spot.stand, context.entity.type, self.route_m)
            except FgaiError as error:
                errors.append(error)
        raise errors[0]


def _why_no_jetway(vehicle: Vehicle, spot: Spot) -> str:
    return (
        f'no free jetway at stand "{spot.stand.name}" reaches a door of a {vehicle.type.name}. '
        f"Choose another stand, or add jetways with `fgai stg adopt {vehicle.airport} --fill`."
    )
