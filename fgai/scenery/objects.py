"""What an OBJECT_AI line places."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fgai.world.entity import Entity, Look, Value
from fgai.world.schema import Schema
from fgai.world.signal import Signal
from fgai.world.track import Curve, Pose, Track

DEFAULT_RANGE_M = 100.0


class JetwayList(NamedTuple):
    """An airport's ICAO.jetways.xml, which is paged as a tile is."""

    icao: str


class StaticJetways(NamedTuple):
    """What stands in for some of a tile's static jetways."""

    tile: int
    models: str | None  # their folder, or empty for FlightGear's shared ones; None if they cannot be hidden
    from_ground: bool  # their lines' heights count from there


TileKey = int | JetwayList | StaticJetways


@dataclass(frozen=True)
class Definition:
    """An object's property file, with its models found."""

    name: str
    animated_model: str  # absolute
    static_model: str | None = None
    type: str = "generic"
    range_m: float = DEFAULT_RANGE_M
    # The rest of the file, by relative path.
    properties: Mapping[str, Value] = field(default_factory=dict, hash=False)
    mechanism: Schema | None = field(default=None, hash=False)  # its joints, poses and triggers


@dataclass(frozen=True)
class Placement:
    """An OBJECT_AI line."""

    definition: Definition
    pose: Pose  # of the model's origin, as /ai/models has it: the heading is clockwise
    source: str = field(compare=False)  # file.stg:line; a line that only moved in its file is the same object


class SceneryObject(Entity):
    """An object of type `generic`, and the base of the types that move."""

    def __init__(self, placement: Placement) -> None:
        """Raises FgaiError if the definition does not suit the type."""
        super().__init__(placement.definition.name)
        self.placement = placement
        self.track = Track.at_rest(placement.pose)
        self.properties.update(placement.definition.properties, source=placement.source)
        self.rest_pose: dict[str, float] = {}  # the animation properties that tasks drive
        self.stirred = Signal()  # fires when its standing task may have something to do
        self._frozen = False

    @property
    def state(self) -> str | None:
        """What a type that moves is doing, or the pose that it is in."""
        return None

    def joint_values(self, time_s: float) -> dict[str, float]:
        return {}

    @property
    def frozen(self) -> bool:
        """The user has switched animation off: tasks must refuse to move it."""
        return self._frozen

    @frozen.setter
    def frozen(self, frozen: bool) -> None:
        if frozen != self._frozen:
            self._frozen = frozen
            self.stirred.fire()

    @property
    def animated(self) -> bool:
        return self.properties.get("lod") == "animated"

    def set_detail(self, animated: bool) -> None:
        definition = self.placement.definition
        far_model = definition.static_model or definition.animated_model
        self.show(Look(definition.animated_model if animated else far_model))
        self.set("lod", "animated" if animated else "static")
        self.stirred.fire()

    def is_at_rest(self, time_s: float) -> bool:
        return all(
            self.curves[path].end_s <= time_s and abs(self.curves[path].at(time_s) - value) < 1e-6
            for path, value in self.rest_pose.items()
        )

    def reset(self) -> None:
        """Be at rest at once: for a new object, and when the user switches animation off."""
        for path, value in self.rest_pose.items():
            self.animate(path, Curve.constant(value))
