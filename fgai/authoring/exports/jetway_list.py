"""Exports jetways as the ICAO.jetways.xml files that FlightGear's own module loads."""

import re
from collections.abc import Sequence
from pathlib import Path

from fgai.authoring.folder import Plan
from fgai.authoring.object_set import AiObject
from fgai.files.airport.finding import AirportFinder
from fgai.files.jetway_lists import list_path
from fgai.files.jetways_xml import ListedJetway, write_jetways
from fgai.files.new_jetways import LISTED_DEFAULTS, stock_model_of
from fgai.jetways.jetway import Jetway
from fgai.world.errors import FgaiError


class ListExport:
    def __init__(self, scenery_roots: Sequence[Path], fg_root: Path | None, icao: str | None) -> None:
        self._icao = icao and icao.strip().upper()
        if self._icao is not None and not re.fullmatch("[A-Z0-9]{3,8}", self._icao):
            raise FgaiError(f'"{self._icao[:40]}" is not an airport code. Write one like BIKF.')
        self._airports = AirportFinder(scenery_roots, fg_root, as_drawn=True)
        self._lists: dict[str, list[ListedJetway]] = {}
        self.notes: list[str] = []

    def add(self, item: AiObject) -> bool:
        jetway, pose = item.built, item.placement.pose
        if not isinstance(jetway, Jetway):
            self.notes.append(f'{item.source}: "{item.name}" is no jetway, so it is not in the list.')
            return False
        if not (model := stock_model_of(item.placement.definition)):
            raise FgaiError("FlightGear's module has only its stock models. Use --format static.")
        gate = str(jetway.properties.get("jetway/sign") or re.sub(r"^Gate | \(\d+\)$", "", item.name))
        door, airline = (
            str(jetway.properties.get(f"listed/{name}", text)) for name, text in LISTED_DEFAULTS.items()
        )
        listed = ListedJetway(
            None, model, gate, pose.position, pose.heading_deg, pose.alt_m, jetway.rest, door, airline
        )
        self._lists.setdefault(self._airport(item), []).append(listed)
        return True

    def plan(self) -> Plan:
        self.notes.append(
            "Put the folder first in --fg-scenery, and turn on AI > Jetway Settings in FlightGear. "
            "It hides no static jetway: keep an `adopt` overlay after it."
        )
        return {list_path(icao): write_jetways(jetways) for icao, jetways in self._lists.items()}

    def _airport(self, item: AiObject) -> str:
        """`convert` and `adopt` begin a property file's name with it."""
        written = re.match(r"([A-Z0-9]{3,8})-(gate|jetway)-", item.property_file.name)
        if icao := self._icao or (written and written[1]):
            return icao
        for airport in self._airports.with_stands_near(item.placement.pose.position):
            return airport.icao
        raise FgaiError("no ground network near it tells its airport. Give --airport ICAO.")
