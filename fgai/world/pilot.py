"""A person who flies in the world: the user, or a guest in a FlightGear that mirrors it."""

from dataclasses import dataclass, field

from fgai.world.entity import Vehicle
from fgai.world.properties import Properties
from fgai.world.track import Pose
from fgai.world.types import VehicleType


@dataclass(eq=False)
class Pilot:
    name: str
    properties: Properties = field(default_factory=Properties)  # of the pilot's own FlightGear
    pose: Pose | None = None  # of the aircraft, as FlightGear gives it
    type: VehicleType | None = None
    middle: Pose | None = None  # the middle of its fuselage, at the height of its wheels
    aircraft: Vehicle | None = None  # for jetways; it is not among the world's entities
