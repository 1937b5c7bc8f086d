"""Terrain heights with no simulator running, from FlightGear's fgelev program."""

import os
import queue
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon
from fgai.world.ground import Water
from stg_tools.tiles import tile_files, tile_index

KEEP_TILE_FOR = 5000  # questions elsewhere; at its default of 10, fgelev reads the same tiles again and again
NO_TERRAIN_M = -1000.0
RESTARTS = 2
TIMEOUT_S = 90.0  # for one answer; the first comes only when the program has started and read a tile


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
                "--print-solidness",
                "--fg-scenery",
                folders,
            ]
        self._scenery, self._restarts = scenery, RESTARTS
        self._asking = threading.Lock()
        self._tiles: dict[int, bool] = {}
        self._process: subprocess.Popen[str] | None = None
        self._answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()  # None: it has ended

    def elevation_m(self, point: LatLon) -> float | None:
        """None where there is no terrain, and everywhere if the program is missing, hangs or keeps dying."""
        if self._command is None or not self._has_terrain(tile_index(*point)):
            return None
        with self._asking:
            while self._command:
                try:
                    return self._ask(self._command, point)
                except (OSError, ValueError, queue.Empty) as error:
                    self._end()
                    self._process, self._answers, self._restarts = (
                        None,
                        queue.SimpleQueue(),
                        self._restarts - 1,
                    )
                    if self._restarts < 0 or isinstance(error, queue.Empty):
                        self._command = None
        return None

    def close(self) -> None:
        self._command = None
        self._end()

    def _end(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()

    def _has_terrain(self, tile: int) -> bool:
        """Where scenery is missing, fgelev makes up a sea."""
        if tile not in self._tiles:
            self._tiles[tile] = bool(tile_files(self._scenery, tile, ("Terrain",)))
        return self._tiles[tile]

    def _ask(self, command: list[str], point: LatLon) -> float | None:
        if self._process is None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, errors="replace"
            )
            threading.Thread(target=_listen, args=[self._process, self._answers], daemon=True).start()
        assert self._process.stdin
        self._process.stdin.write(f"point {point.lon_deg:.7f} {point.lat_deg:.7f}\n")
        self._process.stdin.flush()
        if (answer := self._answers.get(timeout=TIMEOUT_S)) is None:
            raise OSError("fgelev has ended")
        height, _, solidness = answer.strip().partition(" ")
        metres = Water(height) if solidness == "-" else float(height)
        return metres if metres > NO_TERRAIN_M else None


def _listen(process: subprocess.Popen[str], answers: queue.SimpleQueue[str | None]) -> None:
    """On a thread, since Windows cannot wait for a pipe with a time-out."""
    assert process.stdout
    with process.stdout:
        for line in process.stdout:
            if line.startswith("point:"):
                answers.put(line.removeprefix("point:"))
    answers.put(None)
