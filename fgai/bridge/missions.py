"""Missions: from their files into the world, and on from where an earlier bridge left them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from fgai.files.missions import CheckedMission, load_mission
from fgai.sim.launch import launch
from fgai.sim.simulation import Inputs, Simulation
from fgai.tasks.job import Job
from fgai.world.clock import Clock
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.guarded import TRUST
from fgai.world.loading import Loader, Pending

CATCH_UP_STEP_S = 5.0


def load_missions(simulation: Simulation, paths: Sequence[Path]) -> list[CheckedMission]:
    """Raises FgaiError or FileError unless all are valid."""
    manager = simulation.tasks
    missions = [
        load_mission(
            path, simulation.all_types(), manager.airports, simulation.parse_task, simulation.theatre.kinds
        )
        for path in paths
    ]
    for mission in missions:
        mission.require_valid()
    return missions


def are_airports_loaded(simulation: Simulation, missions: Sequence[CheckedMission]) -> bool:
    """Asks for all of them, so that no group is late for want of its airport."""
    groups = (group for each in missions for group in each.mission.group)
    loaded = True
    for icao in {waypoint.airport for group in groups for waypoint in group.waypoint if waypoint.airport}:
        try:
            simulation.tasks.airports(icao)
        except FgaiError as error:  # any other is for the group's task to report
            loaded &= not isinstance(error, Pending)
    return loaded


def start_mission(
    simulation: Simulation, mission: CheckedMission, complain: Callable[[str], None], is_trusted: bool = False
) -> list[Job | str]:
    """Its start-time is now. Gives each group's route, or why it is refused, which takes out only itself."""
    clock, is_trusted = (
        Clock(simulation.world.now_s, mission.mission.start_time),
        is_trusted or simulation.trusts_missions,
    )
    passages: list[Job | str] = []
    for group in mission.groups:
        assert group.type
        try:
            if group.brings_code and not is_trusted:
                raise FgaiError(f"its model, {group.type.model}, may hold code. Give an .ac file. {TRUST}")
            ramp = group.stands.get(0)
            passages.append(
                launch(
                    simulation, group.plan, group.type, group.solution, group.runways, ramp, clock, is_trusted
                )
            )
        except FgaiError as error:
            complain(f'{mission.path}: group "{group.plan.name}": {error}')
            passages.append(str(error))
    simulation.theatre.add_areas(mission.mission.minefield, mission.mission.coast)
    for plan, script in zip(mission.mission.commander, mission.scripts, strict=True):
        try:
            simulation.theatre.appoint(plan, script.goals)
        except FgaiError as error:
            complain(f"{mission.path}: {error}")
    return passages


def bookmark_path(mission: CheckedMission) -> str:
    """The property in which the simulator keeps, for the next bridge, its own time at the mission's start."""
    return f"/fgai/missions/m{mission.digest[:16]}/start-s"


def catch_up(
    simulation: Simulation, seconds: float, inputs: Inputs, terrain: Callable[[LatLon], float]
) -> None:
    """Play what happened while no bridge ran. Its events are past, and so are its writes to properties."""
    world = simulation.world
    until_s, world.ground.oracle = world.now_s + seconds, terrain
    loader, world.loader = world.loader, Loader()  # nothing is handed over until it has caught up
    try:
        while world.now_s < until_s:
            simulation.step(min(CATCH_UP_STEP_S, until_s - world.now_s), inputs)
    finally:
        world.ground.oracle, world.loader = None, loader
