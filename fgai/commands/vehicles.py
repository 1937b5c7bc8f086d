"""The commands that bring an aircraft into the world, and take things out of it."""

from fgai.behaviours.airfield.park import Park
from fgai.behaviours.airfield.turnaround import STAY_S
from fgai.commands.creation import checked_name, create
from fgai.commands.registry import Handler
from fgai.commands.task_text import build_task
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.model_object import ModelObject


def arrive(
    simulation: Simulation,
    airport: str,
    stand: str | None = None,
    name: str = "FGAI1",
    type: str = "B738",
    stay_s: float = STAY_S,
    route_m: float | None = None,
) -> Job:
    """A new aircraft taxis in from the runway (or route-m away), is docked for stay-s, and pushes back."""
    arguments = {"airport": airport, "stand": stand, "stay-s": stay_s, "route-m": route_m}
    visit = build_task(simulation.tasks, "turnaround", (), arguments)
    return _spawn(simulation, name, type, visit)


def park(
    simulation: Simulation, airport: str, stand: str | None = None, name: str = "FGAI1", type: str = "B738"
) -> Job:
    """A new aircraft appears on a stand, with its door in reach of the jetway there."""
    return _spawn(simulation, name, type, Park(airport=airport, stand=stand))


def remove(simulation: Simulation, name: str) -> None:
    """Takes a vehicle, a spawned object, or a group with its units, out of the world."""
    entity = simulation.world.find(name)
    if not isinstance(entity, Vehicle | Group | ModelObject):
        raise FgaiError(f'"{entity.id}" is scenery. Delete its line, {entity.properties.get("source")}.')
    take_out(simulation, entity, "by command")


def take_out(simulation: Simulation, entity: Entity, reason: str) -> None:
    for each in [entity, *(entity.units if isinstance(entity, Group) else [])]:
        if each is simulation.world.user_aircraft or simulation.world.holds(each):
            simulation.world.remove(each)
            simulation.world.emit(each, "removed", reason=reason)  # after its task's last event


HANDLERS: list[Handler] = [arrive, park, remove]


def _spawn(simulation: Simulation, name: str, type_name: str, first_task: Task) -> Job:
    vehicle = Vehicle(checked_name(name), simulation.type_named(type_name))
    vehicle.fuelled_s = simulation.world.now_s
    return create(simulation, vehicle, first_task)
