"""Has a process of its own play a mission, so that the running world loses no time to it."""

import asyncio
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fgai
from fgai.files.missions import CheckedMission, save_mission
from fgai.layout.model import AirportLayout
from fgai.world.errors import FgaiError

AFTER_ROUTES_S = 900  # for taxiing, actions and the approach
COMMANDED_S = 1800
LONGEST_S = 4 * 3600
PATIENCE_S = 90.0


async def preview(checked: CheckedMission, airports: Iterable[AirportLayout]) -> dict[str, Any]:
    """It plays on the scenery folders that `airports` came from, and on FlightGear's own."""
    folders = (folder for it in airports if it.file for folder in Path(it.file).resolve().parents)
    scenery = dict.fromkeys(str(folder.parent) for folder in folders if folder.name.lower() == "airports")
    last_s = max(group.solution.waypoints[-1].time_s or 0.0 for group in checked.groups)
    seconds = int(min(LONGEST_S, max(last_s + AFTER_ROUTES_S, COMMANDED_S if checked.scripts else 0)))
    paths = filter(None, [str(Path(fgai.__file__).parents[1]), os.environ.get("PYTHONPATH")])
    with TemporaryDirectory(prefix="fgai-") as folder:
        await asyncio.to_thread(save_mission, checked, file := Path(folder, "preview.json"))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "fgai.api.web.rehearsal", str(file), str(seconds), *scenery),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        )
        try:
            out, errors = await asyncio.wait_for(process.communicate(), PATIENCE_S)
        except TimeoutError:
            raise FgaiError(f"the preview took over {PATIENCE_S:g} s. Use `fgai simulate`.") from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
    if process.returncode:
        cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise FgaiError(f"the preview failed: {cause}")
    return dict(json.loads(out.splitlines()[-1]), start=checked.mission.start_time)
