"""A docked jetway keeps its floor at the sill of an aircraft that sinks or rises on its wheels."""

from fgai.jetways.berth import Berth
from fgai.jetways.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.errors import FgaiError

FOLLOWS_M = 0.6


class Level(Task):
    """Creep to where the door is now, and stay docked."""

    type_name = "level"
    performers = (Jetway,)

    def check(self, context: Context) -> None:
        _berth(context)

    def run(self, context: Context[Jetway]) -> Steps:
        jetway = context.entity
        yield max(jetway.still_from_s, context.now_s)
        jetway.target = berth = _berth(context)
        jetway.drive(context.now_s, [(berth.docked, jetway.geometry.creep_mps)])
        yield jetway.still_from_s


def _berth(context: Context[Jetway]) -> Berth:
    jetway = context.entity
    aircraft = jetway.aircraft
    if not (
        jetway.state == "docked" and aircraft and aircraft.track and aircraft.type.doors[jetway.door - 1 :]
    ):
        raise FgaiError(f'"{jetway.id}" is not at a door.')
    berth = jetway.berth(aircraft.track.at(context.now_s), aircraft.type, jetway.door)
    if berth.beyond_limits() or berth.gap_m(jetway.destination) > FOLLOWS_M:
        raise FgaiError(f'"{jetway.id}" cannot follow the door so far. Dock again.')
    return berth
