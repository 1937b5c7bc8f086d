"""How a mechanism's joints move: second by second, within their speeds, and with no jolt."""

import math
from collections.abc import Iterable, Mapping
from typing import Self

from pydantic import Field, PositiveFloat, model_validator

from fgai.world.properties import RESERVED, RelativePath
from fgai.world.schema import Schema

MAX_TRAVEL_S = 1800
CLOSE = 1e-7

Step = Mapping[str, float]  # where the joints that move together go, by name


class Joint(Schema):
    name: str
    property: RelativePath
    min: float = Field(default=0.0, ge=-1e6)
    max: float = Field(le=1e6)
    speed: PositiveFloat  # in the property's units a second
    ramp_s: float = Field(default=2.0, ge=0, le=60)  # from rest to full speed

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (first := self.property.partition("/")[0].partition("[")[0]) in {*RESERVED, "mechanism"}:
            raise ValueError(f'fgai uses the name "{first}". Choose another property, such as door/open-m')
        if self.max <= self.min:
            raise ValueError(f"max is {self.max:g} and min {self.min:g}. Make max the greater")
        if self.max - self.min > self.speed * MAX_TRAVEL_S:
            raise ValueError(f"it would take over {MAX_TRAVEL_S} s from min to max. Raise its speed")
        return self

    def next_speed(self, speed: float, to_go: float | None) -> float:
        """For the next second: the fastest from which it can stop in `to_go`. With None it only brakes."""
        gain, wanted = self.speed / max(self.ramp_s, 1.0), 0.0
        if to_go is not None:
            braking_s = math.floor((math.sqrt(1 + 8 * abs(to_go) / gain) - 1) / 2)
            fastest = abs(to_go) / (braking_s + 1) + gain * braking_s / 2
            wanted = math.copysign(min(self.speed, fastest), to_go)
        return min(max(wanted, speed - gain), speed + gain)


class Drive:
    """A movement being planned. `values` has each joint's value at each second from its start."""

    def __init__(self, joints: Iterable[Joint], start: Step, speeds: Step) -> None:
        self._joints = {joint.name: joint for joint in joints}
        self.values = {name: [start[name]] for name in self._joints}
        self._speeds = {
            name: min(max(speeds.get(name, 0.0), -joint.speed), joint.speed)
            for name, joint in self._joints.items()
        }
        self.seconds = 0

    def is_at(self, step: Step) -> bool:
        """There, and able to stay."""
        return all(
            abs(self.values[name][-1] - value) < CLOSE and self._can_stop(name)
            for name, value in step.items()
        )

    def go(self, step: Step) -> None:
        """Joints that are under way go on or turn back without a halt, if no other has to stop first."""
        if self.is_at(step):
            return
        if not all(self._can_stop(name) for name in self._joints if name not in step):
            self.brake()
        while not self.is_at(step):
            self._second(step)

    def brake(self) -> None:
        while not all(map(self._can_stop, self._joints)):
            self._second({})

    def wait(self, seconds: float) -> None:
        self.brake()
        for _ in range(math.ceil(seconds)):
            self._second({})

    def _can_stop(self, name: str) -> bool:
        return abs(self._joints[name].next_speed(self._speeds[name], None)) < CLOSE

    def _second(self, step: Step) -> None:
        self.seconds += 1
        for name, values in self.values.items():
            to_go = step[name] - values[-1] if name in step else None
            self._speeds[name] = speed = self._joints[name].next_speed(self._speeds[name], to_go)
            arrives = to_go is not None and abs(to_go - speed) < CLOSE
            values.append(step[name] if arrives else values[-1] + speed)
