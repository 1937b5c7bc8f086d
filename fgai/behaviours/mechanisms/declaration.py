"""What the <mechanism> element of a property file holds."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, model_validator

from fgai.routes.mission import Name, PartError
from fgai.scenery.joints import Drive, Joint, Step
from fgai.tasks.conditions import Condition
from fgai.world.clock import TimeOfDay
from fgai.world.errors import suggestion
from fgai.world.lists import listed_up_to
from fgai.world.schema import Schema

MAX_PARTS = 32  # of each kind
GRIP, HOIST = "grip", "hoist"
LIFT = "lift"  # the cycle that every crane has

T = TypeVar("T")
Several = Annotated[tuple[T, ...], BeforeValidator(listed_up_to(MAX_PARTS))]
Seconds = Annotated[float, Field(ge=0, le=3600)]


class NamedPose(Schema):
    name: Name
    step: Several[dict[str, float]] = ()

    @model_validator(mode="before")
    @classmethod
    def _one_step(cls, data: Any) -> Any:
        """Joints that all move together need no <step> around them."""
        if isinstance(data, Mapping) and "step" not in data and data.keys() - {"name"}:
            step = {key: value for key, value in data.items() if key != "name"}
            return {key: value for key, value in data.items() if key == "name"} | {"step": step}
        return data


class Stage(Schema):
    pose: Name
    wait_s: Seconds = 0.0


class Cycle(Schema):
    name: Name
    step: Several[Stage]


class TriggerZone(Schema):
    """A rectangle in the model's axes."""

    x_m: float = Field(default=0.0, ge=-5000, le=5000)
    y_m: float = Field(default=0.0, ge=-5000, le=5000)
    length_m: PositiveFloat = Field(le=10_000)  # along x
    width_m: PositiveFloat = Field(le=10_000)
    lengthwise: bool = False  # only for what goes along x


class Trigger(Schema):
    """It holds when all that it gives is true."""

    pose: Name | None = None
    cycle: Name | None = None
    near: Several[Literal["user", "aircraft", "ship", "vehicle", "viewer"]] = ()
    within_m: PositiveFloat | None = Field(default=None, le=20_000)
    zone: TriggerZone | None = None
    below_m: float = 50.0
    approaching: bool = False
    early_s: Seconds = 10.0
    user_length_m: NonNegativeFloat = Field(default=0.0, le=400)
    when: Several[Condition] = ()
    from_: TimeOfDay | None = Field(default=None, alias="from")
    until: TimeOfDay | None = None
    hold_s: Seconds = 5.0

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        places = (self.within_m is not None) + (self.zone is not None)
        if (self.pose is None) == (self.cycle is None):
            raise ValueError("it needs to say what to do. Give it either a <pose> or a <cycle>")
        if not (self.near or self.when or self.from_ is not None or self.until is not None):
            raise ValueError("nothing sets it off. Give it <near>, <when>, or <from> and <until>")
        if (self.from_ is None) != (self.until is None):
            raise ValueError("it has half a span of time. Give both <from> and <until>")
        if "viewer" in self.near:
            if self.pose or places or self.approaching or len(self.near) > 1:
                raise PartError(
                    "the viewer only starts a <cycle>, from within <range-m>. Otherwise write user",
                    "near",
                )
        elif self.near and places != 1:
            raise PartError("<near> needs a place. Give either <within-m> or a <zone>", "near")
        elif not self.near and (places or self.approaching):
            raise ValueError("it does not say who comes. Add <near> with user, aircraft, ship or vehicle")
        for number, condition in enumerate(self.when):
            if condition.time is not None or condition.duration_s is not None:
                raise PartError(
                    "scenery has no mission's clock. Use <from> and <until> in the trigger", "when", number
                )
        return self


class Declaration(Schema):
    """The first pose is the one in which it rests."""

    joint: Several[Joint]
    pose: Several[NamedPose]
    cycle: Several[Cycle] = ()
    trigger: Several[Trigger] = ()
    place: Several[dict[str, float]] = ()  # the joints when its load stands there; these make it a crane
    automatic: bool = True

    @cached_property
    def rest(self) -> dict[str, float]:
        home = {joint.name: min(max(0.0, joint.min), joint.max) for joint in self.joint}
        return home | final(self.pose[0].step)

    @cached_property
    def poses(self) -> dict[str, list[Step]]:
        """Joints that the rest pose leaves out go home first, and the last to leave leads."""
        first, *others = self.pose
        left = {name: value for name, value in self.rest.items() if name not in final(first.step)}
        home: list[Step] = []
        for step in [*reversed([step for pose in others for step in pose.step]), self.rest]:
            home.append({name: left.pop(name) for name in step if name in left})
        return {first.name: [*home, *first.step]} | {pose.name: list(pose.step) for pose in others}

    @cached_property
    def cycles(self) -> list[str]:
        return [*([LIFT] if self.place else []), *(cycle.name for cycle in self.cycle)]

    @cached_property
    def round_trips_s(self) -> dict[str | None, tuple[int, int]]:
        """How long each pose that a trigger asks for ahead takes to reach from rest, and to leave again."""
        times: dict[str | None, tuple[int, int]] = {None: (0, 0)}
        for name in {trigger.pose for trigger in self.trigger if trigger.pose and trigger.approaching}:
            drive, marks = Drive(self.joint, self.rest, {}), []
            for pose in (name, self.pose[0].name):
                for step in self.poses[pose]:
                    drive.go(step)
                marks.append(drive.seconds)
            times[name] = marks[0], marks[1] - marks[0]
        return times

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        _require_unique("joint", "name", [joint.name for joint in self.joint])
        _require_unique("joint", "property", [joint.property for joint in self.joint])
        _require_unique("pose", "name", poses := [pose.name for pose in self.pose])
        _require_unique("cycle", "name", [cycle.name for cycle in self.cycle])
        for number, pose in enumerate(self.pose):
            if number and not pose.step:
                raise PartError(f'the pose "{pose.name}" moves nothing. Give a joint a value', "pose", number)
            for index, step in enumerate(pose.step):
                self._require_reachable(step, "pose", number, "step", index)
        for number, cycle in enumerate(self.cycle):
            for index, stage in enumerate(cycle.step):
                _require_known("pose", stage.pose, poses, "cycle", number, "step", index, "pose")
        for number, trigger in enumerate(self.trigger):
            if trigger.pose:
                _require_known("pose", trigger.pose, poses, "trigger", number, "pose")
            if trigger.cycle:
                _require_known("cycle", trigger.cycle, self.cycles, "trigger", number, "cycle")
            last = next(
                (cycle.step[-1].pose for cycle in self.cycle if cycle.name == trigger.cycle), poses[0]
            )
            if "viewer" in trigger.near and last != poses[0]:
                cure = f'End it with the pose "{poses[0]}"'
                raise PartError(f"a cycle for the viewer must come to rest. {cure}", "trigger", number)
        if self.place:
            self._require_crane()
        return self

    def _require_crane(self) -> None:
        if GRIP not in self.rest:
            raise PartError(f'a <place> is for a crane. Add the joint "{GRIP}"', "place")
        if len(self.place) < 2:
            raise PartError("the crane has nowhere to take its load. Add a second <place>", "place")
        for number, place in enumerate(self.place):
            if not place:
                raise PartError("it names no joint. Add those that take the load there", "place", number)
            self._require_reachable(place, "place", number)
            if GRIP in place:
                raise PartError("only a lift works the grip. Take it out of the place", "place", number, GRIP)
            if missing := [name for other in self.place for name in other if name not in place]:
                raise PartError(f"it has no <{missing[0]}>, as another has. Add one", "place", number)
        for number, pose in enumerate(self.pose):
            if GRIP in final(pose.step):
                raise PartError("only a lift works the grip. Take it out of the pose", "pose", number)

    def _require_reachable(self, step: Step, *place: str | int) -> None:
        joints = {joint.name: joint for joint in self.joint}
        for name, value in step.items():
            _require_known("joint", name, joints, *place, name)
            if not (low := joints[name].min) <= value <= (high := joints[name].max):
                cause = f"{name} is {value:g}, outside its limits of {low:g} to {high:g}"
                raise PartError(f"{cause}. Change it, or the joint's min or max", *place, name)


def final(steps: Iterable[Step]) -> dict[str, float]:
    return {name: value for step in steps for name, value in step.items()}


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    cure = suggestion(name, known) or (f" Use {' or '.join(known)}." if known else " Declare one.")
    return f'there is no {kind} "{name}".{cure}'


def _require_known(kind: str, name: str, known: Collection[str], *place: str | int) -> None:
    if name not in known:
        raise PartError(unknown(kind, name, known), *place)


def _require_unique(kind: str, field: str, values: Sequence[str]) -> None:
    for number, value in enumerate(values):
        if value in values[:number]:
            raise PartError(f'another {kind} has the {field} "{value}". Change one', kind, number, field)
