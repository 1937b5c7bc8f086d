"""Land, and taxi to a stand."""

from collections.abc import Generator
from itertools import islice

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveFloat

from fgai.airport.flight.departure import CLIMB_OUT_M, climb_away
from fgai.airport.flight.final import Final, Landing
from fgai.airport.flight.pattern import DESCENT_SHARE, choose_join, detour, turn_radius_m, turning_way_m
from fgai.airport.geometry.path import Place
from fgai.airport.model import Airport
from fgai.airport.runways import strips_named, too_short
from fgai.airport.separation import QUEUE_GAP_M, size_m
from fgai.airport.stands import parked_pose
from fgai.airport.taxiing.rolling import probe_positions
from fgai.airport.taxiing.taxi_in import plan_taxi
from fgai.airport.taxiing.taxi_out import exit_m, plan_vacate
from fgai.behaviours import configuration
from fgai.behaviours.airfield.giving_way import delay_s, jobs_ahead, standing_points, units_behind
from fgai.behaviours.airfield.ground_motion import come_to_rest, place_of, roll, speed_limit_mps
from fgai.behaviours.airfield.placing import Spot, roomy_spots
from fgai.behaviours.airfield.set_down import hover_and_set_down
from fgai.behaviours.airfield.taxi import Taxi
from fgai.behaviours.underway.legs import Leg, Legs
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon
from fgai.world.track import Pose, Track

STACK_M = 150.0  # between units that wait for their turn
GEAR_DOWN_BEFORE_S = 60.0  # before touchdown
COMMITTED_S = 3.0  # this near to touchdown it no longer climbs away
ASK_EVERY_S = 5.0
HOPELESS_S = 15.0  # the estimate of a way with turns is good to about this
QUICKEST_DESCENT_MPS = 20.0  # that is planned for, even in a fighter
STANDS_TRIED = 40
MOST_CIRCUITS = 6
NOT_ESTABLISHED = "it is too high, too fast or out of line, and flies a circuit"
ON_TIME_S = 2.0
STRAIGHT_IN_M = 3000.0  # beyond the fix, an aircraft that is lined up needs no pattern


class Land(Task):
    """Fly to an airport, land, and taxi to a stand."""

    type_name = "land"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    airport: str
    runway: str | None = None
    stand: str | None = None
    due_s: float | None = Field(default=None, repr=False)  # when to cross the threshold
    speed_kt: PositiveFloat | None = None  # on the way to the approach
    altitude_ft: float | None = None  # likewise
    rank: NonNegativeInt = Field(default=0, repr=False)  # its place in its group
    waypoint: NonNegativeInt | None = Field(default=None, repr=False)  # its number in a route

    def for_unit(self, rank: int) -> Task:
        """The stand, the time and the waypoint are the leader's."""
        return self.model_copy(
            update={"rank": rank, **({"stand": None, "due_s": None, "waypoint": None} if rank else {})}
        )

    def check(self, context: Context) -> None:
        vehicle: Vehicle = context.entity
        airport = context.airport(self.airport)
        if vehicle.track is None or vehicle.track.at(context.now_s).on_ground:
            raise FgaiError(f'"{vehicle.id}" is not in the air. It must take off first.')
        if self.stand is not None:
            airport.stand(self.stand)
        if vehicle.type.category == "aircraft":
            self._finals(vehicle, airport)

    def run(self, context: Context) -> Steps:
        vehicle: Vehicle = context.entity
        airport, memory = context.airport(self.airport), context.memory
        if "landed" not in memory and "landing" not in memory and not _is_flying(context):
            raise FgaiError(f'"{vehicle.id}" is not in the air. It must take off first.')
        if vehicle.type.category == "helicopter":
            yield from self._set_down(context, airport)
            self._pass_waypoint(context)
            return
        if "landed" not in memory:
            yield from self._touch_down(context, airport)
            memory["landed"] = True
            context.world.emit(vehicle, "landed", airport=airport.icao, runway=memory["final"].strip.name)
        yield from come_to_rest(context)
        vehicle.move(Track.at_rest(_pose(context), context.now_s))
        configuration.set_flaps(vehicle, context.now_s, 0.0)
        configuration.set_lights(vehicle, taxi=True)
        yield from self._park(context, airport)
        configuration.set_lights(vehicle, beacon=False)

    def _pass_waypoint(self, context: Context) -> None:
        context.memory["passed"] = True
        if self.waypoint is not None:
            context.world.emit(context.entity, "waypoint", number=self.waypoint)

    def _finals(self, vehicle: Vehicle, airport: Airport) -> list[Final]:
        """To the runways that are long enough."""
        finals = [Final(airport.plane, each, vehicle.type) for each in strips_named(airport, self.runway)]
        nose_m = vehicle.type.length_m / 2
        if usable := [final for final in finals if final.shortest_m + nose_m <= final.strip.length_m]:
            return usable
        raise too_short(airport, finals[0].strip, vehicle.type, finals[0].shortest_m + nose_m)

    def _final(self, context: Context, airport: Airport) -> Final:
        """The leader's; else to the runway that points most nearly the way that the aircraft comes."""
        vehicle: Vehicle = context.entity
        finals, start = self._finals(vehicle, airport), _place(context, airport)
        chosen = [job.memory["final"].strip for job in jobs_ahead(context) if "final" in job.memory]
        finals = [final for final in finals if final.strip in chosen] or finals
        speed_mps = finals[0].speed_mps

        def way_m(final: Final) -> float:
            fix = final.fix(speed_mps)[0]
            onward_m = final.strip.length_m / 2 - final.strip.start.sees(fix.point).real
            return turning_way_m(start, fix, turn_radius_m(vehicle.type, speed_mps)) + onward_m

        return min(finals, key=way_m)

    def _touch_down(self, context: Context, airport: Airport) -> Steps:
        vehicle: Vehicle = context.entity
        memory = context.memory
        landing: Landing | None = memory.get("landing")
        # A change of option closes the task and runs it again at once, which must not cost the landing.
        if not landing or (memory.get("left at") != context.now_s and not _ends_on_ground(vehicle)):
            memory.pop("landing", None)
            memory["landing"] = landing = yield from self._approach(context, airport)
        vehicle.move(Track(landing.track.times_s, landing.track.poses))
        vehicle.airport, vehicle.stand = airport.icao, None
        gear_s = max(context.now_s, landing.touchdown_s - GEAR_DOWN_BEFORE_S)
        configuration.set_gear(vehicle, gear_s, down=True)
        configuration.set_flaps(vehicle, max(context.now_s, gear_s - configuration.FLAP_TRAVEL_S), 1.0)
        configuration.set_lights(vehicle, strobe=True, landing=True)
        try:
            if not memory.get("passed"):
                yield max(min(landing.threshold_s, landing.touchdown_s), context.now_s)
                self._pass_waypoint(context)
            yield max(landing.touchdown_s, context.now_s)
        except GeneratorExit:
            if context.now_s < landing.touchdown_s - COMMITTED_S:
                memory["left at"], vehicle.airport = context.now_s, None
                top_m = landing.track.poses[-1].alt_m + CLIMB_OUT_M
                vehicle.move(
                    climb_away(vehicle.type, landing.track, context.now_s, top_m, speed_limit_mps(vehicle))
                )
                configuration.configure_for_flight(vehicle, context.now_s, at_once=False)
            raise

    def _approach(self, context: Context, airport: Airport) -> Generator[float | Job | Wake, None, Landing]:
        """Fly to the fix, and round to it again for as long as it cannot land."""
        memory = context.memory
        final = memory["final"] = memory.get("final") or self._final(context, airport)
        probes = probe_positions(airport.plane, final.survey)
        passes = misses = 0
        while True:
            near = passes or _is_straight_in(context, airport, final)
            outcome = self._try_final(context, airport, final, probes) if near else ""
            if isinstance(outcome, Landing):
                if self.due_s is not None and (late_s := outcome.threshold_s - self.due_s) > ON_TIME_S:
                    context.world.emit(
                        context.entity, "late", number=self.waypoint or 0, late_s=round(late_s, 1)
                    )
                return outcome
            if (misses := misses + (outcome == NOT_ESTABLISHED)) > MOST_CIRCUITS:
                raise FgaiError(
                    f"the approach to runway {final.strip.name} at {airport.icao} is beyond the limits "
                    f"of a {final.type.name}. Check the type's descent-fpm and deceleration-mps2."
                )
            if passes and outcome != memory.get("reason"):
                memory["reason"] = outcome
                context.world.emit(context.entity, "waiting", reason=outcome)
            legs = self._legs(context, airport, final, probes, again=passes > 0)
            job = context.manager.start_subtask(context.job, Legs(legs=legs))
            while not job.is_over:
                # A question about terrain that is not loaded goes unanswered, so it is put again.
                known = context.world.ground.elevations_m(probes) is not None
                yield job if known else Wake(context.now_s + ASK_EVERY_S, (job.ended,))
            if job.state is not State.DONE:
                raise FgaiError(job.reason)
            passes += 1

    def _try_final(
        self, context: Context, airport: Airport, final: Final, probes: list[LatLon]
    ) -> Landing | str:
        """A landing from where the aircraft is, or why there is none."""
        vehicle: Vehicle = context.entity
        assert vehicle.track
        if (ground_m := context.world.ground.elevations_m(probes)) is None:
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
        return (
            f"runway {final.strip.name} is not clear" if delay_s(context, airport, landing.track) else landing
        )

    def _legs(
        self, context: Context, airport: Airport, final: Final, probes: list[LatLon], again: bool
    ) -> tuple[Leg, ...]:
        vehicle: Vehicle = context.entity
        type_, pose, start = vehicle.type, _pose(context), _place(context, airport)
        due_s = self.due_s if not again or (self.due_s is not None and self.due_s > context.now_s) else None
        left_s = None if due_s is None else due_s - context.now_s
        join = choose_join(final, start, pose.speed_mps, left_s, speed_limit_mps(vehicle))
        if left_s is not None and join.total_s > left_s + HOPELESS_S:
            # With a time to keep, Legs would reach the fix at top speed, from which there is no landing.
            context.world.emit(
                vehicle, "late", number=self.waypoint or 0, late_s=round(join.total_s - left_s, 1)
            )
            due_s = None
        ground_m = context.world.ground.elevations_m(probes)
        field_m = airport.elevation_m
        if ground_m:
            stations_m = final.survey.stations_m
            field_m = float(np.interp(final.touchdown_m, stations_m, ground_m[: len(stations_m)]))
        alt_m = pose.alt_m if field_m is None else field_m + join.height_m
        waiting = (job.memory for job in jobs_ahead(context) if "landing" not in job.memory)
        alt_m = max([alt_m, *(memory.get("level", pose.alt_m) + STACK_M for memory in waiting)])
        context.memory["level"] = alt_m

        timed = due_s is not None

        def leg(place: Place, alt_m: float, speed_mps: float, due_s: float | None = None) -> Leg:
            position, course_deg = place.locate(airport.plane, type_)
            return Leg(
                number=self.waypoint or 0,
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

        last = leg(join.fix, alt_m, join.speed_mps, None if due_s is None else due_s - join.final_s)
        descent_mps = min(DESCENT_SHARE * final.descent_mps, QUICKEST_DESCENT_MPS)
        needed_s = (pose.alt_m - alt_m) / descent_mps
        slowing_s = min(max(pose.speed_mps - join.speed_mps, 0.0) / type_.deceleration_mps2, needed_s)
        needed_m = needed_s * join.speed_mps + slowing_s * (pose.speed_mps - join.speed_mps) / 2
        if again or (needed_m > join.way_m and (not timed or needed_s > (left_s or 0.0) - join.final_s)):
            via = detour(final, start, join, needed_m)
            return leg(via, (pose.alt_m + alt_m) / 2, join.speed_mps), last
        cruise_mps = self._cruise_mps(context)
        fastest_mps = max(cruise_mps, pose.speed_mps)
        cruise_alt_m = max(alt_m, pose.alt_m if self.altitude_ft is None else self.altitude_ft * M_PER_FT)
        slowing_m = (fastest_mps**2 - join.speed_mps**2) / (1.6 * type_.deceleration_mps2)
        descent_m = (cruise_alt_m - alt_m) / descent_mps * join.speed_mps
        arrival_m = max(slowing_m + 3 * turn_radius_m(type_, join.speed_mps), descent_m)
        outward = start.point - join.fix.point
        if left_s is None and abs(outward) > arrival_m + 3 * turn_radius_m(type_, fastest_mps):
            top = Place(join.fix.point + arrival_m * outward / abs(outward), float(np.angle(-outward)))
            return leg(top, cruise_alt_m, cruise_mps), last
        return (last,)

    def _cruise_mps(self, context: Context) -> float:
        type_ = context.entity.type
        slowest_mps = (type_.approach_speed_kt + type_.cruise_speed_kt) / 4 * MPS_PER_KT
        return self.speed_kt * MPS_PER_KT if self.speed_kt else max(_pose(context).speed_mps, slowest_mps)

    def _park(self, context: Context, airport: Airport) -> Steps:
        vehicle: Vehicle = context.entity
        type_, start = vehicle.type, place_of(context, airport)
        try:
            spot = self._reachable_spot(context, airport, start)
            yield from context.do(Taxi(stand=spot.stand.name, airport=airport.icao, stop_m=spot.stop_m))
        except FgaiError as error:
            gap_m = size_m(type_) + QUEUE_GAP_M
            further_m = units_behind(vehicle, self.rank) * 1.5 * gap_m
            if path := plan_vacate(
                airport, start, type_, further_m, standing_points(context, airport), gap_m
            ):
                yield from roll(context, airport, path, type_.taxi_speed_kt * MPS_PER_KT)
            context.world.emit(vehicle, "waiting", reason=str(error))

    def _reachable_spot(self, context: Context, airport: Airport, start: Place) -> Spot:
        errors = []
        for spot in islice(roomy_spots(context, airport, self.stand), STANDS_TRIED):
            try:
                plan_taxi(airport, start, spot.stand, context.entity.type, spot.stop_m)
            except FgaiError as error:
                errors.append(error)
            else:
                return spot
        raise errors[0]

    def _set_down(self, context: Context, airport: Airport) -> Steps:
        """On a stand, or with none to be had, on the runway."""
        vehicle: Vehicle = context.entity
        type_, runway, reason = vehicle.type, "", ""
        held = vehicle.stand if vehicle.airport == airport.icao else None
        try:
            stand = next(roomy_spots(context, airport, self.stand or held)).stand
            pose = parked_pose(stand, type_)
            vehicle.stand, spot = stand.name, (pose.position, pose.heading_deg)
        except FgaiError as error:
            strip = strips_named(airport, self.runway)[0]
            vehicle.stand, runway, reason = None, strip.name, str(error)
            along_m = strip.threshold.displaced_m + (self.rank + 0.5) * (size_m(type_) + QUEUE_GAP_M)
            spot = strip.place(along_m).locate(airport.plane, type_)
        vehicle.airport = airport.icao
        try:
            yield from hover_and_set_down(
                context, airport, spot, self.rank, self._cruise_mps(context), self.due_s
            )
        except GeneratorExit:
            if not _ends_on_ground(vehicle):
                vehicle.airport = vehicle.stand = None
            context.memory["landing"] = None
            raise
        context.memory["landed"] = True
        vehicle.move(Track.at_rest(_pose(context), context.now_s))
        configuration.set_lights(vehicle, beacon=False)
        context.world.emit(vehicle, "landed", airport=airport.icao, runway=runway)
        if vehicle.stand:
            context.world.emit(vehicle, "on-stand", stand=vehicle.stand)
        else:
            context.world.emit(vehicle, "waiting", reason=reason)


def _is_flying(context: Context) -> bool:
    return context.entity.track is not None and not _pose(context).on_ground


def _is_straight_in(context: Context, airport: Airport, final: Final) -> bool:
    fix = final.fix(_pose(context).speed_mps)[0]
    return fix.sees(_place(context, airport).point).real > -STRAIGHT_IN_M


def _ends_on_ground(vehicle: Vehicle) -> bool:
    return vehicle.track is not None and vehicle.track.poses[-1].on_ground


def _pose(context: Context) -> Pose:
    track: Track = context.entity.track
    return track.at(context.now_s)


def _place(context: Context, airport: Airport) -> Place:
    pose = _pose(context)
    return Place.of(airport.plane, pose.position, pose.heading_deg, context.entity.type)


def _stop_m(context: Context, airport: Airport, final: Final) -> float:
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
