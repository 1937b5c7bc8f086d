"""The user's take-off and landing: each has a slot, and is cleared once the runway is free."""

import math

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.radar.plots import Plot
from fgai.atc.radio import words
from fgai.atc.runway_queue import gap_s
from fgai.atc.slots import Slot, first_free_s
from fgai.atc.user.duty import Duty
from fgai.layout.runways import RunwayDirection
from fgai.surface.movement import Movement
from fgai.surface.wake import RunwayUser, wake_class, wake_gap_s
from fgai.world.entity import Vehicle
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.world import USER

LINES_UP_S, ROLLS_S = (
    60.0,
    15.0,
)  # that a person may take to begin their roll: from the holding point, and lined up
AWAY_M, AIRLINER_S = 3200.0, 40.0
LONGEST_WAIT_S = 200.0  # then the arrivals make room
LAPSES_S, CANCELS_S = 90.0, 65.0  # if they have not entered: after the clearance, and before an arrival
AT_HOLD_M, QUEUE_M, AIRBORNE_M = 220.0, 200.0, 150.0
TOWER_S, CLEARED_S, GOES_AROUND_S, BEHIND_S = 170.0, 75.0, 14.0, 20.0
FORGETS_S, LEFT_M = 40.0, 130_000.0


def occupant(aerodrome: Aerodrome, runway: RunwayDirection) -> Movement | None:
    """One that is on it or on one that crosses it, or can no longer stop short."""
    zones = {
        aerodrome.surveillance.zone_of(each)
        for each in aerodrome.router.junctions
        if each.interferes_with(runway)
    }
    own = aerodrome.surveillance.zone_of(runway)
    for move in aerodrome.reservations.moves:
        for zone, first, last in move.route.on_runways if move.name != USER else ():
            has_run = any(first <= run.sample <= last for run in move.runs)
            if (
                (zone is own or (zone in zones and has_run))
                and move.route.hold_at[first] <= move.committed
                and move.at <= last
            ):
                return move
    return None


def _slowness_s(departure: RunwayUser) -> float:
    """How much longer than an airliner it takes to get away from an arrival behind it."""
    return max(AWAY_M / (departure.type.approach_speed_kt * MPS_PER_KT) - AIRLINER_S, 0.0)


class UserTakeOff(Duty):
    def __init__(
        self, aerodrome: Aerodrome, user: Vehicle, runway: RunwayDirection, request: str, waits: bool = False
    ) -> None:
        """With `waits` they are to line up first, and be cleared from there."""
        super().__init__(aerodrome, user, request)
        self.runway, self._waits, self._since_s = runway, waits, aerodrome.world.now_s
        self._cleared_s: float | None = None  # to enter

    def watch(self, plot: Plot) -> None:
        aerodrome, runway, now_s = self.aerodrome, self.runway, self.aerodrome.world.now_s
        own, point = RunwayUser(runway, plot.type, False), self.place(plot).point
        if not plot.pose.on_ground:
            self._release()
            if plot.pose.alt_m > aerodrome.ground_m + AIRBORNE_M:
                calls.hand_over(aerodrome, self.user, "tower", "departure")
                self.end()
            return
        is_on = runway.holds(point)
        ready_s = max(ROLLS_S if is_on else LINES_UP_S, self._wake_s(own) - now_s + ROLLS_S)
        landings = [
            each
            for each in (*aerodrome.landings(), *aerodrome.slots.values())
            if each.user.lands and gap_s(own, each.user)
        ]
        next_s = min((each.first_s for each in landings), default=math.inf)
        if not (is_on or runway.holds(point, AT_HOLD_M)):
            self._release()
            self._since_s = now_s
            self.tell("far", "tower", f"report ready at holding point runway {runway.name}", "wilco")
        elif (
            self._cleared_s is not None
            and not is_on
            and (now_s > self._cleared_s + LAPSES_S or next_s < now_s + CANCELS_S)
        ):
            self.tell(
                "cancel", "tower", "hold position, cancel take-off, I say again, cancel take-off", "holding"
            )
            self.end() if now_s > self._cleared_s + LAPSES_S else self._release()
        elif self._cleared_s is not None:
            self._keep_slot(own, now_s if now_s < self._cleared_s + 2 * LAPSES_S else -math.inf, ready_s)
            self._clear(own, is_on)
        elif is_on or not (
            self._leader(point)
            or occupant(aerodrome, runway)
            or next_s < now_s + ready_s + _slowness_s(own) + gap_s(own, own._replace(lands=True))
        ):
            self._cleared_s = now_s
            aerodrome.surveillance.clear(USER, runway)
            self.watch(plot)
        else:
            gaps = [each._replace(first_s=each.first_s - ready_s - _slowness_s(own)) for each in landings]
            self._keep_slot(
                own, max(min(first_free_s(gaps, own, now_s), self._since_s + LONGEST_WAIT_S), now_s), ready_s
            )
            leader = self._leader(point)
            why = f"behind the {words.type_name(leader.route.type)}" if leader else "traffic"
            self.tell(
                "hold",
                "tower",
                f"hold short of runway {runway.name}, {why}",
                f"holding short of runway {runway.name}",
            )

    def end(self) -> None:
        self._release()
        super().end()

    def _release(self) -> None:
        self._cleared_s = None
        self.aerodrome.surveillance.clear(USER, None)
        if (slot := self.aerodrome.slots.get(USER)) and not slot.user.lands:
            del self.aerodrome.slots[USER]

    def _keep_slot(self, own: RunwayUser, from_s: float, ready_s: float) -> None:
        self.aerodrome.slots[USER] = Slot(own, from_s + ready_s / 2, from_s + ready_s + _slowness_s(own))

    def _wake_s(self, own: RunwayUser) -> float:
        """When that of those before them has gone."""
        reservations = self.aerodrome.reservations
        runs = (run for move in (*reservations.moves, *reservations.gone) for run in move.runs)
        ahead = (run for run in runs if run.user.runway.shares_wake_with(own.runway))
        return max((run.moment_s + wake_gap_s(run.user, own) for run in ahead if run.moment_s), default=0.0)

    def _clear(self, own: RunwayUser, is_on: bool) -> None:
        aerodrome, rolls_s = self.aerodrome, self.aerodrome.world.now_s + (0.0 if is_on else LINES_UP_S / 2)
        is_free = self._wake_s(own) < rolls_s and not occupant(aerodrome, own.runway)
        if self._told == "take-off" or (is_free and (is_on or not self._waits)):
            self.tell("take-off", "tower", *calls.runway_clearance(aerodrome, own.runway, False))
        else:
            self.tell("line up", "tower", f"runway {own.runway.name}, line up and wait")

    def _leader(self, point: complex) -> Movement | None:
        """A departure that stands between the user and the runway."""
        for move in self.aerodrome.reservations.moves:
            if move.route.runway == self.runway and move.route.takes_off and move.at > 0:
                there = complex(move.route.footprints.middles[min(move.at, move.route.lined_up)])
                aside_m = [abs(self.runway.start.sees(each).imag) for each in (there, point)]
                if (
                    abs(there - point) < QUEUE_M
                    and aside_m[0] < aside_m[1]
                    and move.at <= move.route.lined_up
                ):
                    return move
        return None


class UserLanding(Duty):
    def __init__(
        self, aerodrome: Aerodrome, user: Vehicle, asked: RunwayDirection | None = None, request: str = ""
    ) -> None:
        super().__init__(aerodrome, user, request)
        self.asked, self.has_landed = asked, False
        self._seen_s, self._is_delayed = aerodrome.world.now_s, False

    def watch(self, plot: Plot) -> None:
        aerodrome, now_s, intent = self.aerodrome, self.aerodrome.world.now_s, plot.intent
        slot, point = aerodrome.slots.get(USER), self.place(plot).point
        if plot.pose.on_ground:
            self.has_landed = not any(each.holds(point, 25.0) for each in aerodrome.router.junctions)
            if self.has_landed:
                calls.hand_over(aerodrome, self.user, "tower", "ground")
                self.end()
        elif not (intent and slot and intent.icao == aerodrome.layout.icao):
            if abs(point) > LEFT_M if self.asked else now_s > self._seen_s + FORGETS_S:
                self.end()
        else:
            self._seen_s, runway = now_s, intent.runway
            role, place = (
                "tower" if intent.soonest_s < TOWER_S else "approach",
                calls.place_in_line(aerodrome, runway, slot.first_s),
            )
            if self.said and (self.role, role) == ("approach", "tower"):
                is_new = calls.hand_over(aerodrome, self.user, "approach", "tower")
                self.role, self._told = role, "" if is_new else self._told
            role = "tower" if self.said and self.role == "tower" else role
            waits_s = slot.first_s - now_s - intent.soonest_s
            if intent.leg == "final" and intent.soonest_s < CLEARED_S:
                self._decide(runway, intent.soonest_s, place + self._wake(slot))
            elif intent.leg != "final" and waits_s > (0.0 if self._is_delayed else BEHIND_S / 2):
                self._is_delayed, delay = (
                    True,
                    "extend downwind" if intent.leg == "downwind" else "orbit right",
                )
                self.tell("delay", role, f"{delay}, {place}", delay)
            else:
                go = "turn base" if intent.leg == "downwind" and self._is_delayed else "continue approach"
                self._is_delayed = False
                self.tell(
                    f"{runway.name} {place.partition(',')[2]}",
                    role,
                    f"{place}{self._wake(slot)}, {go}, runway {runway.name}",
                    f"{place.partition(',')[0]}, runway {runway.name}",
                )

    def _decide(self, runway: RunwayDirection, to_go_s: float, place: str) -> None:
        aerodrome = self.aerodrome
        others = (
            each
            for each in aerodrome.surveillance.uncontrolled.values()
            if each.name != USER and each.footprint
        )
        is_taken = occupant(aerodrome, runway) or any(
            aerodrome.surveillance.zone_of(runway) in each.runways for each in others
        )
        if self._told == "go around":
            return
        if not is_taken and place.startswith("number 1"):
            self.tell("land", "tower", *calls.runway_clearance(aerodrome, runway, True))
        elif to_go_s < GOES_AROUND_S:
            self.tell("go around", "tower", "go around, the runway is occupied", "going around")
        elif self._told != "land":
            self.tell(
                f"{runway.name} {place.partition(', caution')[0].partition(',')[2]}",
                "tower",
                f"{place}, continue approach, runway {runway.name}",
                "continue approach",
            )

    def _wake(self, slot: Slot) -> str:
        ahead = (
            each
            for each in self.aerodrome.landings()
            if each.first_s < slot.first_s and slot.clashes(each.user, each.first_s, BEHIND_S)
        )
        return ", caution wake turbulence" * any(
            wake_class(each.user.type) > wake_class(slot.user.type) for each in ahead
        )
