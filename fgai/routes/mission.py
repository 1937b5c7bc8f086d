"""What a mission file holds. Rules that depend on the vehicle type or the whole route are the solver's."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, FailFast, Field, StringConstraints, field_validator, model_validator

from fgai.world.clock import TimeOfDay
from fgai.world.geodesy import LatLon
from fgai.world.lists import listed_up_to
from fgai.world.notation import Altitude, Latitude, Longitude
from fgai.world.options import DEFAULT_OPTIONS, Options
from fgai.world.schema import Schema

MAX_GROUPS = 20_000
MAX_WAYPOINTS = 1000  # in one route
MAX_MISSION_TASKS = 100_000  # and actions
MAX_ACTIONS = 100  # at one waypoint, and tasks in one group's plan
MAX_UNITS = 100  # in one group
MAX_MISSION_UNITS = 50_000
MAX_COMMANDERS = 100
MAX_OBJECTIVES = 1000  # of one commander
MAX_AREAS = 100  # minefields, and as many coasts
MAX_MINES = 1000  # in one field

PLURALS = {
    f"{name}s": name
    for name in ("group", "waypoint", "action", "task", "commander", "objective", "minefield", "coast")
}

WaypointType = Literal["takeoff-runway", "takeoff-ramp", "turning-point", "fly-over", "fin-point", "landing"]
AltitudeType = Literal["baro", "radio"]
Role = Literal["convoy", "invasion", "none"]
TAKEOFFS = ("takeoff-runway", "takeoff-ramp")


class PartError(ValueError):
    """A fault found in a whole that lies in one of its parts: `place` leads there from the whole."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _position(lat_deg: float | None, lon_deg: float | None) -> LatLon | None:
    return None if lat_deg is None or lon_deg is None else LatLon(lat_deg, lon_deg)


def _no_bool(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number from 0 to 1")
    return value


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
TypeName = Annotated[Name, BeforeValidator(_lower)]
Importance = Annotated[float, Field(ge=0.0, le=1.0), BeforeValidator(_no_bool)]
RawTasks = Annotated[
    tuple[
        Annotated[dict[str, Any], BeforeValidator(lambda v: {"type": v} if isinstance(v, str) else v)], ...
    ],
    BeforeValidator(listed_up_to(MAX_ACTIONS)),
]


class _Element(Schema):
    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        """An empty element or a null counts as left out, and a list may have a plural name."""
        if data == "":
            return {}
        if not isinstance(data, Mapping):
            return data
        for plural, singular in () if PLURALS.keys().isdisjoint(data) else PLURALS.items():
            if plural in data and singular in data:
                raise PartError(f"it is given beside {singular}. Keep one of the two", plural)
        return {PLURALS.get(key, key): value for key, value in data.items() if value not in (None, "")}


class Waypoint(_Element):
    """Its group fills in `number`, and the locks and the altitude where they are left out."""

    number: int = Field(default=0, exclude=True)
    name: Name | None = None
    type: Annotated[WaypointType, BeforeValidator(_lower)] = "turning-point"
    latitude_deg: Latitude | None = None
    longitude_deg: Longitude | None = None
    airport: Name | None = None
    runway: Name | None = None
    stand: Name | None = None
    ship: Name | None = None  # on whose deck a helicopter lands
    altitude_ft: Altitude | None = None
    altitude_type: Annotated[AltitudeType, BeforeValidator(_lower)] = "baro"
    speed_kt: float | None = Field(default=None, ge=0, le=1_000_000)  # over the ground, on the leg to here
    speed_locked: bool = False
    time: TimeOfDay | None = None  # None on waypoint 0 is the mission's start-time
    time_locked: bool = False
    action: RawTasks = ()

    @property
    def position(self) -> LatLon | None:
        """As written. That of a waypoint at an airport is in the route's solution."""
        return _position(self.latitude_deg, self.longitude_deg)

    @property
    def on_ground(self) -> bool:
        return self.type in (*TAKEOFFS, "landing")

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if self.airport and not self.on_ground:
            raise PartError("only a take-off or a landing is at an airport. Set the type", "airport")
        if not self.airport and (self.runway or self.stand):
            raise ValueError("it names a runway or a stand, but no airport. Add airport")
        if self.ship and (self.type != "landing" or self.airport):
            raise PartError("only a landing with no airport is on a ship. Set the type", "ship")
        if not (self.airport or self.ship) and self.position is None:
            other = ", or airport" if self.on_ground else ""
            raise ValueError(f"it has no position. Give both latitude-deg and longitude-deg{other}")
        return self


class GroupPlan(_Element):
    name: Name
    type: Name
    units: int = Field(default=1, ge=1, le=MAX_UNITS)
    country: Name | None = None
    role: Annotated[Role | None, BeforeValidator(_lower)] = None  # to commanders; by default from its type
    options: Options = DEFAULT_OPTIONS
    start_when: Annotated[tuple[dict[str, Any], ...], BeforeValidator(listed_up_to(MAX_ACTIONS))] = ()
    waypoint: Annotated[tuple[Waypoint, ...], FailFast(), BeforeValidator(listed_up_to(MAX_WAYPOINTS))]
    task: RawTasks = ()  # taken up in turn after the route

    @field_validator("waypoint")
    @classmethod
    def _fill_in(cls, waypoints: tuple[Waypoint, ...]) -> tuple[Waypoint, ...]:
        if not waypoints:
            raise ValueError("the route is empty. Add a waypoint")
        route: list[Waypoint] = []
        for waypoint in waypoints:
            route.append(_filled_in(waypoint, route[-1] if route else None))
        return tuple(route)


def _filled_in(waypoint: Waypoint, previous: Waypoint | None) -> Waypoint:
    given, number = waypoint.model_fields_set, previous.number + 1 if previous else 0
    if "number" in given and waypoint.number != number:
        raise PartError(f"by its place this is waypoint {number}. Remove the number", number, "number")
    defaults: dict[str, Any] = {
        "speed_locked": previous is not None and waypoint.speed_kt is not None,
        "time_locked": previous is None or waypoint.time is not None,
    }
    if previous:
        if waypoint.speed_locked and waypoint.speed_kt is None:
            raise PartError("there is no speed to lock. Add speed-kt", number, "speed-locked")
        if waypoint.time_locked and waypoint.time is None:
            raise PartError("there is no time to lock. Add time", number, "time-locked")
    update = {name: value for name, value in defaults.items() if name not in given}
    if previous and waypoint.altitude_ft is None and previous.altitude_ft is not None:
        update["altitude_ft"] = previous.altitude_ft
        if "altitude_type" not in given:
            update["altitude_type"] = previous.altitude_type
    filled = waypoint.model_copy(update=update | {"number": number})
    filled.model_fields_set.discard("number")  # so that it may move to another place in a new route
    return filled


class _Area(_Element):
    name: Name
    latitude_deg: Latitude
    longitude_deg: Longitude

    @property
    def position(self) -> LatLon:
        return LatLon(self.latitude_deg, self.longitude_deg)


class CoastPlan(_Area):
    """The waters off a coast: a circle whose centre is at sea."""

    country: Name
    radius_m: float = Field(default=8000.0, ge=500, le=200_000)


class MinefieldPlan(_Area):
    """A rectangle about its position, with its length along `course_deg`."""

    country: Name | None = None  # whose ships know the way through
    length_m: float = Field(default=2000.0, ge=100, le=50_000)
    width_m: float = Field(default=400.0, ge=10, le=10_000)
    course_deg: float = 0.0
    mines: int = Field(default=20, ge=0, le=MAX_MINES)
    hidden: bool = False  # commanders learn of it only when a ship finds a mine


class ObjectivePlan(_Element):
    """What the mission says of an objective: its importance, and for a plug-in's type perhaps its place."""

    type: TypeName
    target: Name
    importance: Importance | None = None
    latitude_deg: Latitude | None = None
    longitude_deg: Longitude | None = None

    @property
    def position(self) -> LatLon | None:
        return _position(self.latitude_deg, self.longitude_deg)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.latitude_deg is None) != (self.longitude_deg is None):
            raise ValueError("a place needs both latitude-deg and longitude-deg")
        return self


class CommanderPlan(_Element):
    country: Name
    goals: Name  # the script's path from the mission's folder
    group: Annotated[tuple[Name, ...], FailFast(), BeforeValidator(listed_up_to(MAX_GROUPS))] = ()
    objective: Annotated[
        tuple[ObjectivePlan, ...], FailFast(), BeforeValidator(listed_up_to(MAX_OBJECTIVES))
    ] = ()


class Mission(_Element):
    name: Name | None = None
    start_time: TimeOfDay = 0.0
    group: Annotated[tuple[GroupPlan, ...], FailFast(), BeforeValidator(listed_up_to(MAX_GROUPS))]
    commander: Annotated[
        tuple[CommanderPlan, ...], FailFast(), BeforeValidator(listed_up_to(MAX_COMMANDERS))
    ] = ()
    minefield: Annotated[tuple[MinefieldPlan, ...], BeforeValidator(listed_up_to(MAX_AREAS))] = ()
    coast: Annotated[tuple[CoastPlan, ...], BeforeValidator(listed_up_to(MAX_AREAS))] = ()

    @field_validator("group")
    @classmethod
    def _check_groups(cls, groups: tuple[GroupPlan, ...]) -> tuple[GroupPlan, ...]:
        if not groups:
            raise ValueError("the mission is empty. Add a group")
        tasks = sum(len(group.task) + sum(len(each.action) for each in group.waypoint) for group in groups)
        for name, count, limit in (
            ("units", sum(group.units for group in groups), MAX_MISSION_UNITS),
            ("tasks and actions", tasks, MAX_MISSION_TASKS),
        ):
            if count > limit:
                raise ValueError(f"there are {count:,} {name}, and the limit is {limit:,}. Use fewer")
        first: dict[str, int] = {}
        for index, group in enumerate(groups):
            if first.setdefault(group.name.casefold(), index) != index:
                raise PartError(f'an earlier group is called "{group.name}" too. Rename one', index, "name")
        return groups

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        countries = {group.name.casefold(): (group.country or "").upper() for group in self.group}
        names = set(countries)
        for element, areas in (("minefield", self.minefield), ("coast", self.coast)):
            for index, area in enumerate(areas):
                if area.name.casefold() in names:
                    message = f'something else is called "{area.name}" too. Rename one'
                    raise PartError(message, element, index, "name")
                names.add(area.name.casefold())
        commanded: set[str] = set()
        for index, commander in enumerate(self.commander):
            if (tag := commander.country.upper()) in commanded:
                raise PartError(f"{tag} has a commander already. Keep one", "commander", index, "country")
            commanded.add(tag)
            for number, name in enumerate(commander.group):
                if countries.get(name.casefold()) != tag:
                    message = f'{tag} has no group "{name}". Check the name, and the group\'s country'
                    raise PartError(message, "commander", index, "group", number)
        return self
