"""Have a tug move an aircraft to a stand."""

from fgai.atc.parking import clear_to, stand_to_tow_to
from fgai.behaviours.airfield.state import airport_of, require_on_ground, require_stand
from fgai.behaviours.piloting.under_control import get_clearance, join, resumes, roll, tasked, to_the_end
from fgai.motion.configuration import set_lights
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError

PATIENCE_S = 900.0


class Tow(Task):
    """Have a tug tow the aircraft to a stand, by default a remote one."""

    type_name = "tow"
    performers = (Vehicle,)
    categories = ("aircraft",)

    stand: str | None = None

    def check(self, context: Context[Vehicle]) -> None:
        require_on_ground(context)
        require_stand(context, airport_of(context), self.stand)

    def run(self, context: Context[Vehicle]) -> Steps:
        aerodrome, aircraft = yield from join(context, airport_of(context))
        aircraft.want(None if self.stand is None else aerodrome.layout.stand(self.stand))
        if aircraft.on_stand and aircraft.booking and aircraft.booking.stand is aircraft.needs.named:
            return
        began_s, aircraft.is_towed, aircraft.has_no_tug = context.now_s, True, False

        def ask() -> None:
            try:
                clear_to(aerodrome, aircraft, stand_to_tow_to(aerodrome, aircraft))
            except NoRoute as error:
                if aircraft.on_stand and context.now_s > began_s + PATIENCE_S:
                    raise NoRoute(str(error)) from None
                raise

        try:
            with tasked(context, aircraft):
                if not resumes(aircraft, lambda driver: driver.route.is_towed):
                    yield from get_clearance(context, aerodrome, aircraft, ask, sends_jetways_away=True)
                set_lights(context.entity)
                yield from roll(context, aircraft, to_the_end, ask)
        except NoRoute as error:
            aircraft.dismiss()
            self.refuse(error)
        finally:
            aircraft.is_towed = aircraft.has_no_tug = False

    def refuse(self, error: NoRoute) -> None:
        raise FgaiError(f"it cannot be towed: {error}. Choose another stand, or have it taxi.") from None
