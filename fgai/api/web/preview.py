"""Has a process of its own play a mission, so that the running world loses no time to it."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import fgai
from fgai.files.airport.finding import AirportFinder
from fgai.files.missions import CheckedMission, mission_data
from fgai.world.errors import FgaiError

AFTER_ROUTES_S = 900  # for the tasks that follow them
COMMANDED_S = 1800
LONGEST_S = 4 * 3600
PATIENCE_S = 180.0


async def preview(checked: CheckedMission, airports: AirportFinder) -> dict[str, Any]:
    """It plays on the world's own scenery."""
    last_s = max(each.time_s or 0.0 for group in checked.groups for each in group.waypoints)
    asked = {
        "file": str(checked.path),
        "mission": mission_data(checked.mission),
        "seconds": int(min(LONGEST_S, max(last_s + AFTER_ROUTES_S, COMMANDED_S if checked.scripts else 0))),
        "scenery": [*map(str, airports.folders[0])],
    }
    paths = filter(None, [str(Path(fgai.__file__).parents[1]), os.environ.get("PYTHONPATH")])
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "fgai.api.web.rehearsal"),
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
    )
    try:
        out, errors = await asyncio.wait_for(process.communicate(json.dumps(asked).encode()), PATIENCE_S)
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
