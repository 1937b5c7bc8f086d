"""Land, and taxi to a stand."""

from typing import Self

from pydantic import Field, NonNegativeInt, PositiveFloat, model_validator

from fgai.atc.participant import Participant
from fgai.behaviours.airfield.arrival import Approach, TaxiIn
from fgai.behaviours.airfield.away import Alight, ship_named
from fgai.behaviours.airfield.helicopter import SetDown
from fgai.behaviours.airfield.state import POLL_S, inbound_mps, is_airborne, unit_jobs
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.jetways.docking.gate import connect_jetways
from fgai.layout.model import AirportLayout
from fgai.layout.runways import fit_runways
from fgai.motion.limits import present_limits
from fgai.motion.terminal.approach import IN_HAND, QUICKEST_DESCENT_MPS
from fgai.motion.terminal.flight_path import pattern_mps
from fgai.tasks.context import Context
from fgai.tasks.job import State, Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, LatLon, course_and_distance, offset
from fgai.world.notation import Altitude, Latitude, Longitude

TERMINAL_M = 25_000.0  # from the airport, by where it has come down and slowed down
FINAL_M = 5000.0
PATTERN_S = 200.0  # that the pattern and the final may add to the straight way


class Land(Task):
    """Fly to an airport, land, and taxi to a stand. A helicopter can also land at a place, or on a ship."""

    type_name = "land"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    airport: str | None = None
    runway: str | None = None
    stand: str | None = None
    due_s: float | None = Field(default=None, repr=False)  # when to cross the threshold
    speed_kt: PositiveFloat | None = None  # on the way to the approach
    altitude_ft: Altitude | None = None  # likewise
    latitude_deg: Latitude | None = None
    longitude_deg: Longitude | None = None
    ship: str | None = None
    rank: NonNegativeInt = Field(default=0, repr=False)  # its place in its group
    waypoint: NonNegativeInt | None = Field(default=None, repr=False)  # its number in a route
    preferred_runway: str | None = Field(default=None, repr=False)  # where nothing else sets the direction

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        given = [
            each is not None for each in (self.airport, self.ship, self.latitude_deg, self.longitude_deg)
        ]
        if sum(given[:3]) != 1 or given[2] != given[3]:
            raise ValueError("give airport; or for a helicopter ship, or latitude-deg and longitude-deg")
        return self

    def for_unit(self, rank: int) -> Task | None:
        """The stand, the time and the waypoint are the leader's, and so is a deck."""
        if rank and self.ship:
            return None
        return self.model_copy(
            update={"rank": rank, **({"stand": None, "due_s": None, "waypoint": None} if rank else {})}
        )

    def check(self, context: Context[Vehicle]) -> None:
        vehicle, airport = context.entity, self.airport and context.airport(self.airport)
        if not is_airborne(context):
            raise FgaiError(f'"{vehicle.id}" is not in the air. It must take off first.')
        if not airport:
            if vehicle.type.category != "helicopter":
                raise FgaiError(f"a {vehicle.type.name} needs a runway. Give airport.")
            if self.ship:
                ship_named(context, self.ship)
            return
        if self.stand is not None:
            airport.stand(self.stand)
        if vehicle.type.category == "aircraft":
            fit_runways(airport, self.runway, vehicle.type, lands=True)

    def run(self, context: Context[Vehicle]) -> Steps:
        if not (icao := self.airport):
            place = None if self.ship else LatLon(self.latitude_deg or 0.0, self.longitude_deg or 0.0)
            given = self.model_dump(include={"ship", "due_s", "speed_kt", "waypoint", "rank"})
            yield from context.do(Alight(place=place, **given))
            return
        airport = yield from context.loaded(lambda: context.airport(icao))
        if not context.memory:
            self.check(context)
        context.memory["begun"] = True
        given = self.model_dump(include={"runway", "stand", "due_s", "speed_kt", "waypoint"})
        if context.entity.type.category == "helicopter":
            yield from context.do(SetDown(airport=airport.icao, rank=self.rank, **given))
            return
        yield from self._cruise(context, airport)
        preferred = self.preferred_runway or _shortest_way_in(context, airport)
        approach = Approach(airport=airport.icao, preferred_runway=preferred, **given)
        if (job := (yield from context.attempt(approach))).state is not State.DONE:
            raise FgaiError(job.reason)
        yield from context.do(TaxiIn(airport=airport.icao, stand=self.stand))
        if at := context.manager.aerodromes.of(context.entity):
            _shut_down(context, at[1], job.memory.get("no stand", ""))

    def _cruise(self, context: Context[Vehicle], airport: AirportLayout) -> Steps:
        """To where it must begin to come down. The other units of a group keep formation until then."""
        vehicle = context.entity
        while any("cruising" in job.memory for job in unit_jobs(context, Land)):
            yield context.now_s + POLL_S
        if not (vehicle.track and is_airborne(context)) or any(unit_jobs(context, Land)):
            return
        pose, limits = vehicle.track.at(context.now_s), present_limits(vehicle)
        outward_deg, away_m = course_and_distance(airport.position, pose.position)
        speed_mps = inbound_mps(vehicle.type, pose, self.speed_kt)
        if self.due_s is not None:
            speed_mps = away_m / max(self.due_s - context.now_s - PATTERN_S, 1.0)
        speed_mps = limits.allowed_mps(max(speed_mps, pattern_mps(vehicle.type)))
        alt_m = pose.alt_m if self.altitude_ft is None else self.altitude_ft * M_PER_FT
        descent_s = (alt_m - (airport.elevation_m or 0.0)) / min(
            IN_HAND * limits.descent_mps, QUICKEST_DESCENT_MPS
        )
        slowing_m = speed_mps**2 / (2 * IN_HAND * limits.deceleration_mps2)
        arrival_m = TERMINAL_M + max(descent_s * speed_mps, slowing_m)
        if away_m > arrival_m + 4 * limits.radius_m(speed_mps):
            context.memory["cruising"] = True
            leg = Leg(
                0,
                offset(airport.position, outward_deg, arrival_m),
                alt_m,
                speed_mps=speed_mps,
                announce=False,
            )
            yield from context.do(Legs(legs=(leg,)))
            del context.memory["cruising"]


def _shut_down(context: Context[Vehicle], aircraft: Participant, why_no_stand: str) -> None:
    """The task does not wait for the jetways."""
    if not aircraft.on_stand:
        aircraft.wait(why_no_stand)
    elif aircraft.booking and aircraft.booking.jetways:
        try:
            connect_jetways(context.manager, context.entity, context.entity.id)
            aircraft.has_called_jetways = True
        except FgaiError as error:
            context.world.emit(context.entity, "no-jetway", reason=str(error))


def _shortest_way_in(context: Context[Vehicle], airport: AirportLayout) -> str:
    """The runway whose final begins nearest to the aircraft."""
    vehicle = context.entity
    assert vehicle.track
    here = complex(*airport.plane.to_xy(vehicle.track.at(context.now_s).position))
    runways = fit_runways(airport, None, vehicle.type, lands=True)
    return min(runways, key=lambda runway: abs(runway.start.ahead(-FINAL_M) - here)).name
