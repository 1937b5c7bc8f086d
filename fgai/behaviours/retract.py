"""A jetway leaves the door and goes back to its rest pose."""

from fgai.scenery.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.errors import FgaiError


class Retract(Task):
    """Raise the hood, back away from the door, and park."""

    type_name = "retract"
    performers = (Jetway,)

    def run(self, context: Context) -> Steps:
        jetway: Jetway = context.entity
        if jetway.state == "parked":
            return
        if jetway.state == "docked" and jetway.aircraft:
            context.world.emit(jetway.aircraft, "undocked", jetway=jetway.id)
        jetway.state = "retracting"
        try:
            if jetway.still_from_s > context.now_s:  # still braking from the task before
                yield jetway.still_from_s
            _drive_home(jetway, context.now_s)
            yield jetway.still_from_s
        finally:
            jetway.halt(context.now_s)


def _drive_home(jetway: Jetway, now_s: float) -> None:
    shape, aircraft = jetway.geometry, jetway.aircraft
    start = jetway.joints_at(now_s)._replace(hood_deg=0.0)
    legs = [(start, shape.creep_mps)]
    route = [jetway.rest]
    if aircraft and aircraft.track:
        berth = jetway.berth(aircraft.track.at(now_s), aircraft.type)
        if berth.is_on_approach(start):
            start = berth.lined_up
            legs.append((start, 2 * shape.creep_mps))
        route = berth.route(start, jetway.rest) or []
        if not route:
            raise FgaiError(f'"{aircraft.id}" is in the way of "{jetway.id}". Remove the aircraft.')
    jetway.drive(now_s, legs + [(joints, shape.drive_mps) for joints in route])
