"""The user's pushback or taxi. It has a place in the order for as long as they keep to it."""

import math

import numpy as np

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.clearances import fitted
from fgai.atc.participant import Participant
from fgai.atc.procedures import TerrainPending
from fgai.atc.radar.plots import Plot
from fgai.atc.radio import words
from fgai.atc.user.duty import Duty
from fgai.atc.user.markers import Markers
from fgai.atc.user.runway import AT_HOLD_M
from fgai.surface.movement import Movement, Order
from fgai.surface.route import TaxiRoute
from fgai.surface.router import NoRoute
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon

STRAYS_M, THERE_M = 45.0, 12.0
BACK_M, AHEAD_M = 30.0, 200.0  # of the route, in which the user is sought
MOVES_UP_S = 25.0  # at rest well short of where they are to hold, before they are told to go on
DAWDLES_S, GIVES_UP_S, RETRY_S = 75.0, 900.0, 6.0  # at rest with the way free
MOVING_MPS, BRAKING_MPS2, NOTICE_S, WARNS_M = 0.5, 1.0, 6.0, 70.0
SHOWN_EVERY_M = 15


class UserTaxi(Duty):
    def __init__(
        self, aerodrome: Aerodrome, user: Vehicle, route: TaxiRoute, clearance: str, request: str
    ) -> None:
        super().__init__(aerodrome, user, request)
        self.route, self.has_strayed, self.has_arrived = route, False, False
        self._clearance, self._is_cleared = clearance, False
        self._markers = Markers(aerodrome.world)
        self._move: Movement | None = None
        self._along_m = self._from_m = 0.0  # of the user, and of their movement's start
        self._moved_s = self._retry_s = aerodrome.world.now_s
        self._has_dawdled = False
        self._held = -1, 0.0  # the sample short of which they were told to hold, and until when that stands

    @property
    def ahead(self) -> list[LatLon]:
        points = self.route.points[self.route.along_m.searchsorted(self._along_m) :: SHOWN_EVERY_M].tolist()
        return [
            self.aerodrome.layout.plane.to_latlon(each.real, each.imag)
            for each in (*points, self.route.points[-1])
        ]

    def watch(self, plot: Plot) -> None:
        route, now_s, speed_mps = self.route, self.aerodrome.world.now_s, abs(plot.pose.speed_mps)
        near = slice(*route.along_m.searchsorted([self._along_m - BACK_M, self._along_m + AHEAD_M]))
        off_m = np.abs(route.points[near] - self.place(plot).point)
        self._along_m = max(self._along_m, float(route.along_m[near][off_m.argmin()]))
        self._moved_s = now_s if speed_mps > MOVING_MPS else self._moved_s
        self.has_strayed = bool(off_m.min() > STRAYS_M) and plot.pose.on_ground
        self.has_arrived = self._along_m > route.length_m - THERE_M and not self.has_strayed
        if (
            self.has_strayed
            or self.has_arrived
            or not plot.pose.on_ground
            or now_s > self._moved_s + GIVES_UP_S
        ):
            return self.end()
        if not self._move and now_s >= self._retry_s and (speed_mps > MOVING_MPS or not self._has_dawdled):
            self._reserve()
        if self._move:
            limit_m = self._direct(self._move, speed_mps)
        else:
            limit_m = route.length_m if self._has_dawdled else self._along_m
        limit = route.place(limit_m).ahead(-route.type.main_gear_forward_m)
        if any(each.holds(limit, AT_HOLD_M) for each in self.aerodrome.router.junctions):
            self.aerodrome.surveillance.limits[self.user.id] = limit
        self._markers.show(self.aerodrome, route, self._along_m, limit_m)

    def end(self) -> None:
        self._cancel()
        self._markers.clear()
        super().end()

    def _reserve(self) -> None:
        aerodrome = self.aerodrome
        self._retry_s, self._has_dawdled = aerodrome.world.now_s + RETRY_S, False
        try:
            rest = self.route.rest(self._along_m) if self._along_m else self.route
            participant = Participant(aerodrome.world, self.user)
            participant.has_no_tug = True
            fit = fitted(aerodrome, participant, rest)
            aerodrome.reservations.enter(fit)
            self._move, self._from_m, self._moved_s = fit.move, self._along_m, aerodrome.world.now_s
        except TerrainPending:
            self._retry_s = aerodrome.world.now_s
        except NoRoute:
            self.tell("hold", "ground", "hold position", "holding")

    def _cancel(self) -> None:
        if move := self._move:
            self.aerodrome.reservations.cancel(move)
        self._move = None

    def _direct(self, move: Movement, speed_mps: float) -> float:
        """Gives how far along the route they may go."""
        now_s, route, along_m = self.aerodrome.world.now_s, move.route, self._along_m - self._from_m
        last, order = self.aerodrome.reservations.authority(move, now_s)
        limit_m, halt_m = float(route.samples_m[max(last, 0)]), along_m + speed_mps**2 / (2 * BRAKING_MPS2)
        move.at = max(min(int(route.samples_m.searchsorted(along_m, "right")) - 1, last), move.at)
        move.committed = max(
            min(int(route.samples_m.searchsorted(halt_m + NOTICE_S * speed_mps)), last), move.at
        )
        move.next_s = now_s + (2.0 if speed_mps > MOVING_MPS else 2 * NOTICE_S)
        is_held = order is not None and limit_m < max(halt_m + NOTICE_S * speed_mps + WARNS_M, route.pushed_m)
        is_held |= order is not None and last == self._held[0] and now_s < self._held[1]
        if is_held and (speed_mps > MOVING_MPS or last != self._held[0]):
            self._held = last, now_s + MOVES_UP_S
        self._moved_s = now_s if is_held else self._moved_s
        if along_m > limit_m + THERE_M or now_s > self._moved_s + DAWDLES_S:  # the others then only look out
            self._cancel()
            self._has_dawdled, self._retry_s = along_m <= limit_m + THERE_M, now_s
        elif order and is_held and (self._is_cleared or limit_m < along_m + THERE_M or route.pushed_m):
            self._hold(order, route, last)
        else:
            self._go_on(route, along_m, last)
        return self._from_m + (limit_m if order else route.length_m)

    def _hold(self, order: Order, route: TaxiRoute, last: int) -> None:
        runway = next(
            (zone.name for zone, first, _ in route.on_runways if route.hold_at[first] == last + 1), ""
        )
        hold = f"hold short of runway {runway.partition('/')[0]}" if runway else "hold position"
        give_way = f", give way to the {words.type_name(order.leader.route.type)}" * (not runway)
        self.tell("hold", "ground", hold + give_way, hold.replace("hold", "holding"))

    def _go_on(self, route: TaxiRoute, along_m: float, last: int) -> None:
        gates = ((zone, int(route.hold_at[first])) for zone, first, _ in route.on_runways)
        near = (
            each
            for each in gates
            if each[1] <= last and 0.0 < route.samples_m[each[1]] - along_m < 2 * WARNS_M
        )
        zone, gate = next(near, (None, 0))
        if not self._is_cleared:
            self.tell("go", "ground", self._clearance)
        elif zone:
            self.tell(f"cross {gate}", "ground", f"cross runway {zone.name.partition('/')[0]}")
        elif self._told == "hold":
            self.tell("go", "ground", "continue taxi")
        self._is_cleared = True


def facing(push: TaxiRoute) -> str:
    quarter = round(push.place(push.length_m).angle / (math.pi / 2)) % 4
    return ("east", "north", "west", "south")[quarter]
