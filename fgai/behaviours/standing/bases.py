"""An aircraft goes home when its fuel is low, or when it aborts."""

import math
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from pydantic import SkipValidation

from fgai.behaviours.airfield.land import Land
from fgai.behaviours.underway.refuel import Refuel
from fgai.layout.runways import fit_runways
from fgai.routes.mission import Waypoint
from fgai.routes.solver import Solution
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Vehicle, vehicles_of
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT, LatLon, distance_m

RESERVE_S, RESERVE_SHARE = 1200.0, 0.15  # the less of the two is left on landing
DETOUR = 1.1
SEARCH_S, SEARCHED = 900.0, 8  # of flight, and of airports, for one that has no base
LEAST_LOOK_S, MOST_LOOK_S = 10.0, 600.0

Airports = Callable[[LatLon, float], Mapping[str, float]]  # those within a distance, each with its own
Base = tuple[LatLon, Land]


class Divert(Task):
    """Find the nearest airport that it can use, and go there."""

    type_name = "divert"
    performers = (Entity,)
    is_main = False

    airports: SkipValidation[Airports]
    go: SkipValidation[Callable[[Land | None], None]]

    def run(self, context: Context) -> Steps:
        unit = next(vehicles_of(context.entity), None)
        self.go((yield from self._nearest(context, unit)) if unit else None)

    def _nearest(self, context: Context, unit: Vehicle) -> Generator[float, None, Land | None]:
        assert unit.track
        here, within_m = unit.track.at(context.now_s).position, SEARCH_S * _cruise_mps(unit)
        with suppress(FgaiError):
            away_m = yield from context.loaded(lambda: self.airports(here, within_m))
            for icao in sorted(away_m, key=away_m.__getitem__)[:SEARCHED]:
                with suppress(FgaiError):
                    fit_runways(
                        (yield from context.loaded(partial(context.airport, icao))), None, unit.type, True
                    )
                    return Land(airport=icao)
        return None


class Bases:
    """A group's bases are where its route takes off and lands."""

    def __init__(self, manager: TaskManager, airports: Airports) -> None:
        self._manager, self._world, self._airports = manager, manager.world, airports
        self._bases: dict[Entity, list[Base]] = {}
        self._world.on_remove.append(self._forget)

    def watch(self, entity: Entity, waypoints: Sequence[Waypoint], solution: Solution) -> None:
        pairs = zip(waypoints, solution.waypoints, strict=True)
        self._bases[entity] = [
            (solved.position, _landing(each, solved.position))
            for each, solved in pairs
            if each.on_ground and solved.position
        ]
        self._manager.call_at(self._world.now_s + MOST_LOOK_S, partial(self._look, entity, set()))

    def send_home(self, entity: Entity, reason: str) -> None:
        """Unless it is landing already. With no airport in reach it goes on."""
        unit = next(vehicles_of(entity), None)
        if not (unit and unit.track) or self._job(entity, Land) or self._job(entity, Divert):
            return
        if base := self._nearest(entity, unit):
            return self._go(entity, reason, base[1])
        self._manager.start(
            entity, Divert(airports=self._airports, go=partial(self._go, entity, reason)), entity.id
        )

    def _go(self, entity: Entity, reason: str, landing: Land | None) -> None:
        if not landing:
            return
        try:
            job = self._manager.start(entity, landing, entity.id)
        except FgaiError as error:
            return self._world.emit(entity, "task-failed", task="land", task_id=0, reason=str(error))
        self._world.emit(entity, "returning", reason=reason, to=landing.airport or landing.ship or "")
        controller = self._manager.controller(entity)
        controller.plan.clear()
        for other in [
            each for each in controller.jobs if each is not job and not isinstance(each.task, Divert)
        ]:
            self._manager.end(other, reason)

    def _look(self, entity: Entity, told: set[str]) -> None:
        if entity not in self._bases or self._world.is_lost(entity.id):
            return
        now_s, wait_s = self._world.now_s, MOST_LOOK_S
        units = [each for each in vehicles_of(entity) if each.track and not each.track.at(now_s).on_ground]
        if units and entity.options.low_fuel == "return":
            unit = min(units, key=lambda each: each.fuel_norm(now_s))
            left_s = 3600 * unit.type.endurance_h * unit.fuel_norm(now_s)
            spare_s = left_s - self._needs_s(entity, unit)
            if spare_s > 0.0:
                told.clear()
            elif (event := "low-fuel" if left_s else "out-of-fuel") not in told:
                told.add(event)
                self._world.emit(entity, event, fuel_norm=round(unit.fuel_norm(now_s), 3))
                self.send_home(entity, "its fuel is low")
            wait_s = min(max((spare_s if spare_s > 0.0 else left_s or math.inf) / 4, LEAST_LOOK_S), wait_s)
        self._manager.call_at(now_s + wait_s, partial(self._look, entity, told))

    def _needs_s(self, entity: Entity, unit: Vehicle) -> float:
        """One that is at a tanker waits longer for its turn."""
        reserve_s = min(RESERVE_S, RESERVE_SHARE * 3600 * unit.type.endurance_h)
        base = self._nearest(entity, unit)
        way_s = DETOUR * base[0] / _cruise_mps(unit) if base else SEARCH_S / 2
        return way_s + reserve_s / (2 if self._job(entity, Refuel) else 1)

    def _nearest(self, entity: Entity, unit: Vehicle) -> tuple[float, Land] | None:
        assert unit.track
        here, found = unit.track.at(self._world.now_s).position, []
        for place, landing in self._bases.get(entity, ()):
            if not landing.ship:
                found.append((distance_m(here, place), landing))
            elif (ship := self._world.pose_of(landing.ship)) and not self._world.is_lost(landing.ship):
                found.append((distance_m(here, ship.position), landing))
        return min(found, key=lambda each: each[0], default=None)

    def _job(self, entity: Entity, kind: type[Task]) -> Job | None:
        jobs = self._manager.controller(entity).everything()
        return next((job for job in jobs if isinstance(job.task, kind)), None)

    def _forget(self, entity: Entity) -> None:
        self._bases.pop(entity, None)


def _landing(waypoint: Waypoint, place: LatLon) -> Land:
    if waypoint.airport or waypoint.ship:
        return Land(airport=waypoint.airport, ship=waypoint.ship)
    return Land(latitude_deg=place.lat_deg, longitude_deg=place.lon_deg)


def _cruise_mps(unit: Vehicle) -> float:
    return unit.type.cruise_speed_kt * MPS_PER_KT
