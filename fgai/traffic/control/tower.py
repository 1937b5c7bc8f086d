"""One airport's control: it owns the reservations, and tells each aircraft on the ground how far to go."""

import math
import random
from collections.abc import Iterable
from functools import lru_cache

from fgai.airport.planning.reservations import HEADWAY_S, STALLED_S, Fit, Movement, Order, Reservations
from fgai.airport.planning.router import NoRoute, Router
from fgai.airport.planning.way import CLIMB_CLEAR_S, TaxiRoute
from fgai.airport.relief import TerrainGrid
from fgai.geometry.footprint import Footprints
from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import Jetway
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.runways import RunwayDirection
from fgai.layout.stands import parked_pose
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.control.apron import Booking, StandBook
from fgai.traffic.control.line import RunwayQueue
from fgai.traffic.control.lookout import Halt, Lookout, Sighting
from fgai.traffic.control.runway_use import RunwayPlan
from fgai.traffic.control.sky import Airspace
from fgai.traffic.movement.driver import NOTICE_S, Driver, Pause, ground_of
from fgai.traffic.movement.manoeuvres import climb_out
from fgai.world.types import VehicleType
from fgai.world.world import World

UNTANGLE_S = 30
YIELD_S = 150.0  # the most that others are set back for an aircraft that is about to land
# With delays: the chance and the longest time of a late start, and of a stop on the way.
LATE_START, LATE_START_S, STOP, STOP_S = 0.3, 180.0, 0.25, 90.0


class TerrainPending(NoRoute):
    def __init__(self) -> None:
        super().__init__("the terrain there is not loaded yet")


class Aerodrome:
    def __init__(
        self, world: World, airport: AirportLayout, usual: VehicleType, busy: bool, delays: bool
    ) -> None:
        self.world, self.airport, self.delays = world, airport, delays
        self.chance = random.Random(world.random.random())
        self.ground_m = airport.elevation_m or 0.0
        self.router = Router(airport)
        self.runways = RunwayPlan(self.router, usual, busy)
        self.apron = StandBook(self.router, self.runways, self._jetway_stop_m, self.chance)
        self.reservations = Reservations()
        self.terrain = TerrainGrid(airport.plane, world.ground)
        self.lookout = Lookout(self.router)
        self.lines = {True: RunwayQueue("land"), False: RunwayQueue("take off")}
        self.airspace = Airspace(airport.plane, world.ground)
        self.why_still = "" if self.runways.landing else _why_still(airport)  # if nothing can taxi
        self.driven: list[TrafficAircraft] = []  # those that have a move
        self._untangle_s = 0.0
        self._jetways: list[Jetway] = []
        self._stop_m = lru_cache(maxsize=5000)(self._find_stop_m)

    def note_jetways(self) -> None:
        """They come and go with the scenery."""
        if (jetways := list(self.world.all(Jetway))) != self._jetways:
            self._jetways = jetways
            self._stop_m.cache_clear()

    def choices(self, type_: VehicleType, lands: bool) -> list[RunwayDirection]:
        """Runways, the best first. One that somebody has stood on for long comes last."""
        strips = self.runways.choices(type_, lands)
        return sorted(strips, key=lambda runway: self.lookout.is_closed(runway, self.world.now_s))

    def survey(self, route: TaxiRoute) -> None:
        if not self.terrain.knows(ground_of(route)):
            raise TerrainPending

    def is_unused(self, footprint: Footprints) -> bool:
        """Could an aircraft be put there without standing in anybody's way?"""
        if any(move.route.footprints.touches(footprint, max(move.at, 0)) for move in self.reservations.moves):
            return False
        return not any(
            each.footprint and each.footprint.touches(footprint) for each in self.lookout.strangers.values()
        )

    def start(self, aircraft: TrafficAircraft, fit: Fit) -> Driver:
        """In place of the move that it has, if any."""
        old = aircraft.driver
        self.reservations.enter(fit, old.move if old else None)
        if old:
            self.lookout.forget(old.move)
        else:
            self.driven.append(aircraft)
        driver = aircraft.driver = Driver(
            aircraft, fit.move, self.airport.plane, self.terrain, self.world.now_s
        )
        if self.delays and not old:
            self._delay(driver)
        return driver

    def cancel(self, aircraft: TrafficAircraft) -> None:
        if aircraft.driver:
            self.reservations.cancel(aircraft.driver.move)
            self._drop(aircraft, aircraft.driver)

    def give_stand(self, aircraft: TrafficAircraft, booking: Booking) -> None:
        """In place of the one that it has, if any."""
        self.free_stand(aircraft)
        self.apron.hold(booking)
        aircraft.booking, aircraft.stand = booking, booking.stand.name

    def free_stand(self, aircraft: TrafficAircraft) -> None:
        if aircraft.booking:
            self.apron.release(aircraft.booking)
            self._offer_stand()
        aircraft.booking = aircraft.stand = None

    def let_go(self, aircraft: TrafficAircraft) -> None:
        """It has other orders, or is gone: it brakes, and from now on counts as a stranger."""
        if not aircraft.guided:
            return
        aircraft.guided, now_s = False, self.world.now_s
        if (driver := aircraft.driver) and self.world.holds(aircraft):
            time_s = math.ceil(now_s) + NOTICE_S
            if driver.drive(now_s, time_s, driver.halt_m(time_s)):
                driver.climb = None
                driver.publish(now_s)
        self.cancel(aircraft)
        self.airspace.leave(aircraft)
        if aircraft.booking:
            self.apron.release(aircraft.booking)

    def make_way_for(self, move: Movement) -> None:
        """If a landing is about to be late, put it before those that can still wait."""
        now_s = self.world.now_s
        if not any(order.hold_at[0] == 0 for order in move.orders):
            return
        if self.reservations.forecast(now_s)[move][0] > move.start_s + HEADWAY_S / 2:
            conflicts = self.reservations.conflicts(move)
            for pause_s in (0.0, YIELD_S):
                fit = self.reservations.fit(
                    move, conflicts, self.reservations.forecast(now_s, pause_s), now_s
                )
                if fit and fit.late_s < HEADWAY_S:
                    self.reservations.enter(fit, move)
                    return

    def tick(self, sightings: Iterable[Sighting]) -> None:
        """Every `TICK_S`, on a whole second."""
        now_s = self.world.now_s
        time_s = round(now_s) + NOTICE_S
        self.lookout.look(now_s, sightings, self.ground_m)
        driven = [(aircraft, aircraft.driver) for aircraft in self.driven if aircraft.driver]
        for _, driver in driven:
            driver.report(time_s)
        for aircraft, driver in driven:
            self._direct(aircraft, driver, time_s)
        if now_s >= self._untangle_s:
            self._untangle_s = now_s + UNTANGLE_S
            self._untangle()

    def _direct(self, aircraft: TrafficAircraft, driver: Driver, time_s: int) -> None:
        move, route, now_s = driver.move, driver.route, self.world.now_s
        if driver.reaches_end and now_s >= driver.end_s + (CLIMB_CLEAR_S - NOTICE_S) * route.takes_off:
            self.reservations.finish(move)
            self._drop(aircraft, driver)
            return
        last, order = self.reservations.authority(move, time_s)
        halt = self.lookout.halt(move)
        if halt and halt.last <= last:
            last, order = halt.last, None
        if move.at < 0:
            last = max(last, route.vacated)  # it has its runway and its exit, or it goes around
        along_m, speed_mps = driver.state(time_s)
        limit_m = along_m if aircraft.attached else driver.sample_m(min(last, len(route.samples_m) - 1))
        if driver.halting and not any(a <= move.committed <= b for a, b in route.blocks):
            limit_m = min(limit_m, max(driver.sample_m(move.committed), route.pushed_m))
        if driver.rejected:
            limit_m = min(limit_m, driver.target_m)
        if driver.drive(now_s, time_s, limit_m):
            driver.rejected = along_m > route.roll_from_m and not driver.reaches_end
            driver.climb = climb_out(driver, self.chance) if route.takes_off and driver.reaches_end else None
            driver.publish(now_s)
            driver.report(time_s)
        self._note_stall(driver, halt)
        if move.at < 0:
            return
        if speed_mps or driver.end_s > time_s or driver.reaches_end:
            aircraft.wait()
        elif time_s < driver.resting_until_s:
            if driver.rest_reason or along_m:
                aircraft.wait(driver.rest_reason)
        elif aircraft.attached:
            aircraft.wait("a jetway must retract first", min(aircraft.attached))
        elif order:
            aircraft.wait(why_behind(order), order.leader.name)
            self._call_up(order.leader)
        elif halt:
            aircraft.wait(why_halted(halt), halt.stranger.name)

    def _offer_stand(self) -> None:
        """Arrivals that a stranger cuts off from their stands hear of a free one before those in the air."""
        for driver in (each.driver for each in self.driven):
            if driver and driver.move.stalled_at is not None and not driver.route.takes_off:
                driver.has_new_chance = True
                driver.news.fire()

    def _call_up(self, move: Movement) -> None:
        """One that somebody waits for does not sit out the rest of its planned wait on the stand."""
        for driver in (each.driver for each in self.driven if move.at == 0):
            if driver and driver.move is move and driver.resting_until_s == move.start_s:
                driver.resting_until_s = move.start_s = min(move.start_s, self.world.now_s)

    def _note_stall(self, driver: Driver, halt: Halt | None) -> None:
        move, stalled_at = driver.move, None
        if driver.rejected:
            stalled_at = move.at
        elif (
            halt
            and halt.stranger.stays
            and halt.last >= 0
            and not (driver.reaches_end and move.at > halt.last)
        ):
            stalled_at = min(halt.last, len(move.free_s) - 3)
        elif halt and halt.stranger.stays and move.at >= 0 and not driver.reaches_end:
            stalled_at = move.at
        before, move.stalled_at = move.stalled_at, stalled_at
        if (before is None) != (stalled_at is None):
            driver.news.fire()

    def _untangle(self) -> None:
        """Nobody keeps their turn behind an aircraft that a stranger holds up, if they can go first."""
        moves, now_s = self.reservations.moves, self.world.now_s
        if all(move.stalled_at is None for move in moves):
            return
        forecast = self.reservations.forecast(now_s)
        for move in list(moves):
            if move.stalled_at is None and forecast[move][-2] > now_s + STALLED_S / 2:
                fit = self.reservations.fit(move, self.reservations.conflicts(move), forecast, now_s)
                if fit:
                    self.reservations.enter(fit, move)
                    forecast = self.reservations.forecast(now_s)

    def _drop(self, aircraft: TrafficAircraft, driver: Driver) -> None:
        self.driven.remove(aircraft)
        self.lookout.forget(driver.move)
        aircraft.driver = None
        driver.news.fire()

    def _delay(self, driver: Driver) -> None:
        route, chance = driver.route, self.chance
        if not route.lands and chance.random() < LATE_START:
            driver.resting_until_s += chance.uniform(0.0, LATE_START_S)
            driver.rest_reason = "it is not ready"
        index = chance.randrange(len(route.samples_m) - 1)
        clear = not any(first <= index <= last + 20 for first, last in route.blocks)
        if chance.random() < STOP and clear and driver.sample_m(index) > route.pushed_m + 20.0:
            driver.pauses.append(Pause(driver.sample_m(index), chance.uniform(10.0, STOP_S), "it is delayed"))

    def _jetway_stop_m(self, stand: Stand, type_: VehicleType) -> float | None:
        return self._stop_m(stand, self.router.any_livery(type_)) if type_.doors and self._jetways else None

    def _find_stop_m(self, stand: Stand, type_: VehicleType) -> float | None:
        (ground_m,) = self.world.ground.known_m([stand.position])
        pose = parked_pose(stand, type_, elevation_m=self.ground_m if ground_m is None else ground_m)
        return gate_stop_m(self._jetways, pose, type_)


def _why_still(airport: AirportLayout) -> str:
    if not airport.network.arcs:
        return "the ground network has no taxi lines"
    if not airport.runways:
        return "no runway is known"
    return "no taxi line leads from a runway to a stand and back"


def why_behind(order: Order) -> str:
    if order.runway:
        return f'"{order.leader.name}" has runway {order.runway} first'
    return f'"{order.leader.name}" goes first'


def why_halted(halt: Halt) -> str:
    name = halt.stranger.name
    return f'"{name}" has runway {halt.runway}' if halt.runway else f'"{name}" is in the way'
