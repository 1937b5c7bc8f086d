"""Whether a task will end by itself, as far as its text tells."""

from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from typing import Any

from fgai.behaviours.combat.engage import AttackGroup
from fgai.behaviours.combat.escort import Escort
from fgai.behaviours.underway.follow import Follow
from fgai.behaviours.underway.orbit import Orbit
from fgai.behaviours.wait import Wait
from fgai.routes.mission import GroupPlan
from fgai.tasks.combos import Race, Repeat, Sequence
from fgai.tasks.conditions import Condition
from fgai.tasks.spec import TaskSpec
from fgai.world.world import USER


class Ends(IntEnum):
    MAYBE = 0  # the trial will tell
    FROM_OUTSIDE = 1  # by the user, a script or the simulator
    NEVER = 2


def is_outside(conditions: Iterable[Condition], own: Collection[str]) -> bool:
    """None of them can come true in the mission alone. `own` has the flags and properties that it sets."""

    def needs_more(each: Condition) -> bool:
        names = (name.casefold() for name in (each.of, each.who) if name)
        return USER in names or any(name not in own for name in (each.flag, each.property) if name)

    verdicts = [needs_more(each) for each in conditions]
    return bool(verdicts) and all(verdicts)


def first_stop(
    plan: GroupPlan, parse: Callable[[Any], TaskSpec], own: Collection[str]
) -> tuple[int, str] | None:
    """The waypoint beyond which a trial cannot take the group, and a warning if nothing can."""
    for waypoint in plan.waypoint[:-1]:
        for task in map(parse, waypoint.action):
            if ending := ends(task, own):
                action = f"the {task.type_name} at waypoint {waypoint.number}"
                warning = f"{action} never ends, so no later waypoint is reached. Give it a stop-when."
                return waypoint.number, warning * (ending is Ends.NEVER)
    return None


def ends(task: TaskSpec, own: Collection[str]) -> Ends:
    waits = Ends.FROM_OUTSIDE if is_outside(task.start_when, own) else Ends.MAYBE
    if task.in_background:
        return Ends.MAYBE
    if task.stop_when and not is_outside(task.stop_when, own):
        return waits
    return max(waits, min(_bare(task, own), Ends.FROM_OUTSIDE if task.stop_when else Ends.NEVER))


def _bare(task: TaskSpec, own: Collection[str]) -> Ends:
    match task:
        case Orbit(laps=None) | Wait(seconds=None) | Repeat(times=None) | Follow():
            return Ends.NEVER
        case Escort() | AttackGroup() if task.target.casefold() == USER:
            return Ends.FROM_OUTSIDE
        case Race() | Sequence() | Repeat():
            return (min if isinstance(task, Race) else max)(ends(part, own) for part in task.parts())
    return Ends.MAYBE
