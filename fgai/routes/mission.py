"""What a mission file holds. Rules that depend on the vehicle type or the whole route are the solver's."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, field_validator, model_validator

from fgai.world.clock import TimeOfDay
from fgai.world.geodesy import M_PER_FT, LatLon
from fgai.world.lists import listed_up_to
from fgai.world.options import DEFAULT_OPTIONS, Options
from fgai.world.types import Schema

MAX_GROUPS = 20_000
MAX_WAYPOINTS = 1000  # in one route
MAX_ACTIONS = 100  # at one waypoint, and tasks in one group's plan
MAX_UNITS = 100  # in one group
MAX_MISSION_UNITS = 50_000

PLURALS = {"groups": "group", "waypoints": "waypoint", "actions": "action", "tasks": "task"}

WaypointType = Literal["takeoff-runway", "takeoff-ramp", "turning-point", "fly-over", "fin-point", "landing"]
AltitudeType = Literal["baro", "radio"]
TAKEOFFS = ("takeoff-runway", "takeoff-ramp")


class PartError(ValueError):
    """A fault found in a whole that lies in one of its parts: `place` leads there from the whole."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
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
        for plural, singular in PLURALS.items():
            if plural in data and singular in data:
                raise PartError(f"it is given beside {singular}. Keep one of the two", plural)
        return {PLURALS.get(key, key): value for key, value in data.items() if value not in (None, "")}


class Waypoint(_Element):
    """Its group fills in `number`, and the locks and the altitude where they are left out."""

    number: int = Field(default=0, exclude=True)
    name: Name | None = None
    type: Annotated[WaypointType, BeforeValidator(_lower)] = "turning-point"
    latitude_deg: float | None = Field(default=None, ge=-90, le=90)
    longitude_deg: float | None = Field(default=None, ge=-180, le=180)
    airport: Name | None = None
    runway: Name | None = None
    stand: Name | None = None
    altitude_ft: float | None = Field(default=None, ge=-100_000, le=1_000_000)
    altitude_type: Annotated[AltitudeType, BeforeValidator(_lower)] = "baro"
    speed_kt: float | None = Field(default=None, ge=0, le=1_000_000)  # over the ground, on the leg to here
    speed_locked: bool = False
    time: TimeOfDay | None = None  # None on waypoint 0 is the mission's start-time
    time_locked: bool = False
    action: RawTasks = ()

    @property
    def position(self) -> LatLon | None:
        """As written. That of a waypoint at an airport is in the route's solution."""
        if self.latitude_deg is None or self.longitude_deg is None:
            return None
        return LatLon(self.latitude_deg, self.longitude_deg)

    @property
    def on_ground(self) -> bool:
        return self.type in (*TAKEOFFS, "landing")

    def with_altitude_type(self, type: AltitudeType, ground_m: float) -> Self:
        """The same height above sea level, measured the other way. `ground_m` is the terrain's here."""
        altitude_ft = self.altitude_ft
        if altitude_ft is not None and type != self.altitude_type:
            altitude_ft += ground_m / M_PER_FT * (1 if type == "baro" else -1)
        return self.model_copy(update={"altitude_ft": altitude_ft, "altitude_type": type})

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if self.airport and not self.on_ground:
            raise PartError("only a take-off or a landing is at an airport. Set the type", "airport")
        if not self.airport and (self.runway or self.stand):
            raise ValueError("it names a runway or a stand, but no airport. Add airport")
        if not self.airport and self.position is None:
            other = ", or airport" if self.on_ground else ""
            raise ValueError(f"it has no position. Give both latitude-deg and longitude-deg{other}")
        return self


class GroupPlan(_Element):
    name: Name
    type: Name
    units: int = Field(default=1, ge=1, le=MAX_UNITS)
    country: Name | None = None
    options: Options = DEFAULT_OPTIONS
    waypoint: Annotated[tuple[Waypoint, ...], BeforeValidator(listed_up_to(MAX_WAYPOINTS))]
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


class Mission(_Element):
    name: Name | None = None
    start_time: TimeOfDay = 0.0
    group: Annotated[tuple[GroupPlan, ...], BeforeValidator(listed_up_to(MAX_GROUPS))]

    @field_validator("group")
    @classmethod
    def _check_groups(cls, groups: tuple[GroupPlan, ...]) -> tuple[GroupPlan, ...]:
        if not groups:
            raise ValueError("the mission is empty. Add a group")
        if (units := sum(group.units for group in groups)) > MAX_MISSION_UNITS:
            raise ValueError(f"there are {units:,} units, and the limit is {MAX_MISSION_UNITS:,}. Use fewer")
        first: dict[str, int] = {}
        for index, group in enumerate(groups):
            if first.setdefault(group.name.casefold(), index) != index:
                raise PartError(f'an earlier group is called "{group.name}" too. Rename one', index, "name")
        return groups
