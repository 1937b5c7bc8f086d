"""How a helicopter lifts off and sets down. It takes no turn on a runway, but crosses one only in a gap."""

from collections.abc import Callable, Generator

import numpy as np
from pydantic import PositiveFloat

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.airspace import Way
from fgai.atc.ground_control import CLIMB_OUT_M, GEAR_UP_S
from fgai.atc.participant import Participant
from fgai.atc.procedures import TerrainPending
from fgai.behaviours.airfield.placing import QUEUE_GAP_M, seated, wheels
from fgai.behaviours.airfield.state import POLL_S, airport_of, inbound_mps, is_airborne, unit_jobs
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.piloting.under_control import come_to_rest, join, tasked
from fgai.behaviours.piloting.waypoints import report_waypoint
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place
from fgai.jetways.docking.gate import ReleaseJetways
from fgai.layout.runways import strips_named
from fgai.motion.configuration import set_gear, set_lights
from fgai.motion.limits import present_limits
from fgai.motion.terminal.flight_path import FlightPath
from fgai.motion.terminal.hover import HOVER_S, come_to_hover, lift_off, set_down
from fgai.surface.driver import NOTICE_S
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, course_and_distance, offset
from fgai.world.track import Track

RISE_M, HOVER_M = 20.0, 15.0  # before it moves off, and before it sets down
RISES_M = RISE_M, 5 * RISE_M, CLIMB_OUT_M + RISE_M, 4 * CLIMB_OUT_M
INTERVAL_S, STACK_M = 5.0, 25.0  # between a group's units
GATE_M, GATE_HEIGHT_M, GATE_MPS = 1200.0, 120.0, 35.0  # where the approach begins
RUNWAY_SIDE_M, RUNWAY_END_M, RUNWAY_SPARE_S = 120.0, 3000.0, 20.0  # of the air that a runway's user takes
SINKS_S = 26.0  # the most from its hover to the ground, with a half turn
ASK_AGAIN_S, STEP_UP_S = 5.0, 10.0


class LiftOff(Task):
    """Rise, move off, and climb to 500 ft."""

    type_name = "depart"
    performers = (Vehicle,)

    runway: str = ""  # that it stands on

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle = context.entity
        if is_airborne(context):
            return
        aerodrome, helicopter = yield from join(context, airport_of(context))
        with tasked(context, helicopter):
            yield from come_to_rest(context, aerodrome, helicopter)
            if vehicle.attached:
                yield from ReleaseJetways().run(context)
            while any(
                context.now_s < job.memory.get("start_s", np.inf) + INTERVAL_S
                for job in unit_jobs(context, LiftOff)
            ):
                yield context.now_s + POLL_S
            yield from wait_for_gap(context, aerodrome, helicopter, lambda: self._climb(context, aerodrome))
            start_s = context.memory["start_s"] = context.now_s + NOTICE_S
            helicopter.publish(track := self._climb(context, aerodrome))
            set_lights(vehicle, strobe=True, landing=True)
            yield start_s
            context.manager.aerodromes.leave(vehicle)
            vehicle.guided = True  # until it has climbed out
        try:
            context.world.emit(vehicle, "took-off", airport=aerodrome.layout.icao, runway=self.runway)
            set_gear(vehicle, context.now_s + GEAR_UP_S, down=False)
            yield track.end_s - HOVER_S
        finally:
            set_lights(vehicle, strobe=True)
            vehicle.release()

    def _climb(self, context: Context[Vehicle], aerodrome: Aerodrome) -> Track:
        """It rises further before it moves off, where there is a hill ahead or a unit to come after it."""
        vehicle = context.entity
        assert vehicle.track
        seat, top_mps = vehicle.track.at(context.now_s), present_limits(vehicle).max_mps
        stack_m = STACK_M * sum(1 for _ in unit_jobs(context, LiftOff, ahead=False))
        for rise_m in (each + stack_m for each in RISES_M):
            track = lift_off(
                vehicle.type, seat, context.now_s + NOTICE_S, rise_m, max(CLIMB_OUT_M, rise_m), top_mps
            )
            moves_off = next(n for n, pose in enumerate(track.poses) if pose.speed_mps)
            onward = Track(track.times_s[moves_off:], track.poses[moves_off:])
            if aerodrome.clearance.is_clear(_flight(aerodrome, onward)):
                break
        return track


class SetDown(Task):
    """Hover over a stand, or with none to be had over the runway, and set down."""

    type_name = "approach"
    performers = (Vehicle,)

    airport: str
    runway: str | None = None
    stand: str | None = None
    due_s: float | None = None  # on the ground
    speed_kt: PositiveFloat | None = None
    waypoint: int | None = None
    rank: int = 0

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle, world = context.entity, context.world
        if not is_airborne(context):
            return
        yield from self._fly_to_gate(context)
        aerodrome, helicopter = yield from join(context, self.airport)
        with tasked(context, helicopter):
            place, runway, reason = self._spot(aerodrome, helicopter, book=True)
            spot = place.locate(aerodrome.layout.plane, vehicle.type)
            set_gear(vehicle, context.now_s, down=True)
            set_lights(vehicle, strobe=True, landing=True)
            heights_m = yield from self._hover(context, aerodrome, helicopter, place)
            while self.due_s and context.now_s < self.due_s - SINKS_S:
                yield self.due_s - SINKS_S
            assert vehicle.track
            seat = seated(vehicle.type, *spot, heights_m)
            helicopter.publish(
                set_down(vehicle.type, vehicle.track.at(context.now_s), seat, context.now_s, self.due_s)
            )
            context.memory["landed"] = True
            yield vehicle.track.end_s
        helicopter.on_stand, vehicle.airport = helicopter.booking is not None, aerodrome.layout.icao
        set_lights(vehicle, beacon=False)
        world.emit(vehicle, "landed", airport=aerodrome.layout.icao, runway=runway)
        helicopter.wait(reason)
        if vehicle.stand:
            world.emit(vehicle, "on-stand", stand=vehicle.stand)
        if self.waypoint is not None:
            report_waypoint(context, vehicle, self.waypoint)

    def _spot(self, aerodrome: Aerodrome, helicopter: Participant, book: bool) -> tuple[Place, str, str]:
        """Where to set down; and if that is on a runway, its name and the reason."""
        helicopter.want(None if self.stand is None else aerodrome.layout.stand(self.stand))
        try:
            booking = aerodrome.book(helicopter)
        except NoRoute as error:
            runway, type_ = strips_named(aerodrome.layout, self.runway)[0], helicopter.type
            along_m = runway.threshold.displaced_m + (self.rank + 0.5) * (type_.length_m + QUEUE_GAP_M)
            return runway.place(along_m), runway.name, str(error)
        if book:
            aerodrome.give_stand(helicopter, booking)
        return booking.place, "", ""

    def _fly_to_gate(self, context: Context[Vehicle]) -> Steps:
        vehicle = context.entity
        aerodrome, helicopter = yield from join(context, self.airport)
        position, _ = self._spot(aerodrome, helicopter, book=False)[0].locate(
            aerodrome.layout.plane, vehicle.type
        )
        assert vehicle.track
        pose = vehicle.track.at(context.now_s)
        if self.rank:  # above the units before it, whose ways to their stands may cross its own
            ahead = offset(pose.position, pose.heading_deg, STEP_UP_S * max(pose.speed_mps, GATE_MPS))
            leg = Leg(0, ahead, pose.alt_m + self.rank * STACK_M, speed_mps=pose.speed_mps, announce=False)
            yield from context.do(Legs(legs=(leg,)))
            pose = vehicle.track.at(context.now_s)
        outward_deg, away_m = course_and_distance(position, pose.position)
        if away_m > 2 * GATE_M:
            by_s = None if self.due_s is None else self.due_s - SINKS_S - 2.5 * GATE_M / GATE_MPS
            speed_mps = inbound_mps(vehicle.type, pose, self.speed_kt)
            alt_m = self._above_m(aerodrome, position, GATE_HEIGHT_M, pose.alt_m)
            leg = Leg(
                0,
                offset(position, outward_deg, GATE_M),
                alt_m,
                speed_mps=speed_mps,
                due_s=by_s,
                announce=False,
            )
            yield from context.do(Legs(legs=(leg,)))

    def _above_m(self, aerodrome: Aerodrome, position: LatLon, height_m: float, present_m: float) -> float:
        """While the ground is not known, it comes no lower than the airport's files say is safe."""
        (ground_m,), elevation_m = aerodrome.world.ground.known_m([position]), aerodrome.layout.elevation_m
        if ground_m is None and elevation_m is None:
            return present_m
        return (
            (elevation_m or 0.0) + GATE_HEIGHT_M
            if ground_m is None
            else ground_m + height_m + self.rank * STACK_M
        )

    def _hover(
        self, context: Context[Vehicle], aerodrome: Aerodrome, helicopter: Participant, place: Place
    ) -> Generator[float, None, list[float]]:
        """Until the spot is free and the unit ahead has landed. Gives the heights under its wheels."""
        vehicle, limits = context.entity, present_limits(context.entity)
        spot = place.locate(aerodrome.layout.plane, vehicle.type)

        def to_hover(over: LatLon, alt_m: float) -> Track:
            assert vehicle.track
            return come_to_hover(
                vehicle.type,
                vehicle.track,
                context.now_s,
                over,
                alt_m,
                limits.cruise_mps,
                self.due_s and self.due_s - SINKS_S,
            )

        while True:
            assert vehicle.track
            pose, user = (
                vehicle.track.at(context.now_s),
                aerodrome.user_of(Footprints.at(place, vehicle.type), vehicle.id),
            )
            track = to_hover(
                spot[0], self._above_m(aerodrome, spot[0], GATE_HEIGHT_M if user else HOVER_M, pose.alt_m)
            )
            if other := runway_user(aerodrome, track):
                helicopter.wait(f'"{other}" has the runway first', other)
                ahead = offset(pose.position, pose.heading_deg, pose.speed_mps**2 / limits.deceleration_mps2)
                helicopter.publish(to_hover(ahead, pose.alt_m))
                yield context.now_s + ASK_AGAIN_S
                continue
            helicopter.publish(track)
            yield track.end_s - HOVER_S + POLL_S
            heights_m = context.world.ground.elevations_m(wheels(vehicle.type, *spot))
            user = user or aerodrome.user_of(Footprints.at(place, vehicle.type), vehicle.id)
            if heights_m and not user and all("landed" in job.memory for job in unit_jobs(context, SetDown)):
                return heights_m
            helicopter.wait(
                f'"{user}" is in the way' if user else "" if heights_m else str(TerrainPending()), user
            )


def wait_for_gap(
    context: Context[Vehicle], aerodrome: Aerodrome, helicopter: Participant, plan: Callable[[], Track]
) -> Steps:
    while other := runway_user(aerodrome, plan()):
        helicopter.wait(f'"{other}" has the runway first', other)
        yield context.now_s + ASK_AGAIN_S
    helicopter.wait()


def runway_user(aerodrome: Aerodrome, track: Track) -> str:
    """Who lands or takes off where and when this track passes, or flies near a lift-off; empty if nobody."""
    flight, forecast = _flight(aerodrome, track), aerodrome.reservations.forecast(aerodrome.world.now_s)
    share, name = aerodrome.airspace.nearest_unplanned(Way.of(flight))
    if share < 1.0 and track.poses[0].on_ground:
        return name
    for move, times_s in forecast.items():
        for run in move.runs:
            runway = run.user.runway
            seen = (flight.rows.middles - runway.start.point) / runway.start.direction
            along = (seen.real > -RUNWAY_END_M) & (seen.real < runway.length_m + RUNWAY_END_M)
            over = flight.start_s + np.flatnonzero(along & (np.abs(seen.imag) < RUNWAY_SIDE_M))
            first_s, last_s = times_s[[run.gate, run.last + 1]]
            if (
                len(over)
                and over[0] > flight.start_s
                and over[0] < last_s + RUNWAY_SPARE_S
                and first_s < over[-1] + RUNWAY_SPARE_S
            ):
                return move.name
    return ""


def _flight(aerodrome: Aerodrome, track: Track) -> FlightPath:
    return FlightPath.of(track, aerodrome.layout.plane, int(track.times_s[0]), int(track.end_s))
