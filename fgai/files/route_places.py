"""Where a route's take-off and landing are: on which runway, and on which stand."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from fgai.behaviours.airfield.take_off import line_up_m
from fgai.layout.model import AirportLayout, Stand, Threshold
from fgai.layout.runways import RunwayDirection, fit_runways, strips_named
from fgai.layout.stands import fits, kind_for, other_kind_m
from fgai.routes.faults import RouteError
from fgai.routes.mission import GroupPlan, Waypoint
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, course_and_distance, wrap_deg
from fgai.world.loading import Pending
from fgai.world.types import VehicleType

NAMED = 6  # stands, in a message
DEG_PER_RUNWAY_M = 1e-4  # so that of parallel runways the longer one wins


@dataclass
class Places:
    positions: list[LatLon | None]
    runways: dict[int, str] = field(default_factory=dict)  # by waypoint number, as the airport spells them
    stands: dict[int, str] = field(default_factory=dict)
    errors: list[RouteError] = field(default_factory=list)


class PlaceFinder:
    """For one mission: the stands that it chooses are those that no other group starts from."""

    def __init__(self, airports: Callable[[str], AirportLayout], groups: Sequence[GroupPlan]) -> None:
        self._find = airports
        self._airports: dict[str, AirportLayout | str] = {}  # or why there is none
        self._taken: defaultdict[str, set[str]] = defaultdict(set)
        self._starts = {group.name.casefold(): group.waypoint[0].position for group in groups}
        for first in (group.waypoint[0] for group in groups):
            if first.airport and first.stand:
                self._taken[first.airport.upper()].add(first.stand.casefold())

    def __call__(self, group: GroupPlan, type_: VehicleType | None) -> Places:
        places = Places([waypoint.position for waypoint in group.waypoint])
        visits = []
        for waypoint in group.waypoint:
            if waypoint.ship and not waypoint.position:  # which will have moved on
                before = group.waypoint[waypoint.number - 1]
                places.positions[waypoint.number] = (
                    self._starts.get(waypoint.ship.casefold()) or places.positions[before.number]
                )
            airport = self._airport(waypoint.airport) if waypoint.airport else None
            if isinstance(airport, str):
                places.errors.append(RouteError("unknown-airport", (waypoint.number,), airport))
            elif airport:
                places.positions[waypoint.number] = airport.position
                visits.append((waypoint, airport))
        for waypoint, airport in visits:
            self._place(waypoint, airport, type_, group.units, places)
        return places

    def _airport(self, icao: str) -> AirportLayout | str:
        if icao not in self._airports:
            try:
                self._airports[icao] = self._find(icao)
            except Pending:
                raise
            except FgaiError as error:
                self._airports[icao] = str(error)
        return self._airports[icao]

    def _place(
        self,
        waypoint: Waypoint,
        airport: AirportLayout,
        type_: VehicleType | None,
        units: int,
        places: Places,
    ) -> None:
        number, from_ramp = waypoint.number, waypoint.type == "takeoff-ramp"
        threshold = stand = None
        with _fault(places, "unknown-runway", number):
            course_deg = _course_deg(airport, waypoint, places.positions)
            threshold = _threshold(strips_named(airport, waypoint.runway), course_deg)
            if type_ and type_.category == "aircraft":
                with _fault(places, "runway-unfit", number):
                    behind_m = line_up_m(type_, units - 1) * (waypoint.type == "takeoff-runway")
                    fit = fit_runways(airport, waypoint.runway, type_, waypoint.type == "landing", behind_m)
                    threshold = _threshold(fit, course_deg)
            places.runways[number] = threshold.name
        with _fault(places, "unknown-stand", number):
            stand = airport.stand(waypoint.stand) if waypoint.stand else None
        if type_ and stand and not fits(stand, type_):
            others = ", ".join([each.name for each in airport.stands if fits(each, type_)][:NAMED])
            cure = f"Name one of {others}, or leave it out." if others else f"No stand at {airport.icao} is."
            message = f'stand "{stand.name}" is not wide enough for a {type_.name}. {cure}'
            places.errors.append(RouteError("stand-unfit", (number,), message))
        if from_ramp:
            with _fault(places, "too-few-stands", number):
                chosen = self._free_stands(airport, type_, units - bool(waypoint.stand), units)
                stand = stand if waypoint.stand else chosen[0]
        if stand:
            places.stands[number] = stand.name
        spot = stand if from_ramp else threshold
        places.positions[number] = spot.position if spot else None

    def _free_stands(
        self, airport: AirportLayout, type_: VehicleType | None, count: int, units: int
    ) -> list[Stand]:
        """The smallest of its kind that are wide enough, which leaves the large ones to large aircraft."""
        taken, span_m = self._taken[airport.icao], type_.span_m if type_ else 0.0
        free = [s for s in airport.stands if s.name.casefold() not in taken and (not type_ or fits(s, type_))]
        if len(free) < count:
            room = len(free) + units - count
            has = f"{room} free stand{'s' * (room > 1)}" if room else "no free stand"
            cure = f"Set units to {room}" if room else "Choose another airport"
            raise FgaiError(
                f"{airport.icao} has {has} for a span of {span_m:g} m, and the group needs {units}. "
                f"{cure}, or use takeoff-runway."
            )
        kind = kind_for(type_) if type_ else "gate"
        chosen = sorted(free, key=lambda stand: (other_kind_m(stand, kind), stand.radius_m))[:count]
        taken.update(stand.name.casefold() for stand in chosen)
        return chosen


@contextmanager
def _fault(places: Places, code: str, number: int) -> Iterator[None]:
    try:
        yield
    except FgaiError as error:
        places.errors.append(RouteError(code, (number,), str(error)))


def _course_deg(airport: AirportLayout, waypoint: Waypoint, positions: list[LatLon | None]) -> float | None:
    """At the airport, of the first leg that leaves it or the last that reaches it."""
    number, landing = waypoint.number, waypoint.type == "landing"
    for position in reversed(positions[:number]) if landing else positions[number + 1 :]:
        if position:
            course_deg, metres = course_and_distance(airport.position, position)
            if metres > 1.0:
                return course_deg + (180.0 if landing else 0.0)
    return None


def _threshold(runways: Sequence[RunwayDirection], course_deg: float | None) -> Threshold:
    def misfit_deg(runway: RunwayDirection) -> float:
        off_deg = 0.0 if course_deg is None else abs(wrap_deg(runway.threshold.heading_deg - course_deg))
        return off_deg - DEG_PER_RUNWAY_M * runway.length_m

    return min(runways, key=misfit_deg).threshold
