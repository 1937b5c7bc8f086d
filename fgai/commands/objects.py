"""The commands for a script's own objects."""

from typing import Annotated, Any

from pydantic import AfterValidator, ValidationError

from fgai.behaviours.own_objects import PlaceObject
from fgai.commands.creation import checked_name, create
from fgai.commands.properties import Scalar
from fgai.commands.registry import Handler
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job
from fgai.world.errors import FgaiError
from fgai.world.model_object import ModelObject
from fgai.world.properties import RESERVED, RelativePath, as_value
from fgai.world.schema import explain

MAX_OBJECTS = 2000
MAX_VALUES = 200  # of one object


def spawn(
    simulation: Simulation,
    model: str,
    name: str = "object",
    latitude_deg: float | None = None,
    longitude_deg: float | None = None,
    altitude_ft: float | None = None,
    heading_deg: float | None = None,
    forward_m: float | None = None,
    right_m: float | None = None,
    up_m: float = 0.0,
    kind: str = "static",
) -> Job:
    """A new object with any model appears: on the ground in front of the user, unless it is told where."""
    world = simulation.world
    where: dict[str, Any] = {"latitude-deg": latitude_deg, "longitude-deg": longitude_deg}
    where |= {"altitude-ft": altitude_ft, "heading-deg": heading_deg}
    where |= {"forward-m": forward_m, "right-m": right_m, "up-m": up_m}
    try:
        place = PlaceObject.model_validate(where | {"model": model, "kind": kind})
    except ValidationError as error:
        raise FgaiError(explain(error)) from None
    if not simulation.has_model(model):
        raise FgaiError(f'there is no model "{model}". Give its full path, or one in the data folder.')
    if len(world.entities) >= MAX_OBJECTS and sum(1 for _ in world.all(ModelObject)) >= MAX_OBJECTS:
        raise FgaiError(f"there are {MAX_OBJECTS:,} spawned objects already. Remove some first.")
    return create(simulation, ModelObject(checked_name(name), simulation.terrain_heard), place)


def set_object(
    simulation: Simulation,
    name: str,
    property: RelativePath,
    value: Annotated[Scalar, AfterValidator(as_value)],
) -> None:
    """Sets one of the animation properties of a spawned object."""
    thing = simulation.world.find(name)
    if not isinstance(thing, ModelObject):
        raise FgaiError(f'"{thing.id}" was not made by `spawn`. Give it the task `animate` instead.')
    if property.partition("/")[0].partition("[")[0] in RESERVED:
        raise FgaiError(f"{property} is not an animation property.")
    if property in thing.curves:
        raise FgaiError(f"{property} has been animated. Give the task `animate` with seconds=0 instead.")
    if property not in thing.properties and len(thing.properties) >= MAX_VALUES:
        raise FgaiError(f"an object may have at most {MAX_VALUES} properties.")
    thing.set(property, value)


def keep(simulation: Simulation, name: str) -> None:
    """Lets what a script has made stay when the script ends."""
    simulation.temporary.discard(simulation.world.find(name))


HANDLERS: list[Handler] = [keep, set_object, spawn]
