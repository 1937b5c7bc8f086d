"""Callsigns, types and numbers as they are written in a call, and as they are spoken."""

import re

from fgai.atc.radio.airlines import AIRLINES
from fgai.world.geodesy import M_PER_FT
from fgai.world.types import VehicleType
from fgai.world.wind import Wind

_ALPHABET = (
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa "
    "quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu"
)
_DIGITS = "zero one two three four five six seven eight niner"
_SIGNS = {word[0].upper(): word for word in _ALPHABET.split()} | {".": "decimal"}
_SIGNS |= zip("0123456789", _DIGITS.split(), strict=True)
_SIDES = {"L": " left", "R": " right", "C": " centre"}
_FAMILIES = (
    (r"B7(\d).*", r"7\g<1>7"), (r"A(3[012]\d).*", r"Airbus \1"), (r"A(3\d)\d.*", r"Airbus \g<1>0"),
    (r"BCS.", "Airbus 220"), (r"E[17].*", "Embraer"), (r"CRJ.", "regional jet"), (r"DH8.", "Dash 8"),
    (r"AT\d\d", "A T R"), (r"MD(\d\d)", r"M D \1"), (r"F(70|100)", "Fokker"), (r"S[BF]\d\d", "Saab"),
    (r"C(17.|310)", "Cessna"), (r"C550", "Citation"), (r"P28A", "Piper"), (r"BE20|B190", "Beechcraft"),
    (r"DHC6", "Twin Otter"), (r"BN2P", "Islander"), (r"C130", "Hercules"),
)  # fmt: skip
TRANSITION_FT = 10_000
LONGEST_CALLSIGN = 40
S_PER_LETTER, KEYING_S = 0.075, 0.8


def callsign(name: str, airline: str = "") -> str:
    """`BA123` of BAW is `Speedbird 123`. A registration stays as it is."""
    name = re.sub(r"[^A-Za-z0-9 -]+", " ", name).strip()[:LONGEST_CALLSIGN]
    if not (found := re.fullmatch(r"(.*?[A-Za-z]?)[ -]*(\d{1,4}[A-Za-z]{0,2})", name)):
        return name
    if known := AIRLINES.get(airline) or AIRLINES.get(found[1]):
        return f"{known} {found[2].upper().lstrip('0') or 0}"
    return (
        f"{found[1].replace('-', ' ').title()} {found[2].upper()}"
        if re.match("[A-Za-z ]{4}", found[1])
        else name
    )


def type_name(type_: VehicleType) -> str:
    found = (
        match.expand(name) for pattern, name in _FAMILIES if (match := re.fullmatch(pattern, type_.name))
    )
    return next(found, type_.name)


def level(alt_m: float) -> str:
    hundreds = round(alt_m / M_PER_FT / 100)
    return f"flight level {hundreds}" if 100 * hundreds >= TRANSITION_FT else f"{100 * hundreds} feet"


def wind(wind: Wind) -> str:
    degrees = round(wind.from_deg / 10) % 36 * 10 or 360
    return f"wind {degrees:03} degrees {wind.speed_kt:.0f} knots" if wind.speed_kt >= 1 else "wind calm"


def frequency(mhz: float) -> str:
    return re.sub(r"00$", "", f"{mhz:.3f}")


def spoken(text: str) -> str:
    text = re.sub(r"(runway \d\d)([LRC])\b", lambda found: found[1] + _SIDES[found[2]], text)
    text = re.sub(r"\b(\d)?(\d)00 feet", _hundreds, text)
    return re.sub(r"\b(?=[A-Z]*[-\d])[A-Z\d]+(?:[-.][A-Z\d]+)*\b", _spelled, text)


def duration_s(text: str) -> float:
    """As FlightGear's voices say it."""
    return KEYING_S + S_PER_LETTER * len(spoken(text))


def _hundreds(found: re.Match[str]) -> str:
    return f"{found[1]} thousand " * bool(found[1]) + f"{found[2]} hundred " * (found[2] != "0") + "feet"


def _spelled(found: re.Match[str]) -> str:
    return " ".join(_SIGNS[sign] for sign in found[0] if sign in _SIGNS)
