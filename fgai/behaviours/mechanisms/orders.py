"""The tasks that move a mechanism."""

import math
from collections.abc import Callable

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt

from fgai.behaviours.mechanisms.declaration import LIFT, unknown
from fgai.behaviours.mechanisms.machines import STATE, Crane, Hold, Mechanism
from fgai.scenery.joints import Drive
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Value
from fgai.world.errors import FgaiError

LIFT_PAUSE_S = 4.0  # between the lifts of a cycle


class TakePose(Task):
    """Move to a named pose. Triggers leave it there until they next ask for that pose, or for `hold-s`."""

    type_name = "pose"
    performers = (Mechanism,)

    name: str
    hold_s: NonNegativeFloat | None = None

    def check(self, context: Context) -> None:
        _require(context.entity, "pose", self.name, list(context.entity.declaration.poses))

    def run(self, context: Context) -> Steps:
        _overrule(context, Hold(self.name))
        yield from _take_pose(context, self.name)
        if self.hold_s is not None:
            _overrule(context, Hold(self.name, context.now_s + self.hold_s))


class RunCycle(Task):
    """Go through a cycle, by default the first. Afterwards the triggers take over."""

    type_name = "cycle"
    performers = (Mechanism,)

    name: str | None = None
    times: PositiveInt = 1

    def check(self, context: Context) -> None:
        cycles = context.entity.declaration.cycles
        if not cycles:
            raise FgaiError(f'"{context.entity.id}" has no cycle. Declare one, or use the task pose.')
        _require(context.entity, "cycle", self.name or cycles[0], cycles)

    def run(self, context: Context) -> Steps:
        mechanism: Mechanism = context.entity
        declaration, memory = mechanism.declaration, context.memory
        name = self.name or declaration.cycles[0]
        stages: list[tuple[str | int, float]]  # a pose or a crane's place, and the wait there
        if name == LIFT and declaration.place:
            stages = [(number, LIFT_PAUSE_S) for number in range(1, len(declaration.place))]
            stages.append((declaration.pose[0].name, 0.0))
        else:
            cycle = next(cycle for cycle in declaration.cycle if cycle.name == name)
            stages = [(stage.pose, stage.wait_s) for stage in cycle.step]
        _overrule(context, Hold())
        while (done := memory.setdefault("done", 0)) < self.times * len(stages):
            goal, wait_s = stages[done % len(stages)]
            yield from _take_pose(context, goal) if isinstance(goal, str) else _lift(context, goal)
            yield context.now_s + wait_s
            memory["done"] += 1
        _overrule(context, None)


class Lift(Task):
    """Pick up the load and set it down on a place, by default the next."""

    type_name = "lift"
    performers = (Crane,)

    to: NonNegativeInt | None = None

    def check(self, context: Context[Crane]) -> None:
        crane = context.entity
        crane.require_free()
        if self.to is not None and self.to >= len(crane.places):
            raise FgaiError(f'"{crane.id}" has no place {self.to}. Give 0 to {len(crane.places) - 1}.')

    def run(self, context: Context[Crane]) -> Steps:
        crane = context.entity
        at = crane.place_of_load(context.now_s)
        following = 0 if at is None else (at + 1) % len(crane.places)
        _overrule(context, Hold())
        yield from _lift(context, context.memory.setdefault("to", following if self.to is None else self.to))


def _require(mechanism: Mechanism, kind: str, name: str, known: list[str]) -> None:
    mechanism.require_free()
    if name not in known:
        raise FgaiError(f'"{mechanism.id}": {unknown(kind, name, known)}')


def _overrule(context: Context, hold: Hold | None) -> None:
    """Unless the order is the triggers' own."""
    job, mechanism = context.job, context.entity
    if job.parent or job.issuer != mechanism.id or job.priority > -math.inf:
        mechanism.hold = hold
        mechanism.stirred.fire()


def _take_pose(context: Context[Mechanism], name: str) -> Steps:
    mechanism, was_in = context.entity, context.entity.state == name
    yield from _move(context, lambda drive: mechanism.plan_pose(drive, name, context.now_s))
    if not mechanism.is_in(name, context.now_s):
        mechanism.set(STATE, "stopped")
        raise FgaiError("an animate task has moved one of its joints. Give the order again.")
    mechanism.set(STATE, name)
    if not was_in:
        _tell(context, "pose", pose=name)


def _lift(context: Context[Crane], number: int) -> Steps:
    crane = context.entity
    yield from _move(context, lambda drive: crane.plan_lift(drive, number, context.now_s))
    crane.set(STATE, "stopped")
    _tell(context, "load-moved", place=number)


def _tell(context: Context, event: str, **details: Value) -> None:
    joints = context.entity.joint_values(context.now_s)
    context.world.emit(context.entity, event, **details, joints=joints)


def _move(context: Context[Mechanism], plan: Callable[[Drive], None]) -> Steps:
    mechanism = context.entity
    mechanism.require_free()
    plan(drive := mechanism.begin(context.now_s))
    if (end_s := mechanism.publish(drive, context.now_s)) <= context.now_s:
        return
    mechanism.set(STATE, "moving")
    try:
        yield end_s
    except GeneratorExit:
        mechanism.publish(mechanism.begin(context.now_s), context.now_s)
        mechanism.set(STATE, "stopped")
        raise
