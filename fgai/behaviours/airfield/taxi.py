"""Taxi to a stand."""

from pydantic import Field

from fgai.airport.taxiing.routing import turn
from fgai.airport.taxiing.taxi_in import plan_taxi, refuse_if_nose_in
from fgai.behaviours.airfield.ground_motion import airport_of, come_to_rest, is_at_rest, place_of, roll
from fgai.behaviours.airfield.placing import refuse_if_user_is_on
from fgai.geometry.path import Place
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import MAX_STOP_M, is_on, parked_place
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT

THERE_M = 0.05
THERE_RAD = 0.005


class Taxi(Task):
    """Taxi to a stand and stop on its centre line, stop-m further in than its parking position."""

    type_name = "taxi"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    stand: str
    airport: str | None = None
    stop_m: float = Field(default=0.0, ge=-MAX_STOP_M, le=MAX_STOP_M)

    def check(self, context: Context) -> None:
        airport, stand = self._free_stand(context)
        place, type_ = place_of(context, airport), context.entity.type
        if is_at_rest(context) and not is_on(place, parked_place(airport, stand, type_)):
            refuse_if_nose_in(airport, place, type_)

    def run(self, context: Context) -> Steps:
        vehicle: Vehicle = context.entity
        yield from come_to_rest(context)
        airport, stand = self._free_stand(context)
        start = place_of(context, airport)
        there = _same(start, parked_place(airport, stand, vehicle.type, self.stop_m))
        path = None if there else plan_taxi(airport, start, stand, vehicle.type, self.stop_m)
        left = vehicle.stand
        vehicle.airport, vehicle.stand = airport.icao, stand.name

        def on_start() -> None:
            nonlocal left
            left = None

        try:
            if path:
                yield from roll(context, airport, path, vehicle.type.taxi_speed_kt * MPS_PER_KT, on_start)
        except GeneratorExit:
            vehicle.stand = left
            raise
        vehicle.set_beacon(False)
        context.world.emit(vehicle, "on-stand", stand=stand.name)

    def _free_stand(self, context: Context) -> tuple[AirportLayout, Stand]:
        airport = airport_of(context, self.airport)
        stand = airport.stand(self.stand)
        for other in context.world.all(Vehicle):
            if other is not context.entity and (other.airport, other.stand) == (airport.icao, stand.name):
                raise FgaiError(f'"{other.id}" holds stand "{stand.name}". Choose another stand.')
        refuse_if_user_is_on(context, airport, stand)
        return airport, stand


def _same(a: Place, b: Place) -> bool:
    return abs(a.point - b.point) < THERE_M and turn(a.direction, b.direction) < THERE_RAD
