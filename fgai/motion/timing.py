"""Times on target. The way there is flown on a copy of the pilot, at one speed after another."""

from collections.abc import Callable
from math import inf, pi, remainder, tau

from fgai.motion.passing import Fix, pass_fix
from fgai.motion.pilot import Manoeuvre, Mark, Pilot

ON_TIME_S = 0.2
REPORTED_S = 1.0
TRIALS = 14
CRAWL = 0.1  # of the cruise speed: those that can stop wait rather than go slower
IN_HAND = 1.06  # time is lost at a little over the least speed, so that speed can take out what is left
TURN_SHARES = (0.8, 0.68, 0.55, 0.4)  # of the top speed
DOG_LEG = 0.6 * pi


class Schedule:
    """The speed of each leg."""

    def __init__(self, fixes: list[Fix]) -> None:
        self.fixes = fixes
        self.speeds_mps = [fix.speed_mps for fix in fixes]
        self._corners_mps = [fix.corner_mps for fix in fixes]
        self._good_to = -1  # a prediction is exact, so the speeds as far as this fix need no second look

    def after(self, number: int) -> Fix | None:
        return self.fixes[number + 1] if number + 1 < len(self.fixes) else None

    def keep(self, pilot: Pilot, first: int) -> Manoeuvre:
        """At the start of a leg: set the speeds for the next locked time, and lose any time that is spare."""
        if first <= self._good_to:
            return
        fixes, limits = self.fixes, pilot.limits
        self._limit_turns(pilot, range(first, len(fixes)), inf)
        goal = next((n for n in range(first, len(fixes)) if fixes[n].due_s is not None), None)
        if goal is None:
            self._good_to = len(fixes)
            return
        span = range(first, goal + 1)
        free = [n for n in span if not fixes[n].speed_locked] or list(span)
        least_mps = min(limits.min_mps or CRAWL * limits.cruise_mps, *(fixes[n].speed_mps for n in free))
        late_s = self._solve(pilot, span, free, least_mps)
        if late_s > REPORTED_S and limits.flies:
            late_s = self._slow_the_turns(pilot, span, free, least_mps, late_s)
        if late_s < -REPORTED_S and first in free:
            yield from self._lose_time(pilot, span, free, min(IN_HAND * least_mps, limits.max_mps))
            late_s = self._solve(pilot, span, free, least_mps)
        if abs(late_s) <= 2 * ON_TIME_S:
            self._good_to = goal
        elif late_s > 0.0 and self.speeds_mps[free[0]] == limits.max_mps:
            self._good_to = free[-1]
            if free[-1] < goal:  # the locked legs that are then left will hurry too
                planned = self.speeds_mps[:]
                self.speeds_mps[free[-1] : goal + 1] = [limits.max_mps] * (goal + 1 - free[-1])
                late_s, self.speeds_mps = self._late_s(pilot, span), planned
        if late_s > REPORTED_S:
            pilot.marks.append(Mark(pilot.time_s - 1.0, "late", fixes[goal].indices[-1], late_s))

    def _slow_the_turns(
        self, pilot: Pilot, span: range, free: list[int], least_mps: float, late_s: float
    ) -> float:
        """A faster turn is so much wider that it takes longer. Try slow turns between fast straights."""
        best = late_s, inf, self.speeds_mps[:]
        for share in TURN_SHARES:
            turn_mps = pilot.limits.allowed_mps(share * pilot.limits.max_mps)
            self._limit_turns(pilot, span, turn_mps)
            if (late_s := self._solve(pilot, span, free, least_mps)) < best[0] - REPORTED_S:
                best = late_s, turn_mps, self.speeds_mps[:]
            if late_s <= REPORTED_S:
                break
        late_s, turn_mps, self.speeds_mps = best
        self._limit_turns(pilot, span, turn_mps)
        return late_s

    def _limit_turns(self, pilot: Pilot, span: range, turn_mps: float) -> None:
        pilot.turn_mps = turn_mps
        for number in span:
            fix = self.fixes[number]
            turns = fix.passing == "fin-point" or (fix.passing == "turning-point" and number != span[-1])
            fix.corner_mps = min(self._corners_mps[number], turn_mps if turns else inf)

    def _late_s(self, pilot: Pilot, span: range, delay: Callable[[Pilot], Manoeuvre] | None = None) -> float:
        twin = pilot.copy()
        for _ in delay(twin) if delay else ():
            pass
        for number in span:
            for _ in pass_fix(twin, self.fixes[number], self.after(number), self.speeds_mps[number]):
                pass
        return twin.marks[-1].time_s - (self.fixes[span[-1]].due_s or 0.0)

    def _solve(self, pilot: Pilot, span: range, free: list[int], least_mps: float) -> float:
        """Set the speeds of the free legs, and give the lateness that remains."""
        fixes, most_mps = self.fixes, pilot.limits.max_mps
        # Unlocked legs share one speed. Locked ones keep their proportions.
        shares = {
            n: fixes[n].speed_mps / fixes[free[0]].speed_mps if fixes[n].speed_locked else 1 for n in free
        }
        lengths_m = {n: pilot.look(fixes[n].position)[0] if n == span[0] else fixes[n].length_m for n in free}

        def set_pace(pace: float) -> None:
            for number, share in shares.items():
                self.speeds_mps[number] = min(max(share / pace, least_mps), most_mps)

        # In seconds a metre, to which the time of arrival is nearly linear.
        quickest, slowest = 0.999999 * min(shares.values()) / most_mps, max(shares.values()) / least_mps
        pace, slope_m = 1 / self.speeds_mps[free[0]], sum(lengths_m[n] / shares[n] for n in free) + 1.0
        tried: dict[float, float] = {}
        early, late = -inf, inf
        while len(tried) < TRIALS and pace not in tried:
            set_pace(pace)
            late_s = self._late_s(pilot, span)
            for last_pace, last_s in list(tried.items())[-1:]:
                secant_m = (late_s - last_s) / (pace - last_pace)
                slope_m = secant_m if secant_m > 0.0 else slope_m / 4
            tried[pace] = late_s
            if abs(late_s) <= ON_TIME_S:
                return late_s
            early, late = (early, pace) if late_s > 0.0 else (pace, late)
            pace -= late_s / slope_m
            if late - early < inf and (not early < pace < late or len(tried) % 3 == 0):
                pace = (early + late) / 2
            pace = min(max(pace, quickest), slowest)
        # Time in hand can still be lost, so early is better than late.
        pace = min(tried, key=lambda p: (tried[p] > REPORTED_S, abs(tried[p]), p))
        set_pace(pace)
        return tried[pace]

    def _lose_time(self, pilot: Pilot, span: range, free: list[int], speed_mps: float) -> Manoeuvre:
        """An aircraft flies holding turns and then a dog-leg. The others halt."""
        limits = pilot.limits
        for number in free:
            self.speeds_mps[number] = max(self.speeds_mps[number], speed_mps)
        speed_mps = self.speeds_mps[span[0]]
        spare_s = -self._late_s(pilot, span)
        while not limits.can_stop:
            fastest_mps = max(pilot.speed_mps, speed_mps)
            lap_s = tau * limits.radius_m(fastest_mps) / fastest_mps
            # Near the waypoint the only dog-leg is a full turn, so a lap's time must be left for it.
            near = pilot.look(self.fixes[span[0]].position)[0] < 8 * limits.radius_m(fastest_mps)
            if spare_s < (2.2 if near else 1.1) * lap_s + 2 * limits.helm_s:
                break
            turned = 0.0
            while turned < tau:
                pilot.step(inf, speed_mps)
                turned += pilot.rate
                yield
            spare_s = -self._late_s(pilot, span)
        best = abs(spare_s), 0, 1
        for side in (1,) if limits.can_stop else (1, -1):
            short, long = 0, int(2 * spare_s) + 60
            while long - short > 1:
                seconds = (short + long) // 2
                late_s = self._late_s(pilot, span, self._delay(span[0], seconds, side))
                short, long = (short, seconds) if late_s > 0.0 else (seconds, long)
                best = min(best, (abs(late_s), seconds, side))
            if best[0] < REPORTED_S:
                break
        yield from self._delay(span[0], *best[1:])(pilot)

    def _delay(self, number: int, seconds: int, side: int) -> Callable[[Pilot], Manoeuvre]:
        def delay(pilot: Pilot) -> Manoeuvre:
            until_s = pilot.time_s + seconds
            bearing = pilot.look(self.fixes[number].position)[1]
            heading = remainder(bearing + side * DOG_LEG, tau)
            while pilot.time_s < until_s:
                if not pilot.limits.can_stop:
                    pilot.steer(heading, 0.0, self.speeds_mps[number])
                elif pilot.speed_mps:
                    pilot.step(0.0, 0.0)
                else:
                    pilot.leap(until_s - pilot.time_s)
                yield

        return delay
