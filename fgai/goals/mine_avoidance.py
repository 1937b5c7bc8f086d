"""A commander keeps its ships' routes out of the minefields that it knows."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from pydantic import InstanceOf, SkipValidation
from shapely import Point, Polygon

from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.underway.hold import Hold
from fgai.goals.forces import SWEEPING_TYPES, Force
from fgai.goals.minefield import Minefield
from fgai.motion.formation import size_m, slot
from fgai.motion.sea.chart import chart_for
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.geodesy import MPS_PER_KT, LatLon, distance_m

BERTH_M, NOTICE_S, LOOK_S = 150.0, 60.0, 10.0
PRIORITY = -1.0  # a fight goes first


def keep_off_mines(
    manager: TaskManager,
    commander: Entity,
    force: Force,
    fields: Iterable[Minefield],
    is_being_swept: Callable[[Minefield], bool],
) -> None:
    """Interrupts the route of one that is about to enter a field."""
    jobs = manager.controller(force.entity).jobs
    if force.type.category != "ship" or force.type.name in SWEEPING_TYPES:
        return
    if manager.current(force.entity) is not force.passage or any(
        isinstance(job.task, AvoidMines) for job in jobs
    ):
        return
    speed_mps = max(force.speed_mps, force.type.cruise_speed_kt * MPS_PER_KT)
    room_m = NOTICE_S * speed_mps + speed_mps**2 / force.type.deceleration_mps2 + 2 * force.type.turn_radius_m
    for field in fields:
        if field.known and field.unswept.any() and field.endangers(force.country):
            danger, way = _danger(force, field), field.line([force.position, *force.legs_ahead])
            if way.intersects(danger) and way.intersection(danger).distance(Point(way.coords[0])) < room_m:
                task = AvoidMines(force=force, field=field, is_being_swept=is_being_swept)
                manager.start(force.entity, task, commander.id, priority=PRIORITY)
                return


class AvoidMines(Task):
    """Wait while the field is swept. If nobody sweeps it, go round where there is room."""

    type_name = "avoid-mines"
    performers = (Vehicle, Group)

    force: InstanceOf[Force]
    field: InstanceOf[Minefield]
    is_being_swept: SkipValidation[Callable[[Minefield], bool]]

    def run(self, context: Context) -> Steps:
        holding = None
        while self.field.unswept.any() and self.force.units:
            if not self.is_being_swept(self.field) and (corners := self._way_round()):
                if holding:
                    context.manager.end(holding, "it goes round")
                context.world.emit(
                    context.entity, "avoiding-mines", minefield=self.field.id, by="going round"
                )
                legs = (Leg(0, each, announce=False) for each in [*corners, *self.force.legs_ahead[:1]])
                yield from context.do(Legs(legs=tuple(legs), last=len(corners) - 1))
                return
            if not holding:
                context.world.emit(context.entity, "avoiding-mines", minefield=self.field.id, by="waiting")
                holding = context.manager.start_subtask(context.job, Hold())
            yield context.now_s + LOOK_S

    def _way_round(self) -> list[LatLon]:
        """To its next waypoint. Empty if that is in the field, or land is in the way on both sides."""
        force, field = self.force, self.field
        ends, danger = [force.position, *force.legs_ahead[:1]], _danger(force, field)
        line = field.line(ends)
        if not line.intersects(danger) or danger.contains(Point(line.coords[-1])):
            return []
        wide = danger.buffer(force.type.turn_radius_m, join_style="mitre")
        start, end = (complex(*each) for each in (line.coords[0], line.coords[-1]))
        corners = [complex(*each) for each in wide.union(line).convex_hull.exterior.coords[:-1]]
        seen = sorted(
            (((each - start) / (end - start), each) for each in corners), key=lambda pair: pair[0].real
        )
        sides = [[field.position(point) for at, point in seen if side * at.imag > 1e-6] for side in (1, -1)]
        chart = chart_for(force.world.ground, force.type, force.position)
        ways = ([ends[0], *side, ends[-1]] for side in sides if side and all(map(chart.has_room, side)))
        open_ = (way for way in ways if all(chart.is_open(*leg) for leg in pairwise(way)))
        return min(open_, key=lambda way: sum(map(distance_m, way, way[1:])), default=[])[1:-1]


def _danger(force: Force, field: Minefield) -> Polygon:
    """Where its leader must not be, for all its ships to keep clear."""
    options, ranks = force.entity.options, range(len(force.units))
    wide_m = max(abs(slot(options, rank, force.type).right_m) for rank in ranks)
    return field.outline.buffer(BERTH_M + wide_m + size_m(force.type) / 2, join_style="mitre")
