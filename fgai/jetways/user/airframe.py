"""The size of the user's aircraft and the places of its doors, from the best source that there is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from fgai.jetways.user.facts import Build
from fgai.jetways.user.recognition import recognise
from fgai.world.types import UFO, UNKNOWN, BodyPoint, VehicleType

Source = Literal["override", "aircraft", "type", "estimate"]

USUAL = "B738"  # what an aircraft that tells nothing of itself is taken for
EYE_ABOVE_SILL_M = 1.15
EYE_AHEAD_OF_DOOR_M = 2.5
HIGHEST_MAIN_DECK_EYE_M = 6.5
LENGTH_PER_HALF_WIDTH = 22.0
DOORS_APART_M = 4.0


@dataclass(frozen=True, slots=True)
class Airframe:
    type: VehicleType  # its `model_origin` is the point whose position FlightGear gives
    source: Source
    described: str  # the source, for people

    @property
    def doors(self) -> list[BodyPoint]:
        """From the aircraft's origin, but with heights above the ground: as an override has them."""
        return [_moved(door, -self.type.model_origin.forward_m) for door in self.type.doors]


def fit(
    build: Build, height_m: float, override: Sequence[BodyPoint], types: Mapping[str, VehicleType]
) -> Airframe:
    own = [_moved(door, up_m=height_m) for door in build.doors]
    doors = list(override) or _apart([door for door in own if _is_plausible(door, build)])
    known, exact = recognise(build, types) or (None, False)
    base = known if known and known.door else _estimate(build, height_m, doors, known, types)
    origin_m, anchor = _origin_m(build, base, doors)
    source: Source
    if doors:
        source, described = ("override", "your own setting") if override else ("aircraft", "the aircraft")
    elif base is known and exact and build.nose_gear_m is not None and not base.doors_estimated:
        source, described = "type", f"the type {base.name}, by its nose gear"
    else:
        like = (
            f"the type {base.name}" if base is known else "its size" if build.wheelbase_m else "an airliner"
        )
        source, described = "estimate", f"an estimate from {like}, by its {anchor}"
    if own and not doors:
        described += " (its own door is not plausible)"
    first, *more = [_moved(door, origin_m) for door in doors] or base.doors
    changes = {
        "name": known.name if known and exact and build.aircraft != UFO else build.aircraft or UNKNOWN,
        "model_origin": BodyPoint(forward_m=origin_m, up_m=height_m),
        "main_gear_forward_m": base.nose_gear_forward_m - (build.wheelbase_m or base.wheelbase_m),
        "door": first,
        "more_doors": tuple(more),
        "doors_estimated": source == "estimate",
    }
    return Airframe(base.model_copy(update=changes), source, described)


def fault_of(door: BodyPoint) -> str:
    """Why no aircraft has a door there, or nothing."""
    if not -5.0 <= door.right_m <= -0.3:
        return f"right-m is {door.right_m:g}. Jetways serve the left side: give -5 to -0.3"
    if not 0.2 <= door.up_m <= 9.0:
        return f"up-m is {door.up_m:g}. Give the sill's height above the ground, 0.2 to 9"
    if abs(door.forward_m) > 80.0:
        return f"forward-m is {door.forward_m:g}. Give -80 to 80"
    return ""


def _is_plausible(door: BodyPoint, build: Build) -> bool:
    """Doors get copied from one aircraft to another, so they are held against the wheels."""
    if build.nose_gear_m is None or not build.wheelbase_m:
        return not fault_of(door)
    behind_m = build.nose_gear_m - door.forward_m
    return not fault_of(door) and -5.0 < behind_m < 0.8 * build.wheelbase_m


def _apart(doors: list[BodyPoint]) -> list[BodyPoint]:
    kept: list[BodyPoint] = []
    for door in sorted(doors, key=lambda door: -door.forward_m):
        if all(abs(door.forward_m - it.forward_m) + abs(door.up_m - it.up_m) > DOORS_APART_M for it in kept):
            kept.append(door)
    return kept


def _estimate(
    build: Build,
    height_m: float,
    doors: Sequence[BodyPoint],
    known: VehicleType | None,
    types: Mapping[str, VehicleType],
) -> VehicleType:
    """The airliner that is nearest in size, scaled, with one door."""
    airliners = [type_ for type_ in types.values() if type_.door]
    if wheelbase_m := known.wheelbase_m if known else build.wheelbase_m:
        like = min(airliners, key=lambda each: abs(each.wheelbase_m - wheelbase_m))
        scale = wheelbase_m / like.wheelbase_m
    elif doors:
        length_m = -doors[0].right_m * LENGTH_PER_HALF_WIDTH
        like, scale = min(airliners, key=lambda each: abs(each.length_m - length_m)), 1.0
    else:
        like, scale = types.get(USUAL, airliners[0]), 1.0
    lengths = ("length_m", "span_m", "nose_gear_forward_m", "main_gear_forward_m", "gear_track_m")
    base = known or like.model_copy(update={name: getattr(like, name) * scale for name in lengths})
    door = like.doors[0]
    up_m = door.up_m * scale
    if build.eye and build.wheelbase_m and 1.5 < build.eye.up_m + height_m < HIGHEST_MAIN_DECK_EYE_M:
        up_m = build.eye.up_m + height_m - EYE_ABOVE_SILL_M
    forward_m = base.nose_gear_forward_m + (door.forward_m - like.nose_gear_forward_m) * scale
    door = BodyPoint(forward_m=forward_m, right_m=min(door.right_m * scale, -0.5), up_m=max(up_m, 0.3))
    return base.model_copy(update={"door": door, "more_doors": ()})


def _origin_m(build: Build, base: VehicleType, doors: Sequence[BodyPoint]) -> tuple[float, str]:
    """How far the aircraft's origin is ahead of its middle, and what tells so."""
    if build.nose_gear_m is not None:
        origin_m = base.nose_gear_forward_m - build.nose_gear_m
        if not doors or 0.0 < origin_m + doors[0].forward_m < base.length_m / 2 - 1.0:
            return origin_m, "nose gear"
    if doors:
        return base.doors[0].forward_m - doors[0].forward_m, "door"
    if build.eye:
        return base.doors[0].forward_m + EYE_AHEAD_OF_DOOR_M - build.eye.forward_m, "pilot's eye"
    return 0.0, "origin"


def _moved(point: BodyPoint, forward_m: float = 0.0, up_m: float = 0.0) -> BodyPoint:
    return BodyPoint(forward_m=point.forward_m + forward_m, right_m=point.right_m, up_m=point.up_m + up_m)
