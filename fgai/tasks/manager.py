"""The task manager: hands tasks to controllers, settles conflicts, and reports how each task ends."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, cast

from shapely import Geometry

from fgai.atc.aerodromes import Aerodromes
from fgai.layout.model import AirportLayout
from fgai.motion.keeping_clear.surface_traffic import SurfaceTraffic
from fgai.scenery.objects import SceneryObject
from fgai.tasks.contacts import Contacts
from fgai.tasks.controller import Controller, Duty, is_interruption
from fgai.tasks.faults import describe
from fgai.tasks.job import Job, State, Steps
from fgai.tasks.lookout import Lookout
from fgai.tasks.rules import MAIN, Rules
from fgai.tasks.runner import Runner
from fgai.tasks.spec import TaskSpec
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.loading import Pending
from fgai.world.world import USER, World

MAX_JOBS = 100  # top-level ones, and as many again in the plan, for one entity


class Executable(Protocol):
    """How the manager has a job's task carried out. `Task` implements it."""

    def check_job(self, job: Job, manager: "TaskManager") -> None: ...
    def run_job(self, job: Job, manager: "TaskManager") -> Steps: ...


class TaskManager:
    def __init__(
        self,
        world: World,
        airports: Callable[[str], AirportLayout],
        types: Iterable[type[TaskSpec]],
        rules: Rules | None = None,
        idle_task: TaskSpec | None = None,
    ) -> None:
        """`idle_task` is what a vehicle does while no task moves it: an aircraft cannot just stop."""
        self.world = world
        self.airports = airports
        self.airports_near: Callable[[LatLon], Sequence[str]] = lambda position: ()  # the nearest first
        self.types = {task_type.type_name: task_type for task_type in types}
        self.rules = rules or Rules()
        self.lookout = Lookout(world)
        self.contacts = Contacts(world)
        self.surface_traffic = SurfaceTraffic(world)
        # By their target's ID: the room that each aircraft takes beside it, and how far above.
        self.followers: dict[str, dict[Vehicle, tuple[Geometry, float]]] = {}
        self._alarms: list[tuple[float, int, Callable[[], None]]] = []
        self._alarm_order = itertools.count()
        self._disabled: dict[Entity, str] = {}
        self._greeted: set[Entity] = set()
        self._idle_task = idle_task
        self._controllers: dict[Entity, Controller] = {}
        self._unsettled: dict[Entity, None] = {}
        self._runner = Runner(world, self._begin, self._on_steer, self._on_end)
        self._job_ids = itertools.count(1)
        world.on_remove.append(self._forget)
        self.aerodromes = Aerodromes(world, lambda icao: self.airports(icao), self.call_at)

    def controller(self, entity: Entity) -> Controller:
        if entity not in self._controllers:
            self._controllers[entity] = Controller()
        return self._controllers[entity]

    def abilities(self, entity: Entity) -> list[str]:
        if entity in self._disabled or entity is self.world.user_aircraft:
            return []
        return sorted(name for name, kind in self.types.items() if _can(entity, kind))

    def current(self, entity: Entity) -> Job | None:
        """The main task."""
        jobs = self.controller(entity).main_jobs()
        return jobs[-1] if jobs else None

    def require_ability(self, entity: Entity, task: TaskSpec) -> None:
        if entity is self.world.user_aircraft:
            raise FgaiError(f'"{USER}" is your own aircraft, and takes no tasks. Name another.')
        if entity in self._disabled:
            raise FgaiError(f'"{entity.id}" takes no more tasks: {self._disabled[entity]}.')
        if not _can(entity, type(task)):
            can = ", ".join(self.abilities(entity)) or "nothing"
            raise FgaiError(f'"{entity.id}" cannot {task.type_name}. It can do: {can}.')
        for part in task.parts():
            self.require_ability(entity, part)

    def start(
        self,
        entity: Entity,
        task: TaskSpec,
        issuer: str = USER,
        push: bool = False,
        priority: float = -math.inf,
    ) -> Job:
        """Start a top-level task. Older ones that conflict with it are stopped, or with `push` suspended.

        If its `check` meets Pending, the user's order raises that, to be given again. Any other is accepted.
        """
        job = Job(0, task, entity, issuer, priority=priority)
        return self._start(self._accept(job, can_wait=issuer != USER), push)

    def _start(self, job: Job, push: bool = False) -> Job:
        entity, task = job.entity, job.task
        controller = self.controller(entity)
        rules = self.rules.of(task)
        if not push and not is_interruption(job):
            for other, its_rules in list(controller.jobs.items()):
                if rules & its_rules and not is_interruption(other):
                    self.end(other, f"task {job.id} ({task.type_name}) took its place")
        if len(controller.jobs) >= MAX_JOBS:
            raise FgaiError(f'"{entity.id}" has {MAX_JOBS} tasks already. Stop some first.')
        controller.jobs[job] = rules
        controller.off_duty &= MAIN not in rules
        self._runner.wake(job)
        self._arrange(controller)
        self._unsettled[entity] = None
        return job

    def start_subtask(self, parent: Job, task: TaskSpec) -> Job:
        """One that is refused is given as a job that has failed."""
        job = Job(0, task, parent.entity, parent.entity.id, parent)
        parent.children.append(job)
        parent.steers = False
        try:
            self._accept(job)
        except FgaiError as error:
            job.id = next(self._job_ids)
            self._runner.end(job, State.FAILED, str(error))
        self._runner.wake(job)
        return job

    def plan(self, entity: Entity, task: TaskSpec, issuer: str = USER) -> None:
        """Add a task to those that the entity takes up in turn, whenever it has no main task."""
        self.require_ability(entity, task)
        if len(plan := self.controller(entity).plan) >= MAX_JOBS:
            raise FgaiError(f'the plan of "{entity.id}" has {MAX_JOBS} tasks already.')
        plan.append((task, issuer))
        self._unsettled[entity] = None

    def assign(self, entity: Entity, duty: Duty) -> None:
        """It takes this up now, and again after each order, until it is done."""
        self.controller(entity).duty = duty
        self.start(entity, duty.task, duty.issuer)

    def end(self, job: Job, reason: str) -> None:
        self._runner.end(job, State.STOPPED, reason)

    def stop(self, entity: Entity, reason: str) -> None:
        """End all of an entity's tasks but the background ones, and drop its plan."""
        controller = self.controller(entity)
        controller.plan.clear()
        controller.off_duty = True
        for job in list(controller.jobs):
            if not job.task.in_background:
                self.end(job, reason)

    def disable(self, entity: Entity, reason: str) -> None:
        """It leaves its group and does nothing more, though it is still in the world."""
        self._disabled[entity] = reason
        self._release(entity, reason)
        if isinstance(entity, Vehicle):
            entity.group = None

    def close(self) -> None:
        """For a world that is thrown away. Or the garbage collector would run the tasks' clean-ups,
        in any thread, and even inside a lock that they need.
        """
        for entity in list(self._controllers):
            self._end_all(entity, "its world has ended")

    def call_at(self, time_s: float, callback: Callable[[], None]) -> None:
        """For what no task can take back, such as a shell in the air."""
        heapq.heappush(self._alarms, (time_s, next(self._alarm_order), callback))

    def restart(self, job: Job) -> None:
        """From its beginning, with its ID."""
        for child in list(job.children):
            self.end(child, f"task {job.id} ({job.task.type_name}) was reset")
        running = job.state is State.RUNNING
        self._runner.suspend(job)
        job.memory = {}
        if running:
            self._runner.resume(job)

    def replan(self, entity: Entity) -> None:
        """Have whatever moves the entity plan again, as after a change of option."""
        controller = self.controller(entity)
        if isinstance(entity, Vehicle) and entity.guided:
            return  # its aerodrome heeds the options from its next clearance on
        for job in controller.everything():
            if job.steers and job.state is State.RUNNING and not job.children:
                self._runner.suspend(job)
                self._runner.resume(job)
        self._end_idle(entity)

    def advance_to(self, time_s: float) -> None:
        """Run what is due, each task at its own time, so that the size of a step changes no result."""
        self._greet_newcomers()
        while True:
            self._runner.run_due()
            alarm_s = self._alarms[0][0] if self._alarms else math.inf
            if self._unsettled:
                self._settle()
            elif alarm_s <= self.world.now_s:
                heapq.heappop(self._alarms)[2]()
            elif self.lookout.next_s <= self.world.now_s:
                self._greet_newcomers()
                self.lookout.look()
            elif (next_s := min(self._runner.next_s(), self.lookout.next_s, alarm_s)) <= time_s:
                self.world.now_s = next_s
            else:
                break
        self.world.now_s = time_s

    def _greet_newcomers(self) -> None:
        """They are the last in the world's order, so the others cost nothing."""
        newest_first = reversed(self.world.entities.values())
        newcomers = list(itertools.takewhile(lambda entity: entity not in self._greeted, newest_first))
        for entity in reversed(newcomers):
            self._greeted.add(entity)
            self.lookout.greet(entity)
            self.contacts.greet(entity)
            if isinstance(entity, SceneryObject):
                for task in filter(None, (kind.standing(entity) for kind in self.types.values())):
                    self.start(entity, task, entity.id)

    def _accept(self, job: Job, can_wait: bool = True) -> Job:
        self.require_ability(job.entity, job.task)
        try:
            cast(Executable, job.task).check_job(job, self)
        except Pending:
            if not can_wait:
                raise
            job.checked = False
        except FgaiError:
            raise
        except Exception as error:  # a faulty task takes out only itself
            raise FgaiError(describe(error, type(job.task))) from error
        job.id = next(self._job_ids)
        return job

    def _begin(self, job: Job) -> Steps:
        if not job.checked:
            cast(Executable, job.task).check_job(job, self)
            job.checked = True
        return cast(Executable, job.task).run_job(job, self)

    def _arrange(self, controller: Controller) -> None:
        entitled = controller.entitled()
        for job in list(controller.jobs):
            if job.state is State.RUNNING and job not in entitled:
                if job.steps:
                    self._emit(job, "task-suspended")
                self._runner.suspend(job)
        for job in list(controller.jobs):
            if job.state is State.SUSPENDED and job in entitled:
                self._emit(job, "task-resumed")
                self._runner.resume(job)

    def _settle(self) -> None:
        """Once all that is due has run: resume, take the next from the plan, or fall idle."""
        unsettled, self._unsettled = self._unsettled, {}
        for entity in unsettled:
            if not self.world.holds(entity) or entity in self._disabled:
                continue
            controller = self.controller(entity)
            self._arrange(controller)
            if controller.plan and not controller.main_jobs():
                self._take_from_plan(entity, *controller.plan.pop(0))
            elif controller.duty and not controller.off_duty and not controller.main_jobs():
                self._take_from_plan(entity, controller.duty.task, controller.duty.issuer)
            elif self._runner.next_s() <= self.world.now_s and any(
                map(_is_about_to_begin, controller.everything())
            ):
                self._unsettled[entity] = None
            elif isinstance(entity, Vehicle) and entity.track and not controller.idle:
                self._fall_idle(entity, controller)

    def _fall_idle(self, vehicle: Vehicle, controller: Controller) -> None:
        if self._idle_task and not (vehicle.is_staff or controller.is_steered()):
            controller.idle = Job(0, self._idle_task, vehicle, vehicle.id)
            self._runner.wake(controller.idle)

    def _take_from_plan(self, entity: Entity, task: TaskSpec, issuer: str) -> None:
        self._unsettled[entity] = None
        try:
            self._start(self._accept(Job(0, task, entity, issuer)))
        except FgaiError as error:
            self._emit(Job(next(self._job_ids), task, entity, issuer, reason=str(error)), "task-failed")

    def _on_steer(self, job: Job) -> None:
        if job.id:
            job.steers = job.steps is not None
            self._end_idle(job.entity)

    def _end_all(self, entity: Entity, reason: str) -> None:
        for job in list(self.controller(entity).jobs):
            self.end(job, reason)
        self._end_idle(entity)

    def _end_idle(self, entity: Entity) -> None:
        controller = self.controller(entity)
        idle, controller.idle = controller.idle, None
        if idle:
            self.end(idle, "")
        self._unsettled[entity] = None

    def _on_end(self, job: Job) -> None:
        # A type that users cannot give is a detail of the task that gave it, unless it fails.
        is_detail = job.issuer in self.world.entities and not (job.id and job.task.type_name in self.types)
        if job.state is State.FAILED or not is_detail:
            self._emit(job, "task-complete" if job.state is State.DONE else f"task-{job.state}")
        controller = self.controller(job.entity)
        controller.jobs.pop(job, None)
        self._unsettled[job.entity] = None
        if (duty := controller.duty) and job.task is duty.task:
            controller.off_duty |= job.state is State.FAILED  # or it would fail again and again
            if job.state is State.DONE:
                duty.on_done()
        for report in job.on_end:
            report(job)

    def _emit(self, job: Job, event: str) -> None:
        details: dict[str, Any] = {"task": job.task.type_name, "task_id": job.id, "issuer": job.issuer}
        details |= {"parent_id": job.parent.id} if job.parent else {}
        details |= {"reason": job.reason} if job.reason else {}
        self.world.emit(job.entity, event, **(job.task.reported() | details))

    def _forget(self, entity: Entity) -> None:
        self._greeted.discard(entity)
        self.lookout.forget(entity)
        self._disabled.pop(entity, None)
        self._release(entity, "it was removed")

    def _release(self, entity: Entity, reason: str) -> None:
        self.contacts.forget(entity)
        if entity in self._controllers:
            self._end_all(entity, reason)
            del self._controllers[entity]
        if isinstance(entity, Vehicle) and (group := entity.group):
            group.units.remove(entity)
            self.regroup(group)

    def resume_duty(self, entity: Entity, reason: str) -> None:
        """End its orders and drop its plan."""
        controller = self.controller(entity)
        controller.plan.clear()
        for job in controller.main_jobs():
            if not controller.is_duty(job):
                self.end(job, reason)
        controller.off_duty, self._unsettled[entity] = False, None

    def regroup(self, group: Group) -> None:
        """After a unit has left or come back: each takes its new place."""
        group.changed.fire()
        for unit in group.units:
            self._end_idle(unit)


def _can(entity: Entity, kind: type[TaskSpec]) -> bool:
    return kind.suits(entity) or (isinstance(entity, Group) and any(map(kind.suits, entity.units)))


def _is_about_to_begin(job: Job) -> bool:
    return job.state is State.RUNNING and job.steps is None
