"""Where a route's take-off and landing are: on which runway, and on which stand."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from fgai.layout.model import AirportLayout, Stand, Threshold
from fgai.layout.stands import fits, kind_for, other_kind_m
from fgai.routes.faults import RouteError
from fgai.routes.mission import GroupPlan, Waypoint
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, course_and_distance, distance_m, wrap_deg
from fgai.world.types import VehicleType

DEG_PER_RUNWAY_M = 1e-4  # so that of parallel runways the longer one wins


@dataclass
class Places:
    positions: list[LatLon | None]
    runways: dict[int, str] = field(default_factory=dict)  # by waypoint number, as the airport spells them
    stands: dict[int, str] = field(default_factory=dict)
    errors: list[RouteError] = field(default_factory=list)


class PlaceFinder:
    """For one mission: the stands that it chooses are those that no other group starts from."""

    def __init__(self, airports: Callable[[str], AirportLayout], groups: Iterable[GroupPlan]) -> None:
        self._find = airports
        self._airports: dict[str, AirportLayout | str] = {}  # or why there is none
        self._taken: defaultdict[str, set[str]] = defaultdict(set)
        for first in (group.waypoint[0] for group in groups):
            if first.airport and first.stand:
                self._taken[first.airport.upper()].add(first.stand.casefold())

    def __call__(self, group: GroupPlan, type_: VehicleType | None) -> Places:
        places = Places([waypoint.position for waypoint in group.waypoint])
        visits = []
        for waypoint in group.waypoint:
            airport = self._airport(waypoint.airport) if waypoint.airport else None
            if isinstance(airport, str):
                places.errors.append(RouteError("unknown-airport", (waypoint.number,), airport))
            elif airport:
                places.positions[waypoint.number] = airport.position
                visits.append((waypoint, airport))
        for waypoint, airport in visits:
            self._place(waypoint, airport, type_, places)
        return places

    def _airport(self, icao: str) -> AirportLayout | str:
        if icao not in self._airports:
            try:
                self._airports[icao] = self._find(icao)
            except FgaiError as error:
                self._airports[icao] = str(error)
        return self._airports[icao]

    def _place(
        self, waypoint: Waypoint, airport: AirportLayout, type_: VehicleType | None, places: Places
    ) -> None:
        number, from_ramp = waypoint.number, waypoint.type == "takeoff-ramp"
        threshold = stand = None
        try:
            threshold = _threshold(airport, waypoint.runway, _course_deg(airport, waypoint, places.positions))
            places.runways[number] = threshold.name
        except FgaiError as error:
            places.errors.append(RouteError("unknown-runway", (number,), str(error)))
        try:
            if waypoint.stand or from_ramp:
                stand = airport.stand(waypoint.stand) if waypoint.stand else self._free_stand(airport, type_)
                places.stands[number] = stand.name
        except FgaiError as error:
            places.errors.append(RouteError("unknown-stand", (number,), str(error)))
        spot = stand if from_ramp else threshold
        places.positions[number] = spot.position if spot else None

    def _free_stand(self, airport: AirportLayout, type_: VehicleType | None) -> Stand:
        """The smallest of its kind that is wide enough, which leaves the large ones to large aircraft."""
        taken, span_m = self._taken[airport.icao], type_.span_m if type_ else 0.0
        free = [s for s in airport.stands if s.name.casefold() not in taken and (not type_ or fits(s, type_))]
        if not free:
            raise FgaiError(
                f"{airport.icao} has no free stand for a span of {span_m:g} m. "
                "Name a stand, or use takeoff-runway."
            )
        stand = min(
            free,
            key=lambda stand: (other_kind_m(stand, kind_for(type_) if type_ else "gate"), stand.radius_m),
        )
        taken.add(stand.name.casefold())
        return stand


def _course_deg(airport: AirportLayout, waypoint: Waypoint, positions: list[LatLon | None]) -> float | None:
    """At the airport, of the first leg that leaves it or the last that reaches it."""
    number, landing = waypoint.number, waypoint.type == "landing"
    for position in reversed(positions[:number]) if landing else positions[number + 1 :]:
        if position:
            course_deg, metres = course_and_distance(airport.position, position)
            if metres > 1.0:
                return course_deg + (180.0 if landing else 0.0)
    return None


def _threshold(airport: AirportLayout, name: str | None, course_deg: float | None) -> Threshold:
    lengths_m = {end: distance_m(a.position, b.position) for a, b in airport.runways for end in (a, b)}
    if not lengths_m:
        raise FgaiError(f"{airport.icao} has no runways. Add {airport.icao}.threshold.xml to its scenery.")
    if name is None:

        def misfit_deg(end: Threshold) -> float:
            off_deg = 0.0 if course_deg is None else abs(wrap_deg(end.heading_deg - course_deg))
            return off_deg - DEG_PER_RUNWAY_M * lengths_m[end]

        return min(lengths_m, key=misfit_deg)
    for end in lengths_m:
        if end.is_called(name):
            return end
    names = ", ".join(end.name for end in lengths_m)
    raise FgaiError(f'{airport.icao} has no runway "{name}". Name one of {names}, or leave it out.')
