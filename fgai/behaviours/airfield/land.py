"""Land, and taxi to a stand."""

from itertools import islice

from pydantic import Field, NonNegativeInt, PositiveFloat

from fgai.airport.flight.departure import CLIMB_OUT_M, climb_away
from fgai.airport.flight.final import Landing
from fgai.airport.separation import QUEUE_GAP_M, size_m
from fgai.airport.taxiing.taxi_in import plan_taxi
from fgai.airport.taxiing.taxi_out import plan_vacate
from fgai.behaviours import configuration
from fgai.behaviours.airfield.approach import Approach, choose_final, cruise_mps, finals_for
from fgai.behaviours.airfield.giving_way import standing_points, units_behind
from fgai.behaviours.airfield.ground_motion import come_to_rest, place_of, pose_now, roll, speed_limit_mps
from fgai.behaviours.airfield.placing import Spot, roomy_spots
from fgai.behaviours.airfield.set_down import hover_and_set_down
from fgai.behaviours.airfield.taxi import Taxi
from fgai.geometry.path import Place
from fgai.layout.model import AirportLayout
from fgai.layout.runways import strips_named
from fgai.layout.stands import parked_pose
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.track import Track

GEAR_DOWN_BEFORE_S = 60.0  # before touchdown
COMMITTED_S = 3.0  # this near to touchdown it no longer climbs away
STANDS_TRIED = 40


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
            finals_for(vehicle, airport, self.runway)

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
        vehicle.move(Track.at_rest(pose_now(context), context.now_s))
        configuration.set_flaps(vehicle, context.now_s, 0.0)
        configuration.set_lights(vehicle, taxi=True)
        yield from self._park(context, airport)
        configuration.set_lights(vehicle, beacon=False)

    def _pass_waypoint(self, context: Context) -> None:
        context.memory["passed"] = True
        if self.waypoint is not None:
            context.world.emit(context.entity, "waypoint", number=self.waypoint)

    def _touch_down(self, context: Context, airport: AirportLayout) -> Steps:
        vehicle: Vehicle = context.entity
        memory = context.memory
        landing: Landing | None = memory.get("landing")
        # A change of option closes the task and runs it again at once, which must not cost the landing.
        if not landing or (memory.get("left at") != context.now_s and not _ends_on_ground(vehicle)):
            memory.pop("landing", None)
            final = memory["final"] = memory.get("final") or choose_final(context, airport, self.runway)
            wishes = self.due_s, self.waypoint or 0, self.speed_kt, self.altitude_ft
            memory["landing"] = landing = yield from Approach(context, airport, final, *wishes).fly()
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

    def _park(self, context: Context, airport: AirportLayout) -> Steps:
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

    def _reachable_spot(self, context: Context, airport: AirportLayout, start: Place) -> Spot:
        errors = []
        for spot in islice(roomy_spots(context, airport, self.stand), STANDS_TRIED):
            try:
                plan_taxi(airport, start, spot.stand, context.entity.type, spot.stop_m)
            except FgaiError as error:
                errors.append(error)
            else:
                return spot
        raise errors[0]

    def _set_down(self, context: Context, airport: AirportLayout) -> Steps:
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
                context, airport, spot, self.rank, cruise_mps(context, self.speed_kt), self.due_s
            )
        except GeneratorExit:
            if not _ends_on_ground(vehicle):
                vehicle.airport = vehicle.stand = None
            context.memory["landing"] = None
            raise
        context.memory["landed"] = True
        vehicle.move(Track.at_rest(pose_now(context), context.now_s))
        configuration.set_lights(vehicle, beacon=False)
        context.world.emit(vehicle, "landed", airport=airport.icao, runway=runway)
        if vehicle.stand:
            context.world.emit(vehicle, "on-stand", stand=vehicle.stand)
        else:
            context.world.emit(vehicle, "waiting", reason=reason)


def _is_flying(context: Context) -> bool:
    return context.entity.track is not None and not pose_now(context).on_ground


def _ends_on_ground(vehicle: Vehicle) -> bool:
    return vehicle.track is not None and vehicle.track.poses[-1].on_ground
