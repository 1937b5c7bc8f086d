"""The approach and the climb-outs by which each type clears the terrain round each runway."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from fgai.geometry.path import Place
from fgai.layout.runways import RunwayDirection, roll_m, touchdown_m
from fgai.motion.limits import limits_of
from fgai.motion.terminal.approach import ApproachPlanner, Final, finals
from fgai.motion.terminal.clearance import TerrainClearance
from fgai.motion.terminal.flight_path import FlightState
from fgai.motion.terminal.manoeuvres import AWAY_M, Departure, Manoeuvres, steep_departures, usual_departures
from fgai.surface.router import NoRoute
from fgai.world.geodesy import MPS_PER_KT, LocalPlane
from fgai.world.ground import Ground
from fgai.world.types import VehicleType

SAME_LIFT_OFF_M = 100.0


class TerrainPending(NoRoute):
    def __init__(self, is_ready: Callable[[], bool] = lambda: True) -> None:
        """`is_ready` tells cheaply whether another try is worth while."""
        super().__init__("the terrain there is not loaded yet")
        self.is_ready = is_ready


class Procedures:
    def __init__(self, plane: LocalPlane, ground: Ground, clearance: TerrainClearance) -> None:
        self._plane, self._ground, self._clearance = plane, ground, clearance
        self._finals: dict[tuple[RunwayDirection, str], Final] = {}
        self._departures: dict[tuple[RunwayDirection, str, int, bool], list[Departure]] = {}
        self._flyable: dict[tuple[RunwayDirection, str, bool], bool] = {}

    def can_fly(self, runway: RunwayDirection, type_: VehicleType, lands: bool) -> bool:
        """True until the terrain is known to forbid it."""
        key = runway, type_.name, lands
        if key not in self._flyable:
            place = runway.place(touchdown_m(runway, type_) if lands else roll_m(type_) + 2 * type_.length_m)
            (ground_m,) = self._ground.known_m([self._plane.to_latlon(place.point.real, place.point.imag)])
            with suppress(NoRoute):
                if ground_m is not None and lands:
                    self.approach(runway, type_, None, place, ground_m)
                elif ground_m is not None:
                    lift_off = FlightState(0, place, ground_m, type_.approach_speed_kt * MPS_PER_KT)
                    every = [Departure(), *usual_departures(type_), *steep_departures()]
                    self._flyable[key] = bool(self._clear(type_, lift_off, every, most=1))
        return self._flyable.get(key, True)

    def approach(
        self,
        runway: RunwayDirection,
        type_: VehicleType,
        limit_kt: float | None,
        touchdown: Place,
        ground_m: float,
        uphill: float = 0.0,
    ) -> ApproachPlanner:
        """With the plainest final that is clear. Raises NoRoute."""
        key, limits = (runway, type_.name), limits_of(type_, limit_kt)
        planner = ApproachPlanner(type_, limits, self._clearance, Final(), touchdown, ground_m, uphill)
        for final in chain(filter(None, [self._finals.get(key)]), finals(type_)):
            self._clearance.awaits_answers = False
            is_clear = (planner := replace(planner, final=final)).entry(0)
            if self._clearance.awaits_answers:
                raise TerrainPending
            if is_clear:
                self._finals[key], self._flyable[*key, True] = final, True
                return planner
        self._flyable[*key, True] = False
        raise NoRoute(f"terrain is in the way of every approach to runway {runway.name}")

    def departures(
        self, runway: RunwayDirection, type_: VehicleType, lift_off: FlightState, straight: bool = False
    ) -> list[Departure]:
        """The usual ones that are clear, `straight` ahead first; or one for terrain. Raises NoRoute."""
        along = round(runway.start.sees(lift_off.place.point).real / SAME_LIFT_OFF_M)
        key = runway, type_.name, along, straight
        if key not in self._departures:
            usual = dict.fromkeys([*[Departure()] * straight, *usual_departures(type_)])
            clear = self._clear(type_, lift_off, usual, most=len(usual))
            self._departures[key] = clear or self._clear(type_, lift_off, steep_departures(), most=1)
        if not self._departures[key]:
            self._flyable[runway, type_.name, False] = False
            raise NoRoute(f"terrain is in the way of every climb from runway {runway.name}")
        return self._departures[key]

    def _clear(
        self, type_: VehicleType, lift_off: FlightState, departures: Iterable[Departure], most: int
    ) -> list[Departure]:
        manoeuvres, self._clearance.awaits_answers = (
            Manoeuvres(type_, limits_of(type_), self._clearance),
            False,
        )

        def is_clear(departure: Departure) -> bool:
            return self._clearance.is_clear(manoeuvres.fly_away(lift_off, departure, lift_off.alt_m + AWAY_M))

        clear = list(islice(filter(is_clear, departures), most))
        if self._clearance.awaits_answers:
            raise TerrainPending
        return clear
