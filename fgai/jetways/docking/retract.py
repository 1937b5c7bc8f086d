"""Jetways leave the doors and go back to their rest poses."""

from collections.abc import Iterable

from fgai.jetways.apron import Apron
from fgai.jetways.docking.waits import POLL_S, is_stuck, while_any
from fgai.jetways.gates import namesakes
from fgai.jetways.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.errors import FgaiError


class Retract(Task):
    """Take the stand's jetways, or with alone only this one, away from the doors and park them."""

    type_name = "retract"
    performers = (Jetway,)

    alone: bool = False

    def check(self, context: Context[Jetway]) -> None:
        jetway = context.entity
        if self.alone and (berth := jetway.target):
            apron = Apron(context.world, berth.pose, berth.type, jetway.aircraft)
            other = None if apron.way_home(jetway, berth) else apron.in_the_way(jetway, jetway.rest)
            if other and other.state != "retracting":
                raise _blocked(jetway, other)

    def run(self, context: Context[Jetway]) -> Steps:
        jetway = context.entity
        others = []
        if not self.alone:
            jetways = list(context.world.all(Jetway))
            aircraft = [each.aircraft for each in namesakes(jetway, jetways) if each.aircraft][:1]
            others = [each for each in jetways if each is not jetway and each.aircraft in aircraft]
        jobs = start_retracting(context.manager, others, jetway.id)
        yield from _retract(context)
        yield from while_any(context, others, "retracting")
        if reasons := [job.reason for job in jobs if job.state == "failed"]:
            raise FgaiError(reasons[0])


class RetractOne(Task):
    """One jetway's part, when its whole group leaves."""

    type_name = "retract"
    performers = (Jetway,)

    def run(self, context: Context) -> Steps:
        yield from _retract(context)


def start_retracting(manager: TaskManager, jetways: Iterable[Jetway], issuer: str) -> list[Job]:
    """A job for each. One that is on its way already is not disturbed."""
    return [
        (manager.current(each) if each.state == "retracting" else None)
        or manager.start(each, RetractOne(), issuer)
        for each in jetways
    ]


def _retract(context: Context[Jetway]) -> Steps:
    jetway = context.entity
    if jetway.state == "parked":
        return
    if jetway.state == "docked" and jetway.aircraft:
        context.world.emit(jetway.aircraft, "undocked", jetway=jetway.id)
    jetway.state = "retracting"
    try:
        if jetway.still_from_s > context.now_s:  # still braking from the task before
            yield jetway.still_from_s
        yield from _set_off(context)
        yield jetway.still_from_s
    finally:
        jetway.halt(context.now_s)


def _set_off(context: Context[Jetway]) -> Steps:
    jetway = context.entity
    shape, berth, since_s = jetway.geometry, jetway.target, context.now_s
    if berth is None:  # it was moved by other means than docking
        jetway.drive(context.now_s, [(jetway.rest, shape.drive_mps)])
        return
    apron = Apron(context.world, berth.pose, berth.type, jetway.aircraft)
    yield context.now_s  # the others of its group say that they are leaving too
    while not (way := apron.way_home(jetway, berth)) or apron.would_shut_out(jetway):
        if is_stuck(context, apron, since_s):
            if way:
                break
            raise _blocked(jetway, apron.in_the_way(jetway, jetway.rest))
        yield context.now_s + POLL_S
    off = zip(apron.way_off(jetway), (shape.creep_mps, 2 * shape.creep_mps), strict=False)
    jetway.drive(context.now_s, [*off, *((joints, shape.drive_mps) for joints in way)])


def _blocked(jetway: Jetway, other: Jetway | None) -> FgaiError:
    if other:
        return FgaiError(f'"{other.id}" is in the way of "{jetway.id}". Retract it first.')
    return FgaiError(f'"{jetway.id}" has no way back that is clear of the aircraft. Move the aircraft.')
