"""Taxi to a stand."""

from pydantic import Field

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.parking import clear_to_move_up, clear_to_stand
from fgai.atc.participant import Participant
from fgai.behaviours.airfield.state import airport_of, require_on_ground, require_stand
from fgai.behaviours.piloting.across_airports import drive_to_airport
from fgai.behaviours.piloting.driving import drive
from fgai.behaviours.piloting.under_control import (
    come_to_rest,
    get_clearance,
    join,
    resumes,
    roll,
    tasked,
    to_the_end,
)
from fgai.layout.stands import MAX_STOP_M, arcs_ahead
from fgai.motion.configuration import set_lights
from fgai.surface.endpoints import MAX_OFF_NETWORK_M
from fgai.tasks.context import Context
from fgai.tasks.job import State, Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import offset

THERE_M = 0.05


class Taxi(Task):
    """Taxi to a stand and stop on its centre line, stop-m further in than its parking position."""

    type_name = "taxi"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter", "vehicle")

    stand: str
    airport: str | None = None
    stop_m: float = Field(default=0.0, ge=-MAX_STOP_M, le=MAX_STOP_M)

    def check(self, context: Context[Vehicle]) -> None:
        aerodromes, vehicle = context.manager.aerodromes, context.entity
        aerodrome = aerodromes.get(airport_of(context, self.airport))
        stand = aerodrome.layout.stand(self.stand)
        require_on_ground(context)
        if vehicle.type.flies:
            require_stand(context, aerodrome.layout.icao, self.stand, self.stop_m)
            if vehicle.airport in (None, aerodrome.layout.icao):
                aircraft = aerodromes.join(aerodrome, vehicle)
                if aircraft.booking and aircraft.booking.stand is not stand:
                    _refuse_if_nose_in(aerodrome, aircraft)
            else:
                raise FgaiError(
                    f'"{vehicle.id}" is at {vehicle.airport}. It must fly to {aerodrome.layout.icao}.'
                )

    def run(self, context: Context[Vehicle]) -> Steps:
        icao = context.memory.setdefault(
            "airport", airport_of(context, self.airport or context.memory.get("airport"))
        )
        if not context.entity.type.flies:
            yield from self._drive(context, icao)
            return
        require_on_ground(context)
        aerodrome, aircraft = yield from join(context, icao)
        aircraft.want(aerodrome.layout.stand(self.stand), self.stop_m)
        try:
            with tasked(context, aircraft):
                yield from self._taxi(context, aerodrome, aircraft)
        finally:
            booking, gave_up = aircraft.booking, context.job.state is not State.SUSPENDED
            if gave_up and booking and booking.stand is aircraft.needs.named and not aircraft.on_stand:
                aerodrome.free_stand(aircraft)

    def _taxi(self, context: Context[Vehicle], aerodrome: Aerodrome, aircraft: Participant) -> Steps:
        booking = aerodrome.stands.named(aircraft.name, aircraft.type, aircraft.needs)

        def is_booked() -> bool:
            return (
                aircraft.booking is not None
                and abs(aircraft.booking.place.point - booking.place.point) < THERE_M
            )

        def ask() -> None:
            if not clear_to_move_up(aerodrome, aircraft):
                _refuse_if_nose_in(aerodrome, aircraft)
                _refuse_if_off_the_lines(aerodrome, aircraft)
                clear_to_stand(aerodrome, aircraft)

        if aircraft.on_stand and is_booked():
            yield from come_to_rest(context, aerodrome, aircraft)
            context.world.emit(context.entity, "on-stand", stand=booking.stand.name)
            return
        if not resumes(aircraft, lambda driver: driver.to_stand and is_booked()):
            if not (aircraft.booking or aircraft.driver):
                aerodrome.give_stand(aircraft, booking)  # from now on, though the ground has yet to be probed
            yield from get_clearance(context, aerodrome, aircraft, ask)
        set_lights(context.entity, taxi=True)
        yield from roll(context, aircraft, to_the_end, ask)
        if not aircraft.on_stand:
            raise FgaiError(f'it did not get to stand "{booking.stand.name}". Give the task again.')

    def _drive(self, context: Context[Vehicle], icao: str) -> Steps:
        """A vehicle stops on a free stand, and holds it. Where there is an aircraft, it stops beside that."""
        vehicle, layout = context.entity, (yield from context.loaded(lambda: context.airport(icao)))
        stand = layout.stand(self.stand)
        goal = offset(stand.position, stand.heading_deg, self.stop_m)
        yield from drive_to_airport(context, icao, goal)
        aerodrome, participant = yield from join(context, icao)
        if (holder := aerodrome.stands.bookings.get(stand.name)) and holder.name != vehicle.id:
            goal = offset(stand.position, stand.heading_deg, 0.0, holder.type.span_m / 2)
            yield from drive(context, icao, goal, stop="out of the way")
        else:
            yield from drive(context, icao, goal)
            if stand.name not in aerodrome.stands.bookings:
                aerodrome.park(participant, stand)
        context.world.emit(vehicle, "on-stand", stand=stand.name)


def _refuse_if_nose_in(aerodrome: Aerodrome, aircraft: Participant) -> None:
    booking = aircraft.booking
    if booking and aircraft.on_stand and not arcs_ahead(aerodrome.layout, booking.stand, booking.place):
        raise FgaiError(
            f'the aircraft is nose-in on stand "{booking.stand.name}": it needs a pushback first.'
        )


def _refuse_if_off_the_lines(aerodrome: Aerodrome, aircraft: Participant) -> None:
    layout = aerodrome.layout
    if not layout.network.arcs:
        raise FgaiError(f"cannot taxi at {layout.icao}: the ground network has no taxi lines.")
    if (away_m := layout.network.distances_m(aerodrome.place_of(aircraft).point).min()) > MAX_OFF_NETWORK_M:
        raise FgaiError(
            f"the aircraft is {away_m:.0f} m from the nearest taxi line of {layout.icao}. "
            f"Place it within {MAX_OFF_NETWORK_M:.0f} m of one."
        )
