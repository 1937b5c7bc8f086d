"""From the air to a stand."""

import math
from collections.abc import Generator
from functools import partial
from typing import Literal

from pydantic import PositiveFloat

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.arrivals import LandingRequest, route_to_lay_by, route_to_stand, sequence
from fgai.atc.holding import GO_AROUND_AHEAD_S, keep_holding, take_over
from fgai.atc.parking import clear_to_stand
from fgai.atc.participant import Participant
from fgai.atc.procedures import TerrainPending
from fgai.atc.runway_queue import BookedUp
from fgai.behaviours.airfield.final import fly_final
from fgai.behaviours.airfield.state import POLL_S, is_airborne, unit_jobs
from fgai.behaviours.piloting.under_control import (
    get_clearance,
    join,
    resumes,
    roll,
    tasked,
    to_the_end,
    wait_in_line,
)
from fgai.layout.runways import TOUCHDOWN_S, RunwayDirection
from fgai.motion.configuration import set_flaps, set_lights
from fgai.surface.driver import Driver
from fgai.surface.off_stand import land_and_leave, touch_and_go
from fgai.surface.route import TaxiRoute
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT

RETRY_S = 40.0
TERRAIN_PATIENCE_S = 60.0
PATIENCE_S, MOST_GO_AROUNDS = 1800.0, 3  # then a timetabled flight diverts
STAND_PATIENCE_S = 900.0  # then it lands without one; at once, where none will come free
ON_TIME_S = 2.0


class Approach(Task):
    """Get a stand and a time to land, holding until then; land, or go around; or divert.

    Its memory has why it has `diverted`, or has landed with `no stand`.
    """

    type_name = "approach"
    performers = (Vehicle,)

    airport: str
    runway: str | None = None
    preferred_runway: str | None = None
    stand: str | None = None
    due_s: float | None = None  # over the threshold
    speed_kt: PositiveFloat | None = None
    waypoint: int | None = None  # that the threshold is, in a route
    timetabled: bool = False
    then: Literal["park", "go", "leave"] = "park"  # `go` is a touch-and-go

    def run(self, context: Context[Vehicle]) -> Steps:
        if context.entity.track and not is_airborne(context):
            return
        aerodrome, aircraft = yield from join(context, self.airport)
        aircraft.want(None if self.stand is None else aerodrome.layout.stand(self.stand))
        with tasked(context, aircraft):
            take_over(aerodrome, aircraft)
            began_s, aircraft.go_arounds, reason = context.now_s, 0, ""
            while not self.timetabled or (
                context.now_s < began_s + PATIENCE_S and aircraft.go_arounds < MOST_GO_AROUNDS
            ):
                if not resumes(aircraft, lambda driver: driver.route.lands):
                    reason = yield from self._get_slot(context, aerodrome, aircraft, began_s)
                    if not aircraft.driver:
                        break
                go_arounds = aircraft.go_arounds
                if not (reason := (yield from fly_final(context, aerodrome, aircraft, self.waypoint))):
                    return
                yield from _hold_until(
                    context,
                    aerodrome,
                    aircraft,
                    GO_AROUND_AHEAD_S + RETRY_S * (aircraft.go_arounds > go_arounds),
                )
            aerodrome.free_stand(aircraft)
            aircraft.wait()
            context.memory["diverted"] = reason
            context.world.emit(context.entity, "diverted", reason=reason)

    def _get_slot(
        self, context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant, began_s: float
    ) -> Generator[float | Job | Wake, None, str]:
        """Until it has a route and a time to land. If it gives up, gives the reason."""
        end_s, reason = began_s + PATIENCE_S if self.timetabled else math.inf, ""
        while True:
            if context.now_s >= end_s:
                return reason
            was_holding = aircraft in aerodrome.airspace.holding
            try:
                self._ask(context, aerodrome, aircraft, began_s)
                return ""
            except BookedUp as error:  # it is held back on its way here, out of sight
                reason = str(error)
                yield from wait_in_line(context, aircraft, error)
            except NoRoute as error:
                reason, blocker = error.why
                is_early = context.now_s < began_s + TERRAIN_PATIENCE_S
                pending = error if is_early and isinstance(error, TerrainPending) else None
                if aircraft.flight or not pending:  # with the holds full, it too waits out of sight
                    keep_holding(aerodrome, aircraft)
                if pending:
                    yield from context.more_terrain(began_s, pending.is_ready)
                elif aircraft.vehicle.track and not was_holding and not self.timetabled:
                    yield context.now_s + POLL_S
                else:
                    aircraft.wait(reason, blocker)
                    yield context.now_s + (RETRY_S / 8 if blocker and aircraft.formation else RETRY_S)

    def _ask(
        self, context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant, began_s: float
    ) -> None:
        runways = aerodrome.choices(aircraft.type, True, self.runway, self.preferred_runway)
        not_before_s = 0.0
        if ahead := next(unit_jobs(context, Approach), None):
            if not ((at := context.manager.aerodromes.of(ahead.entity)) and (leader := at[1].driver)):
                raise NoRoute(f'"{ahead.entity.id}" lands first', ahead.entity.id)
            not_before_s = leader.start_s + 1.0
            runways.sort(key=lambda runway: runway != leader.route.runway)
        if not runways or not (
            self.timetabled or aerodrome.procedures.can_fly(runways[0], aircraft.type, True)
        ):
            why = f"no runway in use at {aerodrome.layout.icao} can be flown to by a {aircraft.type.name}"
            raise NoRoute(why) if self.timetabled else FgaiError(f"{why}. Name another.")
        if self.timetabled:
            try:
                runways = aerodrome.queue.assign(aircraft, runways, True, context.now_s)
            except BookedUp:
                if not aircraft.flight:
                    raise
        context.memory.pop("no stand", None)
        route = self._route(context, aerodrome, aircraft, runways, context.now_s - began_s)
        due_s = None if self.due_s is None else self.due_s + TOUCHDOWN_S
        driver = sequence(
            aerodrome,
            aircraft,
            route,
            LandingRequest(due_s, not_before_s, (self.speed_kt or 0.0) * MPS_PER_KT),
        )
        calls.approach(aerodrome, aircraft)
        if due_s is not None and (late_s := driver.start_s - due_s) > ON_TIME_S:
            context.world.emit(context.entity, "late", number=self.waypoint or 0, late_s=round(late_s, 1))

    def _route(
        self,
        context: Context[Vehicle],
        aerodrome: Aerodrome,
        aircraft: Participant,
        runways: list[RunwayDirection],
        waited_s: float,
    ) -> TaxiRoute:
        if self.then == "go":
            return touch_and_go(aerodrome.router, runways[0], aircraft.type, aircraft.name)
        if self.then == "leave":
            return land_and_leave(aerodrome.surface, runways[0], aircraft.type, aircraft.name)
        try:
            return route_to_stand(aerodrome, aircraft, runways)
        except NoRoute as error:
            may_clear = error.blocker or aerodrome.stands.may_come_free(aircraft.type) or not self.timetabled
            if aerodrome.runways.settings and may_clear and waited_s < STAND_PATIENCE_S:
                raise
            context.memory["no stand"] = str(error)
        if self.timetabled:
            return land_and_leave(aerodrome.surface, runways[0], aircraft.type, aircraft.name)
        return route_to_lay_by(aerodrome, aircraft, runways[0])


class TaxiIn(Task):
    """Leave the runway and taxi to the stand."""

    type_name = "taxi-in"
    performers = (Vehicle,)

    airport: str
    stand: str | None = None
    timetabled: bool = False

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle = context.entity
        if is_airborne(context) or vehicle.airport != self.airport:  # an order has taken it away meanwhile
            return
        aerodrome, aircraft = yield from join(context, self.airport)
        aircraft.want(None if self.stand is None else aerodrome.layout.stand(self.stand))
        ask = partial(clear_to_stand, aerodrome, aircraft)

        def suits(driver: Driver) -> bool:
            return (
                aircraft.booking is not None
                if driver.to_stand
                else driver.route.lands and not self.timetabled
            )

        with tasked(context, aircraft):
            if not aircraft.on_stand and not resumes(aircraft, suits):
                yield from get_clearance(
                    context, aerodrome, aircraft, ask, self.timetabled, sends_jetways_away=True
                )
            yield from roll(context, aircraft, _vacated_s, ask)
            if aircraft.driver:
                set_flaps(vehicle, context.now_s, 0.0)
                set_lights(vehicle, taxi=True)
            yield from roll(context, aircraft, to_the_end, ask)
            set_lights(vehicle, beacon=False)


def _vacated_s(driver: Driver) -> float:
    return driver.time_at(driver.sample_m(driver.route.vacated)) if driver.route.lands else 0.0


def _hold_until(
    context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant, seconds: float
) -> Steps:
    """After a go-around, whose terrain may only now come to light."""
    for part_s in (seconds / 8, seconds / 8, 3 * seconds / 4):
        yield context.now_s + part_s
        if aircraft.flight:
            keep_holding(aerodrome, aircraft)
