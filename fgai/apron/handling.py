"""Sends the vehicles of all open airports on their errands, and has those near the viewer drawn."""

import math
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from fgai.apron.apron import Apron, ApronVehicle
from fgai.apron.depots import Depot, site_depots
from fgai.apron.ground import ApronGround
from fgai.apron.plan import Plan, Window, windows
from fgai.apron.stations import station
from fgai.apron.work import Work, put_in_bay, release
from fgai.atc.aerodrome import Aerodrome, Crews
from fgai.atc.crew import CrewFirst, do_without_tug
from fgai.atc.participant import TUG, Errand, Participant
from fgai.geometry.points import Floats, Points
from fgai.layout.model import AirportLayout
from fgai.tasks.controller import Duty
from fgai.tasks.manager import TaskManager
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.loading import Pending
from fgai.world.track import Pose
from fgai.world.types import VehicleType

WATCHED_M = 12_000.0  # from the user, an airport stays open for its vehicles
# From the viewer: a vehicle is drawn and hidden; it waits in its depot, and an aircraft is served.
SHOWN_M, HIDDEN_M, SERVED_M = 900.0, 1000.0, 1400.0
IDLE_SHARE = 0.5  # of the first two, for one in its depot: nine in ten are, and each costs frames
NEAR_M, TUG_NEAR_M = 700.0, 5000.0  # from an aircraft, a vehicle is sent
TUG_AHEAD_S, AGAIN_S, WORTH_S = 330.0, 45.0, 100.0  # the last is the least time that is left for a service
LOOK_S, PUT_AT_ONCE = 2.0, 40


@dataclass
class _Stay:
    """Only its aircraft holds it: a service that is due in days must not keep a closed airport in memory."""

    aerodrome: Aerodrome
    aircraft: Participant


class Handling(Crews):
    def __init__(self, manager: TaskManager, types: Mapping[str, VehicleType]) -> None:
        self.plans: Callable[[str], Plan] = lambda icao: Plan()
        self.is_on = True
        self._manager, self._world, self._types = manager, manager.world, types
        self._aprons: dict[Aerodrome, Apron] = {}
        self._look_s = 0.0
        self._viewers: list[Pose] = []

    def call_tug(self, aerodrome: Aerodrome, aircraft: Participant) -> bool:
        try:
            if self.is_on or aircraft.is_towed:
                self.send(aerodrome, aircraft, TUG, math.inf, is_urgent=True)
        except Pending:
            raise CrewFirst("its tug is on the way") from None
        except FgaiError as error:
            do_without_tug(aerodrome, aircraft, str(error).rstrip("."))
        return TUG in aircraft.errands

    def send(
        self,
        aerodrome: Aerodrome,
        aircraft: Participant,
        service: str,
        until_s: float,
        is_urgent: bool = False,
    ) -> Errand:
        """One that is there already stays until then. Raises FgaiError, or Pending."""
        if errand := aircraft.errands.get(service):
            if errand.until_s <= self._world.now_s:
                raise FgaiError(f'"{errand.vehicle.id}" is just leaving. Ask again in a minute.')
            errand.end_at(until_s)
            return errand
        if not station(service, aircraft.type):
            raise FgaiError(f"no door is known for the type {aircraft.type.name}.")
        point, within_m = aerodrome.place_of(aircraft).point, TUG_NEAR_M if is_urgent else NEAR_M
        if not (vehicle := self._apron(aerodrome).nearest_free(service, point, within_m)):
            raise FgaiError(f"no vehicle for {service} is free at {aerodrome.layout.icao}.")
        errand = aircraft.errands[service] = Errand(service, vehicle, self._world.now_s, until_s, is_urgent)
        vehicle.call, vehicle.is_out = (aircraft, errand), True
        vehicle.on_removed[:] = [partial(release, vehicle)]
        self._manager.assign(vehicle, Duty(Work(), vehicle.id, partial(self._is_back, vehicle)))
        return errand

    def plan(self, aerodrome: Aerodrome, aircraft: Participant, leaves_s: float, is_new: bool) -> None:
        booking, now_s = aircraft.booking, self._world.now_s
        if not (self.is_on and booking and aircraft.type.category == "aircraft" and leaves_s < math.inf):
            return
        aircraft.turnaround = stay = _Stay(aerodrome, aircraft)
        steps = self.plans(aerodrome.layout.icao).step
        own = [each for each in steps if each.suits(aircraft.type, booking.stand.type, bool(booking.jetways))]
        due = list(windows(own, now_s, leaves_s, is_new))
        if (booking.route_out and booking.route_out.legs[0].kind == "push") or not booking.scheduled:
            due.append(Window(TUG, max(leaves_s - TUG_AHEAD_S, now_s), leaves_s + 2 * WORTH_S))
        for window in due:
            aerodrome.call_at(window.from_s, partial(self._begin, weakref.ref(stay), window))

    def is_watched(self, aerodrome: Aerodrome) -> bool:
        pilots = self._world.pilots_poses()
        return any(distance_m(each.position, aerodrome.layout.position) < WATCHED_M for each in pilots)

    def close(self, aerodrome: Aerodrome) -> None:
        if apron := self._aprons.pop(aerodrome, None):
            for vehicle in list(filter(self._world.holds, apron.vehicles.values())):
                self._world.remove(vehicle)

    def step(self, viewer: Pose | None) -> None:
        if self._world.now_s < self._look_s or not (
            viewers := [*filter(None, [viewer]), *self._world.guests_poses()]
        ):
            return
        self._look_s, self._viewers = self._world.now_s + LOOK_S, viewers
        for aerodrome in self._manager.aerodromes.open.values():
            if self.is_on and self.is_watched(aerodrome):
                with suppress(Pending):
                    self._fill(self._apron(aerodrome))
        for apron in self._aprons.values():
            self._draw(apron)

    def _from_viewer_m(self, aerodrome: Aerodrome, points: Points) -> Floats:
        """From the nearest. With no viewer, everything is near."""
        if not self._viewers:
            return np.zeros(len(points))
        places = np.array([[complex(*aerodrome.layout.plane.to_xy(each.position))] for each in self._viewers])
        above_m = np.array([[each.alt_m - aerodrome.ground_m] for each in self._viewers])
        return np.asarray(np.hypot(np.abs(points - places), above_m).min(axis=0))

    def _draw(self, apron: Apron) -> None:
        if not (apron.drawn or self.is_watched(apron.aerodrome)):
            return
        aerodrome, points = apron.aerodrome, apron.points.copy()
        shares = np.full(len(points), IDLE_SHARE)
        for index, each in apron.vehicles.items():
            if each.is_out and each.track:
                pose = each.track.at(self._world.now_s)
                points[index], shares[index] = complex(*aerodrome.layout.plane.to_xy(pose.position)), 1.0
        away_m = self._from_viewer_m(aerodrome, points) / shares
        near = np.flatnonzero(away_m < HIDDEN_M).tolist()
        apron.draw({each for each in near if away_m[each] < SHOWN_M or each in apron.drawn})

    def _apron(self, aerodrome: Aerodrome) -> Apron:
        if aerodrome not in self._aprons:
            layout = aerodrome.layout
            sites = self._world.loader.get(("depots", layout), partial(_sited, layout))
            self._aprons[aerodrome] = Apron(aerodrome, self._types, *sites)
        return self._aprons[aerodrome]

    def _fill(self, apron: Apron) -> None:
        """The depots near the viewer, the nearest first."""
        away_m = self._from_viewer_m(apron.aerodrome, apron.points)
        near = np.flatnonzero(away_m < SERVED_M)
        vehicles = map(apron.vehicle, near[np.argsort(away_m[near], kind="stable")].tolist())
        for vehicle in islice((each for each in vehicles if not each.track), PUT_AT_ONCE):
            put_in_bay(vehicle)

    def _begin(self, planned: weakref.ref[_Stay], window: Window) -> None:
        """With no vehicle free it asks again, for as long as that is worth while."""
        if not (stay := planned()) or self._world.now_s > window.until_s - WORTH_S:
            return
        aerodrome, aircraft = stay.aerodrome, stay.aircraft
        if not (aircraft.turnaround is stay and aircraft.on_stand and aircraft.booking):
            return
        point = np.array([aircraft.booking.place.point])
        if window.service == TUG or self._from_viewer_m(aerodrome, point)[0] < SERVED_M:
            with suppress(FgaiError):
                self.send(
                    aerodrome, aircraft, window.service, math.inf if window.service == TUG else window.until_s
                )
                return
        aerodrome.call_at(self._world.now_s + AGAIN_S, partial(self._begin, planned, window))

    def _is_back(self, vehicle: ApronVehicle) -> None:
        vehicle.is_out, vehicle.came, self._manager.controller(vehicle).duty = False, None, None


def _sited(layout: AirportLayout) -> tuple[ApronGround, list[Depot]]:
    ground = ApronGround(layout)
    return ground, site_depots(ground)
