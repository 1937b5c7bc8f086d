"""Finds the airports whose ground networks are near a place."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from fgai.files.airport.finding import AirportFinder
from fgai.files.numbers import parse_coordinate
from fgai.layout.model import AirportLayout
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from stg_tools.files import decode

AIRPORT_WITHIN_M = 15_000.0


class NearbyAirports:
    def __init__(self, roots: Sequence[Path], fg_root: Path | None) -> None:
        self._roots, self._fg_root = roots, fg_root
        self._airports = AirportFinder(roots, fg_root)

    def near(self, place: LatLon) -> Iterator[AirportLayout]:
        """The nearest first."""
        found = sorted((distance_m(at, place), icao) for icao, at in self._networks)
        for icao in dict.fromkeys(icao for away_m, icao in found if away_m < AIRPORT_WITHIN_M):
            with contextlib.suppress(FgaiError):
                yield self._airports(icao)

    @cached_property
    def _networks(self) -> list[tuple[str, LatLon]]:
        """Each ground network's first point. There may be thousands, so only their starts are read."""
        files = [
            (file.name.partition(".")[0], file)
            for root in self._roots
            for file in root.glob("[Aa]irports/?/?/?/*")
            if file.name.lower().endswith((".groundnet.xml", ".parking.xml"))
        ]
        if self._fg_root:
            files += [(file.parent.name, file) for file in self._fg_root.glob("AI/Airports/*/parking.xml")]
        places = []
        for icao, file in files:
            with contextlib.suppress(OSError, ValueError):
                if file.is_file():
                    with file.open("rb") as stream:
                        head = decode(stream.read(16_000))
                    lat, lon = (re.search(rf"""\b{n}\s*=\s*["']([^"']*)""", head) for n in ("lat", "lon"))
                    if lat and lon:
                        places.append(
                            (icao, LatLon(parse_coordinate(lat[1], "NS"), parse_coordinate(lon[1], "EW")))
                        )
        return places
