"""What a commander's groups have been sent to do, and where they may not be sent again yet."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass

from fgai.behaviours.underway.move_to import MoveTo
from fgai.goals.forces import Force
from fgai.tasks.job import Job, State
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon

NO_RETURN_S = 600.0  # for so long, a group is not taken back for an objective that it was taken from
RETRY_S = 300.0  # after its orders for an objective have failed

Key = tuple[str, str]  # an objective's type and target


@dataclass
class _Duty:
    key: Key | None  # None on the way back to its station
    station: LatLon | None  # where it lay before it was sent; None if it has a route to go on with
    job: Job | None = None


class Duties:
    def __init__(self, manager: TaskManager, commander: Entity) -> None:
        self._manager, self._world, self._commander = manager, manager.world, commander
        self._duties: dict[Force, _Duty] = {}
        self._left_s: dict[tuple[Force, Key], float] = {}
        self._failed: dict[tuple[Force, Key], tuple[float, str]] = {}  # until when, and why

    def __contains__(self, force: Force) -> bool:
        return force in self._duties

    def review(self, free: Container[Force]) -> None:
        """Lets go of the groups that are lost, are under other orders, or have failed."""
        now_s = self._world.now_s
        self._left_s = {key: at_s for key, at_s in self._left_s.items() if now_s < at_s + NO_RETURN_S}
        self._failed = {key: failure for key, failure in self._failed.items() if now_s < failure[0]}
        for force, duty in list(self._duties.items()):
            if force not in free:
                self._relieve(force, "it has other orders" if force.units else "it has no units left")
                del self._duties[force]
            elif duty.job and duty.job.is_over and not duty.key:
                del self._duties[force]
            elif duty.job and duty.key and duty.job.state is State.FAILED:
                self.fail(force, duty.key, duty.job.reason)

    def fail(self, force: Force, key: Key, reason: str) -> None:
        self._failed[force, key] = self._world.now_s + RETRY_S, reason

    def barred(self, busy: Container[Force]) -> defaultdict[Key, set[Force]]:
        """For each objective, those that have failed at it, or have left it and are still busy."""
        barred: defaultdict[Key, set[Force]] = defaultdict(set)
        for force, key in [*self._failed, *(pair for pair in self._left_s if pair[0] in busy)]:
            barred[key].add(force)
        return barred

    def hindrance(self, force: Force, key: Key) -> str:
        """Why a group does not serve an objective, or nothing."""
        if (force, key) in self._failed:
            return f"has failed at it: {self._failed[force, key][1].rstrip('.')}"
        if (duty := self._duties.get(force)) and duty.key:
            has_left = (force, key) in self._left_s
            return 'serves {} "{}"'.format(*duty.key) + ", and has just left this" * has_left
        return ""

    def send(self, force: Force, key: Key, score: float, was_busy: bool) -> None:
        station = None if self._manager.current(force.entity) else force.position
        duty = self._duties.setdefault(force, _Duty(None, station))
        if duty.key == key:
            return
        if duty.key and was_busy:
            self._left_s[force, duty.key] = self._world.now_s
        self._relieve(force, 'it is wanted for {} "{}"'.format(*key))
        duty.key = name, target = key
        self._left_s.pop((force, key), None)
        self._world.emit(force.entity, "assigned", objective=name, target=target, score=round(score, 3))

    def send_back(self, force: Force, reason: str) -> None:
        """If it serves an objective."""
        if not ((duty := self._duties.get(force)) and duty.key):
            return
        self._relieve(force, reason)
        if duty.station:
            try:
                return self.order(
                    force, MoveTo(latitude_deg=duty.station.lat_deg, longitude_deg=duty.station.lon_deg)
                )
            except FgaiError:  # as for an aircraft that has landed: it stays where it is
                pass
        del self._duties[force]

    def dismiss_all(self, reason: str) -> None:
        for force in list(self._duties):
            self._relieve(force, reason)
        self._duties = {}

    def orders_of(self, force: Force) -> Task | None:
        job = self._duties[force].job
        return job.task if job and job.state is not State.STOPPED and isinstance(job.task, Task) else None

    def order(self, force: Force, task: Task) -> None:
        """Raises FgaiError if the group refuses."""
        self.end_orders(force, "it has new orders")
        self._duties[force].job = self._manager.start(force.entity, task, self._commander.id, push=True)

    def end_orders(self, force: Force, reason: str) -> None:
        if job := self._duties[force].job:
            self._manager.end(job, reason)

    def _relieve(self, force: Force, reason: str) -> None:
        duty = self._duties[force]
        self.end_orders(force, reason)
        if duty.key:
            self._world.emit(
                force.entity, "released", objective=duty.key[0], target=duty.key[1], reason=reason
            )
        duty.key = duty.job = None
