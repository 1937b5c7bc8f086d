"""Vehicle types: size, limits, and where the stock model has its origin."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any, Literal, Self, get_args

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from fgai.world.errors import FgaiError, suggestion
from fgai.world.schema import Schema, hyphenated

UFO = "ufo"  # FlightGear's, which borrows the flight model and so the size of a C172
UNKNOWN = "unknown"  # the type of the user's aircraft, while no simulator has told anything of it


class BodyPoint(Schema):
    """A point on a vehicle, from the middle of the fuselage at the height of the wheels."""

    forward_m: float = 0.0
    right_m: float = 0.0
    up_m: float = 0.0


Category = Literal["aircraft", "helicopter", "vehicle", "ship"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
Role = Literal["fighter", "transport", "gunship", "armour", "air-defence", "truck", "warship", "merchant"]
MAX_RANGE_M = 500_000.0

SPEEDS = ("min_speed_kt", "approach_speed_kt", "cruise_speed_kt", "max_speed_kt")  # in rising order
_NO_WHEELS = {"nose_gear_forward_m": 1.0, "main_gear_forward_m": 0.0, "gear_track_m": 1.0}
_DEFAULTS: dict[str, dict[str, float]] = {  # where they differ from an airliner's
    "helicopter": dict(zip(SPEEDS, (0, 40, 120, 150), strict=True)) | _NO_WHEELS,
    "vehicle": dict(zip(SPEEDS, (0, 5, 35, 60), strict=True)),
    "ship": dict(zip(SPEEDS, (0, 3, 15, 25), strict=True)) | _NO_WHEELS,
}


class VehicleType(Schema):
    name: str  # for aircraft, the ICAO designator
    also: tuple[str, ...] = ()  # the designators of relatives that fly with its model and figures
    category: Category = "aircraft"
    model: str  # from FlightGear's data folder
    model_origin: BodyPoint = BodyPoint()
    length_m: PositiveFloat
    span_m: PositiveFloat
    nose_gear_forward_m: float
    main_gear_forward_m: float
    gear_track_m: PositiveFloat
    max_steering_deg: float = Field(default=65.0, ge=20.0, le=85.0)  # of the nose gear
    taxi_speed_kt: PositiveFloat = 15.0
    door: BodyPoint | None = None  # the middle of the front left door's sill, on the skin
    more_doors: tuple[BodyPoint, ...] = Field(default=(), alias="more-door")  # left side, for more jetways
    doors_estimated: bool = False  # worked out from the size, not measured
    inlet: BodyPoint | None = None  # the front, outer, upper corner of a box round the left inner engine

    # For its lamps. What is left out is estimated.
    wing_tip: BodyPoint | None = None  # the right one
    tail_cone: BodyPoint | None = None
    roof_m: PositiveFloat | None = None  # the fuselage's top and bottom, a little ahead of the middle
    belly_m: PositiveFloat | None = None

    # Limits
    min_speed_kt: NonNegativeFloat = 130.0  # the slowest flight; 0 for all but aircraft
    cruise_speed_kt: PositiveFloat = 440.0
    max_speed_kt: PositiveFloat = 480.0
    acceleration_mps2: PositiveFloat = 1.0
    deceleration_mps2: PositiveFloat = 1.0
    climb_fpm: PositiveFloat = 3000.0
    descent_fpm: PositiveFloat = 2500.0
    ceiling_ft: PositiveFloat = 41_000.0
    max_bank_deg: float = Field(default=25.0, gt=0.0, le=80.0)
    roll_deg_per_s: PositiveFloat = 8.0
    turn_radius_m: PositiveFloat = 10.0  # the tightest, for vehicles and ships
    runway_acceleration_mps2: PositiveFloat = 2.0  # in the take-off and landing rolls
    approach_speed_kt: PositiveFloat = 140.0  # also the speed at lift-off

    # How it is usually flown. What is left out follows from the limits.
    indicated_speed_kt: PositiveFloat | None = None  # in the climb and the descent
    cruise_climb_fpm: PositiveFloat | None = None
    cruise_altitude_ft: PositiveFloat | None = None

    deck: BodyPoint | None = None  # of a ship, where a helicopter lands; its height is from the waterline
    is_tanker: bool = False
    endurance_h: PositiveFloat = 6.0
    payload_kg: NonNegativeFloat = 0.0  # what it can jettison
    ammunition: NonNegativeInt = 0
    # The model shows its gear below this speed, whatever it is told.
    gear_below_kt: PositiveFloat | None = None

    role: Role | None = None  # a type with none is civil
    hit_points: PositiveFloat = 100.0
    sight_range_m: float = Field(default=0.0, ge=0.0, le=MAX_RANGE_M)
    weapon_range_m: float | None = Field(default=None, ge=0.0, le=MAX_RANGE_M)  # None is unarmed; 0 rams
    weapon_damage: PositiveFloat = 10.0  # hit points
    reload_s: float = Field(default=5.0, ge=1.0)
    rounds_per_shot: PositiveInt = 1
    hit_chance: float = Field(default=0.7, gt=0.0, le=1.0)  # point blank; half of that at full range
    shot_speed_mps: float = Field(default=800.0, ge=50.0)
    engages: tuple[Category, ...] = CATEGORIES

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, data: Any) -> Any:
        """Defaults by category. A speed that is left out gives way to those that are given."""
        if not isinstance(data, dict):
            return data
        given = {
            name: data[key] for name in cls.model_fields for key in (name, hyphenated(name)) if key in data
        }
        defaults = {name: cls.model_fields[name].default for name in SPEEDS}
        defaults |= _DEFAULTS.get(str(given.get("category")), {})
        with suppress(TypeError, ValueError):  # a speed that is not a number is reported by its field
            for place, name in enumerate(SPEEDS):
                slower = [float(given[other]) for other in SPEEDS[:place] if other in given]
                faster = [float(given[other]) for other in SPEEDS[place:] if other in given]
                defaults[name] = min([max([defaults[name], *slower]), *(kt for kt in faster if kt > 0)])
        return data | {name: value for name, value in defaults.items() if name not in given}

    @field_validator("more_doors", "engages", "also", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: Any) -> Any:
        return [value] if isinstance(value, dict | str) else value

    @model_validator(mode="after")
    def _check_speeds(self) -> Self:
        for slower, faster in pairwise(SPEEDS):
            if getattr(self, slower) > getattr(self, faster):
                raise ValueError(f"{hyphenated(slower)} is above {hyphenated(faster)}")
        return self

    @model_validator(mode="after")
    def _check_weapon(self) -> Self:
        if self.is_armed and not self.sight_range_m:
            raise ValueError("it has a weapon-range-m but no sight-range-m")
        if self.weapon_range_m and not self.ammunition:
            raise ValueError("it has a weapon-range-m but no ammunition")
        return self

    @property
    def is_armed(self) -> bool:
        return self.weapon_range_m is not None

    @property
    def rams(self) -> bool:
        return self.weapon_range_m == 0.0

    @property
    def flies(self) -> bool:
        return self.category in ("aircraft", "helicopter")

    @property
    def doors(self) -> tuple[BodyPoint, ...]:
        """Those that jetways serve, the front left one first."""
        return (self.door, *self.more_doors) if self.door else ()

    @property
    def wheelbase_m(self) -> float:
        return self.nose_gear_forward_m - self.main_gear_forward_m


def type_named(types: Mapping[str, VehicleType], name: str) -> VehicleType:
    """In any letter case, and with or without a hyphen. Raises FgaiError."""
    spellings = name.upper(), name.upper().replace("-", "")
    for spelling in spellings:
        if spelling in types:
            return types[spelling]
        if relative := next((each for each in types.values() if spelling in each.also), None):
            return relative.model_copy(update={"name": spelling, "also": ()})
    cure = suggestion(name, sorted(types)) or f" Use one of: {', '.join(sorted(types))}."
    raise FgaiError(f'there is no type "{name}".{cure}')
