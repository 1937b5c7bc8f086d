"""What a group's trial flight says of its route: its times, its errors, and what is left in doubt."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from fgai.bridge.trial.flight import Log
from fgai.files.missions import CheckedGroup
from fgai.routes.faults import RouteError
from fgai.routes.solver import SolvedWaypoint, solve
from fgai.world.clock import DAY_S, format_time
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.ground import Ground
from fgai.world.world import Event

ON_TIME_S = 2.0  # for a locked time
SAME_S = 5.0  # a time that the formulas give stands, if the flight is so near it
SPARE_S = 3.0  # in a time that is offered as a cure
UNDER_M = 1.0
EXCUSES = "terrain-climb", "giving-way", "task-suspended"
FUEL_CURE = "Add a `refuel` action or shorten the route, or set the option low-fuel to ignore."

Doubt = tuple[int, str]  # with its waypoint


@dataclass(frozen=True)
class Verdict:
    group: CheckedGroup
    log: Log
    start_time_s: float
    goal: int  # the last waypoint that the trial waited for
    can_meet: Callable[[int, float], float | None]  # at that waypoint, the first time from then on

    def waypoints(self) -> tuple[SolvedWaypoint, ...]:
        """A locked time stays as it is written. One that the trial did not come to is not known."""
        plan, solved = self.group.plan, self.group.solution.waypoints
        positions = [each.position for each in solved]
        stays_s = self._stays_s()
        stays_s[0] *= plan.waypoint[0].type != "takeoff-runway"  # whose roll and climb are part of the leg
        with_stays = solve(plan, self.group.type, self.start_time_s, positions, stays_s).waypoints

        def time_s(each: SolvedWaypoint) -> float | None:
            flown_s, formula_s = self.log.passed_s.get(each.number), each.time_s or 0.0
            if (
                each.time_locked
                or not each.number
                or (flown_s is not None and abs(flown_s - formula_s) <= SAME_S)
            ):
                return formula_s + self.log.delay_s
            return None if flown_s is None else round(flown_s + self.log.delay_s, 1)

        pairs = zip(solved, with_stays, strict=True)
        return tuple(
            replace(each, time_s=time_s(each), speed_kt=it.speed_kt or each.speed_kt) for each, it in pairs
        )

    def errors(self, ground: Ground) -> list[RouteError]:
        """Of the times that it misses only the first, as the others may follow from it."""
        missed = next(self._missed_times(), None)
        until = missed.waypoints[0] if missed else math.inf
        errors = [*(each for each in self._too_slow() if each.waypoints[-1] < until), *filter(None, [missed])]
        under = list(self._under_ground(ground))
        errors += [*under, *self._from_events({each.waypoints[0] for each in under})]
        if self.log.failure and not self._is_lost():
            number = self.log.next if self.log.left_s else 0
            message = f"the route fails on the way to waypoint {number}" if number else "it cannot start"
            errors.append(
                RouteError("cannot-be-flown", (number,), f"{message}: {_sentence(self.log.failure)}")
            )
        for event in [] if self.log.failure else [*filter(_grounds_it, self._said("task-failed"))][:1]:
            message = (
                f'"{event.id}" cannot {event.details["task"]}: {_sentence(str(event.details["reason"]))}'
            )
            number = 0 if event.details["task"] == "take-off" else self.goal
            errors.append(RouteError("cannot-be-flown", (number,), message))
        return errors

    def doubts(self) -> Iterator[Doubt]:
        log = self.log
        for event in {each.details["reason"]: each for each in self._said("task-failed")}.values():
            if event.details["reason"] != log.failure and not _grounds_it(event):
                number = self._before(event)
                task, reason = event.details["task"], _sentence(str(event.details["reason"]))
                yield (
                    number,
                    f"{task} fails at {self._clock(event.time_s)}, after waypoint {number}: {reason}",
                )
        for number, passed_s in log.passed_s.items():
            late_s = passed_s - log.planned_s[number]
            if self._is_locked(number) and late_s > ON_TIME_S and self._was_diverted(passed_s):
                yield number, f"other orders make it {late_s:,.0f} s late at waypoint {number}."
        if (
            self.goal not in log.passed_s
            and not (log.failure and not self._is_lost())
            and not self._said("low-fuel")
        ):
            why = next(
                (f": {each.details['reason']}" for each in reversed(self._said("returning", "waiting"))), ""
            )
            why = ": it is destroyed" if self._is_lost() else why
            yield log.next, f"in the check's flight it does not come to waypoint {log.next}{why}."

    def _missed_times(self) -> Iterator[RouteError]:
        unlock = "Unlock it" + ", and lock the start's" * (not self.group.plan.waypoint[0].time_locked) + "."
        for number, passed_s in self.log.passed_s.items():
            late_s = passed_s - self.log.planned_s[number]
            if self._is_locked(number) and abs(late_s) > ON_TIME_S and not self._was_diverted(passed_s):
                message = (
                    f"waypoint {number} is locked to {self._clock(passed_s - late_s)}, but the group is "
                    f"there {abs(late_s):,.0f} s {'late' if late_s > 0 else 'early'}. "
                )
                met_s = self.can_meet(number, passed_s + SPARE_S if late_s > 0 else passed_s)
                first = "earliest" if late_s > 0 else "nearest"
                cure = f"The {first} time that can be met is {self._clock(met_s)}." if met_s else unlock
                yield RouteError("time-unreachable", (number,), message + cure)

    def _too_slow(self) -> Iterator[RouteError]:
        positions = [each.position for each in self.group.solution.waypoints]
        solution = solve(self.group.plan, self.group.type, self.start_time_s, positions, self._stays_s())
        return (
            each
            for each in solution.errors
            if each.code == "too-slow" and each.waypoints[-1] in self.log.passed_s
        )

    def _under_ground(self, ground: Ground) -> Iterator[RouteError]:
        for each in self.group.plan.waypoint if self.group.type and self.group.type.flies else ():
            if (
                each.position
                and each.altitude_ft is not None
                and each.altitude_type == "baro"
                and not each.on_ground
            ):
                (ground_m,) = ground.known_m([each.position])
                if ground_m is not None and each.altitude_ft * M_PER_FT < ground_m - UNDER_M:
                    ground_ft = ground_m / M_PER_FT
                    message = (
                        f"waypoint {each.number} is at {each.altitude_ft:,.0f} ft, under the ground at "
                        f"{ground_ft:,.0f} ft. Give it {math.ceil(ground_ft / 100 + 5) * 100:,} ft or more, "
                        "or the altitude-type radio."
                    )
                    yield RouteError("under-ground", (each.number,), message)

    def _from_events(self, under_ground: set[int]) -> Iterator[RouteError]:
        for event in self._said("off-altitude", "fell-short"):
            number = event.details["number"]
            if (
                not isinstance(number, int)
                or self.log.passed_s.get(number) != event.time_s
                or number in under_ground
            ):
                continue
            if event.event == "off-altitude" and not self._is_excused(number):
                yield self._out_of_reach(number, event)
            elif event.event == "fell-short" and str(event.details["reason"]).startswith("the place is on"):
                message = (
                    f"waypoint {number} cannot be reached: {event.details['reason']}. "
                    f"Move it by {event.details['distance_m']:,} m or more."
                )
                yield RouteError("wrong-surface", (number,), message)
        for event in self._said("returning", "out-of-fuel")[:1]:
            if self._said("low-fuel") and event.time_s < self.log.passed_s.get(self.goal, math.inf):
                number = min(self._before(event) + 1, self.goal)
                message = (
                    f"the fuel runs low at {self._clock(event.time_s)}, before waypoint {number}. {FUEL_CURE}"
                )
                yield RouteError("low-fuel", (number,), message)

    def _out_of_reach(self, number: int, event: Event) -> RouteError:
        assert self.group.type
        flown_ft, wanted_ft = (float(str(event.details[key])) for key in ("altitude_ft", "wanted_ft"))
        rate_fpm = self.group.type.climb_fpm if wanted_ft > flown_ft else self.group.type.descent_fpm
        speed_mps = (self.group.solution.waypoints[number].speed_kt or 0.0) * MPS_PER_KT
        more_km = math.ceil(60 * abs(wanted_ft - flown_ft) / rate_fpm * speed_mps / 1000)
        message = (
            f"waypoint {number} is at {wanted_ft:,.0f} ft, but the group passes it at {flown_ft:,.0f} ft. "
            f"Give it {round(flown_ft, -2):,.0f} ft, or make the way there about {more_km} km longer."
        )
        return RouteError("altitude-unreachable", (number,), message)

    def _stays_s(self) -> list[float]:
        passed_s, left_s = self.log.passed_s, self.log.left_s
        return [
            left_s[each.number] - passed_s[each.number]
            if (each.on_ground or each.action) and each.number in left_s and each.number in passed_s
            else 0.0
            for each in self.group.plan.waypoint
        ]

    def _is_excused(self, number: int) -> bool:
        """Hills, traffic or a fight have had a say in its height, on that leg or the one before."""
        since_s, until_s = self.log.passed_s.get(number - 2, 0.0), self.log.passed_s[number]
        return any(since_s <= each.time_s <= until_s for each in self._said(*EXCUSES))

    def _was_diverted(self, until_s: float) -> bool:
        return any(each.time_s < until_s for each in self._said("task-suspended"))

    def _is_locked(self, number: int) -> bool:
        return bool(number) and self.group.plan.waypoint[number].time_locked

    def _is_lost(self) -> bool:
        return len(self._said("destroyed")) >= self.group.plan.units

    def _said(self, *names: str) -> list[Event]:
        return [each for each in self.log.events if each.event in names]

    def _before(self, event: Event) -> int:
        return max(
            (number for number, time_s in self.log.passed_s.items() if time_s <= event.time_s), default=0
        )

    def _clock(self, time_s: float) -> str:
        return format_time(round(self.start_time_s + time_s) % DAY_S)


def _grounds_it(failure: Event) -> bool:
    """The route goes on without a wingman that cannot take off or land, but not as it is written."""
    return failure.details["task"] in ("take-off", "land") and "destroyed" not in str(
        failure.details["reason"]
    )


def _sentence(reason: str) -> str:
    return reason if reason.endswith((".", "?")) else f"{reason}."
