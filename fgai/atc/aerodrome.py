"""One open airport: its stands, its runways in use, who goes first, and who is there.

No task moves anything on an airport itself. Timetabled flights, missions, commands and vehicles all take the
steps in `behaviours/piloting/under_control.py`: `join` makes the vehicle a `Participant`, `get_clearance`
gives it a route and a place in the order, and under `roll` ground control extends its track as far as its
way is free. If its task is interrupted, the aerodrome halts it or takes it to a safe height, and it keeps
its route for the next task to resume.
"""

import random
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from statistics import median_high

import numpy as np

from fgai.atc import sightings
from fgai.atc.airspace import Airspace
from fgai.atc.participant import Participant
from fgai.atc.procedures import Procedures, TerrainPending
from fgai.atc.radio.channels import Radio
from fgai.atc.runway_plan import RunwayPlan
from fgai.atc.runway_queue import RunwayQueue
from fgai.atc.slots import Slot
from fgai.atc.surveillance import Surveillance
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.geometry.terrain_grid import TerrainGrid
from fgai.layout.model import Stand
from fgai.layout.runways import RunwayDirection, RunwayStrip, fit_runways
from fgai.layout.stands import parked_place, parked_pose, stand_under
from fgai.motion.limits import limits_of
from fgai.motion.terminal.clearance import TerrainClearance
from fgai.motion.terminal.manoeuvres import Manoeuvres
from fgai.surface.driver import ground_of
from fgai.surface.reservations import Reservations
from fgai.surface.route import TaxiRoute
from fgai.surface.router import NoRoute, Starts
from fgai.surface.stand_book import Booking, JetwayStop, StandBook, StandTaken
from fgai.surface.surface import Surface
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.world import World

GROUND_CELL_M, ROOF_M = 10.0, 2.0

Alarm = Callable[[float, Callable[[], None]], None]
JetwayStops = Callable[[Pose, VehicleType, Container[str]], JetwayStop | None]  # without the jetways named


class Crews:
    """The airports' vehicles. This has none."""

    def call_tug(self, aerodrome: "Aerodrome", aircraft: Participant) -> bool:
        """False if none will come."""
        return False

    def plan(self, aerodrome: "Aerodrome", aircraft: Participant, leaves_s: float, is_new: bool) -> None:
        """The services of a stay that ends then. It `is_new` if the aircraft has just come."""

    def is_watched(self, aerodrome: "Aerodrome") -> bool:
        return False

    def close(self, aerodrome: "Aerodrome") -> None:
        """Its vehicles go."""


class Aerodrome:
    def __init__(
        self,
        world: World,
        surface: Surface,
        call_at: Alarm,
        jetway_stop: JetwayStops,
        radio: Radio,
        handling: Crews,
    ) -> None:
        self.handling = handling
        self.world, self.surface, self.call_at, self.radio = world, surface, call_at, radio
        self.router, self.endpoints, self.layout = surface.router, surface.endpoints, surface.router.airport
        self.participants: dict[Vehicle, Participant] = {}
        self.chance = random.Random(world.random.random())
        self.delays = False  # its timetabled flights are late at random
        self.ground_m, self.knows_ground = self.layout.elevation_m or 0.0, False
        plane, ends = (
            self.layout.plane,
            [(r.start.point, r.start.ahead(r.length_m)) for r in self.router.junctions],
        )
        self.terrain = TerrainGrid(plane, world.ground, GROUND_CELL_M, ROOF_M)
        self.clearance = TerrainClearance(plane, world.ground, ends[::2], lambda: world.now_s)
        self.procedures = Procedures(plane, world.ground, self.clearance)
        self.runways = RunwayPlan(surface, self.procedures.can_fly)
        self.stands = StandBook(surface, self._stop, self.chance)
        self.reservations = Reservations()
        self.surveillance = Surveillance(self.router)
        self.airspace = Airspace(self.clearance, list(self.router.junctions)[::2])
        self.slots: dict[str, Slot] = {}  # of those who keep no plan, by name
        self.queue = RunwayQueue(surface, self.runways, self.reservations)
        self._jetway_stop = jetway_stop
        self._nearby: list[Vehicle] = []

    def review(self) -> None:
        """What changes slowly: the wind and the ground's height."""
        world = self.world
        if not self.knows_ground:
            places = [each.position for each in self.layout.stands] or [self.layout.position]
            if known_m := [height_m for height_m in world.ground.known_m(places) if height_m is not None]:
                self.ground_m, self.knows_ground = median_high(known_m), True
        self.airspace.ground_m = self.ground_m
        self.runways.update(sightings.wind(world), world.now_s)
        self.reservations.cross_together = self.runways.is_crowded
        in_use = (self.runways.landing, True), (self.runways.take_off, False)
        served = [each for use, each in self.surface.served.items() if use in in_use]
        self.stands.served = np.max([np.zeros_like(self.stands.served), *served], axis=0)

    def look_round(self, unguided: list[Vehicle]) -> None:
        """For those of them that are about."""
        self._nearby = sightings.near(unguided, self.layout.position, self.world.now_s)

    @property
    def is_still(self) -> bool:
        """With no runway, no aeroplane comes or goes."""
        return not self.layout.runways

    @property
    def keeps_parked(self) -> bool:
        """Where neither lines nor pavement are known, the aircraft that are on its stands stay there."""
        return bool(self.surface.why_still) and (self.is_still or self.layout.pavement.is_empty)

    @property
    def remark(self) -> str:
        """What keeps aeroplanes from moving, or from parking; empty if nothing does."""
        if self.is_still:
            return "no aeroplane can move, as no runway is known"
        return "there is no room to park: aircraft land, turn round and leave" * bool(self.surface.why_still)

    def serves(self, stand: Stand) -> bool:
        """Do taxi lines lead there from a runway, and away again?"""
        return stand.name in self.surface.reached and not self.surface.why_still

    def arrivals(self) -> list[Participant]:
        """Those in the air that have a time to land, the first first."""
        times_s = {each: each.driver.start_s for each in self.airspace.flights if each.driver and each.flight}
        return sorted(times_s, key=times_s.__getitem__)

    def landings(self) -> list[Slot]:
        """Their times."""
        drivers = filter(None, (each.driver for each in self.arrivals()))
        return [Slot(each.move.runs[0].user, each.start_s, each.start_s) for each in drivers]

    def watch(self, vehicle: Vehicle) -> None:
        """Look out for one that is no longer a participant."""
        if vehicle not in self._nearby:
            self._nearby.append(vehicle)

    def look_out(self) -> None:
        unplanned = [each.vehicle for each in self.participants.values() if not each.keeps_to_plan]
        others = [each for each in self._nearby if each not in self.participants]
        self.surveillance.look(
            self.world.now_s, sightings.sightings(self.world, unplanned + others), self.ground_m
        )

    def admit(self, vehicle: Vehicle) -> Participant:
        """One that stands on a stand already is given that stand."""
        participant = self.participants[vehicle] = Participant(self.world, vehicle)
        if vehicle.track and (pose := vehicle.track.at(self.world.now_s)).on_ground:
            vehicle.airport, vehicle.stand, place = self.layout.icao, None, self.place_of(participant)
            stand = (
                vehicle.type.flies and not pose.speed_mps and stand_under(self.layout, place, vehicle.type)
            )
            if stand and stand.name not in self.stands.bookings:
                self.park(participant, stand)
        return participant

    def park(self, participant: Participant, stand: Stand) -> None:
        """Book a stand for one that is on it, just as it stands."""
        type_, place = participant.type, self.place_of(participant)
        stop_m = parked_place(self.layout, stand, type_).sees(place.point).real
        booking = self.stands.place(participant.name, type_, participant.needs._replace(stop_m=stop_m), stand)
        self.give_stand(participant, replace(booking, place=place, footprint=Footprints.at(place, type_)))
        participant.on_stand = True

    def place_of(self, participant: Participant) -> Place:
        """Where it is, or where it will be once it has stopped."""
        if driver := participant.driver:
            return driver.route.place(driver.target_m)
        assert participant.vehicle.track
        pose = participant.vehicle.track.at(self.world.now_s)
        return Place.of(self.layout.plane, pose.position, pose.heading_deg, participant.type)

    def starts(self, participant: Participant) -> Starts:
        """From where it stands. It ends a pushback first, and needs one if it has halted on a stand."""
        if (driver := participant.driver) and participant.is_pushing:
            return self.endpoints.after_push(driver.route.rest(driver.target_m, legs=1))
        if participant.way_back:
            return self.endpoints.after_push(participant.way_back)
        place, type_ = self.place_of(participant), participant.type
        if (participant.is_towed or not participant.on_stand) and (
            stand := stand_under(self.layout, place, type_)
        ):
            return self.endpoints.from_stand(stand, type_, place, participant.name)
        return self.endpoints.from_place(place, type_)

    def manoeuvres(self, participant: Participant) -> Manoeuvres:
        limits = limits_of(participant.type, participant.vehicle.options.speed_limit_kt)
        return Manoeuvres(participant.type, limits, self.clearance)

    def choices(
        self, type_: VehicleType, lands: bool, named: str | None = None, preferred: str | None = None
    ) -> list[RunwayDirection]:
        """Runways, the best first. One that somebody has stood on for long comes last.

        `preferred` counts only where no ATIS or other traffic sets the direction.
        """
        if named:
            return fit_runways(self.layout, named, type_, lands)
        runways = self.runways.choices(type_, lands)
        if not self.runways.is_binding:
            with suppress(FgaiError):
                fit = [each for each in fit_runways(self.layout, None, type_, lands) if each not in runways]
                runways += [each for each in fit if self.procedures.can_fly(each, type_, lands)]
            runways.sort(key=lambda runway: runway.name != preferred)
        return sorted(runways, key=lambda runway: self.surveillance.is_closed(runway, self.world.now_s))

    def book(
        self,
        participant: Participant,
        starts: Starts | None = None,
        is_free: Callable[[Footprints], bool] = lambda footprint: True,
        only: Stand | None = None,
    ) -> Booking:
        """A stand with a route out. Off the timetable it may have to do without that. Raises NoRoute."""
        name, type_, needs = participant.name, participant.type, participant.needs
        taxis = type_.category == "aircraft" and not (
            self.keeps_parked if needs.scheduled else self.surface.why_still
        )
        try:
            take_offs = self.choices(type_, lands=False) if taxis else []
            return self.stands.book(name, type_, needs, starts, take_offs, is_free, only)
        except NoRoute as error:
            if needs.scheduled or isinstance(error, StandTaken) or not take_offs:
                raise
        return self.stands.book(name, type_, needs, starts, (), is_free, only)

    def give_stand(self, participant: Participant, booking: Booking) -> None:
        """In place of the one that it has, if any."""
        self.free_stand(participant)
        self.stands.hold(booking)
        participant.booking, participant.vehicle.stand = booking, booking.stand.name

    def free_stand(self, participant: Participant) -> None:
        if participant.booking:
            self.stands.release(participant.booking)
            for other in self.participants.values():  # those cut off from their own hear of it first
                if (driver := other.driver) and driver.is_obstructed and not driver.route.takes_off:
                    driver.has_new_chance = True
                    other.news.fire()
        participant.booking = participant.vehicle.stand = None
        participant.on_stand = participant.has_called_jetways = False

    def survey(self, route: TaxiRoute) -> None:
        """Raises TerrainPending until the ground under the route is known."""
        points = np.append(ground_of(route), ground_of(route.of_tug) if route.hitch else [])
        if self.terrain.ask(points):
            raise TerrainPending(lambda: not self.terrain.ask(points))

    def user_of(self, footprint: Footprints, own: str) -> str:
        """The name of somebody who is there, or on a route that leads there; empty if nobody is."""
        for move in self.reservations.moves:
            if move.name != own and move.route.footprints.touches(footprint, max(move.at, 0)):
                return move.name
        return self.uncontrolled_on(footprint, own)

    def uncontrolled_on(self, footprint: Footprints, own: str) -> str:
        """As `user_of`, for those that keep no plan."""
        others = (each for each in self.surveillance.uncontrolled.values() if each.name != own)
        return next(
            (each.name for each in others if each.footprint and each.footprint.touches(footprint)), ""
        )

    def is_in_use(self, runway: RunwayStrip) -> bool:
        """Has somebody a turn on it, or is an uncontrolled aircraft landing or taking off there?"""
        stretches = ((move, *each) for move in self.reservations.moves for each in move.route.on_runways)
        return any(zone is runway and move.at <= last for move, zone, _, last in stretches) or any(
            each.busy and runway in each.runways for each in self.surveillance.uncontrolled.values()
        )

    def _stop(self, stand: Stand, type_: VehicleType, promised: Container[str]) -> JetwayStop | None:
        if not type_.doors:
            return None
        (ground_m,) = self.world.ground.known_m([stand.position])
        pose = parked_pose(stand, type_, elevation_m=self.ground_m if ground_m is None else ground_m)
        return self._jetway_stop(pose, self.endpoints.any_livery(type_), promised)
