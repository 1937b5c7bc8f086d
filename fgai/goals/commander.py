"""One country's commander: finds objectives, scores them, and gives its groups their orders.

A served objective counts as a little more important, so that groups do not dither between two.
"""

import logging
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from fgai.goals.allocation import Demand, allocate
from fgai.goals.duties import Duties, Key
from fgai.goals.forces import Force
from fgai.goals.mine_avoidance import keep_off_mines
from fgai.goals.minefield import Minefield
from fgai.goals.objectives import Objective, ObjectiveType, Post, Situation
from fgai.goals.scoring import Goal, goals_for, why_no_goal
from fgai.routes.mission import CommanderPlan
from fgai.tasks.background import Background
from fgai.tasks.context import Context
from fgai.tasks.faults import describe
from fgai.tasks.job import Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, at_sea_level
from fgai.world.world import USER

log = logging.getLogger(__name__)

LOOK_S = 5.0
MARGIN = 0.05  # of importance that is worked out: so much counts in favour of an objective that is served


@dataclass
class Entry:
    """An objective, and what the commander makes of it."""

    kind: ObjectiveType
    objective: Objective
    goal: Goal | None  # of those that the country has for it, the one that scores highest
    declared: bool  # its importance is the mission's
    served_by: list[Force] = field(default_factory=list)

    @property
    def key(self) -> Key:
        return self.kind.type_name, self.objective.target

    def score(self, margin: float = 0.0) -> float:
        importance = self.objective.importance + margin * (not self.declared)
        return self.goal.score(importance) if self.goal else -math.inf


class Commander(Entity):
    """It is not drawn."""

    def __init__(
        self,
        plan: CommanderPlan,
        goals: Sequence[Goal],
        kinds: Iterable[type[ObjectiveType]],
        manager: TaskManager,
        situation: Callable[[CommanderPlan], Situation],
    ) -> None:
        self.country = plan.country.upper()
        super().__init__(f"{self.country} commander")
        self.plan, self.goals = plan, goals
        self.entries: list[Entry] = []  # best first
        self.forces: list[Force] = []  # those under its command
        self._duties = Duties(manager, self)
        self.faults: dict[str, str] = {}  # of the types that it has given up
        self._manager, self._world, self._situation = manager, manager.world, situation
        self._classes = list(kinds)
        self._kinds: dict[str, ObjectiveType] = {}
        self._listed = {name.casefold() for name in plan.group}
        self._declared = {(each.type, each.target.casefold()): each.importance for each in plan.objective}
        self._able: dict[ObjectiveType, dict[Force, float]] = {}  # with their worth, at the last look

    def replan(self) -> None:
        situation = self._situation(self.plan)
        self.forces = [force for force in situation.forces if self._commands(force)]
        free = {force: force.position for force in self.forces if not self.other_orders(force)}
        self._duties.review(free)
        before = {entry.key: entry for entry in self.entries}
        entries = [entry for kind in self._classes for entry in self._find(kind, situation)]
        self.entries = sorted(entries, key=lambda entry: -entry.score())
        self._announce(before)
        self._assign(before, free)
        for entry in self.entries:
            for rank, force in enumerate(entry.served_by):
                self._order(entry, force, rank, situation)
        for force in situation.forces if situation.minefields else ():
            if force.country == self.country and force.legs_ahead:
                keep_off_mines(self._manager, self, force, situation.minefields, self._is_being_swept)

    def _is_being_swept(self, field: Minefield) -> bool:
        return any(entry.served_by for entry in self.entries if entry.objective.subject is field)

    def stand_down(self) -> None:
        self._duties.dismiss_all("its commander was stopped")
        self.entries = []

    def call_off(self, lost: Force) -> None:
        """Ends the orders that concern a group, at once. New ones follow at the next look."""
        for entry in self.entries:
            for force in entry.served_by if entry.objective.subject is lost else ():
                self._duties.end_orders(force, f'"{lost.name}" is gone')

    def other_orders(self, force: Force) -> str:
        """Whose orders keep a group from the commander, if any do."""
        controller = self._manager.controller(force.entity)
        if any(isinstance(job.task, Background) and job.issuer == USER for job in controller.jobs):
            return USER
        issuers = [job.issuer for job in controller.main_jobs()] + [issuer for _, issuer in controller.plan]
        yielding = (self.id, force.passage.issuer) if self._listed else (self.id,)
        return next((issuer for issuer in issuers if issuer not in yielding), "")

    def why_unserved(self, entry: Entry) -> str:
        if not entry.goal:
            return why_no_goal(self.goals, entry.kind.type_name, self.country)
        able = self._able.get(entry.kind, {})
        reasons = [f'"{force.name}" {self._hindrance(force, entry.key)}' for force in islice(able, 5)]
        more = [f"and {len(able) - 5} more"] * (len(able) > 5)
        return "; ".join(reasons + more) or f"no group is able: it needs {entry.kind.needs}"

    def _hindrance(self, force: Force, key: Key) -> str:
        if issuer := self.other_orders(force):
            return f"has other orders, from {f'the {issuer}' if issuer in (USER, 'mission') else issuer}"
        return self._duties.hindrance(force, key) or "is about to be sent"

    def _commands(self, force: Force) -> bool:
        if self._listed:
            return force.country == self.country and force.entity.name.casefold() in self._listed
        return force.country == self.country

    def _find(self, class_: type[ObjectiveType], situation: Situation) -> Iterable[Entry]:
        name, entries = class_.type_name, {}
        goals = goals_for(self.goals, name, self.country)
        try:
            kind = self._kinds[name] = self._kinds.get(name) or class_()
            for found in () if name in self.faults else kind.find(situation):
                declared = self._declared.get((name, found.target.casefold()))
                importance = round(min(1.0, max(0.0, found.importance)), 3) if declared is None else declared
                basis = found.basis if declared is None else "from the mission"
                objective = replace(
                    found, importance=importance, basis=basis, position=LatLon(*found.position)
                )
                goal = max(goals, key=lambda goal: goal.score(importance), default=None)
                entries[found.target] = Entry(kind, objective, goal, declared is not None)
        except Exception as error:
            self._give_up(class_, error)
            return []
        return entries.values()

    def _worth(self, kind: ObjectiveType, force: Force) -> float:
        try:
            return max(0.0, float(kind.worth(force)))
        except Exception as error:
            self._give_up(type(kind), error)
            return 0.0

    def _give_up(self, kind: type[ObjectiveType], error: Exception) -> None:
        """A faulty plug-in takes out only its own type."""
        type_name = kind.type_name
        log.debug("%s raised", type_name, exc_info=True)
        if type_name not in self.faults:
            self.faults[type_name] = reason = describe(error, kind)
            self._world.emit(self, "task-failed", task=type_name, task_id=0, reason=reason)

    def _announce(self, before: dict[Key, Entry]) -> None:
        now = {entry.key: entry for entry in self.entries}
        for event, these, those in (("objective-ended", before, now), ("objective-found", now, before)):
            for key, entry in these.items():
                if key not in those and entry.goal:
                    self._world.emit(self, event, objective=key[0], target=key[1])

    def _assign(self, before: dict[Key, Entry], free: dict[Force, LatLon]) -> None:
        present = {
            entry.key: [force for force in before[entry.key].served_by if force in self._duties]
            for entry in self.entries
            if entry.key in before
        }
        busy = {force for forces in present.values() for force in forces}
        wanted = [entry for entry in self.entries if entry.goal]
        wanted.sort(key=lambda e: (-e.score(MARGIN * bool(present.get(e.key))), not present.get(e.key)))
        self._able = {
            kind: {force: worth for force in self.forces if (worth := self._worth(kind, force))}
            for kind in dict.fromkeys(entry.kind for entry in wanted)
        }
        worths = {kind: {f: able[f] for f in able if f in free} for kind, able in self._able.items()}
        barred = self._duties.barred(busy)
        demands = []
        for entry in wanted:
            key, objective = entry.key, entry.objective
            if isinstance(objective.subject, Force):
                barred[key].add(objective.subject)
            place = at_sea_level(objective.position)
            demands.append(
                Demand(place, worths[entry.kind], present.get(key, ()), objective.wants, barred[key])
            )
        places = {force: at_sea_level(position) for force, position in free.items()}
        for entry, team in zip(wanted, allocate(demands, places), strict=True):
            entry.served_by = team
        sent = {force: entry for entry in wanted for force in entry.served_by}
        for force in free:
            if force in sent:
                self._duties.send(force, sent[force].key, sent[force].score(), was_busy=force in busy)
            else:
                self._duties.send_back(
                    force, "it can serve it no longer" if force in busy else "the objective is over"
                )

    def _order(self, entry: Entry, force: Force, rank: int, situation: Situation) -> None:
        post = Post(force, rank, len(entry.served_by), self._duties.orders_of(force))
        try:
            if (task := entry.kind.orders(entry.objective, post, situation)) != post.task:
                self._duties.order(force, task)
        except FgaiError as error:
            self._duties.fail(force, entry.key, str(error))
        except Exception as error:
            self._give_up(type(entry.kind), error)


class Command(Task):
    """Look at the world every few seconds, and act on it."""

    type_name = "command"
    performers = (Commander,)

    def run(self, context: Context) -> Steps:
        try:
            while True:
                context.entity.replan()
                yield context.now_s + LOOK_S
        finally:
            context.entity.stand_down()
