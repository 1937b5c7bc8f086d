"""Shares out the runways in use among timetabled flights: each gets the one on which it is through soonest.

Times far ahead would be wrong when they came, so beyond those flights wait, and the one that came first
goes first, whether it is to land or to take off.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fgai.atc.participant import IN_LINE, Participant
from fgai.atc.runway_plan import RunwayPlan
from fgai.layout.runways import RunwayDirection
from fgai.motion.terminal.approach import ENTRY_S
from fgai.surface.forecast import moment_s
from fgai.surface.reservations import Reservations
from fgai.surface.router import NoRoute
from fgai.surface.surface import Surface
from fgai.surface.wake import RunwayUser, wake_gap_s

AHEAD_S = 720.0  # a runway time is given no further ahead,
LEAST_DELAY_S = 120.0  # unless it is within this of the soonest possible
ASK_AGAIN_S = 15.0
# Rough figures, by which runways are compared.
START_UP_S, TAXI_MPS, LONGEST_TAXI_S = 150.0, 7.0, 600.0
LANDING_TAKES_S, TAKE_OFF_TAKES_S, SPARE_S = 62.0, 58.0, 4.0
TAXI_WEIGHT = 0.5  # against a second of waiting


class BookedUp(NoRoute):
    """No runway has a time to give out yet."""


class _Waiter(NamedTuple):
    since_s: float
    asked_s: float
    runways: list[RunwayDirection]


class RunwayQueue:
    def __init__(self, surface: Surface, plan: RunwayPlan, reservations: Reservations) -> None:
        self._surface, self._plan, self._reservations = surface, plan, reservations
        self._waiting: dict[Participant, _Waiter] = {}
        self._booked: list[tuple[float, RunwayUser, str]] = []
        self._booked_by: object = None

    def assign(
        self, aircraft: Participant, runways: Sequence[RunwayDirection], lands: bool, now_s: float
    ) -> list[RunwayDirection]:
        """The same runways, with the one that it is to have first. Raises BookedUp."""
        since_s = own.since_s if (own := self._waiting.pop(aircraft, None)) else now_s
        self._waiting = {
            key: each for key, each in self._waiting.items() if each.asked_s > now_s - 2 * ASK_AGAIN_S
        }
        open_ = self._plan.shared(runways, aircraft.type, lands)
        before = [
            runway for each in self._waiting.values() if each.since_s < since_s for runway in each.runways
        ]
        costs_s, leader = {}, ""
        for runway, cost_s in open_.items():
            taxi_s = self._taxi_s(aircraft, runway, lands)
            soonest_s = now_s + (ENTRY_S if lands else START_UP_S + min(taxi_s, LONGEST_TAXI_S))
            time_s, leader, is_last = self._first_gap(
                RunwayUser(runway, aircraft.type, lands), soonest_s, now_s
            )
            jumps_queue = is_last and any(map(runway.interferes_with, before))
            if time_s <= max(now_s + AHEAD_S, soonest_s + LEAST_DELAY_S) and not jumps_queue:
                costs_s[runway] = time_s - soonest_s + TAXI_WEIGHT * taxi_s + cost_s
        if open_ and not costs_s:
            self._waiting[aircraft] = _Waiter(since_s, now_s, list(open_))
            after = f', after "{leader}"' * bool(leader)
            raise BookedUp(f"{IN_LINE} {'land' if lands else 'take off'}{after}", leader)
        return sorted(runways, key=lambda runway: costs_s.get(runway, math.inf))

    @property
    def inbound_s(self) -> float:
        """From the edge of the airspace to a stand, on average over the runways that may be given."""
        taxi_m = [m for each in self._plan.relievers if (m := self._surface.taxi_m.get((each, True)))]
        return ENTRY_S + min(sum(taxi_m) / max(len(taxi_m), 1) / TAXI_MPS, LONGEST_TAXI_S)

    def _taxi_s(self, aircraft: Participant, runway: RunwayDirection, lands: bool) -> float:
        stands_m = self._surface.stands_m.get((runway, lands), {})
        if aircraft.booking and not lands:
            return stands_m.get(aircraft.booking.stand.name, 1e6) / TAXI_MPS
        return self._surface.taxi_m.get((runway, lands), 0.0) / TAXI_MPS

    def _first_gap(self, user: RunwayUser, time_s: float, now_s: float) -> tuple[float, str, bool]:
        """Its time, whom it then follows, and whether nobody follows it."""
        if self._booked_by != (made_from := (now_s, self._reservations.moves[-1:])):
            forecast, self._booked_by = self._reservations.forecast(now_s), made_from
            booked = (
                (moment_s(run, times_s), run.user, move.name)
                for move, times_s in forecast.items()
                for run in move.runs
            )
            self._booked = sorted(
                (each for each in booked if each[0] < now_s + 5 * AHEAD_S), key=lambda each: each[0]
            )
        leader, is_last = "", True
        for booked_s, other, name in self._booked:
            if (after_s := gap_s(other, user)) and time_s + gap_s(user, other) > booked_s:
                time_s, leader = max(time_s, booked_s + after_s), name
            elif after_s:
                is_last = False
        return time_s, leader, is_last


def gap_s(leader: RunwayUser, follower: RunwayUser) -> float:
    """From the one's moment on its runway to the other's, at the least. 0 if they need not take turns."""
    wake_s = wake_gap_s(leader, follower) if leader.runway.shares_wake_with(follower.runway) else 0.0
    if not (leader.needs(follower.runway) or follower.needs(leader.runway)):
        return wake_s
    takes_s = LANDING_TAKES_S + 15.0 * follower.lands if leader.lands else TAKE_OFF_TAKES_S
    return max(wake_s + SPARE_S, takes_s)
