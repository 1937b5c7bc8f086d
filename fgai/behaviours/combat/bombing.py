"""Bombing a point."""

import math

from pydantic import Field

from fgai.behaviours.combat import effects
from fgai.behaviours.combat.fight import each_unit, require_airborne
from fgai.behaviours.combat.harm import damage
from fgai.behaviours.combat.helm import Helm
from fgai.behaviours.combat.stance import Stance, announce
from fgai.behaviours.combat.targets import apart_m, pose_at
from fgai.behaviours.combat.weapons import blast_m
from fgai.motion.configuration import configure_for_flight
from fgai.motion.limits import G_MPS2
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Group, Vehicle, units_of
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m, offset
from fgai.world.notation import Latitude, Longitude
from fgai.world.track import Pose, Track

BOMB_KG, BOMB_POINTS, BLAST_M = 250.0, 400.0, 80.0
AIMED_M = 25.0  # it lets go only if the bombs would fall this near
SCATTER_M = 12.0
TRIES_A_SECOND = 20


class BombPoint(Task):
    """Fly over a place and drop bombs on it, from the payload."""

    type_name = "bomb-point"
    flies_close = True
    performers = (Vehicle, Group)

    latitude_deg: Latitude
    longitude_deg: Longitude
    bombs: int = Field(default=2, ge=1, le=30)  # from each unit

    @classmethod
    def suits(cls, entity: Entity) -> bool:
        units = entity.units if isinstance(entity, Group) else [entity]
        return any(isinstance(unit, Vehicle) and unit.type.category == "aircraft" for unit in units)

    def check(self, context: Context) -> None:
        entity = context.entity
        if not any(map(_bombs_left, units_of(entity))):
            raise FgaiError(
                f'"{entity.id}" has no bombs: they take an armed type, and {BOMB_KG:.0f} kg of payload.'
            )
        if (roe := entity.options.roe) in ("weapons-hold", "return-fire"):
            raise FgaiError(f'"{entity.id}" may not bomb under {roe}. Set its roe to open-fire.')

    def run(self, context: Context[Vehicle]) -> Steps:
        if not all(unit.track for unit in units_of(context.entity)):
            raise FgaiError(f'"{context.entity.id}" has not been placed yet.')
        require_airborne(context)
        if isinstance(context.entity, Group):
            yield from self._run_group(context)
            return
        unit = context.entity
        if "landing_s" not in context.memory:
            try:
                yield from self._run_in(context, unit)
            finally:
                announce(context.world, unit, Stance.IDLE)
        while context.now_s < context.memory["landing_s"]:
            yield context.memory["landing_s"]

    def _run_group(self, context: Context) -> Steps:
        before = context.memory.setdefault(
            "bombs", {unit: _bombs_left(unit) for unit in context.entity.units}
        )

        def order(context: Context, unit: Vehicle, rank: int) -> Task | None:
            return self if 0 < _bombs_left(unit) == before.get(unit) else None

        yield from each_unit(context, order)

    def _run_in(self, context: Context, unit: Vehicle) -> Steps:
        world, place = context.world, LatLon(self.latitude_deg, self.longitude_deg)
        configure_for_flight(unit, context.now_s, at_once=False)
        helm, mark = Helm(context, unit.group.units.index(unit) if unit.group else 0), Entity("point")
        while True:
            self.check(context)
            (ground_m,) = world.ground.known_m([place])
            mark.track = Track.at_rest(Pose(*place, ground_m or 0.0, 0.0))
            announce(world, unit, Stance.ATTACKING)
            helm.close_on(mark)
            yield world.now_s  # the helm's new plan is made first
            next_s = math.floor(world.now_s) + 1.0
            if (release_s := _release_s(context, mark.track.poses[0], next_s)) is not None:
                yield release_s
                if world.now_s == release_s:
                    context.memory["landing_s"] = _release(context.manager, unit, self.bombs, ground_m or 0.0)
                    return
            yield next_s


def _bombs_left(unit: Entity) -> int:
    armed = isinstance(unit, Vehicle) and unit.type.weapon_range_m
    return int(float(unit.properties[Vehicle.PAYLOAD]) // BOMB_KG) if armed else 0


def _fall(pose: Pose, ground_m: float) -> tuple[float, LatLon]:
    """How long a bomb takes from level flight, with no drag, and where it lands."""
    seconds = math.sqrt(2 * max(pose.alt_m - ground_m, 1.0) / G_MPS2)
    return seconds, offset(pose.position, pose.heading_deg, pose.speed_mps * seconds)


def _release_s(context: Context, mark: Pose, until_s: float) -> float | None:
    """The moment before `until_s` from which a bomb falls nearest, if that is near enough."""
    now_s = context.now_s
    times_s = [now_s + (until_s - now_s) * step / TRIES_A_SECOND for step in range(TRIES_A_SECOND + 1)]
    landings = (_fall(pose_at(context.world, context.entity, t), mark.alt_m)[1] for t in times_s)
    miss_m, time_s = min(zip((distance_m(at, mark.position) for at in landings), times_s, strict=True))
    return time_s if miss_m <= AIMED_M and time_s < times_s[-1] else None


def _release(manager: TaskManager, unit: Vehicle, bombs: int, ground_m: float) -> float:
    """Gives the time at which they land."""
    world, bombs = manager.world, min(bombs, _bombs_left(unit))
    start = pose_at(world, unit, world.now_s)
    seconds, aim = _fall(start, ground_m)
    unit.set(Vehicle.PAYLOAD, float(unit.properties[Vehicle.PAYLOAD]) - bombs * BOMB_KG)
    world.emit(unit, "bombs-away", bombs=bombs)
    for _ in range(bombs):
        place = offset(aim, 0.0, world.random.gauss(0, SCATTER_M), world.random.gauss(0, SCATTER_M))
        _drop(manager, unit, start, Pose(*place, ground_m, start.heading_deg), seconds)
    return world.now_s + seconds


def _drop(manager: TaskManager, unit: Vehicle, start: Pose, end: Pose, seconds: float) -> None:
    world, parts = manager.world, [step / 8 for step in range(9)]
    line = Track((0.0, 1.0), (start, end))
    poses = [line.at(p)._replace(alt_m=line.at(p * p).alt_m, pitch_deg=-30 * p, roll_deg=0.0) for p in parts]
    effects.bomb(manager, Track([world.now_s + part * seconds for part in parts], poses))

    def explode() -> None:
        world.emit(
            unit, "bomb-impact", latitude_deg=round(end.lat_deg, 7), longitude_deg=round(end.lon_deg, 7)
        )
        effects.flash(manager, end, blast_m(BOMB_POINTS))
        for other in [each for each in world.all(Vehicle) if each.type.role and each.track]:
            away_m = max(apart_m(end, pose_at(world, other, world.now_s)) - other.type.span_m / 2, 0.0)
            if away_m < BLAST_M:
                damage(world, other, round(BOMB_POINTS * (1 - away_m / BLAST_M) ** 2, 1), unit.id)

    manager.call_at(world.now_s + seconds, explode)
