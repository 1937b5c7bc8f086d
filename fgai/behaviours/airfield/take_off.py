"""Take off from a runway or a ramp."""

from typing import Literal

from pydantic import Field, InstanceOf, NonNegativeInt

from fgai.atc.ground_control import hand_off
from fgai.atc.holding import enter_hold, keep_holding
from fgai.behaviours.airfield.away import Rise
from fgai.behaviours.airfield.departure import Depart, TaxiOut
from fgai.behaviours.airfield.helicopter import LiftOff
from fgai.behaviours.airfield.placing import QUEUE_GAP_M, put_on_runway, put_on_stand
from fgai.behaviours.airfield.state import POLL_S, airport_of, is_airborne, require_stand, unit_jobs
from fgai.behaviours.piloting.under_control import join, tasked
from fgai.layout.runways import fit_runways
from fgai.motion.configuration import TAKE_OFF_FLAPS, set_flaps
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.types import VehicleType

ASSEMBLY_AHEAD_S = 20.0  # before a leader turns to its hold


def line_up_m(type_: VehicleType, units_behind: int) -> float:
    """From the runway's start to the middle of a new aircraft. Its group stands in line behind it."""
    return type_.length_m / 2 + units_behind * (max(type_.length_m, type_.span_m) + QUEUE_GAP_M)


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
    preferred_runway: str | None = Field(default=None, repr=False)  # where nothing else sets the direction
    preferred_stand: str | None = Field(default=None, repr=False)
    place: InstanceOf[LatLon] | None = Field(default=None, repr=False)  # of a new helicopter, off any airport
    heading_deg: float = Field(default=0.0, repr=False)

    def for_unit(self, rank: int) -> Task:
        return self.model_copy(
            update={"rank": rank, **({"stand": None, "preferred_stand": None} if rank else {})}
        )

    def check(self, context: Context[Vehicle]) -> None:
        vehicle = context.entity
        if is_airborne(context):
            raise FgaiError(f'"{vehicle.id}" is in the air already.')
        if self._is_away(vehicle):
            return
        airport, on_runway = context.airport(airport_of(context, self.airport)), self.start == "runway"
        if vehicle.airport not in (None, airport.icao):
            raise FgaiError(
                f'"{vehicle.id}" is at {vehicle.airport}, not at {airport.icao}. Leave airport out.'
            )
        if not vehicle.track and not on_runway:
            require_stand(context, airport.icao, self.stand)
        if vehicle.type.category == "aircraft" or (not vehicle.track and on_runway):
            behind_m = (
                line_up_m(vehicle.type, self._units_behind(vehicle))
                if on_runway and not vehicle.track
                else 0.0
            )
            fit_runways(airport, self.runway, vehicle.type, False, behind_m)

    def run(self, context: Context[Vehicle]) -> Steps:
        vehicle, memory = context.entity, context.memory
        is_away = memory.setdefault("is away", self._is_away(vehicle))
        if not is_airborne(context) and (vehicle.deck or vehicle.stand):
            vehicle.fuelled_s = context.now_s
        if is_away:
            yield from context.do(Rise(place=self.place, heading_deg=self.heading_deg, rank=self.rank))
        elif vehicle.track is None:
            yield from self._appear(context)
        elif not is_airborne(context):
            yield from join(context, airport_of(context, self.airport))
        if vehicle.type.category == "helicopter":
            yield from context.do(LiftOff(runway=memory.get("runway", "")))
        elif not is_airborne(context):
            for part in TaxiOut, Depart:
                runway = memory.get("runway", self.runway)
                yield from context.do(part(runway=runway, preferred_runway=self.preferred_runway))
        memory["airborne"] = True
        yield from self._assemble(context)

    def _is_away(self, vehicle: Vehicle) -> bool:
        is_somewhere = bool(self.place or vehicle.track)
        return (
            vehicle.type.category == "helicopter" and is_somewhere and not (self.airport or vehicle.airport)
        )

    def _units_behind(self, vehicle: Vehicle) -> int:
        members = vehicle.group.members() if vehicle.group and not vehicle.independent else []
        return max(len(members) - 1 - self.rank, 0)

    def _appear(self, context: Context[Vehicle]) -> Steps:
        vehicle = context.entity
        aerodrome, aircraft = yield from join(context, airport_of(context, self.airport))
        with tasked(context, aircraft):
            while (ahead := next(unit_jobs(context, TakeOff), None)) and ahead.entity.track is None:
                yield context.now_s + POLL_S / 4
            if self.start == "ramp":
                named = None if self.stand is None else aerodrome.layout.stand(self.stand)
                aircraft.want(named, preferred=self.preferred_stand or "")
                yield from put_on_stand(context, aerodrome, aircraft)
                return
            name, along_m = (
                (ahead and ahead.memory.get("runway")) or self.runway,
                line_up_m(vehicle.type, self._units_behind(vehicle)),
            )
            fit = fit_runways(aerodrome.layout, name, vehicle.type, False, along_m)
            choices = aerodrome.choices(vehicle.type, False, name, self.preferred_runway)
            if not (runway := next((each for each in choices if each in fit), None)):
                raise FgaiError(
                    f"no runway in use at {aerodrome.layout.icao} suits a {vehicle.type.name}. Name one."
                )
            context.memory["runway"] = runway.name
            behind = None if ahead else self._units_behind(vehicle)
            yield from put_on_runway(context, aerodrome, aircraft, runway, along_m, behind)
            set_flaps(vehicle, context.now_s, TAKE_OFF_FLAPS, at_once=True)

    def _assemble(self, context: Context[Vehicle]) -> Steps:
        """A group's leader holds beyond the runway until its last unit is airborne."""
        at, leads = context.manager.aerodromes.of(context.entity), not self.rank

        def last() -> str:
            jobs = [job for job in unit_jobs(context, TakeOff, ahead=False) if "airborne" not in job.memory]
            return jobs[-1].entity.id if jobs and leads else ""

        if not (at and at[1].flight):  # a helicopter hovers
            while last():
                yield context.now_s + POLL_S
            return
        aerodrome, aircraft = at
        with tasked(context, aircraft):
            if last() and aircraft.flight:
                lift_off = aircraft.flight.state(aircraft.flight.start_s)
                enter_hold(aerodrome, aircraft, ASSEMBLY_AHEAD_S, lift_off.place.about())
            while unit := last():
                aircraft.wait(f'"{unit}" is not airborne yet', unit)
                yield context.now_s + 5 * POLL_S
                keep_holding(aerodrome, aircraft)
        hand_off(aerodrome, aircraft)
