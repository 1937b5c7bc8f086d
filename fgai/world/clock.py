"""Times of day, as missions write them."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, PlainSerializer

DAY_S = 86_400


class Clock(NamedTuple):
    """Ties times of day to the world's seconds. Each mission has its own, which starts when it is loaded."""

    world_s: float = 0.0
    time_of_day_s: float = 0.0


def parse_time(text: Any) -> float:
    """`HH:MM` or `HH:MM:SS` in UTC, as seconds after midnight. Hours past 23 mean a later day."""
    if isinstance(text, int | float) and not isinstance(text, bool) and 0 <= text < 1000 * 3600:
        return float(text)
    found = re.fullmatch(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?Z?", str(text).strip())
    if not found:
        raise ValueError("it should be a UTC time like 08:30:00")
    return int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3] or 0)


def parse_duration(text: str) -> float:
    """`90s`, `20m`, `1h30m` or `7d`, in seconds. A bare number is seconds; `1h30` is ambiguous."""
    text = text.strip().lower()
    text += "s" if text.replace(".", "").isdigit() else ""
    part = r"(\d{1,9}(?:\.\d{1,9})?)([dhms])"
    if not re.fullmatch(f"(?:{part})+", text):
        raise ValueError("not a duration")
    unit_s = {"d": DAY_S, "h": 3600, "m": 60, "s": 1}
    return sum(float(number) * unit_s[unit] for number, unit in re.findall(part, text))


def format_time(seconds: float) -> str:
    minutes, millis = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:" + f"{millis / 1000:06.3f}".removesuffix(".000")


def seconds_after(start_s: float, time_s: float) -> float:
    """From one time of day to another. One that is over 12 hours earlier is on the next day."""
    return time_s - start_s + (DAY_S if time_s < start_s - DAY_S / 2 else 0)


TimeOfDay = Annotated[float, BeforeValidator(parse_time), PlainSerializer(format_time, return_type=str)]
