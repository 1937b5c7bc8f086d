"""When a task starts, stops or is chosen."""

import math
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BeforeValidator, NonNegativeFloat, TypeAdapter, ValidationError, model_validator

from fgai.world.clock import TimeOfDay, seconds_after
from fgai.world.entity import Entity, Value
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.lists import listed
from fgai.world.notation import Latitude, Level, Longitude
from fgai.world.properties import PropertyPath, as_value
from fgai.world.readings import Reading, read, units_named
from fgai.world.schema import Schema, explain, with_spelling_hint
from fgai.world.world import World

POLL_S = 0.5


class Condition(Schema):
    """True when all that it gives is true."""

    time: TimeOfDay | None = None  # the mission's clock has reached it
    duration_s: NonNegativeFloat | None = None  # since the waiting, or the task, began
    who: str | None = None  # whose distance or reading counts; by default the entity's own
    within_m: NonNegativeFloat | None = None  # over the ground, of the entity `of` or of a position
    beyond_m: NonNegativeFloat | None = None
    of: str | None = None  # an entity's name, or `user`
    latitude_deg: Latitude | None = None
    longitude_deg: Longitude | None = None
    flag: str | None = None
    property: PropertyPath | None = None
    reading: Reading | None = None
    equals: Annotated[Value, BeforeValidator(as_value)] | None = None  # these three test one of those
    above: Level | None = None
    below: Level | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        def given(*values: object) -> int:
            return sum(value is not None for value in values)

        ranges, values = given(self.within_m, self.beyond_m), given(self.flag, self.property, self.reading)
        place = (given(self.of), given(self.latitude_deg, self.longitude_deg))
        if not (ranges or values or given(self.time, self.duration_s)):
            raise ValueError(
                "a condition needs time, duration-s, within-m, beyond-m, flag, property or reading"
            )
        if place not in (((1, 0), (0, 2)) if ranges else ((0, 0),)):
            raise ValueError("within-m and beyond-m go with either `of`, or latitude-deg and longitude-deg")
        if values > 1 or (given(self.equals, self.above, self.below) and not values):
            raise ValueError("equals, above and below go with one flag, one property or one reading")
        if self.reading not in (None, "destroyed") and not given(self.equals, self.above, self.below):
            raise ValueError(f"the reading {self.reading} needs above or below")
        if self.who and not (ranges or self.reading):
            raise ValueError("who goes with within-m, beyond-m or reading")
        return self

    def holds(self, world: World, entity: Entity, since_s: float, here: LatLon | None = None) -> bool:
        """`here` stands for the place of an entity that has yet to appear."""
        value_holds = self._value_holds(
            world, entity
        )  # first, so that the property is watched from the start
        is_time = world.now_s >= self._earliest_s(entity, since_s)
        return value_holds and is_time and self._in_range(world, entity, here)

    def next_look_s(self, world: World, entity: Entity, since_s: float) -> float:
        """When it may next have changed."""
        if (earliest_s := self._earliest_s(entity, since_s)) > world.now_s:
            return earliest_s
        polled = (self.within_m, self.beyond_m, self.flag, self.property, self.reading)
        return world.now_s + POLL_S if any(each is not None for each in polled) else math.inf

    def _earliest_s(self, entity: Entity, since_s: float) -> float:
        earliest_s = since_s + (self.duration_s or 0.0)
        if self.time is None:
            return earliest_s
        return max(earliest_s, entity.clock.world_s + seconds_after(entity.clock.time_of_day_s, self.time))

    def _in_range(self, world: World, entity: Entity, here: LatLon | None) -> bool:
        """A group that is named is within a distance once any of its units is, and beyond it once all are."""
        if self.within_m is None and self.beyond_m is None:
            return True
        units = units_named(world, self.who) if self.who else []
        names = [each.id for each in units] or [self.who or entity.id]
        places = [pose.position for pose in map(world.pose_of, names) if pose]
        places = places or ([here] if here and not self.who else [])
        other = world.pose_of(self.of) if self.of else None
        if not places or (self.of and other is None):
            return False
        target = other.position if other else LatLon(self.latitude_deg or 0.0, self.longitude_deg or 0.0)
        metres = min(distance_m(each, target) for each in places)
        return (self.within_m is None or metres <= self.within_m) and metres >= (self.beyond_m or 0.0)

    def _value_holds(self, world: World, entity: Entity) -> bool:
        if self.flag is not None:
            value: Value | None = world.flags.get(self.flag, False)
        elif self.property is not None:
            value = world.properties.read(self.property)
        elif self.reading is not None:
            value = read(world, self.who or entity.id, self.reading)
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
_CONDITIONS: TypeAdapter[tuple[Condition, ...]] = TypeAdapter(Conditions)


def parse_conditions(data: object) -> tuple[Condition, ...]:
    try:
        return _CONDITIONS.validate_python(data)
    except ValidationError as error:
        raise FgaiError(explain(with_spelling_hint(error, Condition))) from None


def any_holds(
    conditions: Iterable[Condition], world: World, entity: Entity, since_s: float, here: LatLon | None = None
) -> bool:
    return any([each.holds(world, entity, since_s, here) for each in conditions])  # noqa: C419


def next_look_s(conditions: Iterable[Condition], world: World, entity: Entity, since_s: float) -> float:
    return min((condition.next_look_s(world, entity, since_s) for condition in conditions), default=math.inf)
