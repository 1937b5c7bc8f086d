"""Before an aircraft moves, the vehicles that serve it go, and a tug comes if it needs one."""

from dataclasses import replace

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.participant import TUG, Errand, Participant
from fgai.geometry.path import Place
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.surface.router import NoRoute
from fgai.surface.towing import Hitch

TIMETABLE_WAITS_S, OTHERS_WAIT_S = 300.0, 1200.0  # for a tug, from its call
WAYS_BACK_M = (40.0, 80.0, 140.0, 220.0, 350.0, 550.0)
SHORTEST_M = 15.0


class CrewFirst(NoRoute):
    """Ask again when the aircraft has news."""


def crewed(aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute) -> TaxiRoute:
    """The route with its tug, if it needs one. Raises CrewFirst until all is ready."""
    if route.lands or not aircraft.type.flies:
        return route
    needs_tug = bool(route.pushed_m or aircraft.is_towed)
    if needs_tug and not (aircraft.has_no_tug or TUG in aircraft.errands):
        aircraft.has_no_tug = not aerodrome.handling.call_tug(aerodrome, aircraft)
    if needs_tug and (tug := aircraft.errands.get(TUG)) and aerodrome.world.now_s < tug.until_s:
        route = _hitched(aerodrome, aircraft, route, tug)
    if aircraft.is_towed and aircraft.has_no_tug:
        raise NoRoute("no tug can get to it")
    aircraft.dismiss(but=TUG * (needs_tug and not aircraft.has_no_tug))
    for each in aircraft.errands.values():
        if each.service != TUG or not route.hitch:
            is_coming = each.until_s > aerodrome.world.now_s
            why = "its tug is on the way" if is_coming else f'"{each.vehicle.id}" must leave first'
            raise CrewFirst(why, each.vehicle.id)
    return route


def do_without_tug(aerodrome: Aerodrome, aircraft: Participant, reason: str) -> None:
    aircraft.has_no_tug = True
    aerodrome.world.emit(aircraft.vehicle, "no-tug", reason=reason)


def ways_back(aerodrome: Aerodrome, aircraft: Participant) -> list[TaxiRoute]:
    """Along the route by which it came, as far as that is free. The shortest is first."""
    driver, router, found = aircraft.driver, aerodrome.router, list[TaxiRoute]()
    if not driver:
        return found
    way, came_m = driver.route.way, driver.target_m - driver.route.pushed_m
    for back_m in sorted({min(each, came_m) for each in WAYS_BACK_M if came_m > SHORTEST_M}):
        push = TaxiRoute(
            aircraft.type, (TaxiLeg(way.retraced(driver.target_m, back_m), "push"),), router.zones
        )
        if router.obstacles.first_on(push.footprints, aircraft.name):
            break
        found.append(push)
    return found


def _hitched(aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute, tug: Errand) -> TaxiRoute:
    tug.is_urgent, type_ = True, tug.vehicle.type
    if not (tug.is_there and tug.vehicle.track):
        is_hurried = aircraft.needs.scheduled and aircraft.on_stand and not aircraft.is_towed
        if aerodrome.world.now_s > tug.called_s + (TIMETABLE_WAITS_S if is_hurried else OTHERS_WAIT_S):
            do_without_tug(aerodrome, aircraft, "its tug is held up")
        return route
    pose = tug.vehicle.track.poses[-1]
    hitched = replace(
        route,
        hitch=Hitch(type_, Place.of(aerodrome.layout.plane, pose.position, pose.heading_deg, type_)),
        is_towed=aircraft.is_towed,
    )
    if touched := aerodrome.router.obstacles.first_on(hitched.of_tug.footprints, aircraft.name):
        do_without_tug(aerodrome, aircraft, f'a tug would touch "{touched[0]}"')
        return route
    return hitched
