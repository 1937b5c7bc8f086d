"""Places and heights as pilots type them: `N51 28.6`, `51°28'39"N`, `5128N` and `FL125`."""

import re
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

_NUMBER = r"\d+(?:\.\d+)?"
_ANGLE = re.compile(rf"({_NUMBER})(?:[°º*d:\s]+({_NUMBER})(?:['′’:\s]+({_NUMBER}))?)?[°º'′’\"″”\s]*")  # noqa: RUF001


def _degrees(sides: str, given: Any) -> Any:
    """`sides` has the positive one first. What is not written this way is left for the field to judge."""
    found = (
        re.fullmatch(r"([-+NSEW]?)\s*(.+?)\s*([NSEW]?)", given.strip(), re.I)
        if isinstance(given, str)
        else None
    )
    if not found or (found[1] and found[3]) or not (angle := _ANGLE.fullmatch(found[2])):
        return given
    side, parts = (found[1] + found[3]).upper(), list(filter(None, angle.groups()))
    if side.isalpha() and side not in sides:
        raise ValueError(f"it should be {sides[0]} or {sides[1]}. Are latitude and longitude swapped?")
    whole, point, fraction = parts[0].partition(".")
    if side.isalpha() and len(parts) == 1 and len(whole) > 3:  # as in a flight plan
        digits = 2 if sides == "NS" else 3
        parts = [whole[:digits], *re.findall("..?", whole[digits:])]
        parts[-1] += point + fraction
    if any(float(each) >= 60 for each in parts[1:]) or any("." in each for each in parts[:-1]):
        raise ValueError("minutes and seconds should be under 60, and only the last part may have a fraction")
    degrees = sum(float(each) / 60**place for place, each in enumerate(parts))
    return -degrees if side in ("-", sides[1]) else degrees


def _feet(given: Any) -> Any:
    found = re.fullmatch(r"\s*FL\s*(\d{1,3})\s*", given, re.I) if isinstance(given, str) else None
    return 100 * int(found[1]) if found else given


Latitude = Annotated[float, Field(ge=-90, le=90), BeforeValidator(partial(_degrees, "NS"))]
Longitude = Annotated[float, Field(ge=-180, le=180), BeforeValidator(partial(_degrees, "EW"))]
Level = Annotated[float, BeforeValidator(_feet)]  # a number, which may be feet
Altitude = Annotated[Level, Field(ge=-100_000, le=1_000_000)]
