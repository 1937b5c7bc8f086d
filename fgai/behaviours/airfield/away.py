"""A helicopter away from airports: on a point of the ground, or on a ship's deck."""

from collections.abc import Callable, Generator

from pydantic import InstanceOf, PositiveFloat

from fgai.atc.ground_control import CLIMB_OUT_M, GEAR_UP_S
from fgai.behaviours.airfield.helicopter import GATE_HEIGHT_M, GATE_M, HOVER_M, INTERVAL_S, STACK_M
from fgai.behaviours.airfield.placing import seated, wheels
from fgai.behaviours.airfield.state import inbound_mps, is_airborne, unit_jobs
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.piloting.under_control import handed_over
from fgai.behaviours.piloting.waypoints import report_waypoint
from fgai.motion.configuration import configure_for_ground, set_gear, set_lights
from fgai.motion.formation import SIZES_APART, coasting, size_m
from fgai.motion.limits import present_limits
from fgai.motion.terminal.alighting import STAYS_S, close_on, on_deck
from fgai.motion.terminal.hover import HOVER_S, SET_DOWN_MPS, lift_off
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, course_and_distance, offset
from fgai.world.ground import Water
from fgai.world.readings import units_named
from fgai.world.track import Pose, Track
from fgai.world.types import VehicleType

RISE_M = 50.0  # over trees, and a ship's mast
STEEPEST_DEG = 15.0
ASTERN_M = 60.0  # of the deck, from where it moves in
LAST_PART_S = 100.0  # about so long from its gate to the ground

Spot = Callable[[float], Pose]


def why_no_deck(name: str, type_: VehicleType) -> str:
    return (
        ""
        if type_.deck
        else f'"{name}" is a {type_.name}, which has no deck. Name a FRIGATE, CRUISER or LANDING.'
    )


def ship_named(context: Context[Vehicle], name: str) -> Vehicle:
    """Raises FgaiError unless it can land there."""
    if not (units := units_named(context.world, context.world.find(name).id)) or context.world.is_lost(name):
        raise FgaiError(f'"{name}" is no ship that is afloat. Name another.')
    if why := why_no_deck(name, units[0].type):
        raise FgaiError(why)
    taken = {each.deck for each in context.world.all(Vehicle) if each is not context.entity}
    if not (ship := next((each for each in units if each not in taken), None)):
        raise FgaiError(f'another helicopter has the deck of "{name}". Have it take off first.')
    return ship


def _seat(
    context: Context[Vehicle], place: LatLon, heading_deg: float, rank: int
) -> Generator[float, None, Pose]:
    """A group's units are in line abreast."""
    type_ = context.entity.type
    place = offset(place, heading_deg, 0.0, rank * SIZES_APART["helicopter"] * size_m(type_))
    heights_m = yield from context.elevations_m(wheels(type_, place, heading_deg))
    seat = seated(type_, place, heading_deg, heights_m)
    if any(isinstance(each, Water) for each in heights_m):
        raise FgaiError("that place is on water. Give one on land, or a ship.")
    if (slope_deg := abs(complex(seat.pitch_deg, seat.roll_deg))) > STEEPEST_DEG:
        raise FgaiError(
            f"the ground there slopes by {slope_deg:.0f}°. Give a place with under {STEEPEST_DEG:.0f}°."
        )
    return seat


class Alight(Task):
    """Set down on a point, or on a ship."""

    type_name = "approach"
    performers = (Vehicle,)

    place: InstanceOf[LatLon] | None = None
    ship: str | None = None
    due_s: float | None = None
    speed_kt: PositiveFloat | None = None
    waypoint: int | None = None
    rank: int = 0

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle, world = context.entity, context.world
        yield from handed_over(context)
        ship = vehicle.deck = ship_named(context, self.ship) if self.ship else None
        try:
            spot = yield from self._spot(context, ship)
            yield from self._fly_to_gate(context, spot)
            set_gear(vehicle, context.now_s, down=True)
            set_lights(vehicle, strobe=True, landing=True)
            for astern_m, above_m in [(ASTERN_M, HOVER_M)] * bool(ship) + [(0.0, HOVER_M), (0.0, 0.0)]:
                yield from self._move_in(context, spot, astern_m, above_m)
        finally:
            vehicle.deck = None if is_airborne(context) else ship
        vehicle.move(Track.at_rest(spot(context.now_s), context.now_s))
        set_lights(vehicle, beacon=False)
        world.emit(vehicle, "landed", airport="", runway="", **({"ship": ship.id} if ship else {}))
        if self.waypoint is not None:
            report_waypoint(context, vehicle, self.waypoint)
        if self.due_s is not None and context.now_s > self.due_s + 2.0:
            world.emit(
                vehicle, "late", number=self.waypoint or 0, late_s=round(context.now_s - self.due_s, 1)
            )

    def _spot(self, context: Context[Vehicle], ship: Vehicle | None) -> Generator[float | Wake, None, Spot]:
        if ship:
            while not (track := ship.track):
                self._require_afloat(context)
                yield Wake(signals=(ship.moved,))
            return lambda time_s: on_deck(ship.type, coasting(ship.track or track, time_s))
        assert self.place and context.entity.track
        course_deg, _ = course_and_distance(context.entity.track.at(context.now_s).position, self.place)
        leader = next((job.memory for job in reversed(list(unit_jobs(context, Alight)))), context.memory)
        seat = yield from _seat(
            context, self.place, leader.setdefault("course", course_deg) % 360.0, self.rank
        )
        return lambda time_s: seat

    def _fly_to_gate(self, context: Context[Vehicle], spot: Spot) -> Steps:
        """Astern of the spot, if that moves."""
        vehicle, by_s = context.entity, None if self.due_s is None else self.due_s - 1.5 * LAST_PART_S
        while vehicle.track:
            pose = vehicle.track.at(context.now_s)
            speed_mps = inbound_mps(vehicle.type, pose, self.speed_kt)
            outward_deg, away_m = course_and_distance(spot(context.now_s).position, pose.position)
            if away_m < 2 * GATE_M:
                break
            there = spot(context.now_s + away_m / speed_mps)
            gate = offset(there.position, there.heading_deg + 180.0 if vehicle.deck else outward_deg, GATE_M)
            alt_m = there.alt_m + GATE_HEIGHT_M + self.rank * STACK_M
            yield from context.do(
                Legs(legs=(Leg(0, gate, alt_m, speed_mps=speed_mps, due_s=by_s, announce=False),))
            )
            self._require_afloat(context)

    def _move_in(self, context: Context[Vehicle], spot: Spot, astern_m: float, above_m: float) -> Steps:
        """It hovers over the spot until it is time to come down."""
        vehicle, ship = context.entity, context.entity.deck

        def goal(time_s: float) -> Pose:
            seat = spot(time_s)
            if not above_m:
                return seat
            place = offset(seat.position, seat.heading_deg, -astern_m)
            return Pose(*place, seat.alt_m + above_m, seat.heading_deg, on_ground=False)

        while vehicle.track:
            self._require_afloat(context)
            vehicle.move(track := close_on(vehicle.type, vehicle.track, context.now_s, goal))
            there_s, sinks_s = track.end_s - STAYS_S, 1.5 * HOVER_M / SET_DOWN_MPS + 1.0
            until_s = max(there_s, (self.due_s or 0.0) - sinks_s) if above_m and not astern_m else there_s
            yield Wake(min(until_s, track.end_s - 1.0), (ship.moved,) if ship else ())
            if context.now_s >= until_s:
                return

    def _require_afloat(self, context: Context[Vehicle]) -> None:
        if (ship := context.entity.deck) and (
            context.world.is_lost(ship.id) or not context.world.holds(ship)
        ):
            raise FgaiError(f'"{ship.id}", on which it was to land, is gone.')


class Rise(Task):
    """From a point of the ground or from a deck, to 500 ft. A new helicopter appears at `place`."""

    type_name = "depart"
    performers = (Vehicle,)

    place: InstanceOf[LatLon] | None = None
    heading_deg: float = 0.0
    rank: int = 0

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle = context.entity
        if not vehicle.track:
            assert self.place
            seat = yield from _seat(context, self.place, self.heading_deg, self.rank)
            vehicle.move(Track.at_rest(seat, context.now_s))
            configure_for_ground(vehicle, context.now_s)
            context.world.emit(vehicle, "activated")
        if is_airborne(context):
            return
        set_lights(vehicle, strobe=True, landing=True)
        yield context.now_s + self.rank * INTERVAL_S
        assert vehicle.track
        seat, vehicle.deck = vehicle.track.at(context.now_s), None
        top_mps = present_limits(vehicle).max_mps
        vehicle.move(track := lift_off(vehicle.type, seat, context.now_s, RISE_M, CLIMB_OUT_M, top_mps))
        context.world.emit(vehicle, "took-off", airport="", runway="")
        set_gear(vehicle, context.now_s + GEAR_UP_S, down=False)
        yield track.end_s - HOVER_S
        set_lights(vehicle, strobe=True)


def ride(context: Context[Vehicle]) -> Steps:
    """On its ship's deck. If the ship is lost, it gets away."""
    vehicle, world = context.entity, context.world
    while (ship := vehicle.deck) and ship.track and world.holds(ship) and not world.is_lost(ship.id):
        times_s = [context.now_s, *(each for each in ship.track.times_s if each > context.now_s)]
        vehicle.move(Track(times_s, [on_deck(ship.type, ship.track.at(each)) for each in times_s]))
        yield Wake(signals=(ship.moved,))
    yield from Rise().run(context)
