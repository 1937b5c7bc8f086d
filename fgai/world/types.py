"""Vehicle types: size, limits, and where the stock model has its origin."""

from typing import Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    ValidationError,
)


def _hyphenated(name: str) -> str:
    return name.replace("_", "-")


class Schema(BaseModel):
    """Base of what is read from files and commands: `length_m` here is `length-m` there."""

    model_config = ConfigDict(
        alias_generator=_hyphenated,
        populate_by_name=True,
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
    )


def explain(error: ValidationError) -> str:
    """The first fault, as one sentence."""
    fault = error.errors()[0]
    place = "/".join(map(str, fault["loc"]))
    if fault["type"] == "missing":
        return f"{place} is missing."
    if fault["type"] == "extra_forbidden":
        return f"{place} is not known. Check its spelling."
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".")
    given = f' is "{str(fault["input"])[:60]}", but' if not isinstance(fault["input"], dict | list) else ":"
    return f"{place or 'the value'}{given} {cause}."


class BodyPoint(Schema):
    """A point on a vehicle, from the middle of the fuselage at the height of the wheels."""

    forward_m: float = 0.0
    right_m: float = 0.0
    up_m: float = 0.0


class VehicleType(Schema):
    name: str  # for aircraft, the ICAO designator
    category: Literal["aircraft", "helicopter", "vehicle", "ship"] = "aircraft"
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

    # Limits. Speeds are over the ground: there is no wind.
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

    endurance_h: PositiveFloat = 6.0
    payload_kg: NonNegativeFloat = 0.0  # what it can jettison
    ammunition: NonNegativeInt = 0
    gear_below_kt: PositiveFloat | None = (
        None  # the model shows its gear below this speed, whatever it is told
    )

    @property
    def flies(self) -> bool:
        return self.category in ("aircraft", "helicopter")

    @property
    def wheelbase_m(self) -> float:
        return self.nose_gear_forward_m - self.main_gear_forward_m
