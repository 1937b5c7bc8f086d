"""Places new jetways at gates that have none."""

from collections import Counter
from collections.abc import Iterator, Sequence

from shapely.geometry.base import BaseGeometry

from fgai.files.new_jetways import NewJetway
from fgai.files.types import built_in_types
from fgai.jetways.fitting.clearance import CLEAR_M, Clearance
from fgai.jetways.fitting.siting import FRONT_DOOR, SECOND_DOOR, pose_about, rotunda_for
from fgai.jetways.gates import gate_stop, gate_stop_m
from fgai.jetways.jetway import Jetway
from fgai.jetways.kinematics import Geometry, Joints
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import parked_pose
from fgai.world.geodesy import LatLon, distance_m, offset
from fgai.world.types import BodyPoint, VehicleType

DOCKING_TYPES = ("B77W", "A333", "B763", "B738", "E190", "CRJ9", "CRJ2")  # the widest first
USUAL_TYPE = "B738"
OTHER_TYPES = ("A388", "C172")  # for the outline on a stand that is wider or narrower than those
TWO_FROM_SPAN_M = 45.0
STATIC_RADIUS_M = 8.0  # kept free round a static jetway's rotunda
REST_SWING_DEG = 10.0  # away from the aircraft


def fill_gates(
    airport: AirportLayout, existing: Sequence[Jetway], static: Sequence[LatLon], only: Sequence[str] = ()
) -> tuple[list[NewJetway], list[str]]:
    """New jetways at sea level, and a note for each gate that gets none.

    `static` holds the rotundas of jetways that stay static. `only` names stands, which need not be gates.
    """
    clearance, notes, placed = Clearance(airport), [], []
    wanted = [airport.stand(name) for name in only] or [
        each for each in airport.stands if each.type == "gate" and each.node in airport.lines
    ]
    clearance.jetways += [clearance.footprint(each) for each in existing]
    clearance.jetways += [clearance.around(place, STATIC_RADIUS_M) for place in static]
    served = {stand.name for stand in airport.stands if _park(clearance, stand, existing)}
    for stand in dict.fromkeys(wanted):
        if stand.name in served or any(_is_at_door(stand, place) for place in static):
            continue
        if types := _fitting(stand, DOCKING_TYPES):
            jetways, cause = _Gate(clearance, stand, types).place()
        else:
            jetways, cause = [], f"its radius of {stand.radius_m:g} m is too small for an airliner"
        placed += jetways
        if cause:
            notes.append(f"Stand {stand.name} gets no {'second ' if jetways else ''}jetway: {cause}.")
    for new in reversed(placed.copy()):  # a neighbour that is clear at rest may still be in its way
        stand, everyone = airport.stand(new.stand or ""), [*existing, *(each.jetway for each in placed)]
        type_ = _fitting(stand, DOCKING_TYPES)[0]
        if not gate_stop(everyone, parked_pose(stand, type_), type_, needed=[new.jetway]):
            placed.remove(new)
            notes.append(f"Stand {stand.name} goes without one jetway: another would keep it from docking.")
    return placed, notes


def _fitting(stand: Stand, names: Sequence[str]) -> list[VehicleType]:
    """The widest of these that fits the stand, and the usual type if that is narrower."""
    types = built_in_types()
    fit = sorted(
        (types[name] for name in names if types[name].span_m <= 2 * stand.radius_m), key=lambda t: -t.span_m
    )
    return fit[:1] + [each for each in fit[1:] if each.name == USUAL_TYPE]


def _stops(stand: Stand, jetways: Sequence[Jetway]) -> list[tuple[VehicleType, float | None]]:
    types = {each.name: each for names in (DOCKING_TYPES, OTHER_TYPES) for each in _fitting(stand, names)}
    return [
        (each, gate_stop_m(jetways, parked_pose(stand, each), each))
        for each in types.values() or [built_in_types()[OTHER_TYPES[-1]]]
    ]


def _park(clearance: Clearance, stand: Stand, jetways: Sequence[Jetway]) -> bool:
    """Whether the jetways serve the stand."""
    stops = _stops(
        stand, [each for each in jetways if distance_m(each.placement.pose.position, stand.position) < 150]
    )
    clearance.park(stand, [(type_, stop_m or 0.0) for type_, stop_m in stops])
    return any(stop_m is not None for _, stop_m in stops)


def _is_at_door(stand: Stand, rotunda: LatLon) -> bool:
    usual = offset(stand.position, stand.heading_deg, stand.radius_m, -0.7 * stand.radius_m)
    return distance_m(usual, rotunda) < stand.radius_m


class _Gate:
    def __init__(self, clearance: Clearance, stand: Stand, types: list[VehicleType]) -> None:
        self._clearance, self._stand, self._types, self._type = clearance, stand, types, types[0]
        self._causes: Counter[str] = Counter()

    def place(self) -> tuple[list[NewJetway], str]:
        """Its jetways, which later ones must keep clear of, and why there are not more."""
        wants_two = self._type.span_m >= TWO_FROM_SPAN_M and len(self._type.doors) > 1
        jetways: list[NewJetway] = []
        for first in self._candidates(self._type.doors[0], FRONT_DOOR):
            if self._serves([first]):
                second = self._second(first) if wants_two else None
                jetways = [first, second] if second else jetways or [first]
                if second or not wants_two:
                    break
        if jetways:
            self._clearance.jetways += map(self._at_rest, jetways)
            _park(self._clearance, self._stand, [each.jetway for each in jetways])
        return jetways, self._causes.most_common(1)[0][0] if len(jetways) < 1 + wants_two else ""

    def _candidates(self, door: BodyPoint, layouts: Sequence[tuple[int, int]]) -> Iterator[NewJetway]:
        """Those that are clear at rest."""
        pose, shape = parked_pose(self._stand, self._type), Geometry()
        for angle_deg, length_m in layouts:
            rotunda = rotunda_for(pose, door, shape, angle_deg, length_m)
            site = pose_about(rotunda, shape, pose.heading_deg - angle_deg + REST_SWING_DEG)
            rest = Joints(extension_m=0.5, cab_heading_deg=(angle_deg - 90.0) / 2)
            new = NewJetway.at("new", site, rest)
            new.stand, new.is_added = self._stand.name, True
            if obstacle := self._clearance.obstacle(self._at_rest(new), self._stand, self._type.span_m):
                self._causes[f"it would be too near {obstacle}"] += 1
            else:
                yield new

    def _serves(self, jetways: list[NewJetway]) -> bool:
        """Each fitting type has a stop, and there no jetway is in its way."""
        stops = _stops(self._stand, [each.jetway for each in jetways])
        if any(stop_m is None for type_, stop_m in stops if type_ in self._types):
            self._causes[f"no place for it reaches a {self._type.name}"] += 1
            return False
        for type_, stop_m in stops:
            aircraft = self._clearance.aircraft(self._stand, type_, stop_m or 0.0)
            if self._clearance.meets_jetway(aircraft) or any(
                aircraft.intersects(self._at_rest(each)) for each in jetways
            ):
                self._causes[f"a {type_.name} there would be too near a jetway"] += 1
                return False
        return True

    def _second(self, first: NewJetway) -> NewJetway | None:
        pose = parked_pose(self._stand, self._type)
        for second in self._candidates(self._type.doors[1], SECOND_DOOR):
            if self._at_rest(second).distance(self._at_rest(first)) < CLEAR_M:
                self._causes["it would be too near the first"] += 1
            elif (
                not (stop := gate_stop([first.jetway, second.jetway], pose, self._type))
                or len(stop.doors) < 2
            ):
                self._causes[f"no place for it reaches a {self._type.name}'s second door"] += 1
            elif self._serves([first, second]):
                return second
        return None

    def _at_rest(self, new: NewJetway) -> BaseGeometry:
        return self._clearance.footprint(new.jetway)
