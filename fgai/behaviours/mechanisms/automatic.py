"""A mechanism that works by its triggers."""

import math
from collections.abc import Iterator

from fgai.behaviours.mechanisms import sensing
from fgai.behaviours.mechanisms.declaration import Trigger
from fgai.behaviours.mechanisms.machines import Hold, Mechanism
from fgai.behaviours.mechanisms.orders import RunCycle, TakePose
from fgai.tasks.background import Background
from fgai.tasks.conditions import any_holds
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.tasks.lookout import Beat, Topic
from fgai.tasks.task import Action, Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError

CYCLE_PAUSE_S = 3.0  # at rest, which gives the pager time to say whether the viewer is still there


class Triggers(Background):
    """Gives a mechanism the task that its triggers ask for. It sleeps until the lookout has news."""

    type_name = "triggers"

    def watch(self, context: Context[Mechanism]) -> Steps:
        mechanism = context.entity
        manager, senses = context.manager, _Senses(context)
        own: Job | None = None
        asked: Task | None = None
        cycle_from_s = 0.0
        try:
            manager.lookout.enlist(mechanism, senses.topics(), senses.beats())
            while True:
                if mechanism.frozen:
                    own = None
                    yield Wake(signals=[mechanism.stirred])
                    continue
                before, asked = asked, senses.asked()
                current = manager.current(mechanism)
                if own and current and current is not own:
                    manager.end(own, f"task {current.id} ({current.task.type_name}) took its place")
                elif own and own.is_over and own.state is not State.DONE:
                    mechanism.hold = mechanism.hold or Hold()
                if own and own.is_over:
                    own, cycle_from_s = None, context.now_s + CYCLE_PAUSE_S
                if (hold := mechanism.hold) and _is_over(hold, before, asked, context.now_s):
                    mechanism.hold = None
                if not mechanism.hold and current is own and _is_due(context, asked, own, cycle_from_s):
                    current = own = manager.start(mechanism, asked, mechanism.id)
                times_s = [*senses.times_s(), cycle_from_s, (mechanism.hold or Hold()).until_s, math.inf]
                wake_s = min(time_s for time_s in times_s if time_s > context.now_s)
                yield Wake(wake_s, [mechanism.stirred, *([current.ended] if current else [])])
        finally:
            manager.lookout.dismiss(mechanism)


class Auto(Action):
    """Hand a mechanism back to its triggers, or with `on=false` switch them off."""

    type_name = "auto"
    performers = (Mechanism,)

    on: bool = True

    @classmethod
    def standing(cls, entity: Entity) -> Task | None:
        wanted = isinstance(entity, Mechanism) and entity.declaration.trigger and entity.declaration.automatic
        return Triggers(name="triggers") if wanted else None

    def check(self, context: Context) -> None:
        if self.on and not context.entity.declaration.trigger:
            raise FgaiError(f'"{context.entity.id}" has no trigger. Declare one in its property file.')

    def apply(self, context: Context) -> None:
        manager, mechanism = context.manager, context.entity
        controller = manager.controller(mechanism)
        for job in [job for job in controller.jobs if isinstance(job.task, Triggers)]:
            manager.end(job, "the task auto was given")
        if self.on:
            for job in controller.main_jobs():
                if context.job not in job.tree():
                    manager.end(job, "it was handed back to its triggers")
            mechanism.hold = None
            manager.start(mechanism, Triggers(name="triggers"), mechanism.id)


def _is_over(hold: Hold, before: Task | None, asked: Task, now_s: float) -> bool:
    if hold.until_s < math.inf:
        return now_s >= hold.until_s
    return before not in (None, asked) and (hold.pose is None or asked == TakePose(name=hold.pose))


def _is_due(context: Context[Mechanism], asked: Task, own: Job | None, cycle_from_s: float) -> bool:
    mechanism = context.entity
    if own:  # a cycle is finished, unless a trigger wants something else
        ends_anyway = isinstance(own.task, RunCycle) and asked == _rest(mechanism)
        return own.task != asked and not ends_anyway
    if isinstance(asked, TakePose):
        return not mechanism.is_in(asked.name, context.now_s)
    return context.now_s >= max(cycle_from_s, mechanism.still_from_s + CYCLE_PAUSE_S)


def _rest(mechanism: Mechanism) -> Task:
    return TakePose(name=mechanism.declaration.pose[0].name)


class _Senses:
    def __init__(self, context: Context[Mechanism]) -> None:
        self._context = context
        self._mechanism = context.entity
        self._triggers = self._mechanism.declaration.trigger
        self._until_s = [-math.inf] * len(self._triggers)  # of each one's hold; infinite while it is true
        self._watched = False

    def topics(self) -> Iterator[Topic]:
        for trigger in self._triggers:
            if trigger.from_ is not None and trigger.until is not None:
                yield "hours", (trigger.from_, trigger.until)
            for condition in trigger.when:
                named = {"flag": condition.flag, "property": condition.property, "entity": condition.of}
                yield from ((kind, name) for kind, name in named.items() if name is not None)

    def beats(self) -> Iterator[Beat]:
        for trigger in self._triggers:
            radius_m = sensing.radius_m(trigger) + trigger.user_length_m / 2
            below_m = self._mechanism.placement.pose.alt_m + trigger.below_m
            for kind in [kind for kind in trigger.near if kind != "viewer"]:
                yield Beat(kind, radius_m, self._ahead_s(trigger, True), below_m)
            for condition in trigger.when:
                if condition.of:
                    radius_m = max(condition.within_m or 0.0, condition.beyond_m or 0.0)
                    yield Beat(condition.of, radius_m, 0.0, by_name=True)

    def times_s(self) -> list[float]:
        """When something may change with no news from the lookout."""
        return [*self._until_s, self._mechanism.still_from_s + CYCLE_PAUSE_S]

    def asked(self) -> Task:
        """By the first trigger that holds."""
        mechanism, now_s = self._mechanism, self._context.now_s
        # Away from rest it is animated wherever the viewer is, so only at rest does that tell anything.
        if now_s >= mechanism.still_from_s + CYCLE_PAUSE_S and mechanism.is_at_rest(now_s):
            self._watched = mechanism.animated
        for number, trigger in enumerate(self._triggers):
            if self._is_true(trigger, self._until_s[number] > now_s):
                self._until_s[number] = math.inf
            elif self._until_s[number] == math.inf:
                self._until_s[number] = now_s + (trigger.hold_s if trigger.pose else 0.0)
        for trigger, until_s in zip(self._triggers, self._until_s, strict=True):
            if until_s > now_s:
                return TakePose(name=trigger.pose) if trigger.pose else RunCycle(name=trigger.cycle)
        return _rest(mechanism)

    def _is_true(self, trigger: Trigger, active: bool) -> bool:
        context, mechanism = self._context, self._mechanism
        lookout, now_s = context.manager.lookout, context.now_s
        if trigger.from_ is not None and not lookout.read(("hours", (trigger.from_, trigger.until))):
            return False
        if trigger.when and not any_holds(trigger.when, context.world, mechanism, now_s):
            return False
        if "viewer" in trigger.near:
            return self._watched
        ahead_s = self._ahead_s(trigger, active)
        return not trigger.near or any(
            sensing.comes(trigger, mechanism.placement.pose, seen, now_s, ahead_s, active)
            for seen in lookout.near(mechanism)
            if seen.kind in trigger.near
        )

    def _ahead_s(self, trigger: Trigger, active: bool) -> float:
        """Once there, it stays for whoever comes before it could go back to rest and return."""
        if not trigger.approaching:
            return 0.0
        there_s, back_s = self._mechanism.declaration.round_trips_s[trigger.pose]
        return trigger.early_s + there_s + (back_s if active else 0.0)
