"""Take off from a runway or a ramp."""

from collections.abc import Generator
from dataclasses import replace
from itertools import islice
from typing import Literal

import numpy as np
from pydantic import Field, NonNegativeInt

from fgai.airport.flight.departure import ClimbOut, Departure, climb_away
from fgai.airport.separation import MARGIN_M, QUEUE_GAP_M, size_m
from fgai.airport.taxiing.push import plan_pushback
from fgai.airport.taxiing.rolling import Motion, Survey, probe_positions
from fgai.airport.taxiing.taxi_in import nose_in_stand
from fgai.airport.taxiing.taxi_out import is_lined_up, plan_taxi_out
from fgai.behaviours import configuration
from fgai.behaviours.airfield.giving_way import (
    POLL_S,
    is_cut_off,
    jobs_ahead,
    neighbours,
    units_behind,
    wait_for_way,
)
from fgai.behaviours.airfield.ground_motion import (
    NOTICE_S,
    come_to_rest,
    place_of,
    pose_of,
    speed_limit_mps,
)
from fgai.behaviours.airfield.placing import Spot, appear, free_stands, roomy_spots, wheels
from fgai.behaviours.airfield.pushback import Pushback
from fgai.geometry.path import Path, Place, follow
from fgai.jetways.docking.gate import ReleaseJetways
from fgai.layout.model import AirportLayout
from fgai.layout.runways import RunwayDirection, roll_m, strips_named, too_short
from fgai.layout.stands import parked_place, parked_pose
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT, distance_m

GEAR_UP_AFTER_S = 3.0
HELICOPTER_INTERVAL_S = 5.0
STANDS_TRIED = 30


class TakeOff(Task):
    """Take off from a runway or a stand, and climb straight ahead to 500 ft."""

    type_name = "take-off"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    airport: str | None = None
    runway: str | None = None
    stand: str | None = None
    start: Literal["runway", "ramp"] = "runway"  # where a new aircraft appears
    rank: NonNegativeInt = Field(default=0, repr=False)  # its place in its group

    def for_unit(self, rank: int) -> Task:
        return self.model_copy(update={"rank": rank, "stand": None if rank else self.stand})

    def check(self, context: Context) -> None:
        vehicle: Vehicle = context.entity
        if vehicle.track and not vehicle.track.at(context.now_s).on_ground:
            raise FgaiError(f'"{vehicle.id}" is in the air already.')
        airport = self._airport(context)
        if not vehicle.track and self.start == "ramp":
            free_stands(context, airport, self.stand)
        if not _is_helicopter(vehicle) or (not vehicle.track and self.start == "runway"):
            self._runways(vehicle, airport)

    def run(self, context: Context) -> Steps:
        vehicle: Vehicle = context.entity
        memory = context.memory
        # A change of option closes the task and runs it again at once, which must not reject a take-off.
        if (plan := memory.get("plan")) and context.now_s <= memory.get("resumable until", -1.0):
            vehicle.move(plan.track())
        elif vehicle.track and not vehicle.track.at(context.now_s).on_ground:
            yield from _finish_climb(context, plan)
            return
        elif plan and vehicle.track is memory.get("committed"):
            vehicle.move(plan.track())
        else:
            plan = yield from self._prepare(context)
        while not (yield from _depart(context, self._airport(context), plan)):
            plan = yield from self._prepare(context)
        yield from _climb(context, plan.track(), plan.clear_s)

    def _airport(self, context: Context) -> AirportLayout:
        if not (icao := self.airport or context.memory.get("airport") or context.entity.airport):
            raise FgaiError(f'"{context.entity.id}" is at no known airport. Add airport=ICAO.')
        return context.airport(icao)

    def _runways(self, vehicle: Vehicle, airport: AirportLayout) -> list[RunwayDirection]:
        """Those that will do, longest first."""
        named = strips_named(airport, self.runway)
        needed_m = roll_m(vehicle.type) + vehicle.type.length_m
        if not vehicle.track and self.start == "runway":
            needed_m += self._line_up_m(vehicle)
        if named[0].length_m < needed_m:
            raise too_short(airport, named[0], vehicle.type, needed_m)
        return [strip for strip in named if strip.length_m >= needed_m]

    def _line_up_m(self, vehicle: Vehicle) -> float:
        """From the runway's start to the middle of a new aircraft. Its group stands in line behind it."""
        queue_m = units_behind(vehicle, self.rank) * (size_m(vehicle.type) + QUEUE_GAP_M)
        return vehicle.type.length_m / 2 + queue_m

    def _prepare(self, context: Context) -> Generator[float | Job | Wake, None, Departure]:
        """All up to the moment at which the whole departure is published."""
        vehicle: Vehicle = context.entity
        airport, memory = self._airport(context), context.memory
        memory.pop("plan", None)
        if new := vehicle.track is None:
            yield from (self._appear_on_stand if self.start == "ramp" else self._appear_on_runway)(
                context, airport
            )
        vehicle.airport = memory["airport"] = airport.icao
        yield from come_to_rest(context)
        if vehicle.attached:
            yield from context.do(ReleaseJetways())
        while any("plan" not in job.memory for job in jobs_ahead(context)):
            yield context.now_s + POLL_S
        notice_s = 0.0 if new else NOTICE_S
        if _is_helicopter(vehicle):
            limit_mps = speed_limit_mps(vehicle)
            turns_s = (job.memory["plan"].start_s + HELICOPTER_INTERVAL_S for job in jobs_ahead(context))
            start_s = max([context.now_s + notice_s, *turns_s])
            plan = Departure.vertical(vehicle.type, pose_of(context), start_s, limit_mps)
            memory["event"] = {"airport": airport.icao, "runway": memory.get("runway", "")}
        else:
            self._way_out(vehicle, airport, place_of(context, airport))  # fail before it blocks a taxi line
            if nose_in_stand(airport, place_of(context, airport), vehicle.type):
                yield from context.do(Pushback())
                notice_s = NOTICE_S
            strip, path = self._way_out(vehicle, airport, place_of(context, airport))
            plan = yield from _plan_roll(context, airport, strip, path, notice_s)
            memory["event"] = {"airport": airport.icao, "runway": strip.name}
        start_s = yield from wait_for_way(context, airport, plan.track())
        memory["plan"] = plan = replace(plan, start_s=start_s)
        configuration.set_gear(vehicle, context.now_s, down=True, at_once=True)
        configuration.set_flaps(vehicle, context.now_s, configuration.TAKE_OFF_FLAPS, new and not plan.taxi)
        vehicle.move(plan.track())
        return plan

    def _way_out(
        self, vehicle: Vehicle, airport: AirportLayout, place: Place
    ) -> tuple[RunwayDirection, Path | None]:
        """The runway, and the taxi to it (after any pushback) unless the aircraft is lined up."""
        type_, runways = vehicle.type, self._runways(vehicle, airport)
        for strip in runways:
            ahead_m = strip.length_m - strip.start.sees(place.point).real
            if is_lined_up(strip, place) and ahead_m >= roll_m(type_) + type_.length_m / 2:
                return strip, None
        if stand := nose_in_stand(airport, place, type_):
            place = plan_pushback(airport, place, stand, type_).place(-1).about()
        errors = []
        for strip in runways:
            try:
                return strip, plan_taxi_out(airport, place, strip, type_)
            except FgaiError as error:
                errors.append(error)
        raise errors[0]

    def _appear_on_runway(self, context: Context, airport: AirportLayout) -> Steps:
        vehicle: Vehicle = context.entity
        type_, strip = vehicle.type, self._runways(vehicle, airport)[0]
        place = strip.place(self._line_up_m(vehicle) + type_.main_gear_forward_m)
        position, heading_deg = place.locate(airport.plane, type_)
        context.memory["runway"] = strip.name
        if not _is_helicopter(vehicle):  # asked for now, so that it can roll as soon as it appears
            context.world.ground.known_m(probe_positions(airport.plane, _survey(strip, place, vehicle)))
        yield from context.elevations_m(wheels(type_, position, heading_deg))

        def is_taken() -> bool:
            return any(
                distance_m(pose.position, position) < (size_m(type_) + size_m(other.type)) / 2 + MARGIN_M
                for other in neighbours(context, airport)
                if other.track
                for pose in map(other.track.at, np.arange(context.now_s, context.now_s + 30.0, 0.5).tolist())
            )

        if is_taken():
            context.world.emit(vehicle, "waiting", reason=f"another aircraft is on runway {strip.name}")
        while is_taken():
            yield context.now_s + 5 * POLL_S
        vehicle.airport = airport.icao
        yield from appear(context, position, heading_deg)

    def _appear_on_stand(self, context: Context, airport: AirportLayout) -> Steps:
        vehicle: Vehicle = context.entity
        spot = self._spot(context, airport)
        pose = parked_pose(spot.stand, vehicle.type, spot.stop_m)
        vehicle.airport, vehicle.stand = airport.icao, spot.stand.name
        yield from appear(context, pose.position, pose.heading_deg)

    def _spot(self, context: Context, airport: AirportLayout) -> Spot:
        """The first from which a runway can be reached."""
        vehicle: Vehicle = context.entity
        errors = []
        for spot in islice(roomy_spots(context, airport, self.stand), STANDS_TRIED):
            try:
                if not _is_helicopter(vehicle):
                    self._way_out(
                        vehicle, airport, parked_place(airport, spot.stand, vehicle.type, spot.stop_m)
                    )
            except FgaiError as error:
                errors.append(error)
            else:
                return spot
        raise errors[0]


def _is_helicopter(vehicle: Vehicle) -> bool:
    return vehicle.type.category == "helicopter"


def _survey(strip: RunwayDirection, start: Place, vehicle: Vehicle) -> Survey:
    """From `start` onto the centre line, and along it to the runway's end."""
    seen = strip.start.sees(start.point)
    if abs(seen.imag) < 0.02 and abs(start.direction - strip.start.direction) < 1e-4:
        return Survey(strip.centre_line(round(seen.real, 2)), vehicle.type)
    line = [strip.start.ahead(seen.real), strip.start.ahead(strip.length_m)]
    return Survey(follow(start, line, vehicle.type), vehicle.type)


def _plan_roll(
    context: Context, airport: AirportLayout, strip: RunwayDirection, taxi: Path | None, notice_s: float
) -> Generator[float, None, Departure]:
    vehicle: Vehicle = context.entity
    surveys = [_survey(strip, taxi.place(-1) if taxi else place_of(context, airport), vehicle)]
    surveys += [Survey(taxi, vehicle.type)] if taxi else []
    heights_m = yield from context.elevations_m(
        position for survey in surveys for position in probe_positions(airport.plane, survey)
    )
    limit_mps = speed_limit_mps(vehicle)
    top_mps = min(vehicle.type.taxi_speed_kt * MPS_PER_KT, limit_mps)
    motions = [
        Motion(
            airport.plane, vehicle.type, survey, own_m, top_mps, pose_of(context), context.now_s + notice_s
        )
        for survey, own_m in zip(
            surveys, np.split(np.array(heights_m), [len(surveys[0].points)]), strict=False
        )
    ]
    return Departure.rolling(motions[1] if taxi else None, motions[0], limit_mps)


def _depart(context: Context, airport: AirportLayout, plan: Departure) -> Generator[Wake, None, bool]:
    """Until lift-off. False if it has had to stop for a unit that has stopped ahead of it."""
    vehicle: Vehicle = context.entity
    try:
        configuration.set_lights(vehicle, taxi=True)
        for until_s in plan.start_s, plan.start_s + plan.line_up, plan.lift_off_s:
            while (yield from is_cut_off(context, airport, until_s)):
                if halt := plan.rejected(context.now_s + NOTICE_S):
                    vehicle.move(halt)
                    return False
            vehicle.stand = vehicle.stand if _is_helicopter(vehicle) else None
            if until_s >= plan.start_s + plan.line_up:
                configuration.set_lights(vehicle, strobe=True, landing=True)
    except GeneratorExit:
        if halt := plan.rejected(context.now_s + NOTICE_S):
            context.memory["resumable until"] = context.now_s
            vehicle.move(halt)
        else:
            context.memory["committed"] = vehicle.track
            vehicle.airport = vehicle.stand = None
            _airborne(context, plan)
        raise
    _airborne(context, plan)
    context.memory["committed"] = vehicle.track
    return True


def _airborne(context: Context, plan: Departure) -> None:
    vehicle: Vehicle = context.entity
    if event := context.memory.pop("event", None):
        context.world.emit(vehicle, "took-off", **event)
    configuration.set_gear(vehicle, plan.lift_off_s + GEAR_UP_AFTER_S, down=False)
    configuration.set_flaps(vehicle, plan.lift_off_s + GEAR_UP_AFTER_S + configuration.GEAR_TRAVEL_S, 0.0)


def _finish_climb(context: Context, plan: Departure | None) -> Steps:
    vehicle: Vehicle = context.entity
    if plan and vehicle.track and vehicle.track.at(context.now_s).alt_m < plan.top_m:
        track = climb_away(vehicle.type, vehicle.track, context.now_s, plan.top_m, speed_limit_mps(vehicle))
        vehicle.move(track)
        yield from _climb(context, track, context.now_s)


def _climb(context: Context, track: ClimbOut, clear_s: float) -> Steps:
    vehicle: Vehicle = context.entity
    try:
        if clear_s > context.now_s:
            yield clear_s
    finally:
        vehicle.airport = vehicle.stand = None
    try:
        yield max(track.safe_s, context.now_s)
    finally:
        configuration.set_lights(vehicle, strobe=True)
