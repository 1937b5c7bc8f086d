"""The stand that is kept free for the user."""

from fgai.airport.planning.router import NoRoute
from fgai.traffic.control.apron import Booking
from fgai.traffic.control.tower import Aerodrome
from fgai.traffic.schedule.visit import Visit
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.types import VehicleType
from fgai.world.world import USER

ON_M, LEFT_M = 40.0, 300.0
GA_SPAN_M = 18.0


class UserStand:
    def __init__(self, tower: Aerodrome) -> None:
        self._tower = tower
        self._booking: Booking | None = None
        self._reached = False

    @property
    def name(self) -> str:
        return self._booking.stand.name if self._booking else ""

    def ask(self, type_: VehicleType, name: str | None) -> Booking:
        """The named stand or the best one, in place of the one before. Raises FgaiError."""
        tower = self._tower
        stand = None if name is None else tower.airport.stand(name)
        holder = stand and tower.apron.bookings.get(stand.name)
        if stand and holder and holder is not self._booking:
            raise FgaiError(f'"{holder.name}" has stand "{stand.name}". Choose another, or name none.')
        visit = Visit(type_, None, None, stand_type="ga" if type_.span_m < GA_SPAN_M else "gate")
        try:
            booking = tower.apron.book(USER, visit, None, [], instead_of=self._booking, only=stand)
        except NoRoute:
            which = f'stand "{stand.name}" has no' if stand else "no free stand has"
            raise FgaiError(
                f"{which} room for a span of {type_.span_m:.0f} m now. Ask again later."
            ) from None
        self.give_up()
        self._booking, self._reached = booking, False
        tower.apron.hold(booking)
        return booking

    def give_up(self) -> None:
        if self._booking:
            self._tower.apron.release(self._booking)
        self._booking = None

    def watch(self) -> None:
        """It is given up once the user has been there and left."""
        if self._booking and (user := self._tower.world.user):
            away_m = distance_m(user.position, self._booking.stand.position)
            self._reached |= away_m < ON_M and user.on_ground
            if self._reached and away_m > LEFT_M:
                self.give_up()
