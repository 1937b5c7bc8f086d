"""Groups and tasks, as rows for the property tree."""

from collections.abc import Iterable

from fgai.sim.simulation import Simulation
from fgai.world.entity import Group, Value
from fgai.world.world import USER, Event

MAX_ENDED = 100

_END_STATES = {"task-complete": "done", "task-failed": "failed", "task-stopped": "stopped"}

Row = dict[str, Value]


class Overview:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._slots: dict[Group, int] = {}
        self._ended: dict[str, Row] = {}  # the user's latest, so that a script that polls sees the end

    def note(self, events: Iterable[Event]) -> None:
        for event in events:
            facts = {name: value for name, value in event.details.items() if not isinstance(value, dict)}
            if event.event in _END_STATES and facts["issuer"] == USER:
                row = {"entity": event.id, "type": facts["task"], "issuer": USER}
                row |= {"reason": facts.get("reason", ""), "state": _END_STATES[event.event]}
                self._ended[f"tasks/task[{facts['task_id']}]"] = row
                if len(self._ended) > MAX_ENDED:
                    del self._ended[next(iter(self._ended))]

    def rows(self) -> dict[str, Row]:
        """By their paths below /fgai."""
        world, manager = self._simulation.world, self._simulation.tasks
        self._ended = {path: row for path, row in self._ended.items() if row["entity"] in world.entities}
        self._slots = {group: slot for group, slot in self._slots.items() if world.holds(group)}
        rows = dict(self._ended)
        for entity in world.listed():
            controller = manager.controller(entity)
            for job in controller.everything() if controller.jobs else ():
                row: Row = {"entity": entity.id, "type": job.task.type_name, "issuer": job.issuer}
                row |= {"parent-id": job.parent.id} if job.parent else {}
                rows[f"tasks/task[{job.id}]"] = row | {"state": str(job.state)}
            if isinstance(entity, Group):
                rows[f"groups/group[{self._slot(entity)}]"] = self._group(entity)
        return rows

    def _slot(self, group: Group) -> int:
        if group not in self._slots:
            self._slots[group] = min(set(range(len(self._slots) + 1)).difference(self._slots.values()))
        return self._slots[group]

    def _group(self, group: Group) -> Row:
        job = self._simulation.tasks.current(group)
        row: Row = {"name": group.id, "units": len(group.units)}
        row |= {f"unit[{rank}]": unit.id for rank, unit in enumerate(group.units)}
        if job is None:
            return row | {"task": "", "task-id": 0, "state": "idle"}
        return row | {"task": job.task.type_name, "task-id": job.id, "state": str(job.state)}
