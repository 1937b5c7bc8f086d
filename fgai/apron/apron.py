"""One airport's vehicles, and what each must drive round."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from fgai.apron.depots import BAY_M, FLEET, Bay, Depot
from fgai.apron.ground import ApronGround
from fgai.apron.stations import outline
from fgai.apron.ways import WayFinder
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.participant import Errand, Participant
from fgai.atc.surveillance import UncontrolledTraffic
from fgai.geometry.footprint import CLEARANCE_M, Footprints
from fgai.geometry.path import Path, Place, resample
from fgai.jetways.jetway import Jetway
from fgai.jetways.top_view import jetway_line
from fgai.surface.route import TaxiRoute
from fgai.world.entity import Look, Vehicle
from fgai.world.track import Pose
from fgai.world.types import VehicleType

DEPOT = "the depot"
AGILITY = 2.5
# At first and after each failure: the margin of the search, and the room to spare in a gap.
SEARCHES_M = (36.0, 0.0), (100.0, 1.0), (220.0, 2.5)
LAY_BYS_M, MOST_LAY_BYS = (25.0, 45.0, 70.0), 8
ROUND_M = 350.0
LARGEST_M = 50.0  # from an obstacle's middle
GRAZES_M, SOON_S = 2.5, 4.0  # more room for those that a route's larger footprints must not touch
LEGS_M, JETWAY_HALF_M = 8.0, 1.7  # of a jetway, so much before its cab reaches down to the ground


class ApronVehicle(Vehicle):
    is_staff = True

    def __init__(self, name: str, type_: VehicleType, apron: "Apron", bay: Bay) -> None:
        super().__init__(name, type_)
        del self.properties["callsign"]  # which would label it on FlightGear's map
        self.apron, self.bay, self.guided, self.look = apron, bay, True, None
        self.home = Place(bay.middle.ahead(type_.main_gear_forward_m), bay.middle.angle)
        self.call: tuple[Participant, Errand] | None = None  # until it has its way back
        self.is_out = False
        self.came: Path | None = None  # to where it stands


class Apron:
    def __init__(
        self,
        aerodrome: Aerodrome,
        types: Mapping[str, VehicleType],
        ground: ApronGround,
        depots: Sequence[Depot],
    ) -> None:
        self.aerodrome, self._types, self._ground = aerodrome, types, ground
        self.bays = [bay for depot in depots for bay in depot.bays]
        self.points = np.array([each.middle.point for each in self.bays], complex)
        self.vehicles: dict[int, ApronVehicle] = {}  # by bay; each is made when it is first needed
        self.drawn: set[int] = set()
        self._directions = np.array([each.middle.direction for each in self.bays], complex)
        lengths_m = np.array([types[FLEET[each.service][0]].length_m for each in self.bays])
        self._halves = lengths_m / 2 + CLEARANCE_M + 1j * (BAY_M / 2 - CLEARANCE_M)
        for depot in depots:
            aerodrome.router.obstacles.put(depot.footprint, DEPOT, depot.footprint, is_aside=True)

    def vehicle(self, index: int) -> ApronVehicle:
        """It has no track until it is put on the ground."""
        if index not in self.vehicles:
            bay = self.bays[index]
            number = sum(each.service == bay.service for each in self.bays[: index + 1])
            name, type_ = (
                f"{self.aerodrome.layout.icao} {bay.service} {number}",
                self._types[FLEET[bay.service][0]],
            )
            self.vehicles[index] = self.aerodrome.world.add(ApronVehicle(name, type_, self, bay))
        return self.vehicles[index]

    def draw(self, bays: set[int]) -> None:
        """Their vehicles, and no others."""
        bays &= self.vehicles.keys()
        for index in sorted(bays ^ self.drawn):
            vehicle = self.vehicles[index]
            vehicle.show(Look(vehicle.type.model) if index in bays else None)
        self.drawn = bays

    def nearest_free(self, service: str, point: complex, within_m: float) -> ApronVehicle | None:
        """One behind a building counts as further off."""
        costs_m, holds = {}, self.aerodrome.world.holds
        for index in np.flatnonzero(np.abs(self.points - point) < within_m).tolist():
            known, (own, place) = self.vehicles.get(index), self.bays[index]
            if own == service and not (known and (known.is_out or not holds(known))):
                is_hidden = self._ground.is_at_wall(resample([place.point, point])[:-4:4]).any()
                costs_m[index] = abs(place.point - point) + ROUND_M * is_hidden
        return self.vehicle(min(costs_m, key=costs_m.__getitem__)) if costs_m else None

    def route(
        self, own: Participant, aircraft: Participant | None, ends: Sequence[Place], tries: int
    ) -> TaxiRoute:
        """After many tries, one that drives home takes no heed of the scenery. Raises NoRoute."""
        aerodrome, vehicle = self.aerodrome, own.vehicle
        assert isinstance(vehicle, ApronVehicle)
        start, (margin_m, spare_m) = aerodrome.place_of(own), SEARCHES_M[tries % len(SEARCHES_M)]
        centre = (start.point + ends[0].point) / 2
        reach_m = abs(start.point - centre) + math.sqrt(2) * margin_m + LARGEST_M
        is_stuck = tries > 2 and not (vehicle.call and vehicle.call[1].until_s > aerodrome.world.now_s)
        parts = [*self._standing(own, aircraft, centre, reach_m, is_stuck)]
        parts += [self._other_bays(vehicle, centre, reach_m)]
        parts += [] if is_stuck else self._jetways(centre, reach_m)
        parts += [outline(aerodrome.place_of(aircraft), aircraft.type)] if aircraft else []
        finder = WayFinder(self._ground, own.type, Footprints.joined(parts), not is_stuck, spare_m)
        legs = finder.find(start, None if own.driver else vehicle.came, ends, margin_m)
        return TaxiRoute(own.type, legs, aerodrome.router.zones, agility=AGILITY)

    def lay_bys(self, own: Participant) -> list[Place]:
        """Places round it that are in nobody's way, for one that cannot get home from where it is."""
        aerodrome, here = self.aerodrome, self.aerodrome.place_of(own).point
        places = (
            Place(here + cmath.rect(metres, angle), angle)
            for metres in LAY_BYS_M
            for angle in np.arange(0.0, math.tau, 0.5).tolist()
        )
        free = (
            place
            for place in places
            if aerodrome.stands.is_out_of_the_way(room := Footprints.at(place, own.type, 3 + 3j), own.name)
            if not aerodrome.user_of(room, own.name)
        )
        return list(islice(free, MOST_LAY_BYS))

    def _standing(
        self, own: Participant, aircraft: Participant | None, centre: complex, reach_m: float, is_stuck: bool
    ) -> Iterator[Footprints]:
        """The obstacles, and those that wait on their routes.

        One that is stuck may cross the place where an aircraft is yet to stop, as that may be waiting for it.
        """
        aerodrome, names = self.aerodrome, (own.name, DEPOT, aircraft and aircraft.name)
        here = Footprints.at(aerodrome.place_of(own), own.type)

        def widened(footprint: Footprints) -> Footprints:
            wide = replace(footprint, halves=footprint.halves + GRAZES_M * (1 + 1j))
            return footprint if wide.touches(here) else wide

        for key, name, footprint in aerodrome.router.obstacles.near(centre, reach_m):
            driver = key.driver if isinstance(key, Participant) and not key.is_crew else None
            if is_stuck and driver and not driver.reaches_end:
                continue
            if key is not own and (name not in names or (isinstance(key, Participant) and key.is_crew)):
                yield widened(footprint) if isinstance(key, UncontrolledTraffic) else footprint
        for each in aerodrome.participants.values():
            driver = each.driver if each not in (own, aircraft) else None
            if driver and driver.move.at >= 0 and driver.end_s <= aerodrome.world.now_s + SOON_S:
                there = driver.route.footprints.part(
                    min(driver.move.committed, len(driver.route.samples_m) - 1)
                )
                if abs(there.middles[0] - centre) < reach_m:
                    yield widened(there)

    def _other_bays(self, vehicle: ApronVehicle, centre: complex, reach_m: float) -> Footprints:
        near = (np.abs(self.points - centre) < reach_m) & (self.points != vehicle.bay.middle.point)
        return Footprints.boxes(self.points[near], self._directions[near], self._halves[near])

    def _jetways(self, centre: complex, reach_m: float) -> Iterator[Footprints]:
        """Their rotundas, their legs and their cabs. A vehicle passes under the rest."""
        world, plane = self.aerodrome.world, self.aerodrome.layout.plane
        pose = Pose(*plane.to_latlon(centre.real, centre.imag), 0.0, 0.0)
        for jetway in (each for each in world.all(Jetway) if each.is_within(pose, reach_m - LARGEST_M)):
            rotunda, cab, _ = (
                complex(*plane.to_xy(each)) for each in jetway_line(jetway, jetway.still_from_s)
            )
            direction = (cab - rotunda) / abs(cab - rotunda)
            halves = np.array([1.0, LEGS_M / 2]) + 1j * JETWAY_HALF_M
            yield Footprints.boxes(
                np.array([rotunda, cab - direction * LEGS_M * 0.7]), np.full(2, direction), halves
            )
