"""A vehicle's errand: from its depot to an aircraft, its work there, and back."""

import cmath
import math
from collections.abc import Callable, Generator

import numpy as np

from fgai.apron.apron import ApronVehicle
from fgai.apron.stations import Station, station
from fgai.apron.ways import RETRACES_M
from fgai.atc.clearances import clear, fitted
from fgai.atc.crew import do_without_tug
from fgai.atc.ground_control import BAR_ANGLE
from fgai.atc.participant import TUG, Errand, Participant
from fgai.atc.procedures import TerrainPending
from fgai.behaviours.airfield.placing import seated, wheels
from fgai.behaviours.piloting.under_control import come_to_rest, tasked
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.surface.router import NoRoute
from fgai.surface.towing import reach_m
from fgai.tasks.context import GROUND_POLL_S, Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.track import Curve, Track

HEIGHT, REACH = "lift/height-m", "lift/reach-m"  # of its platform, belt, hose or tow bar
LIFT_MPS, REACH_S = 0.3, 4.0
RETRY_S, LONGEST_RETRY_S = 3.0, 60.0
TRIES, TUG_TRIES = 3, 4  # to find a way to the aircraft
OBSTRUCTED_S = 15.0
TUG_WAITS_S = 1800.0  # for an aircraft that has no clearance

Working = Context[ApronVehicle]


def put_in_bay(vehicle: ApronVehicle) -> bool:
    """False until the ground there is known."""
    aerodrome = vehicle.apron.aerodrome
    if not vehicle.track:
        spot = vehicle.home.locate(aerodrome.layout.plane, vehicle.type)
        if heights_m := aerodrome.world.ground.elevations_m(wheels(vehicle.type, *spot)):
            vehicle.move(Track.at_rest(seated(vehicle.type, *spot, heights_m), aerodrome.world.now_s))
    return vehicle.track is not None


def release(vehicle: ApronVehicle) -> None:
    """Its aircraft may move."""
    if vehicle.call:
        (aircraft, errand), vehicle.call = vehicle.call, None
        del aircraft.errands[errand.service]
        if aircraft.booking:
            aircraft.booking.lanes.pop(errand.service, None)
        aircraft.news.fire()


class Work(Task):
    """Drive to the aircraft that has called, serve it, and drive back to the depot."""

    type_name = "work"
    performers = (ApronVehicle,)
    is_for_staff = True

    def run(self, context: Working) -> Steps:
        vehicle, aerodromes = context.entity, context.manager.aerodromes
        while not put_in_bay(vehicle):
            if not vehicle.call or context.now_s >= vehicle.call[1].until_s:
                return release(vehicle)
            yield context.now_s + 4 * GROUND_POLL_S
        own = aerodromes.join(vehicle.apron.aerodrome, vehicle)
        own.is_crew = True
        vehicle.set_beacon(True)
        with tasked(context, own):
            if vehicle.call:
                aircraft, errand = vehicle.call
                own.serves, spot = aircraft.name, station(errand.service, aircraft.type)
                if spot and (errand.is_there or (yield from _drive_up(context, own, aircraft, errand, spot))):
                    yield from (_tow if errand.service == TUG else _serve)(
                        context, own, aircraft, errand, spot
                    )
                errand.end_by(context.now_s)
            aerodrome = vehicle.apron.aerodrome
            while own.driver or abs(aerodrome.place_of(own).point - vehicle.home.point) > 0.1:
                yield from come_to_rest(context, aerodrome, own)
                yield from _drive(context, own, lambda: [vehicle.home])
        release(vehicle)
        aerodromes.leave(vehicle)
        vehicle.guided = True
        vehicle.set_beacon(False)


def _drive_up(
    context: Working, own: Participant, aircraft: Participant, errand: Errand, spot: Station
) -> Generator[float | Job | Wake, None, bool]:
    aerodrome = context.entity.apron.aerodrome

    def ends() -> list[Place]:
        """Unless the aircraft waits for it, it keeps off the ways of all others."""
        places = spot.places(aerodrome.place_of(aircraft), aircraft.type, own.type)
        if errand.is_urgent:
            return places
        return [
            each
            for each in places
            if not any(aerodrome.stands.shut_in(Footprints.at(each, own.type), aircraft.name))
        ]

    why = yield from _drive(context, own, ends, errand)
    if why and errand.service != TUG:
        context.world.emit(aircraft.vehicle, "no-service", service=errand.service, reason=why)
    elif why and errand.is_urgent:
        do_without_tug(aerodrome, aircraft, why)
    return why is None


def _drive(
    context: Working, own: Participant, ends: Callable[[], list[Place]], errand: Errand | None = None
) -> Generator[float | Job | Wake, None, str | None]:
    """None once it is there. With an errand it may give up: with the reason, or none if that is over."""
    vehicle, tries, began_s = context.entity, 0, context.now_s
    aerodrome, signals = vehicle.apron.aerodrome, (errand.changed,) if errand else ()
    while context.now_s < (until_s := errand.until_s if errand else math.inf):
        if (driver := own.driver) and driver.stop_m is None:
            if not (driver.is_obstructed and context.now_s > max(driver.end_s, began_s) + OBSTRUCTED_S):
                wake_s = context.now_s + OBSTRUCTED_S if driver.is_obstructed else math.inf
                yield Wake(min(until_s, wake_s), (own.news, *signals))
                if not own.driver:
                    vehicle.came = driver.route.legs[-1].path
                    return None
                continue
            yield from come_to_rest(context, aerodrome, own)
        aircraft = vehicle.call[0] if vehicle.call else None
        aircraft = aircraft if aircraft and aerodrome.participants.get(aircraft.vehicle) is aircraft else None
        own.serves = aircraft.name if aircraft else ""
        try:
            goes_aside = not errand and tries > TRIES and tries % 2
            if not (places := vehicle.apron.lay_bys(own) if goes_aside else ends()):
                raise NoRoute("it would stand in another aircraft's way")
            route = vehicle.apron.route(own, aircraft, places, tries)
            clear(aerodrome, own, fitted(aerodrome, own, route))
        except TerrainPending as error:
            yield from context.more_terrain(began_s, error.is_ready)
        except NoRoute as error:
            tries += 1
            own.wait(str(error), error.blocker)
            if errand and not error.is_passing and tries >= (TUG_TRIES if errand.is_urgent else TRIES):
                return str(error)
            retry_s = min(
                RETRY_S
                * 2 ** min(tries - 1, 8)
                * (1 + 9 * bool(errand and tries > 1 and not errand.is_urgent)),
                LONGEST_RETRY_S,
            )
            yield Wake(min(context.now_s + retry_s, until_s), signals)
        else:
            began_s = context.now_s
            own.wait()
            if errand:  # the aircraft's own routes pass over it, as it leaves before those are taken
                aerodrome.router.obstacles.put(own, own.serves, route.end, is_aside=True)
                if aircraft and aircraft.booking and not errand.is_urgent:
                    last = np.flatnonzero(route.samples_m > route.length_m - RETRACES_M[-1])
                    aircraft.booking.lanes[errand.service] = route.footprints.part(last)
            else:
                if not goes_aside:  # the depot as a whole is an obstacle
                    aerodrome.router.obstacles.take(own)
                release(vehicle)
    return ""


def _serve(context: Working, own: Participant, aircraft: Participant, errand: Errand, spot: Station) -> Steps:
    vehicle, details = context.entity, {"vehicle": context.entity.id, "service": errand.service}
    assert vehicle.track and aircraft.vehicle.track
    if not errand.is_there:
        errand.is_there, here, there = True, vehicle.track.poses[-1], aircraft.vehicle.track.poses[-1]
        context.world.emit(aircraft.vehicle, "service-started", **details)
        aircraft.news.fire()
        wanted_m = (
            there.alt_m + spot.height_m + spot.fronts[0].point.real * math.sin(math.radians(there.pitch_deg))
        )
        front_m = here.alt_m + own.type.length_m / 2 * math.sin(math.radians(here.pitch_deg))
        _reach(vehicle, context.now_s, (wanted_m - front_m) * bool(spot.height_m), spot.reach_m)
    while context.now_s < errand.until_s:
        yield Wake(errand.until_s, (errand.changed,))
    yield _reach(vehicle, context.now_s, 0.0, 0.0)
    errand.is_there = False
    context.world.emit(aircraft.vehicle, "service-ended", **details)


def _tow(context: Working, own: Participant, aircraft: Participant, errand: Errand, spot: Station) -> Steps:
    """While it is attached, the aircraft's driver moves it."""
    vehicle, aerodrome = context.entity, context.entity.apron.aerodrome
    if not errand.is_there:
        place, nose = aerodrome.place_of(own), aerodrome.place_of(aircraft).ahead(aircraft.type.wheelbase_m)
        vehicle.animate(
            BAR_ANGLE, Curve.constant(math.degrees(cmath.phase(place.sees(nose) - reach_m(own.type))))
        )
        yield _reach(vehicle, context.now_s, 0.0, spot.reach_m)
        errand.is_there = True
        context.world.emit(aircraft.vehicle, "tug-attached", vehicle=vehicle.id)
        aircraft.news.fire()
    since_s, stood = context.now_s, vehicle.track
    while vehicle.track and context.now_s < max(errand.until_s, vehicle.track.end_s):
        if vehicle.track is not stood:
            vehicle.came = None
            aerodrome.router.obstacles.take(own)
        if aircraft.driver:
            since_s = context.now_s
        elif context.now_s > since_s + TUG_WAITS_S:
            break
        wake_s = min(max(errand.until_s, vehicle.track.end_s), context.now_s + LONGEST_RETRY_S)
        yield Wake(wake_s, (errand.changed, vehicle.moved))
    errand.is_there = False
    errand.end_by(context.now_s)
    aerodrome.router.obstacles.put(
        own, own.serves, Footprints.at(aerodrome.place_of(own), own.type), is_aside=True
    )
    yield _reach(vehicle, context.now_s, 0.0, 0.0)
    context.world.emit(aircraft.vehicle, "tug-detached", vehicle=vehicle.id)


def _reach(vehicle: ApronVehicle, now_s: float, height_m: float, reach_m: float) -> float:
    """It rises before it reaches out, and draws in before it sinks. Gives when it is done."""
    was_m, was_out_m = (
        vehicle.curves[each].at(now_s) if each in vehicle.curves else 0.0 for each in (HEIGHT, REACH)
    )
    lift_s = abs(height_m - was_m) / LIFT_MPS + 1.0
    lifts_s, reaches_s = (now_s, now_s + lift_s) if reach_m else (now_s + REACH_S, now_s)
    if height_m != was_m:
        vehicle.animate(HEIGHT, Curve((lifts_s, lifts_s + lift_s), (was_m, height_m)))
    vehicle.animate(REACH, Curve((reaches_s, reaches_s + REACH_S), (was_out_m, reach_m)))
    return now_s + lift_s + REACH_S
