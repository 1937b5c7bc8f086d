"""The missions that are playing, and the commands with which scripts add and remove them."""

import json
from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from fgai.bridge.missions import start_mission
from fgai.bridge.trial.trials import Trials, has_open_start
from fgai.commands.creation import checked_name
from fgai.commands.handlers import HANDLERS
from fgai.commands.registry import Registry, Reply
from fgai.commands.task_text import nested
from fgai.commands.vehicles import take_out
from fgai.files.airport.finding import AirportFinder
from fgai.files.documents import Document, Draft
from fgai.files.missions import CheckedMission, check_mission
from fgai.files.terrain import TerrainFiles
from fgai.routes.mission import PLURALS
from fgai.sim.simulation import Simulation
from fgai.world.clock import DAY_S, format_time
from fgai.world.entity import Entity, Group, Vehicle
from fgai.world.errors import FgaiError, suggestion
from fgai.world.lines import Lines
from fgai.world.loading import Keep
from stg_tools.errors import FileError


class Playing:
    """A mission is known by its `name`, or else by its file's."""

    def __init__(self, simulation: Simulation, airports: AirportFinder, terrain: TerrainFiles) -> None:
        self._simulation, self.airports, self.terrain = simulation, airports, terrain
        self._missions: dict[str, tuple[CheckedMission, list[Entity]]] = {}
        self._trials: tuple[object, Trials] | None = None  # with the folders for which it was made
        self._trying = Lock()
        self.registry = Registry(simulation, [*HANDLERS, self.create, self.load, self.missions, self.unload])

    def tried(self, mission: CheckedMission, work_s: float | None = None) -> CheckedMission:
        """With its starts timed; with `work_s`, judged as well. It does not touch the world."""
        if work_s is None and not has_open_start(mission):
            return mission
        with self._trying:
            if not self._trials or self._trials[0] != self.airports.folders:
                self._trials = self.airports.folders, Trials(self.airports, self.terrain)
            trials = self._trials[1]
            return trials.timed(mission) if work_s is None else trials.judged(mission, work_s)

    def start(self, mission: CheckedMission, complain: Callable[[str], None]) -> str:
        """Gives the name by which it is known."""
        world, wanted = self._simulation.world, _name_of(mission)
        self._missions = {key: each for key, each in self._missions.items() if any(map(world.holds, each[1]))}
        before = set(world.entities)
        start_mission(self._simulation, mission, complain)
        name = next(each for n in count(1) if (each := wanted + f" #{n}" * (n > 1)) not in self._missions)
        self._missions[name] = mission, [each for each in world.entities.values() if each.id not in before]
        return name

    def remove_groups(self, names: Collection[str]) -> None:
        for _, entities in self._missions.values():
            for entity in (
                each for each in entities if each.name in names and isinstance(each, Vehicle | Group)
            ):
                take_out(self._simulation, entity, "it is flown anew")

    def stop(self, name: str) -> list[str]:
        """Gives the IDs of what it has taken out."""
        mission, entities = self._missions.pop(name, (None, []))
        gone = [each.id for each in entities if self._simulation.world.holds(each)]
        if mission:
            self._simulation.theatre.remove_coasts(mission.mission.coast)
        for entity in entities:
            take_out(self._simulation, entity, "its mission was unloaded")
        return gone

    def load(self, simulation: Simulation, file: str, content: Mapping[str, Any] | None = None) -> Reply:
        """Starts a mission now: a file on the bridge's machine, or with that name the JSON in `content`."""
        path = Path(file).expanduser()
        mission = self.checked(path, content)
        if (name := _name_of(mission)) in self._running():
            raise FgaiError(f'"{name}" is playing already. Unload it first.')
        problems: list[str] = []
        name = self.start(mission, problems.append)
        planned = {plan.name for plan in mission.mission.group}
        groups = [each.id for each in self._missions[name][1] if each.name in planned]
        return Reply(True, Lines([name, *problems]), {"name": name, "groups": groups, "problems": problems})

    def unload(self, simulation: Simulation, name: str) -> Reply:
        """Takes a mission's groups, commanders and minefields out of the world."""
        running = self._running()
        names = {key.casefold(): key for key in running}
        names |= {
            spelling.casefold(): key
            for key in running
            for path in [self._missions[key][0].path]
            for spelling in (str(path), path.name)
        }
        if name.casefold() not in names:
            raise FgaiError(
                f'no mission "{name}" is playing.{suggestion(name, running)} `missions` lists them.'
            )
        gone = self.stop(names[name.casefold()])
        return Reply(True, f"{len(gone)} removed", gone)

    def missions(self, simulation: Simulation) -> Reply:
        """Lists the missions that are playing."""
        rows = [{"name": name, "file": str(self._missions[name][0].path)} for name in self._running()]
        return Reply(True, Lines(f'"{row["name"]}": {row["file"]}' for row in rows), rows)

    def create(self, simulation: Simulation, name: str, type: str, /, *values: Any, **named: Any) -> Reply:
        """Makes a group, written as in a mission: `units=2 waypoint/latitude-deg=52 waypoint[1]/...`."""
        if values:
            raise FgaiError(f'"{values[0]}" is one word too many. Write the rest as ARGUMENT=VALUE.')
        world, group = simulation.world, nested({"name": checked_name(name), "type": type}, named)
        clock_s = simulation.clock.time_of_day_s + world.now_s - simulation.clock.world_s
        mission = self.checked(
            Path("create"), {"start-time": format_time(round(clock_s) % DAY_S), "group": group}, group
        )
        (passage,) = start_mission(simulation, mission, lambda problem: None, is_trusted=True)
        if isinstance(passage, str):
            raise FgaiError(passage)
        return Reply(True, str(passage.id), {"task-id": passage.id, "id": passage.entity.id}, passage)

    def _running(self) -> list[str]:
        holds = self._simulation.world.holds
        return [name for name, (_, entities) in self._missions.items() if any(map(holds, entities))]

    def checked(self, path: Path, content: Mapping[str, Any] | None, key: object = None) -> CheckedMission:
        """Raises Pending until its airports are loaded and its starts are timed."""
        simulation = self._simulation
        try:
            document = Document(path, PLURALS) if content is None else Draft(content)
            types, parse, kinds = simulation.all_types(), simulation.parse_task, simulation.theatre.kinds
            mission = check_mission(document, path, types, simulation.tasks.airports, parse, kinds)
        except FileError as error:
            raise FgaiError(str(error)) from None
        mission.require_valid()
        if not has_open_start(mission):
            return mission
        asked = json.dumps(key or document.data, sort_keys=True)
        return simulation.world.loader.get(("trial", path, asked), partial(self.tried, mission), Keep.BRIEFLY)


def _name_of(mission: CheckedMission) -> str:
    return mission.mission.name or mission.path.stem
