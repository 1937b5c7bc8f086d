"""When a task starts, stops or is chosen."""

import math
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, NonNegativeFloat, model_validator

from fgai.world.clock import TimeOfDay, seconds_after
from fgai.world.entity import Entity, Value
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.lists import listed
from fgai.world.properties import PropertyPath, as_value
from fgai.world.schema import Schema
from fgai.world.world import World

POLL_S = 0.5


class Condition(Schema):
    """True when all that it gives is true."""

    time: TimeOfDay | None = None  # the mission's clock has reached it
    duration_s: NonNegativeFloat | None = None  # since the waiting, or the task, began
    within_m: NonNegativeFloat | None = None  # over the ground, of the entity `of` or of a position
    beyond_m: NonNegativeFloat | None = None
    of: str | None = None  # an entity's name, or `user`
    latitude_deg: float | None = Field(default=None, ge=-90, le=90)
    longitude_deg: float | None = Field(default=None, ge=-180, le=180)
    flag: str | None = None
    property: PropertyPath | None = None
    equals: Annotated[Value, BeforeValidator(as_value)] | None = None  # these three test the flag or property
    above: float | None = None
    below: float | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        def given(*values: object) -> int:
            return sum(value is not None for value in values)

        ranges, values = given(self.within_m, self.beyond_m), given(self.flag, self.property)
        place = (given(self.of), given(self.latitude_deg, self.longitude_deg))
        if not (ranges or values or given(self.time, self.duration_s)):
            raise ValueError("a condition needs time, duration-s, within-m, beyond-m, flag or property")
        if place not in (((1, 0), (0, 2)) if ranges else ((0, 0),)):
            raise ValueError("within-m and beyond-m go with either `of`, or latitude-deg and longitude-deg")
        if values > 1 or (given(self.equals, self.above, self.below) and not values):
            raise ValueError("equals, above and below go with one flag or one property")
        return self

    def holds(self, world: World, entity: Entity, since_s: float) -> bool:
        value_holds = self._value_holds(world)  # first, so that the property is watched from the start
        return (
            value_holds and world.now_s >= self._earliest_s(entity, since_s) and self._in_range(world, entity)
        )

    def next_look_s(self, world: World, entity: Entity, since_s: float) -> float:
        """When it may next have changed."""
        if (earliest_s := self._earliest_s(entity, since_s)) > world.now_s:
            return earliest_s
        polled = (self.within_m, self.beyond_m, self.flag, self.property)
        return world.now_s + POLL_S if any(each is not None for each in polled) else math.inf

    def _earliest_s(self, entity: Entity, since_s: float) -> float:
        earliest_s = since_s + (self.duration_s or 0.0)
        if self.time is None:
            return earliest_s
        return max(earliest_s, entity.clock.world_s + seconds_after(entity.clock.time_of_day_s, self.time))

    def _in_range(self, world: World, entity: Entity) -> bool:
        if self.within_m is None and self.beyond_m is None:
            return True
        own, other = world.pose_of(entity.id), world.pose_of(self.of) if self.of else None
        if own is None or (self.of and other is None):
            return False
        target = other.position if other else LatLon(self.latitude_deg or 0.0, self.longitude_deg or 0.0)
        metres = distance_m(own.position, target)
        return (self.within_m is None or metres <= self.within_m) and metres >= (self.beyond_m or 0.0)

    def _value_holds(self, world: World) -> bool:
        if self.flag is not None:
            value: Value | None = world.flags.get(self.flag, False)
        elif self.property is not None:
            value = world.properties.read(self.property)
        else:
            return True
        if value is None:
            return False
        if self.above is None and self.below is None:
            return bool(value) if self.equals is None else value == self.equals
        low, high = (
            (-math.inf if self.above is None else self.above),
            (math.inf if self.below is None else self.below),
        )
        return not isinstance(value, str) and low < value < high and self.equals in (None, value)


# Several are true when any one is.
Conditions = Annotated[tuple[Condition, ...], BeforeValidator(listed)]


def any_holds(conditions: Iterable[Condition], world: World, entity: Entity, since_s: float) -> bool:
    return any([condition.holds(world, entity, since_s) for condition in conditions])  # noqa: C419


def next_look_s(conditions: Iterable[Condition], world: World, entity: Entity, since_s: float) -> float:
    return min((condition.next_look_s(world, entity, since_s) for condition in conditions), default=math.inf)
