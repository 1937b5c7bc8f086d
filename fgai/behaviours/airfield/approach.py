"""How an aeroplane with a `land` task gets to its runway's final approach."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fgai.airport.flight.final import Final, Landing
from fgai.airport.flight.pattern import DESCENT_SHARE, Join, choose_join, detour, turn_radius_m, turning_way_m
from fgai.airport.separation import QUEUE_GAP_M, size_m
from fgai.airport.taxiing.rolling import probe_positions
from fgai.airport.taxiing.taxi_out import exit_m
from fgai.behaviours.airfield.giving_way import delay_s, jobs_ahead, standing_points
from fgai.behaviours.airfield.ground_motion import pose_now, speed_limit_mps
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.geometry.path import Place
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips_named, too_short
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Wake
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon

STACK_M = 150.0  # between units that wait for their turn
ASK_EVERY_S = 5.0
HOPELESS_S = 15.0  # the estimate of a way with turns is good to about this
QUICKEST_DESCENT_MPS = 20.0  # that is planned for, even in a fighter
MOST_CIRCUITS = 6
NOT_ESTABLISHED = "it is too high, too fast or out of line, and flies a circuit"
ON_TIME_S = 2.0
STRAIGHT_IN_M = 3000.0  # beyond the fix, an aircraft that is lined up needs no pattern


def finals_for(vehicle: Vehicle, airport: AirportLayout, runway: str | None) -> list[Final]:
    """To the runways that are long enough."""
    finals = [Final(airport.plane, each, vehicle.type) for each in strips_named(airport, runway)]
    nose_m = vehicle.type.length_m / 2
    if usable := [final for final in finals if final.shortest_m + nose_m <= final.strip.length_m]:
        return usable
    raise too_short(airport, finals[0].strip, vehicle.type, finals[0].shortest_m + nose_m)


def choose_final(context: Context, airport: AirportLayout, runway: str | None) -> Final:
    """The leader's; else to the runway that points most nearly the way that the aircraft comes."""
    vehicle: Vehicle = context.entity
    finals, start = finals_for(vehicle, airport, runway), _place(context, airport)
    chosen = [job.memory["final"].strip for job in jobs_ahead(context) if "final" in job.memory]
    finals = [final for final in finals if final.strip in chosen] or finals
    speed_mps = finals[0].speed_mps

    def way_m(final: Final) -> float:
        fix = final.fix(speed_mps)[0]
        onward_m = final.strip.length_m / 2 - final.strip.start.sees(fix.point).real
        return turning_way_m(start, fix, turn_radius_m(vehicle.type, speed_mps)) + onward_m

    return min(finals, key=way_m)


def cruise_mps(context: Context, speed_kt: float | None) -> float:
    type_ = context.entity.type
    slowest_mps = (type_.approach_speed_kt + type_.cruise_speed_kt) / 4 * MPS_PER_KT
    return speed_kt * MPS_PER_KT if speed_kt else max(pose_now(context).speed_mps, slowest_mps)


@dataclass(frozen=True)
class Approach:
    """The last four are the task's."""

    context: Context
    airport: AirportLayout
    final: Final
    due_s: float | None
    waypoint: int
    speed_kt: float | None
    altitude_ft: float | None

    def fly(self) -> Generator[float | Job | Wake, None, Landing]:
        """To the fix, and round to it again for as long as it cannot land."""
        context, final = self.context, self.final
        passes = misses = 0
        while True:
            outcome = self._try_final() if passes or self._is_straight_in() else ""
            if isinstance(outcome, Landing):
                if self.due_s is not None and (late_s := outcome.threshold_s - self.due_s) > ON_TIME_S:
                    self._tell_late(late_s)
                return outcome
            if (misses := misses + (outcome == NOT_ESTABLISHED)) > MOST_CIRCUITS:
                raise FgaiError(
                    f"the approach to runway {final.strip.name} at {self.airport.icao} is beyond the limits "
                    f"of a {final.type.name}. Check the type's descent-fpm and deceleration-mps2."
                )
            if passes and outcome != context.memory.get("reason"):
                context.memory["reason"] = outcome
                context.world.emit(context.entity, "waiting", reason=outcome)
            job = context.manager.start_subtask(context.job, Legs(legs=self._legs(again=passes > 0)))
            while not job.is_over:
                # A question about terrain that is not loaded goes unanswered, so it is put again.
                yield job if self._ground_m() else Wake(context.now_s + ASK_EVERY_S, (job.ended,))
            if job.state is not State.DONE:
                raise FgaiError(job.reason)
            passes += 1

    @cached_property
    def _probes(self) -> list[LatLon]:
        return probe_positions(self.airport.plane, self.final.survey)

    def _ground_m(self) -> list[float] | None:
        return self.context.world.ground.elevations_m(self._probes)

    def _tell_late(self, late_s: float) -> None:
        self.context.world.emit(self.context.entity, "late", number=self.waypoint, late_s=round(late_s, 1))

    def _is_straight_in(self) -> bool:
        fix = self.final.fix(pose_now(self.context).speed_mps)[0]
        return fix.sees(_place(self.context, self.airport).point).real > -STRAIGHT_IN_M

    def _try_final(self) -> Landing | str:
        """A landing from where the aircraft is, or why there is none."""
        context, airport, final = self.context, self.airport, self.final
        vehicle: Vehicle = context.entity
        assert vehicle.track
        if (ground_m := self._ground_m()) is None:
            return "the terrain there is not loaded yet"
        if any("landing" not in job.memory for job in jobs_ahead(context)):
            return "the unit ahead lands first"
        stop_m = _stop_m(context, airport, final)
        landing = final.plan(
            vehicle.track, context.now_s, np.array(ground_m), stop_m, self.due_s, speed_limit_mps(vehicle)
        )
        if not landing:
            return NOT_ESTABLISHED
        circuit_s = 7.0 * turn_radius_m(vehicle.type, 1.1 * final.speed_mps) / final.speed_mps
        if self.due_s is not None and landing.threshold_s < self.due_s - circuit_s:
            return "it is early"
        if delay_s(context, airport, landing.track):
            return f"runway {final.strip.name} is not clear"
        return landing

    def _legs(self, again: bool) -> tuple[Leg, ...]:
        """To the fix: by a detour if it goes round `again` or is too high, and from afar at its cruise."""
        context, final = self.context, self.final
        pose, start = pose_now(context), _place(context, self.airport)
        due_s = self.due_s if not again or (self.due_s is not None and self.due_s > context.now_s) else None
        left_s = None if due_s is None else due_s - context.now_s
        join = choose_join(final, start, pose.speed_mps, left_s, speed_limit_mps(context.entity))
        if left_s is not None and join.total_s > left_s + HOPELESS_S:
            # With a time to keep, Legs would reach the fix at top speed, from which there is no landing.
            self._tell_late(join.total_s - left_s)
            due_s = None
        alt_m = context.memory["level"] = self._level_m(join)
        timed = due_s is not None
        last = self._leg(
            join.fix, alt_m, join.speed_mps, timed, None if due_s is None else due_s - join.final_s
        )
        needed_s = (pose.alt_m - alt_m) / self._descent_mps
        slowing_s = min(max(pose.speed_mps - join.speed_mps, 0.0) / final.type.deceleration_mps2, needed_s)
        needed_m = needed_s * join.speed_mps + slowing_s * (pose.speed_mps - join.speed_mps) / 2
        if again or (needed_m > join.way_m and (not timed or needed_s > (left_s or 0.0) - join.final_s)):
            via = detour(final, start, join, needed_m)
            return self._leg(via, (pose.alt_m + alt_m) / 2, join.speed_mps, timed), last
        if left_s is None and (cruise := self._cruise(start, join, alt_m)):
            return cruise, last
        return (last,)

    @property
    def _descent_mps(self) -> float:
        return min(DESCENT_SHARE * self.final.descent_mps, QUICKEST_DESCENT_MPS)

    def _level_m(self, join: Join) -> float:
        """At the fix: on the glide slope, or above the units that land before it."""
        own_m, field_m = pose_now(self.context).alt_m, self.airport.elevation_m
        if ground_m := self._ground_m():
            stations_m = self.final.survey.stations_m
            field_m = float(np.interp(self.final.touchdown_m, stations_m, ground_m[: len(stations_m)]))
        alt_m = own_m if field_m is None else field_m + join.height_m
        waiting = (job.memory for job in jobs_ahead(self.context) if "landing" not in job.memory)
        return max([alt_m, *(memory.get("level", own_m) + STACK_M for memory in waiting)])

    def _cruise(self, start: Place, join: Join, fix_alt_m: float) -> Leg | None:
        """To where it must begin to slow down and descend, if that is still well ahead."""
        type_, pose, speed_mps = (
            self.final.type,
            pose_now(self.context),
            cruise_mps(self.context, self.speed_kt),
        )
        fastest_mps = max(speed_mps, pose.speed_mps)
        alt_m = max(fix_alt_m, pose.alt_m if self.altitude_ft is None else self.altitude_ft * M_PER_FT)
        slowing_m = (fastest_mps**2 - join.speed_mps**2) / (1.6 * type_.deceleration_mps2)
        descent_m = (alt_m - fix_alt_m) / self._descent_mps * join.speed_mps
        arrival_m = max(slowing_m + 3 * turn_radius_m(type_, join.speed_mps), descent_m)
        outward = start.point - join.fix.point
        if abs(outward) <= arrival_m + 3 * turn_radius_m(type_, fastest_mps):
            return None
        top = Place(join.fix.point + arrival_m * outward / abs(outward), float(np.angle(-outward)))
        return self._leg(top, alt_m, speed_mps, timed=False)

    def _leg(
        self, place: Place, alt_m: float, speed_mps: float, timed: bool, due_s: float | None = None
    ) -> Leg:
        position, course_deg = place.locate(self.airport.plane, self.final.type)
        return Leg(
            number=self.waypoint,
            position=position,
            altitude_m=alt_m,
            radio=False,
            passing="fin-point",
            speed_mps=speed_mps,
            speed_locked=not timed,
            due_s=due_s,
            course_deg=course_deg,
            announce=False,
        )


def _place(context: Context, airport: AirportLayout) -> Place:
    pose = pose_now(context)
    return Place.of(airport.plane, pose.position, pose.heading_deg, context.entity.type)


def _stop_m(context: Context, airport: AirportLayout, final: Final) -> float:
    """Where the roll ends: just short of an exit, or with none at all, far enough on for others to land."""
    type_, strip = final.type, final.strip
    turning_m = 1.5 * type_.wheelbase_m + 10.0
    if (along_m := exit_m(airport, strip, final.shortest_m + turning_m)) is not None:
        return min(along_m - turning_m, strip.length_m - type_.length_m / 2)
    if exit_m(airport, strip, 0.0) is not None:
        return final.shortest_m
    standing_m = (
        strip.start.sees(each).real for each in standing_points(context, airport) if strip.holds(each)
    )
    free_m = min([strip.length_m, *(each_m - size_m(type_) - QUEUE_GAP_M for each_m in standing_m)])
    return max(free_m - type_.length_m / 2, final.shortest_m)
