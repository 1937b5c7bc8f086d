"""Takes the user's requests, or works out what they are about to do, and has one duty look after them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.aerodromes import Aerodromes
from fgai.atc.radar.intent import intent_of
from fgai.atc.radar.plots import Plot
from fgai.atc.radar.radar import Radar
from fgai.atc.radio import words
from fgai.atc.slots import Slot
from fgai.atc.user.duty import Duty
from fgai.atc.user.runway import AT_HOLD_M, UserLanding, UserTakeOff
from fgai.atc.user.taxi import UserTaxi, facing
from fgai.atc.user_stand import UserStand
from fgai.geometry.path import Place
from fgai.geometry.points import turn
from fgai.layout.runways import RunwayDirection, strips_named
from fgai.layout.stands import stand_under
from fgai.surface.movement import Movement
from fgai.surface.router import NoRoute, Starts
from fgai.surface.wake import RunwayUser
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.world import USER, World

Request = Literal["pushback", "taxi", "line-up", "take-off", "landing", "stand"]

CALLSIGN, SHOWN = "/fgai/radio/callsign", "/fgai/atc/"
USUAL_CALLSIGN = "Golf Foxtrot Sierra"  # FlightGear's
AT_AIRPORT_M = 8000.0
READY_S, SURE_S = 8.0, 10.0  # at rest at a holding point, and in the circuit, before that counts
REROUTES, REROUTE_S = 5, 10.0
ALIGNED = 0.5  # radians


class UserControl:
    def __init__(
        self,
        world: World,
        radar: Radar,
        aerodromes: Aerodromes,
        stands: Callable[[Aerodrome], UserStand | None],
    ) -> None:
        """It serves the airports for which `stands` gives one."""
        self._world, self._radar, self._aerodromes, self._stands = world, radar, aerodromes, stands
        self._duty: Duty | None = None
        self._again: tuple[Callable[[], Duty], int, float] | None = (
            None  # a taxi request, its tries left, and when
        )
        self._has_landed = self._was_offered = False
        self._since_s = 0.0  # for what they seem to be doing
        radar.on_look.append(self._watch)

    @property
    def route(self) -> list[LatLon]:
        """What is left of their taxi route."""
        return self._duty.ahead if isinstance(self._duty, UserTaxi) else []

    @property
    def clearance(self) -> str:
        return self._duty.said if self._duty else ""

    @property
    def callsign(self) -> str:
        return words.callsign(str(self._world.properties.read(CALLSIGN) or "")) or USUAL_CALLSIGN

    def comes_next(self, aerodrome: Aerodrome) -> Request | None:
        plot = self._radar.plots.get(USER) if self._world.user_aircraft else None
        return self._next_request(aerodrome, plot) if plot else None

    def request(self, aerodrome: Aerodrome, what: Request | None, name: str | None) -> str:
        """`name` is a runway's or a stand's. Gives the answer, and where it is given. Raises FgaiError."""
        if not (self._world.user_aircraft and (plot := self._radar.plots.get(USER))):
            raise FgaiError("your aircraft is not known yet, or only hovers. Ask again when you fly or taxi.")
        user, what = self._user(), what or self._next_request(aerodrome, plot)
        if plot.pose.on_ground == (what == "landing") and what != "stand":
            raise FgaiError(
                "you are on the ground."
                if plot.pose.on_ground
                else "you are in the air. Request landing or a stand."
            )
        if plot.pose.on_ground and distance_m(plot.pose.position, aerodrome.layout.position) > AT_AIRPORT_M:
            raise FgaiError(f"you are not at {aerodrome.layout.icao}. Leave airport out.")
        if what == "stand" and not plot.pose.on_ground:
            booking = self._user_stand(aerodrome).ask(user.type, name)
            return f"{user.properties['callsign']}, expect stand {booking.stand.name}"

        def make() -> Duty:
            return self._new_duty(aerodrome, self._radar.plots[USER], what, name)

        try:
            duty = make()
        except NoRoute as error:
            raise FgaiError(
                f"there is no route from where you are: {error}. Move to a taxi line, or ask again later."
            ) from None
        self._begin(duty)
        self._again = (make, REROUTES, 0.0) if what in ("taxi", "stand") else None
        if isinstance(duty, UserLanding) and duty.asked:
            plot.asked_for = aerodrome.layout.icao, duty.asked
            if intent := intent_of(plot, aerodrome):
                plot.intent, time_s = intent, self._world.now_s + intent.soonest_s
                aerodrome.slots[USER] = Slot(RunwayUser(intent.runway, plot.type, True), time_s, time_s)
        duty.watch(plot)
        self._show()
        station = aerodrome.radio.station(aerodrome.layout, duty.role)
        return f"{station.name}, {words.frequency(station.mhz)}: {duty.said or 'stand by'}"

    def cancel(self) -> None:
        self._begin(None)
        self._again = None
        self._show()

    def _user(self) -> Vehicle:
        user = self._world.user_aircraft
        assert user
        user.properties["callsign"] = self.callsign
        return user

    def _user_stand(self, aerodrome: Aerodrome) -> UserStand:
        if not (stands := self._stands(aerodrome)):
            raise FgaiError(f"{aerodrome.layout.icao} has no traffic. Start it with: traffic auto")
        return stands

    def _begin(self, duty: Duty | None) -> None:
        if self._duty and not self._duty.is_over:
            self._duty.end()
        if plot := self._radar.plots.get(USER):
            plot.asked_for = None
        self._duty = duty

    def _next_request(self, aerodrome: Aerodrome, plot: Plot) -> Request:
        if not plot.pose.on_ground:
            return "landing"
        place, type_ = self._place(aerodrome, plot), self._user().type
        if stand_under(aerodrome.layout, place, type_):
            self._has_landed = False
            return "taxi" if aerodrome.endpoints.from_place(place, type_).costs_m else "pushback"
        return "stand" if self._has_landed else "take-off" if self._runway_here(aerodrome, plot) else "taxi"

    def _new_duty(self, aerodrome: Aerodrome, plot: Plot, what: Request, name: str | None) -> Duty:
        user, place = self._user(), self._place(aerodrome, plot)
        if what == "landing":
            return UserLanding(
                aerodrome, user, self._runways(aerodrome, plot, name, True)[0], "request landing"
            )
        if what in ("line-up", "take-off"):
            runway = (not name and self._runway_here(aerodrome, plot)) or self._runways(
                aerodrome, plot, name, False
            )[0]
            return UserTakeOff(aerodrome, user, runway, "ready for departure", waits=what == "line-up")
        if what == "stand" or (what == "taxi" and self._has_landed and not name):
            stands = self._user_stand(aerodrome)
            booking = stands.ask(user.type, name or stands.name or None, self._starts(aerodrome, place))
            assert booking.route_in
            route, booking.route_in = booking.route_in, None
            return UserTaxi(
                aerodrome, user, route, f"taxi to stand {booking.stand.name}", "request taxi to stand"
            )
        runways = self._runways(aerodrome, plot, name, False)
        junctions = aerodrome.router.junctions[runways[0]]
        if name and junctions.entries and not junctions.entry_costs_m(user.type):
            raise FgaiError(
                f"runway {runways[0].name} is too short for a {user.type.name}. Name another, or none."
            )
        route = aerodrome.stands.route_to_runway(user.type, self._starts(aerodrome, place), runways, USER)
        assert route.runway
        if route.pushed_m:
            push = route.until(route.pushed_m) if what == "pushback" else None
            clearance = f"pushback approved, face {facing(route.until(route.pushed_m))}"
            if push:
                return UserTaxi(aerodrome, user, push, clearance, "request pushback")
        elif what == "pushback":
            raise FgaiError("you need no pushback from here. Request taxi.")
        short = route.until(float(route.samples_m[max(Movement(USER, route, 0.0).holds_short_at, 1)]))
        onward = f"taxi to holding point runway {route.runway.name}"
        return UserTaxi(
            aerodrome,
            user,
            short,
            f"{clearance}, then {onward}" if route.pushed_m else onward,
            "request taxi",
        )

    def _starts(self, aerodrome: Aerodrome, place: Place) -> Starts:
        type_ = self._user().type
        stand = stand_under(aerodrome.layout, place, type_)
        return (
            aerodrome.endpoints.from_stand(stand, type_, place, USER)
            if stand
            else aerodrome.endpoints.from_place(place, type_)
        )

    def _place(self, aerodrome: Aerodrome, plot: Plot) -> Place:
        return Place.of(aerodrome.layout.plane, plot.pose.position, plot.pose.heading_deg, self._user().type)

    def _runways(
        self, aerodrome: Aerodrome, plot: Plot, name: str | None, lands: bool
    ) -> list[RunwayDirection]:
        """The one that is named; else the ATIS's first, if it suits."""
        if name:
            return strips_named(aerodrome.layout, name)
        runways = aerodrome.choices(plot.type, lands) or strips_named(aerodrome.layout, None)
        final = plot.intent.runway if plot.intent and plot.intent.leg == "final" else None
        return sorted(runways, key=lambda each: (each != final, each != aerodrome.runways.atis))

    def _runway_here(self, aerodrome: Aerodrome, plot: Plot) -> RunwayDirection | None:
        """That they are lined up on, or else one in use at whose first half they stand."""
        place, plan = self._place(aerodrome, plot), aerodrome.runways
        for runway in aerodrome.router.junctions:
            if runway.holds(place.point) and turn(place.direction, runway.start.direction) < ALIGNED:
                return runway
        for runway in filter(None, (plan.atis, plan.take_off, *plan.relievers)):
            seen = runway.start.sees(place.point)
            if runway.holds(place.point, AT_HOLD_M - 70.0) and seen.real < runway.length_m / 2:
                return runway
        return None

    def _watch(self) -> None:
        plot, duty = self._radar.plots.get(USER) if self._world.user_aircraft else None, self._duty
        if duty and not (
            plot
            and self._stands(duty.aerodrome)
            and self._aerodromes.open.get(duty.aerodrome.layout.icao) is duty.aerodrome
        ):
            return self.cancel()
        if plot and duty:
            duty.watch(plot)
            if duty.is_over:
                self._go_on(duty, plot)
        elif plot:
            self._offer(plot)
        if duty or self._duty:
            self._show()

    def _go_on(self, ended: Duty, plot: Plot) -> None:
        self._begin(None)
        self._since_s = self._world.now_s
        if isinstance(ended, UserLanding) and ended.has_landed:
            self._has_landed = self._was_offered = True
            with suppress(FgaiError):
                if ended.asked:
                    self.request(ended.aerodrome, "stand", None)
        elif not (isinstance(ended, UserTaxi) and ended.has_strayed):
            self._again = None

    def _offer(self, plot: Plot) -> None:
        """Unasked: another route to one who has strayed, and the runway to one who is about to use it."""
        now_s, served = (
            self._world.now_s,
            [each for each in self._aerodromes.open.values() if self._stands(each)],
        )
        if not plot.pose.on_ground:
            self._has_landed, self._was_offered, self._again = False, False, None
            aerodrome = next(
                (each for each in served if plot.intent and each.layout.icao == plot.intent.icao), None
            )
            self._since_s = self._since_s if aerodrome else now_s
            if aerodrome and now_s >= self._since_s + SURE_S:
                self._begin(UserLanding(aerodrome, self._user()))
        elif self._again and now_s >= self._again[2]:
            make, tries, _ = self._again
            self._again = (make, tries - 1, now_s + REROUTE_S) if tries else None
            with suppress(FgaiError):
                self._begin(make())
        elif near := [
            each for each in served if distance_m(each.layout.position, plot.pose.position) < AT_AIRPORT_M
        ]:
            runway = None if self._has_landed else self._runway_here(near[0], plot)
            self._was_offered &= runway is not None or self._has_landed
            is_on = runway and runway.holds(self._place(near[0], plot).point)
            self._since_s = self._since_s if runway and abs(plot.pose.speed_mps) < 0.5 else now_s
            if runway and not self._was_offered and (is_on or now_s >= self._since_s + READY_S):
                self._was_offered = True
                self._begin(UserTakeOff(near[0], self._user(), runway, ""))

    def _show(self) -> None:
        duty, show = self._duty, self._world.properties.show
        station = duty.aerodrome.radio.station(duty.aerodrome.layout, duty.role) if duty else None
        show(SHOWN + "clearance", self.clearance)
        show(SHOWN + "station", station.name if station else "")
        show(SHOWN + "frequency-mhz", station.mhz if station else 0.0)
