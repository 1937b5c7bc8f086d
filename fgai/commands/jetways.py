"""The commands for jetways, and for the door of the user's aircraft."""

from collections.abc import Sequence

from fgai.commands.registry import Handler, Reply
from fgai.jetways.docking.dock import Dock
from fgai.jetways.docking.retract import Retract
from fgai.jetways.jetway import Jetway
from fgai.jetways.user.airframe import Airframe, fault_of
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job
from fgai.world.entity import Entity, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.types import BodyPoint
from fgai.world.world import USER, World


def dock(simulation: Simulation, jetway: str | None = None, aircraft: str | None = None) -> Job:
    """Docks a jetway at the named aircraft, or else at the nearest one in reach. Alone, it serves yours."""
    world, manager = simulation.world, simulation.tasks
    is_user = aircraft is not None and aircraft.casefold() == USER
    if jetway is None or jetway.casefold() == USER:
        if aircraft is not None and not is_user:
            raise FgaiError(f'JETWAY is missing. Name the one that is to dock at "{aircraft}".')
        return simulation.user.dock()
    entity = _nearest_of_name(world, jetway, aircraft)
    if not is_user:
        try:
            return manager.start(entity, Dock(aircraft=aircraft))
        except FgaiError:
            if aircraft is not None or not (isinstance(entity, Jetway) and _is_for_user(world, entity)):
                raise
    return simulation.user.told_on_screen(lambda: [manager.start(entity, Dock(aircraft=USER))])[0]


def retract(simulation: Simulation, jetway: str | None = None) -> Job | Reply:
    """Takes a jetway back to its rest pose. Alone, it sends yours away until you have left the stand."""
    if jetway is None or jetway.casefold() == USER:
        return simulation.user.retract() or Reply(True, "no jetway is at your aircraft")
    return simulation.tasks.start(simulation.world.find(jetway), Retract())


def toggle(simulation: Simulation, jetway: str) -> Job | Reply:
    """Retracts a jetway that is at a door or on its way there, and docks any other: as a click does."""
    entity = simulation.world.find(jetway)
    is_out = isinstance(entity, Jetway) and entity.state not in ("parked", "retracting")
    return retract(simulation, entity.id) if is_out else dock(simulation, entity.id)


def to_stop(simulation: Simulation) -> Reply:
    """Tells how many metres ahead of your parked aircraft its stop at the jetway is; behind is negative."""
    ahead_m = round(simulation.user.stop_ahead_m(), 2)
    return Reply(True, f"{ahead_m} m", {"ahead-m": ahead_m})


def door(simulation: Simulation) -> Reply:
    """Tells where your aircraft's door is taken to be, and why. It reads your file of doors again."""
    before = _airframe(simulation).doors
    simulation.user.aircraft.read_override()
    airframe = _airframe(simulation)
    if airframe.doors != before:
        simulation.user.follow_door()
    if fault := simulation.user.aircraft.fault:
        raise FgaiError(fault)
    doors = [{key: round(m, 3) for key, m in it.model_dump(by_alias=True).items()} for it in airframe.doors]
    data = {"type": airframe.type.name, "source": airframe.source, "doors": doors}
    return Reply(True, simulation.user.describe_door(), data)


def set_door(simulation: Simulation, forward_m: float, right_m: float, up_m: float) -> Reply:
    """Saves your aircraft's front door: from the aircraft's origin, but up-m from the ground to the sill."""
    first = BodyPoint(forward_m=forward_m, right_m=right_m, up_m=up_m)
    door(simulation)  # a file with a fault is not written over
    others = [it for it in _airframe(simulation).doors[1:] if it.forward_m < forward_m - 3.0]
    return _save(simulation, [first, *others])


def move_door(
    simulation: Simulation, forward_m: float = 0.0, right_m: float = 0.0, up_m: float = 0.0
) -> Reply:
    """Moves your aircraft's front door by this much, and saves it."""
    door(simulation)
    now = _airframe(simulation).doors[0]
    return set_door(simulation, now.forward_m + forward_m, now.right_m + right_m, now.up_m + up_m)


def forget_door(simulation: Simulation) -> Reply:
    """Deletes the door that you saved for this aircraft."""
    return _save(simulation, [])


HANDLERS: list[Handler] = [dock, door, forget_door, move_door, retract, set_door, to_stop, toggle]


def _nearest_of_name(world: World, name: str, aircraft: str | None) -> Entity:
    """Neighbouring airports may each have a `Gate 4`."""
    entity, pose = world.find(name), world.pose_of(aircraft) if aircraft else None
    if not (pose and isinstance(entity, Jetway) and entity.id == entity.name):
        return entity
    alike = (each for each in world.all(Jetway) if each.name == entity.name)
    return min(alike, key=lambda each: distance_m(each.placement.pose.position, pose.position))


def _is_for_user(world: World, jetway: Jetway) -> bool:
    """The user's aircraft is in its reach, or is the only one near it."""
    middle, type_ = world.user_middle, world.user_type
    if not (middle and type_ and middle.on_ground and jetway.is_near(middle, type_)):
        return False
    others = ((each.track.at(world.now_s), each.type) for each in world.all(Vehicle) if each.track)
    return bool(jetway.reach(middle, type_)) or not any(jetway.is_near(*other) for other in others)


def _airframe(simulation: Simulation) -> Airframe:
    if (airframe := simulation.user.aircraft.airframe) is None:
        raise FgaiError("your aircraft is not known. Start FlightGear with the add-on.")
    return airframe


def _save(simulation: Simulation, doors: Sequence[BodyPoint]) -> Reply:
    aircraft = simulation.user.aircraft
    if not (aircraft.store and aircraft.build.aircraft):
        raise FgaiError("your aircraft has no name to save a door by. Start FlightGear with the add-on.")
    if fault := next(filter(None, map(fault_of, doors)), ""):
        raise FgaiError(f"{fault}.")
    aircraft.store.save(aircraft.build.aircraft, doors)
    return door(simulation)
