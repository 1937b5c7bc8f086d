"""Who goes first wherever two routes meet.

A new move is fitted into the gaps that the others leave, on one timetable that all of them could keep.
Only the order is kept of that: an aircraft may not enter a place until those before it there have left.
Every order agrees with one timetable, so no ring of waiting can form, however late anybody is.
"""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Indices
from fgai.geometry.points import Floats
from fgai.layout.runways import RunwayStrip
from fgai.surface.route import TaxiRoute
from fgai.surface.wake import wake_gap_s

HEADWAY_S = 11.0  # to see that a place is free and not to have slowed for it, or to start from rest
RUNWAY_SPARE_S = 4.0  # more, when planning, before an aircraft that lands
CLEARANCE_S = 18  # before touchdown, an aircraft has its runway or goes around
STALLED_S = 1e5  # how long an obstacle is taken to stay
NEVER_S = 1e9
WAKES_KEPT = 6  # of those that have finished


@dataclass(eq=False)
class Movement:
    """An aircraft or a vehicle on its route. One that lands is at sample -1 until it is cleared to."""

    name: str
    route: TaxiRoute
    start_s: float  # not before; for a landing, when it must be cleared
    formation: object = None  # the units of one need no wake spacing
    at: int = 0  # the last sample that it has reached
    committed: int = 0  # the sample that it can no longer stop short of
    next_s: float = 0.0  # when it could reach sample `at + 1`
    stalled_at: int | None = None  # the last sample before an obstacle that stays
    moment_s: float | None = None  # when it touched down or began its roll, once that is settled
    orders: "list[Order]" = field(default_factory=list)

    def __post_init__(self) -> None:
        route = self.route
        self.free_s = np.minimum(route.times_s, NEVER_S)
        self.moment = (
            0 if route.lands else max(int(route.samples_m.searchsorted(route.roll_from_m - 1e-6)), 1)
        )
        self.lead_s = CLEARANCE_S if route.lands else 0.0  # from sample `moment` to the moment itself
        if route.lands:
            self.at = self.committed = -1
            self.free_s[1:] += CLEARANCE_S

    @property
    def runway_gate(self) -> int:
        return int(self.route.hold_at[self.moment])

    @property
    def run_up_s(self) -> float:
        """From its runway gate to its moment."""
        return float(self.free_s[self.moment] - self.free_s[self.runway_gate]) + self.lead_s


class Order(NamedTuple):
    """The follower may not move to `gates[k]` until the leader has reached `needs[k]`. Both rise."""

    leader: Movement
    hold_at: list[int]
    needs: list[int]
    runway: str = ""
    wake_s: float = 0.0  # the least time from the leader's moment to the follower's


class Conflict(NamedTuple):
    """A stretch of a new move's samples, and the first and last of the other's that each touches."""

    other: Movement
    mine: Indices
    first: Indices
    last: Indices
    runway: str = ""
    wake_after_s: float = 0.0
    wake_before_s: float = 0.0


class Fit(NamedTuple):
    move: Movement
    times_s: Floats
    choices: list[tuple[Conflict, bool]]  # true where it goes second

    @property
    def late_s(self) -> float:
        """How much later than asked it starts."""
        return float(self.times_s[0] - self.move.start_s)

    @property
    def waits_s(self) -> float:
        """On the way."""
        return float(self.times_s[-2] - self.times_s[0] - self.move.free_s[-2])


Forecast = dict[Movement, Floats]


class Reservations:
    def __init__(self) -> None:
        self.moves: list[Movement] = []
        self._gone: deque[Movement] = deque(maxlen=WAKES_KEPT)

    def authority(self, move: Movement, now_s: float) -> tuple[int, Order | None]:
        """The last sample that it may move to, and the order that keeps it from the next."""
        last, binding = len(move.free_s) - 2, None
        for order in list(move.orders):
            leader, step = order.leader, bisect_right(order.needs, order.leader.at)
            if order.wake_s and now_s + move.run_up_s < (leader.moment_s or math.inf) + order.wake_s:
                gate = min(move.runway_gate, order.hold_at[0])
            elif step < len(order.hold_at):
                gate = order.hold_at[step]
            else:
                move.orders.remove(order)
                continue
            if gate <= last:
                last, binding = gate - 1, order
        return last, binding

    def forecast(
        self,
        now_s: float,
        pause_s: float = 0.0,
        without: Movement | None = None,
        paused: Container[Movement] | None = None,
    ) -> Forecast:
        """When each will reach each sample. The `paused`, or all on the ground, first wait for `pause_s`.

        Nobody waits for `without`, which is about to be replaced.
        """
        paused = self.moves if paused is None else paused
        earliest = {
            move: _earliest_s(move, now_s, pause_s if move.committed >= 0 and move in paused else 0.0)
            for move in self.moves
        }
        times = {move: _paced(move, bounds) for move, bounds in earliest.items()}
        changed = set(self.moves)
        while changed:  # ends, as the orders form no ring
            before, changed = changed, set()
            for move in self.moves:
                if any(order.leader in before or order.leader in changed for order in move.orders):
                    bounds = earliest[move]
                    for order in move.orders:
                        if order.leader is not without:
                            _hold(move, bounds, order, times)
                    paced = _paced(move, bounds)
                    if (paced - times[move]).max() > 0.01:
                        changed.add(move)
                    times[move] = paced
        return times

    def conflicts(self, move: Movement, instead_of: Movement | None = None) -> list[Conflict]:
        others = (other for other in self.moves if other is not move and other is not instead_of)
        found = [conflict for other in others for conflict in _conflicts(move, other)]
        return found + [conflict for other in self._gone for conflict in _in_turn(move, other)]

    def fit(self, move: Movement, conflicts: list[Conflict], forecast: Forecast, now_s: float) -> Fit | None:
        """The earliest timetable for `move` between the others. None if there is none."""
        bounds, second = _earliest_s(move, now_s, 0.0), [False] * len(conflicts)
        settled = False
        while not settled:
            times_s, settled = _paced(move, bounds), True
            for index, conflict in enumerate(conflicts):
                if not second[index] and not _is_first(move, times_s, conflict, forecast):
                    order = _order(move, conflict, second=True)
                    if order.hold_at[0] <= move.committed:
                        return None
                    second[index], settled = True, False
                    _hold(move, bounds, order, forecast, RUNWAY_SPARE_S * (order.hold_at[0] == 0))
                    times_s = _paced(move, bounds)
        if times_s[-2] > now_s + STALLED_S / 2:
            return None
        return Fit(move, times_s, list(zip(conflicts, second, strict=True)))

    def enter(self, fit: Fit, instead_of: Movement | None = None) -> None:
        """`instead_of` may be the move itself, which then has its orders replaced."""
        move = fit.move
        if instead_of:
            self.cancel(instead_of)
        self.moves.append(move)
        for conflict, second in fit.choices:
            (move if second else conflict.other).orders.append(_order(move, conflict, second))

    def cancel(self, move: Movement) -> None:
        """It will not go on: nobody waits for it any more."""
        self.moves.remove(move)
        move.orders = []
        for other in self.moves:
            other.orders = [order for order in other.orders if order.leader is not move]

    def finish(self, move: Movement) -> None:
        """It has left the ground or is on its stand. Its wake is still heeded by those ordered behind it."""
        self.moves.remove(move)
        move.at = move.committed = len(move.free_s)
        move.orders = []
        if move.moment_s is not None:
            self._gone.append(move)


def blocked_by(move: Movement, conflicts: list[Conflict]) -> set[Movement]:
    """Those that cannot go before it, since it stands in their way already."""
    return {each.other for each in conflicts if move.route.hold_at[each.mine[0]] <= move.committed}


def _earliest_s(move: Movement, now_s: float, pause_s: float) -> Floats:
    """For each sample, a time before which it will not be reached, others aside."""
    bounds = np.full(len(move.free_s), -NEVER_S)
    if move.at < 0 or move.next_s == 0.0:
        bounds[0] = move.start_s if move.at < 0 <= move.committed else max(move.start_s, now_s)
    elif move.at + 1 < len(bounds):
        bounds[move.at + 1] = move.next_s
    if pause_s and move.committed + 2 < len(bounds) and not _is_rolling(move):
        bounds[move.committed + 1] = _paced(move, bounds)[move.committed + 1] + pause_s
    if move.stalled_at is not None:
        bounds[max(move.stalled_at, move.at) + 1] = now_s + STALLED_S
    return bounds


def _is_rolling(move: Movement) -> bool:
    return any(first <= move.committed <= last for first, last in move.route.blocks)


def _paced(move: Movement, bounds: Floats) -> Floats:
    return np.maximum.accumulate(bounds - move.free_s) + move.free_s


def _moment_s(move: Movement, forecast: Forecast) -> float:
    return move.moment_s or float(forecast[move][move.moment]) + move.lead_s


def _hold(move: Movement, bounds: Floats, order: Order, forecast: Forecast, spare_s: float = 0.0) -> None:
    """Raise `bounds` to what an order asks."""
    leader, step = order.leader, bisect_right(order.needs, order.leader.at)
    if step < len(order.needs):
        hold_at = order.hold_at[step:]
        bounds[hold_at] = np.maximum(
            bounds[hold_at], forecast[leader][order.needs[step:]] + HEADWAY_S + spare_s
        )
    if order.wake_s and move.committed < (gate := move.runway_gate):
        after_s = _moment_s(leader, forecast) + order.wake_s - move.run_up_s
        bounds[gate] = max(bounds[gate], after_s + HEADWAY_S / 2 + spare_s)


def _is_first(move: Movement, times_s: Floats, conflict: Conflict, forecast: Forecast) -> bool:
    other = conflict.other
    hold_at = other.route.hold_at[conflict.first]
    if hold_at.min() <= other.committed:
        return False
    spare_s = RUNWAY_SPARE_S * (hold_at == 0)
    if (times_s[conflict.mine + 1] + HEADWAY_S + spare_s > forecast[other][hold_at]).any():
        return False
    if not conflict.wake_before_s:
        return True
    mine_s = times_s[move.moment] + move.lead_s
    return bool(mine_s + conflict.wake_before_s + HEADWAY_S / 2 + spare_s.max() <= _moment_s(other, forecast))


def _order(move: Movement, conflict: Conflict, second: bool) -> Order:
    if second:
        leader, hold_at, needs = conflict.other, move.route.hold_at[conflict.mine], conflict.last + 1
    else:
        leader, hold_at, needs = move, conflict.other.route.hold_at[conflict.first], conflict.mine + 1
    rising = np.lexsort((-needs, hold_at))
    hold_at, needs = hold_at[rising], np.maximum.accumulate(needs[rising])
    steps = np.diff(needs, prepend=-1) > 0
    wake_s = conflict.wake_after_s if second else conflict.wake_before_s
    return Order(leader, hold_at[steps].tolist(), needs[steps].tolist(), conflict.runway, wake_s)


def _conflicts(move: Movement, other: Movement) -> Iterator[Conflict]:
    route, theirs = move.route, other.route
    mine, touched = route.footprints.touching(theirs.footprints, max(move.at, 0), max(other.at, 0))
    if len(mine):
        starts = np.flatnonzero(np.diff(mine, prepend=-1))
        rows, first, last = mine[starts], touched[starts], touched[np.append(starts[1:], len(mine)) - 1]
        for run in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(rows) > 1) + 1):
            yield Conflict(other, rows[run], first[run], last[run])
    for zone, *stretch in _ahead(move):
        for other_zone, *other_stretch in _ahead(other):
            if zone is other_zone:
                yield _whole(other, stretch, other_stretch, zone.name)
    yield from _in_turn(move, other)


def _in_turn(move: Movement, other: Movement) -> Iterator[Conflict]:
    """Landings and take-offs on one runway, or on two that interfere."""
    route, theirs = move.route, other.route
    if route.runway and theirs.runway and route.runway.interferes_with(theirs.runway):
        stretch, other_stretch = _run(move), _run(other)
        if other.at > other_stretch[1]:  # only its wake is left, in which one may stand lined up
            stretch[0] = max(stretch[0], int(not route.lands))
        if move.at <= stretch[1]:
            conflict = _whole(other, stretch, other_stretch, route.runway.name)
            if move.formation and move.formation is other.formation and route.runway == theirs.runway:
                yield conflict
            else:
                after_s, before_s = wake_gap_s(theirs, route), wake_gap_s(route, theirs)
                yield conflict._replace(wake_after_s=after_s, wake_before_s=before_s)


def _ahead(move: Movement) -> Iterable[tuple[RunwayStrip, int, int]]:
    return (stretch for stretch in move.route.on_runways if stretch[2] >= move.at)


def _run(move: Movement) -> list[int]:
    """The samples of its landing or its take-off."""
    return list(move.route.blocks[0 if move.route.lands else -1])


def _whole(other: Movement, stretch: list[int], other_stretch: list[int], runway: str) -> Conflict:
    """Two stretches that exclude each other from end to end."""
    first, last = (np.full(2, index) for index in other_stretch)
    return Conflict(other, np.array(stretch), first, last, runway)
