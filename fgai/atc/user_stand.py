"""The stand that is kept free for the user: the one that they have asked for, or else a spare one."""

from contextlib import suppress

from fgai.atc.aerodrome import Aerodrome
from fgai.layout.model import Stand
from fgai.layout.stands import fits, kind_for
from fgai.surface.router import NoRoute, Starts
from fgai.surface.stand_book import Booking, StandNeeds
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.types import VehicleType
from fgai.world.world import USER

ON_M, LEFT_M = 40.0, 300.0
SEEK_S = 30.0
SPARES_FROM = 8  # where so many stands fit, one is kept though there is no user yet
USUAL_TYPE = "B738"  # stands in for a user whose type is not known


def likely_spare(aerodrome: Aerodrome, type_: VehicleType) -> Stand | None:
    """A stand of the size that will be kept, if any will."""
    fitting = [each for each in aerodrome.layout.stands if fits(each, type_) and not each.is_blocked]
    is_kept = aerodrome.world.user or sum(map(aerodrome.serves, fitting)) >= SPARES_FROM
    return min(fitting, key=lambda stand: stand.radius_m, default=None) if is_kept else None


class UserStand:
    def __init__(self, aerodrome: Aerodrome) -> None:
        self._aerodrome = aerodrome
        self._booking: Booking | None = None
        self._reached = False
        self._spare: Booking | None = None
        self._seek_s = 0.0

    @property
    def name(self) -> str:
        return self._booking.stand.name if self._booking else ""

    def ask(self, type_: VehicleType, name: str | None, starts: Starts | None = None) -> Booking:
        """The named stand or the best, in place of the last, with a route from `starts`. Raises FgaiError."""
        aerodrome = self._aerodrome
        stand = None if name is None else aerodrome.layout.stand(name)
        holder = stand and aerodrome.stands.bookings.get(stand.name)
        if stand and holder and holder.name != USER:
            raise FgaiError(f'"{holder.name}" has stand "{stand.name}". Choose another, or name none.')
        try:
            booking = aerodrome.stands.book(USER, type_, StandNeeds(kind_for(type_)), starts, only=stand)
        except NoRoute:
            if starts:
                raise
            which = f'stand "{stand.name}" has no' if stand else "no free stand has"
            raise FgaiError(
                f"{which} room for a span of {type_.span_m:.0f} m now. Ask again later."
            ) from None
        self.close()
        self._booking, self._reached = booking, False
        aerodrome.stands.hold(booking)
        return booking

    def give_up(self) -> None:
        if self._booking:
            self._aerodrome.stands.release(self._booking)
        self._booking = None

    def close(self) -> None:
        self.give_up()
        self._free_spare()

    def watch(self, type_: VehicleType) -> None:
        """The one that was asked for is given up once the user has been there and left."""
        user, now_s = self._aerodrome.world.user, self._aerodrome.world.now_s
        if not self._booking and now_s >= self._seek_s:
            self._seek_s = now_s + SEEK_S
            if likely_spare(self._aerodrome, type_):
                self._keep_spare(type_)
        if self._booking and user:
            away_m = distance_m(user.position, self._booking.stand.position)
            self._reached |= away_m < ON_M and user.on_ground
            if self._reached and away_m > LEFT_M:
                self.give_up()

    def _keep_spare(self, type_: VehicleType) -> None:
        """The stand that the user is on, or else the best."""
        aerodrome, user, spare = self._aerodrome, self._aerodrome.world.user, self._spare
        stands, under = aerodrome.layout.stands, None
        if user and user.on_ground:
            under = next((s for s in stands if distance_m(user.position, s.position) < s.radius_m), None)
        if not (spare and spare.type.span_m == type_.span_m and under in (None, spare.stand)):
            with suppress(NoRoute):
                booking = aerodrome.stands.book(
                    USER,
                    type_,
                    StandNeeds(kind_for(type_)),
                    None,
                    (),
                    lambda outline: not aerodrome.user_of(outline, USER),
                    under,
                )
                self._free_spare()
                aerodrome.stands.hold(booking)
                self._spare = booking

    def _free_spare(self) -> None:
        if self._spare:
            self._aerodrome.stands.release(self._spare)
        self._spare = None
