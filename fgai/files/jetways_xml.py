"""Reads and writes an ICAO.jetways.xml, the list that FlightGear's own jetway module places."""

import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median_low

from lxml import etree

from fgai.files.numbers import parse_coordinate, parse_number
from fgai.jetways.kinematics import Joints
from fgai.world.geodesy import LatLon, distance_m, wrap_deg
from stg_tools.errors import FileError
from stg_tools.property_list import guess_type, write_property_list
from stg_tools.xml import line_of, read_xml

LIMIT_JETWAYS = 1000
LIMIT_ELEMENTS = 50  # in one jetway, which needs 13
STRAY_M = 20_000.0  # from the middle of the others

_JOINTS = ("jetway-extension-m", "jetway-heading-deg", "jetway-pitch-deg", "entrance-heading-deg")
_OPTIONAL = ("model", "heading-deg", "elevation-m", "initial-position")


@dataclass(frozen=True)
class ListedJetway:
    line: int | None
    model: str
    gate: str
    position: LatLon
    heading_deg: float  # clockwise, as an AI model's; the file's runs the other way
    elevation_m: float  # above sea level in some files, from the ground in others
    rest: Joints
    door: str = ""
    airline: str = ""


def read_jetways(path: Path) -> tuple[list[ListedJetway], list[FileError]]:
    """The sound jetways, and the faults found. Raises FileError if the file is unusable.

    It is not read as a PropertyList, where a repeated index hides a jetway and one bad number fails them all.
    """
    root = read_xml(path)
    elements = _children(root, "jetway")
    if not elements:
        raise FileError(path, line_of(root), "there is no <jetway> here. Name an ICAO.jetways.xml.")
    if len(elements) > LIMIT_JETWAYS:
        raise FileError(path, None, f"there are more than {LIMIT_JETWAYS} jetways. Keep to one airport's.")
    jetways, faults = [], []
    if root.get("include") is not None:
        faults.append(FileError(path, line_of(root), "the include is not read. Copy its jetways in here."))
    for element in elements:
        try:
            if list(islice(element.iterdescendants(), LIMIT_ELEMENTS, LIMIT_ELEMENTS + 1)):
                raise _left_out(
                    path, line_of(element), f"it has more than {LIMIT_ELEMENTS} elements. Remove some"
                )
            faults += _misspelt(path, element)
            jetways.append(_jetway(path, element))
        except FileError as error:
            faults.append(error)
    if len(jetways) > 2:
        middle = LatLon(*map(median_low, zip(*(each.position for each in jetways), strict=True)))
        for each in list(jetways):
            if (away_m := distance_m(middle, each.position)) > STRAY_M:
                cause = f"it is {away_m / 1000:.0f} km from the others. Check its latitude and longitude"
                faults.append(_left_out(path, each.line, cause))
                jetways.remove(each)
    return jetways, sorted(faults, key=lambda fault: fault.line or 0)


def write_jetways(jetways: Iterable[ListedJetway]) -> bytes:
    entries = [
        {
            "model": each.model,
            "gate": each.gate,
            "door": guess_type(each.door),
            "airline": each.airline,
            "latitude-deg": each.position.lat_deg,
            "longitude-deg": each.position.lon_deg,
            "elevation-m": each.elevation_m,
            "heading-deg": round(-each.heading_deg % 360.0, 4),
            "initial-position": dict(zip(_JOINTS, each.rest, strict=False)),
        }
        for each in jetways
    ]
    return write_property_list({"jetway": entries})


def _jetway(path: Path, element: etree._Element) -> ListedJetway:
    def find(name: str) -> tuple[str, int | None]:
        found = [element]
        for step in name.split("/"):
            found = [child for parent in found for child in _children(parent, step)]
        for each in (element, *found):
            if each.get("alias") is not None or each.get("include") is not None:
                raise _left_out(path, line_of(each), "it has an alias or include. Write the values in place")
        return (" ".join((found[0].text or "").split()), line_of(found[0])) if found else ("", None)

    def number(name: str, most: float, hemispheres: str = "") -> float:
        text, line = find(name)
        if hemispheres and not text:
            raise _left_out(path, line or line_of(element), f"it has no <{name}>. Add it")
        try:
            value = parse_number(text or "0")
        except ValueError as error:
            try:
                value = parse_coordinate(text if hemispheres else "", hemispheres or "NS")
            except ValueError:
                raise _left_out(path, line, f"in <{name}>, {error}") from None
        if abs(value) > most:
            raise _left_out(path, line, f"<{name}> is {value:g}. Give a number from {-most:g} to {most:g}")
        return value

    rest = Joints(
        number("initial-position/jetway-extension-m", 50),
        wrap_deg(number("initial-position/jetway-heading-deg", 3600)),
        number("initial-position/jetway-pitch-deg", 45),
        wrap_deg(number("initial-position/entrance-heading-deg", 3600)),
    )
    return ListedJetway(
        line_of(element),
        find("model")[0][:100],
        find("gate")[0][:100],
        LatLon(number("latitude-deg", 90, "NS"), number("longitude-deg", 180, "EW")),
        -number("heading-deg", 3600) % 360.0,
        number("elevation-m", 10_000),
        rest,
        find("door")[0][:100],
        find("airline")[0][:100],
    )


def _misspelt(path: Path, element: etree._Element) -> Iterator[FileError]:
    """Elements that look like a missing one, which is taken as 0 here and in FlightGear."""
    poses = [(each, _JOINTS) for each in _children(element, "initial-position")]
    for parent, known in [(element, _OPTIONAL), *poses]:
        missing = [name for name in known if not _children(parent, name)]
        for child in parent if missing else ():
            name = _name(child)
            if name not in known and (close := difflib.get_close_matches(name, missing, 1, 0.7)):
                yield FileError(path, line_of(child), f"<{name}> is not read. Did you mean <{close[0]}>?")


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def _children(element: etree._Element, name: str) -> list[etree._Element]:
    return [child for child in element if _name(child) == name]


def _left_out(path: Path, line: int | None, cause: str) -> FileError:
    return FileError(path, line, f"this jetway is left out: {cause}.")
