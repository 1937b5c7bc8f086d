"""Plays a mission in a world of its own, and logs what each group does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from fgai.behaviours.piloting.waypoints import PASSED
from fgai.behaviours.underway.mission import LEFT
from fgai.bridge.missions import start_mission
from fgai.bridge.terrain import has_own_height
from fgai.files.missions import CheckedMission
from fgai.jetways.jetway import Jetway
from fgai.sim.simulation import Inputs, Simulation
from fgai.tasks.job import Job, State
from fgai.world.entity import units_of
from fgai.world.world import Event

STEP_S = 60.0
PATIENCE_S = 3 * 3600.0  # for the next waypoint, besides twice the time that its leg should take
KEPT = {
    "off-altitude", "fell-short", "terrain-climb", "giving-way", "task-suspended",
    "task-failed", "low-fuel", "out-of-fuel", "returning", "destroyed", "waiting",
}  # fmt: skip


@dataclass
class Log:
    """One group's."""

    planned_s: list[float]
    passage: Job | None = None
    refusal: str = ""  # of its launch
    events: list[Event] = field(default_factory=list)

    @property
    def delay_s(self) -> float:
        """For which it has waited for its `start-when`. The log's times leave that out."""
        return float(self.passage.memory.get("zero_s", 0.0)) if self.passage else 0.0

    @property
    def passed_s(self) -> dict[int, float]:
        """The first time, by waypoint number."""
        return self._times_s(PASSED)

    @property
    def left_s(self) -> dict[int, float]:
        """After its take-off or its actions."""
        return self._times_s(LEFT)

    def _times_s(self, key: str) -> dict[int, float]:
        times_s = self.passage.memory.get(key, {}) if self.passage else {}
        return {number: time_s - self.delay_s for number, time_s in times_s.items()}

    @property
    def next(self) -> int:
        return min(max(self.passed_s, default=-1) + 1, len(self.planned_s) - 1)

    @property
    def failure(self) -> str:
        return self.passage.reason if self.passage and self.passage.state is State.FAILED else self.refusal

    def is_over(self, goal: int, now_s: float) -> bool:
        last = max(self.passed_s, default=0)
        until_s = self.passed_s.get(last, self.planned_s[0]) + 2 * (
            self.planned_s[self.next] - self.planned_s[last]
        )
        return (
            goal in self.passed_s
            or not self.passage
            or self.passage.is_over
            or now_s > until_s + self.delay_s + PATIENCE_S
        )


def fly(
    simulation: Simulation,
    mission: CheckedMission,
    goals: Mapping[int, int],
    is_out_of_time: Callable[[], bool],
) -> tuple[list[Log], bool]:
    """Until the groups whose indices are in `goals` have reached those waypoints.

    Gives a log for each group, and whether it was done in time.
    """
    logs = [Log([each.time_s or 0.0 for each in group.solution.waypoints]) for group in mission.groups]
    of_unit: dict[str, Log] = {}
    _put_jetways(simulation, mission)
    for log, passage in zip(
        logs, start_mission(simulation, mission, lambda problem: None, True), strict=True
    ):
        if isinstance(passage, Job):
            log.passage = passage
            of_unit |= {each.id: log for each in (passage.entity, *units_of(passage.entity))}
        else:
            log.refusal = passage
    while not all(logs[index].is_over(goal, simulation.world.now_s) for index, goal in goals.items()):
        if is_out_of_time():
            return logs, False
        for event in simulation.step(STEP_S, Inputs()).events:
            if event.event in KEPT and (own := of_unit.get(event.id)):
                own.events.append(replace(event, time_s=event.time_s - own.delay_s))
    return logs, True


def _put_jetways(simulation: Simulation, mission: CheckedMission) -> None:
    """Where a group starts on a stand: they choose the stand, and a tug has to drive round them."""
    starts = (group.plan.waypoint[0] for group in mission.groups)
    for icao in dict.fromkeys(
        it.airport.upper() for it in starts if it.airport and it.type == "takeoff-ramp"
    ):
        for each in (airport := simulation.tasks.airports(icao)).jetways:
            pose, definition = each.placement.pose, replace(each.placement.definition, name=each.name)
            if not has_own_height(each, airport):
                (ground_m,) = simulation.world.ground.known_m([pose.position])
                pose = pose._replace(alt_m=pose.alt_m + (ground_m or 0.0))
            simulation.world.add(Jetway(replace(each.placement, pose=pose, definition=definition)))
