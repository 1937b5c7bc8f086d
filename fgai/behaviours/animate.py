"""Moving one of a model's animation properties."""

from pydantic import NonNegativeFloat

from fgai.scenery.objects import SceneryObject
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.model_object import ModelObject
from fgai.world.properties import RESERVED, RelativePath
from fgai.world.track import Curve


class Animate(Task):
    """Move an animation property to a value. It runs beside the main task."""

    type_name = "animate"
    performers = (Vehicle, SceneryObject, ModelObject)

    property: RelativePath
    to: float
    seconds: NonNegativeFloat = 1.0

    def for_unit(self, rank: int) -> Task:
        return self

    def check(self, context: Context) -> None:
        entity = context.entity
        if self.property.partition("/")[0].partition("[")[0] in RESERVED:
            raise FgaiError(f"{self.property} is not an animation property.")
        if isinstance(entity, SceneryObject) and entity.frozen:
            raise FgaiError(
                f'"{entity.id}" cannot move while /sim/ai/ai-scenery-objects-enabled is "static".'
            )

    def run(self, context: Context[Entity]) -> Steps:
        entity = context.entity
        start = self._value(entity, context.now_s)
        entity.properties.pop(self.property, None)  # from here on it is a curve
        if isinstance(entity, SceneryObject):
            entity.rest_pose.setdefault(self.property, start)
        left_s = context.memory.get("left_s", self.seconds)
        end_s = context.now_s + left_s
        entity.animate(
            self.property,
            Curve((context.now_s, end_s), (start, self.to)) if left_s else Curve.constant(self.to),
        )
        try:
            yield end_s
        except GeneratorExit:
            context.memory["left_s"] = max(end_s - context.now_s, 0.0)
            entity.animate(self.property, Curve.constant(self._value(entity, context.now_s)))
            raise

    def _value(self, entity: Entity, now_s: float) -> float:
        if curve := entity.curves.get(self.property):
            return curve.at(now_s)
        value = entity.properties.get(self.property, 0.0)
        return 0.0 if isinstance(value, str) else float(value)
