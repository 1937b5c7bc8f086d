"""The editor's requests. Files, the solver and the preview run off the world's thread, one at a time."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from fgai.api.web.aside import Aside
from fgai.api.web.charts import point
from fgai.api.web.library import Library
from fgai.api.web.preview import preview
from fgai.bridge.hub import Hub
from fgai.bridge.loader import loaded
from fgai.bridge.trial.trials import has_open_start
from fgai.files.documents import Draft, DraftError
from fgai.files.missions import CheckedGroup, CheckedMission, check_mission, mission_data, read_mission
from fgai.goals.minefield import Minefield
from fgai.layout.model import AirportLayout
from fgai.sim.unresolved_names import about_missions
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError

MAX_MISSION_BYTES = 500_000  # as JSON
MAX_UNITS = 1000  # to fly or to preview
AIRPORT_PATIENCE_S = 120.0
CHECK_S, TRIAL_S = 4.0, 30.0  # of trial flight: after each edit, and to time the starts before it is flown
MOST_WARNINGS = 10

Asked = Mapping[str, Any]


class Editor:
    def __init__(self, hub: Hub, library: Library) -> None:
        self._simulation, self._playing, self._library = hub.simulation, hub.playing, library
        self._loop = asyncio.get_running_loop()
        self._last: tuple[object, CheckedMission | None] = None, None  # the draft that was checked last
        self._aside, self._previewing = Aside(rest_per_s=2.0), asyncio.Lock()

    async def missions(self, asked: Asked) -> dict[str, Any]:
        return {"folder": str(self._library.folder), "files": await self._aside(self._library.names)}

    async def open(self, asked: Asked) -> dict[str, Any]:
        def read() -> dict[str, Any]:
            stamp = self._library.stamp(asked["file"])
            data = mission_data(read_mission(self._library.path(asked["file"])))
            if len(json.dumps(data)) > MAX_MISSION_BYTES:
                raise FgaiError("this mission is too large for the editor. Split it, or edit it as text.")
            return {"mission": data, "stamp": stamp}

        return await self._aside(read)

    async def check(self, asked: Asked) -> dict[str, Any]:
        try:
            checked = await self._checked(asked)
        except FileError as error:
            place = error.place if isinstance(error, DraftError) else ()
            return {"valid": False, "groups": [], "fault": {"message": str(error), "place": place}}
        self._last = (asked["mission"], asked.get("file")), checked
        groups = [_solved(group) for group in checked.groups]
        names = about_missions(
            [checked.mission], self._simulation.parse_task, self._simulation.trusts_missions
        )
        warnings = [
            *map(str, checked.warnings),
            *(f"warning: {text}" for *_, text in islice(names, MOST_WARNINGS)),
        ]
        return {
            "valid": checked.valid,
            "start": checked.mission.start_time,
            "groups": groups,
            "warnings": warnings,
        }

    async def save(self, asked: Asked) -> dict[str, Any]:
        """A file that is not as the page last saw it is left alone, and its stamp is told."""
        checked, name = await self._checked(asked), asked["as"]

        def write() -> dict[str, Any]:
            library = self._library
            saved = library.stamp(name) in (None, asked.get("stamp"))
            notes = library.save(checked, name, asked.get("file")) if saved else []
            return {
                "saved": saved,
                "notes": notes,
                "stamp": library.stamp(name),
                "path": str(library.path(name)),
            }

        return await self._aside(write)

    async def preview(self, asked: Asked) -> dict[str, Any]:
        if self._previewing.locked():
            raise FgaiError("another preview is being worked out. Wait for it.")
        async with self._previewing:
            draft, checked = self._last
            if not checked or draft != (asked["mission"], asked.get("file")) or has_open_start(checked):
                checked = await self._checked(asked, is_flown=True)
            return await preview(_runnable(checked), self._playing.airports)

    async def fly(self, asked: Asked) -> dict[str, Any]:
        """A group takes the place of any of its name that a mission has launched before."""
        checked, world = _runnable(await self._checked(asked, is_flown=True)), self._simulation.world
        names = {plan.name for plan in checked.mission.group}
        self._playing.remove_groups(names)
        before = set(world.entities)
        laid = {field.name for field in world.all(Minefield)}
        fields = tuple(each for each in checked.mission.minefield if each.name not in laid)
        checked = replace(checked, mission=checked.mission.model_copy(update={"minefield": fields}))
        problems: list[str] = []
        self._playing.start(checked, problems.append)
        new = [it.id for it in world.entities.values() if it.id not in before and it.name in names]
        return {"launched": new, "problems": [text.removeprefix(f"{checked.path}: ") for text in problems]}

    async def _checked(self, asked: Asked, is_flown: bool = False) -> CheckedMission:
        simulation, draft = self._simulation, Draft(asked["mission"])
        path = self._library.path(asked.get("file") or "mission.xml")
        parse, kinds = simulation.parse_task, simulation.theatre.kinds

        def check() -> CheckedMission:
            checked = check_mission(draft, path, simulation.all_types(), self._airport, parse, kinds)
            return self._playing.tried(checked, TRIAL_S if is_flown and has_open_start(checked) else CHECK_S)

        return await self._aside(check)

    def _airport(self, icao: str) -> AirportLayout:
        """The world keeps the airports that it has read, so only its own thread may ask for one."""

        async def find() -> AirportLayout:
            return await loaded(lambda: self._simulation.tasks.airports(icao))

        return asyncio.run_coroutine_threadsafe(find(), self._loop).result(AIRPORT_PATIENCE_S)


def _runnable(checked: CheckedMission) -> CheckedMission:
    checked.require_valid()
    if sum(plan.units for plan in checked.mission.group) > MAX_UNITS:
        raise FgaiError(f"the page runs at most {MAX_UNITS:,} units. Save it, and give it to `fgai run`.")
    return checked


def _solved(group: CheckedGroup) -> dict[str, Any]:
    waypoints = [
        {
            "at": each.position and point(each.position),
            "speed": each.speed_kt,
            "time": each.time_s,
            "runway": group.runways.get(each.number),
            "stand": group.stands.get(each.number),
        }
        for each in group.waypoints
    ]
    errors = [
        {"code": it.code, "waypoints": it.waypoints, "message": it.message} for it in group.solution.errors
    ]
    return {"waypoints": waypoints, "errors": errors}
