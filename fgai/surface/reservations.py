"""Who goes first wherever two routes meet.

A new move is fitted into the gaps that the others leave, on one timetable that all of them could keep.
Only the order is kept of that: an aircraft may not enter a place until those before it there have left.
Every order agrees with one timetable, so no ring of waiting can form, however late anybody is.
"""

import math
from bisect import bisect_right
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Indices
from fgai.geometry.points import Floats
from fgai.surface.conflicts import Conflict, conflicts, runway_turns
from fgai.surface.forecast import STALLED_S, Forecast, after_wake_s, earliest_s, forecast, paced
from fgai.surface.movement import Movement, Order

RUNWAY_SPARE_S = 4.0  # when planning, before an aircraft that lands
WAKE_LASTS_S = 600.0  # longer than any wake gap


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


class Reservations:
    def __init__(self) -> None:
        self.moves: list[Movement] = []
        self.cross_together = False  # a crowded airport cannot keep a runway to one that only crosses it
        self.gone: dict[Movement, float] = {}  # finished, each with the last moment of its runs

    def authority(self, move: Movement, now_s: float) -> tuple[int, Order | None]:
        """The last sample that it may move to, and the order that keeps it from the next."""
        last, binding = len(move.free_s) - 2, None
        for order in move.orders:
            wake, step = order.wake, bisect_right(order.needs, order.leader.at)
            gates = order.hold_at[step : step + 1]
            if (
                wake
                and now_s + max(wake.follower.lead_s, 0.0) < (wake.leader.moment_s or math.inf) + wake.seconds
            ):
                gates.append(wake.follower.gate)
            if not gates:
                move.orders = tuple(each for each in move.orders if each is not order)
                continue
            gate = min(gates)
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
        return forecast(self.moves, now_s, pause_s, self.moves if paused is None else paused, without)

    def conflicts(self, move: Movement, instead_of: Movement | None = None) -> list[Conflict]:
        others = (other for other in self.moves if other is not move and other is not instead_of)
        found = [conflict for other in others for conflict in conflicts(move, other, self.cross_together)]
        return found + [conflict for other in self.gone for conflict in runway_turns(move, other)]

    def fit(self, move: Movement, conflicts: list[Conflict], forecast: Forecast, now_s: float) -> Fit | None:
        """The earliest timetable for `move` between the others. None if there is none."""
        bounds, second = earliest_s(move, now_s, 0.0), [False] * len(conflicts)
        settled = False
        while not settled:
            times_s, settled = paced(move, bounds), True
            for index, conflict in enumerate(conflicts):
                if not second[index] and not _is_first(move, times_s, conflict, forecast):
                    order = conflict.behind = conflict.behind or _order(move, conflict, second=True)
                    if order.hold_at[0] <= move.committed:
                        return None
                    second[index], settled = True, False
                    _hold(move, bounds, order, forecast, RUNWAY_SPARE_S * (order.hold_at[0] == 0))
                    times_s = paced(move, bounds)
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
            follower = move if second else conflict.other
            follower.orders += (_order(move, conflict, second),)

    def cancel(self, move: Movement) -> None:
        """It will not go on: nobody waits for it any more."""
        self.moves.remove(move)
        move.drop_orders()
        for other in (each for each in self.moves if any(order.leader is move for order in each.orders)):
            other.orders = tuple(order for order in other.orders if order.leader is not move)

    def finish(self, move: Movement) -> None:
        """It has left the ground or is on its stand. Its wake is still heeded by those ordered behind it."""
        self.moves.remove(move)
        move.at = move.committed = len(move.free_s)
        move.drop_orders()
        if moments_s := [run.moment_s for run in move.runs if run.moment_s is not None]:
            since_s = max(moments_s) - WAKE_LASTS_S
            self.gone = {each: moment_s for each, moment_s in self.gone.items() if moment_s > since_s}
            self.gone[move] = max(moments_s)


def blocked_by(move: Movement, conflicts: list[Conflict]) -> set[Movement]:
    """Those that cannot go before it, since it stands in their way already."""
    return {each.other for each in conflicts if move.route.hold_at[each.mine[0]] <= move.committed}


def _hold(move: Movement, bounds: Floats, order: Order, forecast: Forecast, spare_s: float = 0.0) -> None:
    """Raise `bounds` to what an order asks."""
    leader, step = order.leader, bisect_right(order.needs, order.leader.at)
    if step < len(order.needs):
        gates = order.hold_at[step:]
        after_s = forecast[leader][order.needs[step:]] + move.headways_s[gates] + spare_s
        bounds[gates] = np.maximum(bounds[gates], after_s)
    if (wake := order.wake) and move.committed < (gate := wake.follower.gate):
        bounds[gate] = max(bounds[gate], after_wake_s(wake, forecast.get(leader)) + spare_s / 2)


def _others_gates(move: Movement, conflict: Conflict) -> Indices:
    """An aircraft waits for its tug to leave wherever it stands, even on a runway.

    Those who queue behind it give up the room that they hold ahead, or they would shut the tug in.
    """
    other = conflict.other
    gates = other.route.hold_at[conflict.first]
    if move.serves == other.name:
        return np.maximum(gates, other.committed + 1)
    if move.serves and 0 <= other.at == other.committed:
        return np.maximum(gates, np.minimum(conflict.first, other.committed + 1))
    return gates


def _is_first(move: Movement, times_s: Floats, conflict: Conflict, forecast: Forecast) -> bool:
    other, hold_at = conflict.other, _others_gates(move, conflict)
    if hold_at.min() <= other.committed:
        return False
    spare_s = RUNWAY_SPARE_S * (hold_at == 0)
    if (times_s[conflict.mine + 1] + other.headways_s[hold_at] + spare_s > forecast[other][hold_at]).any():
        return False
    if not (wake := conflict.wake_before):
        return True
    return bool(after_wake_s(wake, times_s) + spare_s.max() / 2 <= forecast[other][wake.follower.gate])


def _order(move: Movement, conflict: Conflict, second: bool) -> Order:
    if second:
        leader, hold_at, needs = conflict.other, move.route.hold_at[conflict.mine], conflict.last + 1
    else:
        leader, hold_at, needs = move, _others_gates(move, conflict), conflict.mine + 1
    rising = np.lexsort((-needs, hold_at))
    hold_at, needs = hold_at[rising], np.maximum.accumulate(needs[rising])
    steps = np.concatenate(([True], needs[1:] > needs[:-1]))
    wake = conflict.wake_after if second else conflict.wake_before
    return Order(leader, hold_at[steps].tolist(), needs[steps].tolist(), conflict.runway, wake)
