"""Push back from a stand."""

from functools import partial

from fgai.atc.parking import clear_to_push
from fgai.atc.participant import Participant
from fgai.behaviours.airfield.state import POLL_S, airport_of, require_on_ground
from fgai.behaviours.piloting.under_control import (
    come_to_rest,
    get_clearance,
    join,
    resumes,
    roll,
    tasked,
    to_the_end,
)
from fgai.motion.configuration import set_lights
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError


class Pushback(Task):
    """Push back from the stand onto a taxi line, ready to taxi."""

    type_name = "pushback"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    def check(self, context: Context[Vehicle]) -> None:
        aerodromes, icao = context.manager.aerodromes, airport_of(context)
        require_on_ground(context)
        _require_stand(aerodromes.join(aerodromes.get(icao), context.entity))

    def run(self, context: Context[Vehicle]) -> Steps:
        aerodrome, aircraft = yield from join(context, airport_of(context))
        ask = partial(clear_to_push, aerodrome, aircraft)
        with tasked(context, aircraft):
            if aircraft.is_pushing and (driver := aircraft.driver) and len(driver.route.legs) > 1:
                driver.stop_m = driver.route.pushed_m  # it was pushing back to go somewhere
                while aircraft.is_pushing:
                    yield context.now_s + POLL_S
                return
            if not resumes(aircraft, lambda driver: driver.route.pushed_m and len(driver.route.legs) == 1):
                yield from come_to_rest(context, aerodrome, aircraft)
                _require_stand(aircraft)
                try:
                    yield from get_clearance(context, aerodrome, aircraft, ask)
                except NoRoute as error:
                    where = f'stand "{context.entity.stand}" at {aerodrome.layout.icao}'
                    cure = "" if error.is_passing else " If the stand has a way out ahead, taxi instead."
                    raise FgaiError(f"cannot push back from {where}: {error}.{cure}") from None
            set_lights(context.entity)
            yield from roll(context, aircraft, to_the_end, ask)


def _require_stand(aircraft: Participant) -> None:
    if not (aircraft.on_stand or aircraft.is_pushing):
        raise FgaiError(
            f'"{aircraft.name}" is not on a stand, so it needs no pushback. It can taxi from there.'
        )
