"""An arrival that a stranger cuts off from its stand.

It may block the very departures that would free another, so it goes before those that are still in the air.
"""

from fgai.airport.planning.router import NoRoute, Starts
from fgai.geometry.path import Place
from fgai.layout.stands import fits
from fgai.traffic.control.aircraft import TrafficAircraft
from fgai.traffic.movement.driver import Driver
from fgai.traffic.turnaround.guided import fitted
from fgai.traffic.turnaround.holding import (
    enter_hold,
    go_around,
)

STAND_TAKEN = "an aircraft on the ground needs its stand"
ASKED = 4  # of those in the air, in one try


def to_another_stand(aircraft: TrafficAircraft, driver: Driver, place: Place) -> None:
    """Or to the same by another way. Raises NoWay."""
    tower = aircraft.tower
    starts, take_offs = (
        tower.router.from_place(place, aircraft.type),
        tower.choices(aircraft.type, lands=False),
    )
    try:
        booking = tower.apron.book(
            aircraft.id, aircraft.visit, starts, take_offs, instead_of=aircraft.booking
        )
    except NoRoute:
        if not any(_take_over(aircraft, starts, other) for other in _yet_to_land(aircraft)[:ASKED]):
            raise
    else:
        assert booking.route_in
        tower.start(aircraft, fitted(aircraft, booking.route_in))
        tower.give_stand(aircraft, booking)


def would_be_trapped(aircraft: TrafficAircraft, driver: Driver) -> bool:
    """Before it lands: has a stranger that stays left it no way from its exit to any stand?"""
    if driver.move.stalled_at is None:
        return False
    tower, exit_ = aircraft.tower, driver.route.place(driver.sample_m(driver.route.vacated))
    starts = tower.router.from_place(exit_, aircraft.type)
    try:
        tower.apron.book(aircraft.id, aircraft.visit, starts, [], instead_of=aircraft.booking)
    except NoRoute:
        return True
    return False


def _yet_to_land(aircraft: TrafficAircraft) -> list[TrafficAircraft]:
    """Those with a stand that it fits, and no clearance yet. The last to land come first."""
    times_s = {
        other: other.driver.start_s
        for other in aircraft.tower.driven
        if other.driver
        and other.driver.move.committed < 0
        and other.booking
        and fits(other.booking.stand, aircraft.type)
    }
    return sorted(times_s, key=times_s.__getitem__, reverse=True)


def _take_over(aircraft: TrafficAircraft, starts: Starts, other: TrafficAircraft) -> bool:
    """The other's stand, if it can get there."""
    assert other.booking and other.driver
    tower, theirs, take_offs = (
        aircraft.tower,
        other.booking,
        aircraft.tower.choices(aircraft.type, lands=False),
    )
    tower.apron.release(theirs)
    try:
        booking = tower.apron.book(
            aircraft.id, aircraft.visit, starts, take_offs, instead_of=aircraft.booking, only=theirs.stand
        )
        assert booking.route_in
        fit = fitted(aircraft, booking.route_in, ignored=other.driver.move)
    except NoRoute:
        tower.apron.hold(theirs)
        return False
    _send_away(other, other.driver, aircraft.id)
    tower.start(aircraft, fit)
    tower.give_stand(aircraft, booking)
    return True


def _send_away(aircraft: TrafficAircraft, driver: Driver, for_whom: str) -> None:
    tower = aircraft.tower
    tower.free_stand(aircraft)
    if aircraft.track is None:
        tower.cancel(aircraft)
        tower.airspace.leave(aircraft)
        aircraft.flying = None
    elif tower.world.now_s < driver.leaves_hold_s:
        tower.cancel(aircraft)
        tower.airspace.holding.pop(aircraft, None)
        enter_hold(aircraft)
    else:
        go_around(aircraft, STAND_TAKEN, for_whom)
