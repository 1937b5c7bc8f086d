"""An aircraft calls a service."""

from pydantic import Field

from fgai.apron.handling import Handling
from fgai.apron.plan import Service
from fgai.apron.stations import station
from fgai.behaviours.airfield.state import airport_of, require_on_ground
from fgai.behaviours.piloting.under_control import join
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError

PATIENCE_S = 900.0


class Serve(Task):
    """Have the airport's stairs, bus, fuel, catering or baggage vehicle come and work for so many minutes."""

    type_name = "service"
    performers = (Vehicle,)
    categories = ("aircraft",)
    is_main = False  # several may run at once, and a task that moves the aircraft ends them

    what: Service
    minutes: float = Field(default=5.0, gt=0.0, le=1440.0)

    def check(self, context: Context[Vehicle]) -> None:
        require_on_ground(context)
        if not station(self.what, type_ := context.entity.type):
            raise FgaiError(f"no door is known for the type {type_.name}, so it gets no {self.what}.")

    def run(self, context: Context[Vehicle]) -> Steps:
        aerodrome, aircraft = yield from join(context, airport_of(context))
        if aircraft.driver and aircraft.driver.stop_m is None:
            raise FgaiError(
                f'"{aircraft.name}" is under way. Stop it first, or wait until it is on its stand.'
            )
        handling = aerodrome.handling
        assert isinstance(handling, Handling)
        errand = yield from context.loaded(
            lambda: handling.send(aerodrome, aircraft, self.what, context.now_s + PATIENCE_S, is_urgent=True)
        )
        try:
            while not errand.is_there:
                if context.now_s >= errand.until_s:
                    raise FgaiError(
                        f'"{errand.vehicle.id}" did not get there. Try again, or on another stand.'
                    )
                yield Wake(errand.until_s, (errand.changed, aircraft.news))
            errand.end_at(context.now_s + 60 * self.minutes)
            while aircraft.errands.get(self.what) is errand:
                yield Wake(signals=(aircraft.news,))
        finally:
            errand.end_by(context.now_s)
        if self.what == "fuel":
            context.entity.fuelled_s = context.now_s
