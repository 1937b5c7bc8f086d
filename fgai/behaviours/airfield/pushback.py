"""Push back from a stand."""

from fgai.airport.taxiing.push import plan_pushback
from fgai.behaviours.airfield.ground_motion import airport_of, come_to_rest, is_at_rest, place_of, roll
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import stand_under
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError

WALKING_MPS = 1.5


class Pushback(Task):
    """Push back from the stand onto a taxi line, ready to taxi."""

    type_name = "pushback"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    def check(self, context: Context) -> None:
        airport = airport_of(context)
        place_of(context, airport)
        if is_at_rest(context):
            _stand_to_leave(context, airport)

    def run(self, context: Context) -> Steps:
        vehicle: Vehicle = context.entity
        yield from come_to_rest(context)
        airport = airport_of(context)
        stand = _stand_to_leave(context, airport)
        path = plan_pushback(airport, place_of(context, airport), stand, vehicle.type)
        yield from roll(
            context,
            airport,
            path,
            WALKING_MPS,
            lambda: context.world.emit(vehicle, "pushback", stand=stand.name),
        )
        # Only now, so that nobody is sent to a stand that is still blocked, and a stopped pushback can go on.
        vehicle.stand = None


def _stand_to_leave(context: Context, airport: AirportLayout) -> Stand:
    vehicle: Vehicle = context.entity
    if vehicle.stand:
        return airport.stand(vehicle.stand)
    if stand := stand_under(airport, place_of(context, airport), vehicle.type):
        return stand
    raise FgaiError(f'"{vehicle.id}" is not on a stand, so it needs no pushback. It can taxi from there.')
