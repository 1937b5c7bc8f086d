"""The commands that tell what exists, and where."""

from collections.abc import Sequence
from typing import Any

from fgai.behaviours.actions import AnyValue
from fgai.behaviours.combat.harm import is_destroyed
from fgai.commands.parsing import quote
from fgai.commands.registry import Handler, Reply
from fgai.jetways.jetway import Jetway
from fgai.scenery.objects import SceneryObject
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job
from fgai.world import readings
from fgai.world.clock import DAY_S, format_time
from fgai.world.entity import Entity, Group, Value, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.lines import Lines
from fgai.world.notation import Latitude, Longitude
from fgai.world.readings import READINGS, Reading
from fgai.world.world import USER


def list_(simulation: Simulation) -> Reply:
    """Lists what exists, and what each is doing."""
    rows = [_describe(simulation, entity) for entity in simulation.world.listed()]
    lines = (
        f'"{row["id"]}": ' + ", ".join(filter(None, (row["type"], row["state"], row["task"]))) for row in rows
    )
    return Reply(True, Lines(filter(None, (*lines, simulation.standstill()))), rows)


def show(simulation: Simulation, name: str) -> Reply:
    """Shows an entity's tasks with their subtasks, its plan, its options, its stores and its joints."""
    entity = simulation.world.find(name)
    controller = simulation.tasks.controller(entity)
    facts: dict[str, Any] = {}
    if isinstance(entity, Vehicle | Group):  # nothing else heeds an option
        facts |= entity.options.model_dump(by_alias=True, exclude_none=True)
        facts |= _readings(simulation, entity.id, READINGS)
    if isinstance(entity, Group):
        facts["members"] = [unit.id for unit in entity.members()]
    if isinstance(entity, Vehicle):
        stores = (Vehicle.PAYLOAD, Vehicle.AMMUNITION, Vehicle.FREQUENCY)
        facts |= {
            path.rpartition("/")[2]: entity.properties[path] for path in stores if path in entity.properties
        }
        facts |= {"group": entity.group.id, "independent": entity.independent} if entity.group else {}
    if isinstance(entity, SceneryObject) and entity.state:
        facts |= {"state": entity.state, "joints": entity.joint_values(simulation.world.now_s)}
    facts["plan"] = [task.type_name for task, _ in controller.plan]
    jobs = [
        {"task-id": job.id, "type": job.task.type_name, "state": str(job.state), "issuer": job.issuer}
        | ({"parent-id": job.parent.id} if job.parent else {})
        for job in controller.everything()
    ]
    lines = [
        *map(_job_line, controller.everything()),
        *(f"{key} {_spelled(it)}" for key, it in facts.items()),
    ]
    return Reply(True, Lines(lines), _describe(simulation, entity) | facts | {"tasks": jobs})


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


def ground(simulation: Simulation, latitude_deg: Latitude, longitude_deg: Longitude) -> Reply:
    """Tells the ground's height above sea level at a place. The first call may only send for it."""
    (ground_m,) = simulation.world.ground.known_m([LatLon(latitude_deg, longitude_deg)])
    text = "not known yet: ask again" if ground_m is None else f"{ground_m:.2f} m"
    return Reply(True, text, {"ground-m": ground_m and round(ground_m, 2)})


def read(simulation: Simulation, name: str, reading: Reading | None = None) -> Reply:
    """Tells an entity's or the user's height, speed, fuel and damage, or one of those."""
    if name.casefold() != USER and not simulation.world.is_lost(name):
        name = simulation.world.find(name).id
    values = _readings(simulation, name, [reading] if reading else READINGS)
    if reading and not values:
        raise FgaiError(f'the {reading} of "{name}" is not known. Ask again once it is under way.')
    if reading:
        return Reply(True, _spelled(values[reading]), values[reading])
    return Reply(True, ", ".join(f"{key} {_spelled(value)}" for key, value in values.items()), values)


def flag(simulation: Simulation, name: str, value: AnyValue | None = None) -> Reply:
    """Tells a flag's value, after setting it if a value is given. One that was never set is false."""
    if value is not None:
        simulation.world.flags[name] = value
    value = simulation.world.flags.get(name, False)
    return Reply(True, _spelled(value), value)


def flags(simulation: Simulation) -> Reply:
    """Lists the flags that have been set."""
    values = dict(simulation.world.flags)
    return Reply(True, Lines(f"{quote(name)} {_spelled(value)}" for name, value in values.items()), values)


def clock(simulation: Simulation, name: str | None = None) -> Reply:
    """Tells the time of day in the first mission, or in an entity's, and the seconds since that began."""
    world = simulation.world
    began_s, start_time_s = world.find(name).clock if name else simulation.clock
    elapsed_s = round(world.now_s - began_s, 3)
    time = format_time(int(start_time_s + elapsed_s) % DAY_S)
    return Reply(True, time, {"time": time, "elapsed-s": elapsed_s, "time-s": round(world.now_s, 3)})


HANDLERS: list[Handler] = [clock, flag, flags, ground, list_, read, show, where]


def _readings(simulation: Simulation, name: str, wanted: Sequence[Reading]) -> dict[str, Value]:
    values = ((each, readings.read(simulation.world, name, each)) for each in wanted)
    return {key: round(it, 3) if isinstance(it, float) else it for key, it in values if it is not None}


def _job_line(job: Job) -> str:
    """A subtask is indented below its parent."""
    ancestor, indent = job, ""
    while ancestor.parent:
        ancestor, indent = ancestor.parent, indent + "  "
    return f"{indent}task {job.id}: {job.task.type_name}, {job.state}, from {job.issuer}"


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{name}={each:g}" for name, each in value.items())
    if isinstance(value, list):
        return " ".join(map(quote, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _describe(simulation: Simulation, entity: Entity) -> dict[str, Any]:
    job = simulation.tasks.current(entity)
    row: dict[str, Any] = {
        "id": entity.id,
        "type": "object",
        "state": None,
        "task": job and job.task.type_name,
    }
    if isinstance(entity, Vehicle):
        state = "destroyed" if is_destroyed(entity) else entity.stand and f"stand {entity.stand}"
        row |= {"type": entity.type.name, "state": state}
    elif isinstance(entity, Group):
        row |= {"type": "group", "state": f"{len(entity.units)} unit" + "s" * (len(entity.units) != 1)}
    elif isinstance(entity, SceneryObject):
        row |= {"type": "jetway" if isinstance(entity, Jetway) else "object", "state": entity.state}
    if entity.track:
        pose = entity.track.at(simulation.world.now_s)
        row |= {"latitude-deg": pose.lat_deg, "longitude-deg": pose.lon_deg, "heading-deg": pose.heading_deg}
        row |= _readings(simulation, entity.id, ("altitude-ft", "speed-kt"))
    return row
