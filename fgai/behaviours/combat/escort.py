"""Staying with another, and fighting off what threatens it."""

from pydantic import PositiveFloat

from fgai.behaviours.combat.engage import LOOK_S, Kinds
from fgai.behaviours.combat.fight import FireInPassing, Interruption
from fgai.behaviours.combat.targets import Sighted
from fgai.behaviours.underway.follow import Follow
from fgai.motion.formation import size_m
from fgai.tasks.context import Context
from fgai.tasks.job import State, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Group, Vehicle, vehicles_of
from fgai.world.errors import FgaiError
from fgai.world.readings import units_named
from fgai.world.world import USER

ABEAM_M, ABOVE_M, ABEAM_SIZES = 400.0, 60.0, 4.0  # for what flies; and for the others


class Escort(Task):
    """Stay with a group, a unit or `user` until it lands, and attack the enemies that come near it."""

    type_name = "escort"
    flies_close = True
    performers = (Vehicle, Group)

    target: str
    within_m: PositiveFloat = 20_000.0  # of the target
    kind: Kinds = ()

    def check(self, context: Context) -> None:
        if self.target.casefold() != USER and context.world.find(self.target) is context.entity:
            raise FgaiError(f'"{context.entity.id}" cannot escort itself. Name another target.')

    def run(self, context: Context) -> Steps:
        world, entity = context.world, context.entity
        choice = Sighted(frozenset(self.kind), radius_m=self.within_m, ward=self.target)
        while not self._has_landed(context):
            following = context.manager.start_subtask(context.job, self._follow(context))
            fight = None
            while not (fight or following.is_over or self._has_landed(context)):
                yield Wake((world.now_s // LOOK_S + 1) * LOOK_S, (following.ended,))
                if world.is_lost(self.target):
                    raise FgaiError(f'"{self.target}", which it escorted, was destroyed.')
                is_low = entity.options.aggressiveness == "low"
                wanted = (FireInPassing if is_low else Interruption)(choice=choice)
                if any(wanted.has_work(context.manager, unit) for unit in vehicles_of(entity)):
                    if is_low:
                        yield from context.attempt(wanted)
                    else:
                        fight = wanted
            if following.state is State.FAILED:
                raise FgaiError(following.reason)
            context.manager.end(following, "it breaks away")
            if fight:
                yield from context.attempt(fight)

    def _follow(self, context: Context) -> Follow:
        if not (leader := next(vehicles_of(context.entity), None)):
            raise FgaiError(f'"{context.entity.id}" has no units left.')
        if leader.type.flies:
            return Follow(target=self.target, forward_m=-ABEAM_M / 2, right_m=ABEAM_M, up_m=ABOVE_M)
        if leader.type.category == "vehicle":
            return Follow(target=self.target, rank=max(len(units_named(context.world, self.target)), 1))
        return Follow(target=self.target, forward_m=0.0, right_m=ABEAM_SIZES * size_m(leader.type))

    def _has_landed(self, context: Context) -> bool:
        """Or an airport has it on its approach."""
        ward, pose = (
            next(iter(units_named(context.world, self.target)), None),
            context.world.pose_of(self.target),
        )
        if not pose or (ward and not ward.type.flies):
            return False
        if is_free := not (pose.on_ground or (ward and ward.guided)):
            context.memory["has flown"] = True
        return not is_free and "has flown" in context.memory
