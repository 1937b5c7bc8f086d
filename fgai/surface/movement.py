"""An aircraft or a vehicle on its route, and whom it must let go first."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Indices
from fgai.surface.route import TaxiRoute
from fgai.surface.wake import RunwayUser

HEADWAY_S = 11.0  # to see that a place is free and not to have slowed for it, or to start from rest
ROLL_HEADWAY_S, LANDING_HEADWAY_S = 6.0, 4.0  # the same for one that is lined up, and one on its final
CLEARANCE_S = 14  # before touchdown, an aircraft has its runway or goes around
NEVER_S = 1e9


@dataclass(eq=False)
class Run:
    """A landing or a take-off. Its moment is the touchdown, or the start of the roll."""

    user: RunwayUser
    first: int  # of the samples on which it has the runway
    last: int
    sample: int  # of its moment
    gate: int  # the sample that it may not move to before its turn
    lead_s: float  # from there to its moment
    moment_s: float | None = None  # once that is settled

    @property
    def lines_up(self) -> bool:
        """It may wait on the runway."""
        return self.gate > self.sample


@dataclass(eq=False)
class Movement:
    """One that lands is at sample -1 until it is cleared to."""

    name: str
    route: TaxiRoute
    start_s: float  # not before; for a landing, when it must be cleared
    formation: object = None  # the units of one need no wake spacing
    serves: str = ""  # an aircraft at rest, of which it keeps clear more closely than footprints allow
    at: int = 0  # the last sample that it has reached
    committed: int = 0  # the sample that it can no longer stop short of
    next_s: float = 0.0  # when it could reach sample `at + 1`
    stalled_at: int | None = None  # the last sample before an obstacle that stays
    orders: "tuple[Order, ...]" = ()

    def __post_init__(self) -> None:
        route, runway = self.route, self.route.runway
        self.free_s = np.minimum(route.times_s, NEVER_S)
        self.headways_s = np.full(len(self.free_s), HEADWAY_S)
        self.runs: list[Run] = []
        self._steps: tuple[object, Steps] | None = None
        if runway and route.lands:
            self.at = self.committed = -1
            self.free_s[1:] += CLEARANCE_S
            self.headways_s[0] = LANDING_HEADWAY_S
            crosses = tuple(zone for zone, first, _ in route.on_runways if not route.hold_at[first])
            user = RunwayUser(runway, route.type, True, crosses)
            self.runs.append(Run(user, *route.blocks[0], 0, 0, CLEARANCE_S))
        if runway and route.takes_off:
            gate, user = int(route.hold_at[route.lined_up + 1]), RunwayUser(runway, route.type, False)
            lead_s = float(self.free_s[route.lined_up] - self.free_s[gate])
            self.headways_s[gate] = min(self.headways_s[gate], ROLL_HEADWAY_S)
            self.runs.append(Run(user, *route.blocks[-1], route.lined_up, gate, lead_s))

    @property
    def steps(self) -> "Steps":
        if not self._steps or self._steps[0] is not self.orders:
            orders = self.orders
            self._steps = (
                orders,
                Steps(
                    [order.leader for order in orders],
                    [len(order.needs) for order in orders],
                    np.array([gate for order in orders for gate in order.hold_at], np.intp),
                    np.array([need for order in orders for need in order.needs], np.intp),
                    [(order.leader, order.wake) for order in orders if order.wake],
                ),
            )
        return self._steps[1]

    def drop_orders(self) -> None:
        """With their steps, through which it would keep its leaders in memory, and they theirs."""
        self.orders, self._steps = (), None

    @property
    def holds_short_at(self) -> int:
        """The last sample before the runway that it takes off from."""
        return int(self.route.hold_at[self.route.lined_up]) - 1


class Wake(NamedTuple):
    leader: Run
    follower: Run
    seconds: float  # the least from the one's moment to the other's


class Order(NamedTuple):
    """The follower may not move to `hold_at[k]` until the leader has reached `needs[k]`. Both rise."""

    leader: Movement
    hold_at: list[int]
    needs: list[int]
    runway: str = ""
    wake: Wake | None = None


class Steps(NamedTuple):
    """All of a movement's orders, end to end."""

    leaders: list[Movement]
    counts: list[int]  # of each order's steps
    hold_at: Indices
    needs: Indices
    wakes: list[tuple[Movement, Wake]]
