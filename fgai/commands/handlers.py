"""The commands. Each takes the simulation, then the user's arguments; its docstring is its help."""

from typing import Any

from fgai.behaviours.airfield.park import Park
from fgai.behaviours.airfield.turnaround import STAY_S
from fgai.commands import goals, jetways, objects, properties, tasking, traffic
from fgai.commands.registry import Handler, Reply
from fgai.commands.task_text import build_task
from fgai.scenery.jetway import Jetway
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job, State
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError, suggestion
from fgai.world.geodesy import LatLon
from fgai.world.model_object import ModelObject


def list_(simulation: Simulation) -> Reply:
    """Lists what exists, and what each is doing."""
    rows = [_describe(simulation, entity) for entity in simulation.world.entities.values()]
    lines = (
        f'"{row["id"]}": ' + ", ".join(filter(None, (row["type"], row["state"], row["task"]))) for row in rows
    )
    return Reply(True, "\n".join(lines), rows)


def show(simulation: Simulation, name: str) -> Reply:
    """Shows an entity's tasks with their subtasks, its plan, its options and its stores."""
    entity = simulation.world.find(name)
    controller = simulation.tasks.controller(entity)
    facts: dict[str, Any] = entity.options.model_dump(by_alias=True, exclude_none=True)
    if isinstance(entity, Group):
        facts["members"] = [unit.id for unit in entity.members()]
    if isinstance(entity, Vehicle):
        stores = (Vehicle.PAYLOAD, Vehicle.AMMUNITION, Vehicle.FREQUENCY)
        facts |= {
            path.rpartition("/")[2]: entity.properties[path] for path in stores if path in entity.properties
        }
        facts["fuel-norm"] = round(entity.fuel_norm(simulation.world.now_s), 3)
        facts |= {"group": entity.group.id, "independent": entity.independent} if entity.group else {}
    facts["plan"] = [task.type_name for task, _ in controller.plan]
    jobs = [
        {"task-id": job.id, "type": job.task.type_name, "state": str(job.state), "issuer": job.issuer}
        | ({"parent-id": job.parent.id} if job.parent else {})
        for job in controller.everything()
    ]
    lines = [", ".join(f"{key} {value}" for key, value in row.items()) for row in (*jobs, facts)]
    return Reply(True, "\n".join(lines), _describe(simulation, entity) | facts | {"tasks": jobs})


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
    for each in [entity, *(entity.units if isinstance(entity, Group) else [])]:
        simulation.world.remove(each)
        simulation.world.emit(each, "removed", reason="by command")  # after its task's last event


def where(simulation: Simulation) -> Reply:
    """Tells where the user's aircraft is, and the ground's height there once it is known."""
    if (user := simulation.world.user) is None:
        raise FgaiError("the user's position is not known. Start FlightGear with the add-on.")
    (ground_m,) = simulation.world.ground.known_m([user.position])
    data = {
        "latitude-deg": round(user.lat_deg, 8),
        "longitude-deg": round(user.lon_deg, 8),
        "altitude-m": round(user.alt_m, 2),
        "heading-deg": round(user.heading_deg, 2),
        "ground-m": ground_m and round(ground_m, 2),
    }
    return Reply(True, ", ".join(f"{key} {value}" for key, value in data.items() if value is not None), data)


def ground(simulation: Simulation, latitude_deg: float, longitude_deg: float) -> Reply:
    """Tells the ground's height above sea level at a place. The first call may only send for it."""
    if abs(latitude_deg) > 90 or abs(longitude_deg) > 180:
        raise FgaiError("that place is not on the globe. Give degrees, latitude first.")
    (ground_m,) = simulation.world.ground.known_m([LatLon(latitude_deg, longitude_deg)])
    text = "not known yet: ask again" if ground_m is None else f"{ground_m:.2f} m"
    return Reply(True, text, {"ground-m": ground_m and round(ground_m, 2)})


HANDLERS: list[Handler] = [arrive, list_, park, remove, show, *jetways.HANDLERS, *tasking.HANDLERS]
HANDLERS += [ground, where, *traffic.HANDLERS, *goals.HANDLERS, *objects.HANDLERS, *properties.HANDLERS]


def _spawn(simulation: Simulation, name: str, type_name: str, first_task: Task) -> Job:
    world, types = simulation.world, simulation.types
    if type_name.upper() not in types:
        raise FgaiError(
            f'there is no type "{type_name}".{suggestion(type_name, types)} The types: {", ".join(types)}.'
        )
    vehicle = world.add(Vehicle(objects.checked_name(name), types[type_name.upper()]))
    vehicle.fuelled_s = world.now_s
    try:
        job = simulation.tasks.start(vehicle, first_task)
    except FgaiError:
        world.remove(vehicle)
        raise

    def forget_if_never_placed(job: Job) -> None:
        if job.state is State.FAILED and vehicle.track is None:
            world.remove(vehicle)

    job.on_end.append(forget_if_never_placed)
    return job


def _describe(simulation: Simulation, entity: Entity) -> dict[str, Any]:
    job = simulation.tasks.current(entity)
    row: dict[str, Any] = {
        "id": entity.id,
        "type": "object",
        "state": None,
        "task": job and job.task.type_name,
    }
    if isinstance(entity, Vehicle):
        row |= {"type": entity.type.name, "state": entity.stand and f"stand {entity.stand}"}
    elif isinstance(entity, Group):
        row |= {"type": "group", "state": f"{len(entity.units)} units"}
    elif isinstance(entity, Jetway):
        row |= {"type": "jetway", "state": entity.state}
    if entity.track:
        pose = entity.track.at(simulation.world.now_s)
        row |= {"latitude-deg": pose.lat_deg, "longitude-deg": pose.lon_deg, "heading-deg": pose.heading_deg}
    return row
