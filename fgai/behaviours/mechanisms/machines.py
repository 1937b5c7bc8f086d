"""A declared mechanism as an entity, and the crane, which also has a load."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fgai.behaviours.mechanisms.declaration import GRIP, HOIST, Declaration, final
from fgai.scenery.joints import CLOSE, Drive, Joint, Step
from fgai.scenery.objects import Placement, SceneryObject
from fgai.world.errors import FgaiError
from fgai.world.track import Curve

STATE = "mechanism/state"
UNITS = {"slew": "-deg", "trolley": "-m", "hoist": "-m"}  # of a load's properties; others have their joint's
SETTLE_S = 1.0  # before a crane's grip closes or opens


class Hold(NamedTuple):
    """The triggers leave an order alone until they next ask for `pose`; with None, for anything new."""

    pose: str | None = None
    until_s: float = math.inf


class Mechanism(SceneryObject):
    def __init__(self, placement: Placement, declaration: Declaration) -> None:
        super().__init__(placement)
        self.declaration = declaration
        self.hold: Hold | None = None
        self._paths = {joint.name: joint.property for joint in declaration.joint}
        self.rest_pose = {self._paths[name]: value for name, value in declaration.rest.items()}

    @property
    def still_from_s(self) -> float:
        return max(self.curves[path].end_s for path in self._paths.values())

    @property
    def state(self) -> str:
        return str(self.properties.get(STATE, ""))

    def joint_values(self, time_s: float) -> dict[str, float]:
        return {name: round(value, 3) for name, value in self._read(self._paths, time_s).items()}

    def reset(self) -> None:
        for path in self.rest_pose:
            self.properties.pop(path, None)
        super().reset()
        self.set(STATE, self.declaration.pose[0].name)
        self.hold = None

    def require_free(self) -> None:
        if self.frozen:
            raise FgaiError(f'"{self.id}" cannot move while /sim/ai/ai-scenery-objects-enabled is "static".')

    def begin(self, now_s: float) -> Drive:
        """A movement that takes over at the next whole second, where the curves have a sample."""
        start, before = (self._read(self._paths, math.ceil(now_s) - back_s) for back_s in (0, 1))
        return Drive(self.declaration.joint, start, {name: start[name] - before[name] for name in start})

    def publish(self, drive: Drive, now_s: float) -> float:
        """Gives the time at which it is done."""
        drive.brake()
        for name, values in drive.values.items():
            self._replace_curve(self._paths[name], values, now_s)
        return math.ceil(now_s) + drive.seconds if drive.seconds else max(now_s, self.still_from_s)

    def plan_pose(self, drive: Drive, name: str, now_s: float) -> None:
        steps = self.declaration.poses[name]
        if not drive.is_at(final(steps)):
            for step in steps:
                drive.go(step)

    def is_in(self, name: str, now_s: float) -> bool:
        joints = self._read(self._paths, now_s)
        return self.still_from_s <= now_s and _agree(final(self.declaration.poses[name]), joints)

    def _read(self, paths: Mapping[str, str], time_s: float) -> dict[str, float]:
        return {name: self.curves[path].at(time_s) for name, path in paths.items()}

    def _replace_curve(self, path: str, values: list[float], now_s: float) -> None:
        old, start_s = self.curves[path], math.ceil(now_s)
        values = [old.at(start_s - 1), *values]
        last = len(values) - 1
        while last and values[last - 1] == values[last]:
            last -= 1
        if last or old.end_s > now_s:
            # A sample amid equal values adds nothing.
            samples = [i for i in range(last + 1) if not i or len(set(values[i - 1 : i + 2])) > 1]
            self.animate(path, Curve([start_s - 1.0 + i for i in samples], [values[i] for i in samples]))


class Crane(Mechanism):
    """Its one load is always there: it stands on a place, or goes with the hook while the grip holds it."""

    def __init__(self, placement: Placement, declaration: Declaration) -> None:
        super().__init__(placement, declaration)
        self.places: Sequence[Step] = declaration.place
        carrying = [joint for joint in declaration.joint if joint.name in self.places[0]]
        self._load_paths = {joint.name: _load_path(joint) for joint in carrying}
        self._hoist = HOIST if HOIST in self._load_paths else carrying[-1].name
        self.rest_pose |= {self._load_paths[name]: value for name, value in self.places[0].items()}
        self._open = declaration.rest[GRIP]
        grip = next(joint for joint in declaration.joint if joint.name == GRIP)
        self._closed = grip.min if self._open == grip.max else grip.max

    def place_of_load(self, now_s: float) -> int | None:
        load = self._read(self._load_paths, math.ceil(now_s))
        return next((number for number, place in enumerate(self.places) if _agree(place, load)), None)

    def plan_lift(self, drive: Drive, number: int, now_s: float) -> None:
        """Takes the load to a place and leaves the hook raised, from wherever the last task left them."""
        load, place = self._read(self._load_paths, math.ceil(now_s)), self.places[number]
        held = self._holds(self._read(self._paths, math.ceil(now_s)), load)
        if not _agree(load, place):
            if not held:
                drive.go({GRIP: self._open})
                self._lower_onto(drive, load)
            drive.go({GRIP: self._closed})
            self._lower_onto(drive, place)
        elif held:
            drive.go(place)
        drive.go({GRIP: self._open})
        drive.go({self._hoist: self.declaration.rest[self._hoist]})

    def plan_pose(self, drive: Drive, name: str, now_s: float) -> None:
        """The load goes home first, where the static model has it."""
        if not self.is_in(name, now_s):
            self.plan_lift(drive, 0, now_s)
            super().plan_pose(drive, name, now_s)

    def is_in(self, name: str, now_s: float) -> bool:
        empty = self.curves[self._paths[GRIP]].at(now_s) == self._open
        return empty and self.place_of_load(now_s) == 0 and super().is_in(name, now_s)

    def publish(self, drive: Drive, now_s: float) -> float:
        end_s = super().publish(drive, now_s)
        loads = [self._read(self._load_paths, math.ceil(now_s))]
        for second in range(drive.seconds):
            held = self._holds({name: values[second] for name, values in drive.values.items()}, loads[-1])
            loads.append(
                {name: drive.values[name][second + 1] for name in self._load_paths} if held else loads[-1]
            )
        for name, path in self._load_paths.items():
            self._replace_curve(path, [load[name] for load in loads], now_s)
        return end_s

    def _holds(self, joints: Step, load: Step) -> bool:
        return abs(joints[GRIP] - self._open) > CLOSE and _agree(load, joints)

    def _lower_onto(self, drive: Drive, place: Step) -> None:
        above = {name: value for name, value in place.items() if name != self._hoist}
        if not drive.is_at(above):
            drive.go({self._hoist: self.declaration.rest[self._hoist]})
            drive.go(above)
        drive.go(place)
        drive.wait(SETTLE_S)


def build(placement: Placement) -> SceneryObject:
    """An object that declares no mechanism is plain scenery, whatever its type."""
    declaration = placement.definition.mechanism
    if not isinstance(declaration, Declaration):
        return SceneryObject(placement)
    return (Crane if declaration.place else Mechanism)(placement, declaration)


def _load_path(joint: Joint) -> str:
    own = next((unit for unit in ("-m", "-deg", "-norm") if joint.property.endswith(unit)), "")
    return f"cargo/{joint.name}{UNITS.get(joint.name, own)}"


def _agree(step: Step, joints: Step) -> bool:
    return all(abs(joints[name] - value) < CLOSE for name, value in step.items())
