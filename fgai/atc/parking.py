"""Sends an aircraft on the ground to a stand, off one, or to another if it is cut off from its own."""

import math

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.clearances import clear, fitted
from fgai.atc.holding import go_around
from fgai.atc.participant import TUG, Participant
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Path, bridge
from fgai.layout.stands import fits, is_on, parked_place, stand_under
from fgai.surface.driver import Driver
from fgai.surface.movement import Movement
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.surface.router import NoRoute, Starts
from fgai.surface.stand_book import Booking
from fgai.surface.towing import room_to_leave

STAND_TAKEN = "an aircraft on the ground needs its stand"
ASKED = 4  # of those in the air, in one try


def clear_to_stand(aerodrome: Aerodrome, aircraft: Participant) -> None:
    """To the stand that it needs, or the best. Raises NoRoute.

    It may block the very departures that would free one, so it goes before those that are still in the air.
    """
    starts = aerodrome.starts(aircraft)
    try:
        booking = aerodrome.book(aircraft, starts)
    except NoRoute:
        others = [] if aircraft.needs.named else _yet_to_land(aerodrome, aircraft)[:ASKED]
        if not any(_take_over(aerodrome, aircraft, starts, other) for other in others):
            raise
    else:
        clear_to(aerodrome, aircraft, booking)


def clear_to(
    aerodrome: Aerodrome, aircraft: Participant, booking: Booking, ignored: Movement | None = None
) -> None:
    assert booking.route_in
    fit = fitted(aerodrome, aircraft, booking.route_in, ignored=ignored)
    aerodrome.give_stand(aircraft, booking)
    clear(aerodrome, aircraft, fit, to_stand=True)


def stand_to_tow_to(aerodrome: Aerodrome, aircraft: Participant) -> Booking:
    """The one that it names, or else the best other one with no jetway. Raises NoRoute."""
    was_towed, needs, own = aircraft.is_towed, aircraft.needs, aircraft.on_stand and aircraft.booking
    aircraft.is_towed, aircraft.needs = True, needs._replace(remote=True)

    def before_nose(there: Footprints) -> tuple[str, int] | None:
        return aerodrome.router.obstacles.first_on(room_to_leave(there, aircraft.type), aircraft.name)

    def suits(there: Footprints) -> bool:
        return bool(needs.named) or not ((own and there.touches(own.footprint)) or before_nose(there))

    try:
        booking = aerodrome.book(aircraft, aerodrome.starts(aircraft), suits)
    finally:
        aircraft.is_towed, aircraft.needs = was_towed, needs
    if blocked := before_nose(booking.footprint):
        raise NoRoute(f'"{blocked[0]}" would shut its tug in', blocked[0])
    booking.lanes[TUG] = room_to_leave(booking.footprint, aircraft.type)
    return booking


def clear_to_return(aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute, along_m: float) -> None:
    """From so far along a route, back to the stand on which that began. Raises NoRoute."""
    router, start, type_ = aerodrome.router, route.place(0.0), aircraft.type
    if not (stand := stand_under(aerodrome.layout, start, type_)) or along_m < route.pushed_m - 0.1:
        raise NoRoute("it has not come from a stand")
    legs = []
    if along_m > route.pushed_m + 0.1:
        legs.append(TaxiLeg(route.way.retraced(along_m, along_m - route.pushed_m), "push"))
    if route.pushed_m:
        push = route.legs[0].path
        legs.append(TaxiLeg(Path(push.points[::-1], push.angles[::-1] + math.pi)))
    stop_m = parked_place(aerodrome.layout, stand, type_).sees(start.point).real
    booking = aerodrome.stands.named(
        aircraft.name, type_, aircraft.needs._replace(named=stand, stop_m=stop_m)
    )
    booking.route_in = router.unobstructed(TaxiRoute(type_, legs, router.zones), aircraft.name)
    clear_to(aerodrome, aircraft, booking)


def clear_to_move_up(aerodrome: Aerodrome, aircraft: Participant) -> bool:
    """Along the centre line of the stand that it names. False unless it is on it, short of its stop."""
    stand, place, router = aircraft.needs.named, aerodrome.place_of(aircraft), aerodrome.router
    if not (stand and is_on(place, parked_place(aerodrome.layout, stand, aircraft.type))):
        return False
    booking = aerodrome.book(aircraft)
    if path := bridge(place, booking.place, aircraft.type):
        booking.route_in = router.unobstructed(
            TaxiRoute(aircraft.type, (TaxiLeg(path),), router.zones), aircraft.name
        )
        clear_to(aerodrome, aircraft, booking)
    return path is not None


def clear_to_push(aerodrome: Aerodrome, aircraft: Participant) -> None:
    """Off its stand to face its route out, if it has one. Raises NoRoute."""
    booking, name = aircraft.booking, aircraft.name
    if not (booking and aircraft.on_stand):
        raise NoRoute("it has left its stand")
    pushes = aerodrome.endpoints.pushes(booking.stand, aircraft.type, booking.place, name)
    kept = booking.route_out.legs[0].path if booking.route_out and booking.scheduled else None
    push = next((each for each in pushes if each.legs[0].path is kept), pushes[0])
    leaving = {each.name for each in aerodrome.participants.values() if not each.on_stand}
    for other in aerodrome.stands.shut_in(push.end, name):
        if other.scheduled and other.name in leaving and not other.route_in:
            raise NoRoute(f'"{other.name}" goes first', other.name)  # or the two could end nose to nose
    clear(aerodrome, aircraft, fitted(aerodrome, aircraft, push))


def would_be_trapped(aerodrome: Aerodrome, aircraft: Participant, driver: Driver) -> bool:
    """Before it lands: has traffic that stays left it no route from its exit to any stand?"""
    if driver.move.stalled_at is None:
        return False
    exit_ = driver.route.place(driver.sample_m(driver.route.vacated))
    try:
        aerodrome.stands.book(
            aircraft.name, aircraft.type, aircraft.needs, aerodrome.endpoints.from_place(exit_, aircraft.type)
        )
    except NoRoute:
        return True
    return False


def _yet_to_land(aerodrome: Aerodrome, aircraft: Participant) -> list[Participant]:
    """Those with a stand that it fits, and no clearance yet. The last to land come first."""
    times_s = {
        other: other.driver.start_s
        for other in aerodrome.participants.values()
        if other.driver and other.driver.move.committed < 0 and not other.needs.named
        if other.booking and fits(other.booking.stand, aircraft.type)
    }
    return sorted(times_s, key=times_s.__getitem__, reverse=True)


def _take_over(aerodrome: Aerodrome, aircraft: Participant, starts: Starts, other: Participant) -> bool:
    """The other's stand, if it can get there."""
    assert other.booking and other.driver
    aerodrome.stands.release(theirs := other.booking)
    try:
        clear_to(aerodrome, aircraft, aerodrome.book(aircraft, starts, only=theirs.stand), other.driver.move)
    except NoRoute:
        aerodrome.stands.hold(theirs)
        return False
    aerodrome.free_stand(other)
    go_around(aerodrome, other, STAND_TAKEN, aircraft.name)
    return True
