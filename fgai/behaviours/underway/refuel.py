"""Taking fuel from a tanker."""

import math
from collections.abc import Callable

from fgai.behaviours.airfield.state import unit_jobs
from fgai.behaviours.underway.follow import Follow
from fgai.motion.formation import size_m
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m, offset
from fgai.world.readings import units_named
from fgai.world.types import VehicleType

FILL_S = 240.0  # from empty
BELOW_M, BOOM_M, CONTACT_M = 6.0, 2.0, 12.0
NEAR_M = 800.0  # from the tanker, it may ask for the boom
LOOK_S, PATIENCE_S = 2.0, 3600.0


def why_no_tanker(name: str, type_: VehicleType) -> str:
    return (
        "" if type_.is_tanker else f'"{name}" is a {type_.name}, which is no tanker. Name a K35R or a C130.'
    )


class Refuel(Task):
    """Join a tanker, wait at its wing for the boom, and fill up. A group's units take turns."""

    type_name = "refuel"
    flies_close = True
    performers = (Vehicle,)
    categories = ("aircraft",)

    target: str

    def for_unit(self, rank: int) -> Task:
        return self

    def check(self, context: Context[Vehicle]) -> None:
        tanker = self._tanker(context)
        if why := why_no_tanker(tanker.id, tanker.type):
            raise FgaiError(why)
        Follow(target=tanker.id).check(context)

    def run(self, context: Context[Vehicle]) -> Steps:
        unit, tanker, memory = context.entity, self._tanker(context), context.memory

        def has_boom() -> bool:
            is_next = all("full" in job.memory for job in unit_jobs(context, Refuel))
            if is_next and not tanker.receiver and self._from_m(context, tanker) < NEAR_M:
                tanker.receiver = unit
            return tanker.receiver is unit

        members = unit.group.members() if unit.group else []
        if unit in members[1:]:
            formation = Follow(target=members[0].id, rank=members.index(unit))
            yield from self._keep(context, formation, lambda: self._from_m(context, tanker) < NEAR_M)
        if "full" not in memory:
            try:
                yield from self._keep(context, Follow(target=tanker.id), has_boom)
                yield from self._fill(context, tanker)
            finally:
                tanker.receiver = None if tanker.receiver is unit else tanker.receiver
        if not any(unit_jobs(context, Refuel)):  # it leads, and the others form up on it

            def are_all_full() -> bool:
                return all("full" in job.memory for job in unit_jobs(context, Refuel, ahead=False))

            yield from self._keep(context, Follow(target=tanker.id), are_all_full)

    def _fill(self, context: Context[Vehicle], tanker: Vehicle) -> Steps:
        unit, world = context.entity, context.world
        behind_m, full_s = (
            (size_m(tanker.type) + size_m(unit.type)) / 2 + BOOM_M,
            3600 * unit.type.endurance_h,
        )
        looked_s, has_begun = context.now_s, False

        def is_full() -> bool:
            nonlocal looked_s, has_begun
            seconds, looked_s = context.now_s - looked_s, context.now_s
            if self._from_m(context, tanker, behind_m, BELOW_M) > CONTACT_M:
                return False
            if not has_begun:
                world.emit(
                    unit, "refuel-started", tanker=tanker.id, fuel_norm=round(unit.fuel_norm(looked_s), 3)
                )
            has_begun, emptied_s = True, max(unit.fuelled_s, looked_s - full_s)
            unit.fuelled_s = min(emptied_s + seconds * full_s / FILL_S, looked_s)
            return unit.fuelled_s == looked_s

        place = Follow(target=tanker.id, forward_m=-behind_m, right_m=0.0, up_m=-BELOW_M, is_exact=True)
        yield from self._keep(context, place, is_full)
        context.memory["full"] = True
        world.emit(unit, "refuel-ended", tanker=tanker.id)

    def _keep(self, context: Context[Vehicle], place: Follow, is_over: Callable[[], bool]) -> Steps:
        if is_over():
            return
        job, until_s = context.manager.start_subtask(context.job, place), context.now_s + PATIENCE_S
        while not is_over():
            if job.is_over or context.world.is_lost(place.target):
                raise FgaiError(job.reason or f'"{place.target}" was destroyed.')
            if context.now_s > until_s:
                raise FgaiError(
                    f'it has not come to the boom of "{self.target}" in an hour. Have that orbit.'
                )
            yield (context.now_s // LOOK_S + 1) * LOOK_S
        context.manager.end(job, "it moves on")

    def _tanker(self, context: Context[Vehicle]) -> Vehicle:
        if not (units := units_named(context.world, context.world.find(self.target).id)):
            raise FgaiError(f'"{self.target}" is no aircraft. Name a tanker.')
        return units[0]

    def _from_m(
        self, context: Context[Vehicle], tanker: Vehicle, behind_m: float = 0.0, below_m: float = 0.0
    ) -> float:
        own, there = (context.world.pose_of(each.id) for each in (context.entity, tanker))
        if not (own and there) or there.on_ground or tanker.guided:
            return math.inf
        place = offset(there.position, there.heading_deg, -behind_m)
        return math.hypot(distance_m(own.position, place), there.alt_m - below_m - own.alt_m)
