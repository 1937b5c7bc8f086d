"""Terrain heights with no simulator running, from FlightGear's fgelev program."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon
from stg_tools.tiles import tile_files, tile_index

KEEP_TILE_FOR = 5000  # questions elsewhere; at its default of 10, fgelev reads the same tiles again and again
NO_TERRAIN_M = -1000.0


class Fgelev:
    """Starts the program at the first question. Use it with `contextlib.closing`."""

    def __init__(self, installation: Installation, scenery: Sequence[Path]) -> None:
        self._command: list[str] | None = None
        if installation.fgelev and installation.fg_root and scenery:
            folders = os.pathsep.join(str(folder.resolve()) for folder in scenery)
            self._command = [
                str(installation.fgelev),
                "--fg-root",
                str(installation.fg_root),
                "--expire",
                str(KEEP_TILE_FOR),
                "--fg-scenery",
                folders,
            ]
        self._scenery = scenery
        self._tiles: dict[int, bool] = {}
        self._process: subprocess.Popen[str] | None = None

    def elevation_m(self, point: LatLon) -> float | None:
        """None where there is no terrain, and everywhere if the program is missing or has died."""
        if self._command is None or not self._has_terrain(tile_index(*point)):
            return None
        try:
            return self._ask(self._command, point)
        except (OSError, ValueError):
            self._command = None
            return None

    def close(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError):
                self._process.communicate()

    def _has_terrain(self, tile: int) -> bool:
        """Where scenery is missing, fgelev makes up a sea."""
        if tile not in self._tiles:
            self._tiles[tile] = bool(tile_files(self._scenery, tile, ("Terrain",)))
        return self._tiles[tile]

    def _ask(self, command: list[str], point: LatLon) -> float | None:
        pipe = subprocess.PIPE
        process = self._process = self._process or subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, errors="replace"
        )
        assert process.stdin and process.stdout
        process.stdin.write(f"point {point.lon_deg:.7f} {point.lat_deg:.7f}\n")
        process.stdin.flush()
        for line in process.stdout:
            if line.startswith("point:"):
                metres = float(line.removeprefix("point:"))
                return None if metres <= NO_TERRAIN_M else metres
        raise OSError("fgelev has ended")
