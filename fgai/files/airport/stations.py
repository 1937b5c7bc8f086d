"""An airport's name and frequencies, from apt.dat, where FlightGear's radios have them from too."""

import re

from fgai.files.airport.apt_dat import Listing
from fgai.layout.model import Station

KINDS = {"51": "radio", "53": "ground", "54": "tower", "55": "approach", "56": "departure"}  # by row code
LOWEST_KHZ, HIGHEST_KHZ = 118_000, 137_000
_NOT_NAME = re.compile(
    r"air|airfield|airport|airstrip|aerodrome|intl|int|international|regl|rgnl|regional|muni|municipal|co|county"
    r"|fld|field|afb|ab|aaf|nas|gnd|ground|twr|tower|app|apch|approach|dep|departure|director|radar|control|ctl"
    r"|radio|rdo|unicom|ctaf|multicom|afis|info|information|north|south|east|west|arr|arrival|arrivals|.",
    re.IGNORECASE,
)
_ROW = re.compile(rb"^[ \t]*(10)?(5[13-6])[ \t]+(\d{5,6})(?!\S)(.*)", re.MULTILINE)


def airport_name(listing: Listing) -> str:
    return _name(b"".join(listing.text.partition(b"\n")[0].split(None, 5)[5:]))


def read_stations(listing: Listing) -> tuple[Station, ...]:
    """The older rows give tens of kHz, and leave off a last 5. Any newer ones replace them."""
    rows, stations = _ROW.findall(listing.text), []
    for _, code, digits, label in [row for row in rows if row[0]] or rows:
        khz = int(digits) if len(digits) == 6 else 10 * int(digits) + 5 * digits.endswith((b"2", b"7"))
        kind, name = KINDS[code.decode()], _name(label) or airport_name(listing)
        if LOWEST_KHZ <= khz < HIGHEST_KHZ:
            stations.append(Station(kind, f"{name} {kind.title()}".strip(), khz / 1000))
    return tuple(stations)


def _name(text: bytes) -> str:
    words = re.findall(r"[A-Za-z]+", re.sub(r"\[.*?\]", "", text.decode("latin-1")))
    return " ".join([word.title() for word in words if not _NOT_NAME.fullmatch(word)][:3])
