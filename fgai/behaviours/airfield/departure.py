"""From a stand, or wherever an aircraft is on the ground, into the air."""

from collections.abc import Callable
from functools import partial

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.departures import clear_to_depart, reroute_departure
from fgai.atc.ground_control import CLIMB_OUT_M, safe_s
from fgai.atc.participant import Participant
from fgai.behaviours.airfield.state import airport_of, is_airborne, unit_jobs
from fgai.behaviours.piloting.under_control import get_clearance, join, resumes, roll, tasked, to_the_end
from fgai.geometry.points import turn
from fgai.layout.runways import RunwayDirection, strips_named
from fgai.motion.configuration import TAKE_OFF_FLAPS, set_flaps, set_lights
from fgai.surface.driver import Driver
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import MPS_PER_KT

LINED_UP = 0.3  # radians
ON_COURSE_S = 5.0  # times its speed: a timetabled flight climbs so much higher before it turns on course
AHEAD_S = 60


class Outbound(Task):
    """What the two parts of a departure share."""

    performers = (Vehicle,)

    runway: str | None = None
    preferred_runway: str | None = None
    timetabled: bool = False

    def go(
        self,
        context: Context[Vehicle],
        aerodrome: Aerodrome,
        aircraft: Participant,
        until: Callable[[Driver], float],
    ) -> Steps:
        """Along its route to a runway, which it asks for if it has none, up to the time from `until`."""
        named = strips_named(aerodrome.layout, self.runway) if self.runway else None
        resumed = resumes(
            aircraft, lambda each: each.route.takes_off and (not named or each.route.runway in named)
        )
        while not aircraft.flight:
            if not resumed:
                ask = partial(self._ask, context, aerodrome, aircraft)
                yield from get_clearance(
                    context, aerodrome, aircraft, ask, self.timetabled, sends_jetways_away=True
                )
            yield from roll(
                context,
                aircraft,
                until,
                lambda: reroute_departure(aerodrome, aircraft, self._runways(aerodrome, aircraft)),
            )
            if resumed := aircraft.driver is not None:
                return

    def _ask(self, context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant) -> None:
        runways, behind = self._runways(aerodrome, aircraft), None
        if aircraft.driver and aircraft.driver.route.takes_off and aircraft.driver.stop_m is None:
            return reroute_departure(aerodrome, aircraft, runways)
        ahead = next(unit_jobs(context, Outbound), None)
        if ahead and (at := context.manager.aerodromes.of(ahead.entity)) and at[1].vehicle.airport:
            if not (behind := at[1].driver):
                raise NoRoute(f'"{ahead.entity.id}" goes first', ahead.entity.id)
            runways.sort(key=lambda runway: not behind or runway != behind.route.runway)
        if self.timetabled and aircraft.on_stand:
            runways = aerodrome.queue.assign(aircraft, runways, False, context.now_s)
        try:
            clear_to_depart(aerodrome, aircraft, runways, behind)
        except NoRoute as error:
            if error.is_passing or type(error) is not NoRoute or self.timetabled:
                raise
            where = f"runway {runways[0].name} at {aerodrome.layout.icao}"
            raise NoRoute(
                f"cannot leave by {where}: {error}. Choose another runway, or start on the runway."
            ) from None

    def _runways(self, aerodrome: Aerodrome, aircraft: Participant) -> list[RunwayDirection]:
        """The one that it is lined up on comes first."""
        runways = aerodrome.choices(aircraft.type, False, self.runway, self.preferred_runway)
        if not runways:
            raise NoRoute(
                f"no runway in use at {aerodrome.layout.icao} can be flown from by a {aircraft.type.name}"
            )
        place = aerodrome.place_of(aircraft)
        return sorted(
            runways,
            key=lambda r: not (r.holds(place.point) and turn(place.direction, r.start.direction) < LINED_UP),
        )


class TaxiOut(Outbound):
    """Wait on the stand until the way is free, push back, taxi, and hold short of the runway."""

    type_name = "taxi-out"

    def run(self, context: Context[Vehicle]) -> Steps:
        if is_airborne(context):
            return
        vehicle = context.entity
        aerodrome, aircraft = yield from join(context, airport_of(context))
        with tasked(context, aircraft):
            yield from self.go(context, aerodrome, aircraft, lambda driver: driver.time_at(0.0) - 1)
            set_lights(vehicle)
            yield from self.go(
                context, aerodrome, aircraft, lambda driver: driver.time_at(driver.route.pushed_m) - 1
            )
            if aircraft.driver:
                set_flaps(vehicle, context.now_s, TAKE_OFF_FLAPS)
                set_lights(vehicle, taxi=True)
            yield from self.go(context, aerodrome, aircraft, _on_runway_s)


class Depart(Outbound):
    """Line up, take off, and climb to 500 ft, or on until a turn for terrain is made."""

    type_name = "depart"

    def run(self, context: Context[Vehicle]) -> Steps:
        if not (at := context.manager.aerodromes.of(context.entity)):
            return
        aerodrome, aircraft = at
        with tasked(context, aircraft):
            if not is_airborne(context):
                set_lights(context.entity, strobe=True, landing=True)
                yield from self.go(context, aerodrome, aircraft, to_the_end)
            if climb := aircraft.flight:
                turned_s = climb.start_s + int(abs(climb.rows.angles - climb.rows.angles[-1]).argmin())
                higher_m = ON_COURSE_S * aircraft.type.approach_speed_kt * MPS_PER_KT * self.timetabled
                above_m = min(
                    climb.rows.alts_m[0] + higher_m, climb.rows.alts_m[-AHEAD_S] - CLIMB_OUT_M - 1.0
                )
                yield max(
                    safe_s(aircraft, above_m if higher_m else climb.rows.alts_m[0]), turned_s, context.now_s
                )
                while self.timetabled and context.now_s < climb.end_s - AHEAD_S:
                    if not aerodrome.airspace.has_company(aircraft, round(context.now_s)):
                        break
                    yield context.now_s + AHEAD_S / 4
                set_lights(context.entity, strobe=True)


def _on_runway_s(driver: Driver) -> float:
    return driver.time_at(driver.sample_m(driver.move.holds_short_at)) - 1
