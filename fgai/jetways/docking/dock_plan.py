"""Which jetways go to which doors of an aircraft; or why none can, and the cure."""

from collections.abc import Container, Sequence

from fgai.jetways.apron import Apron
from fgai.jetways.berth import Berth
from fgai.jetways.gates import GateStop, gate_stop, is_serving, namesakes, share_doors
from fgai.jetways.jetway import Jetway, shifted
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.world import World


def is_moving(aircraft: Vehicle, now_s: float) -> bool:
    """Now, or by a plan that it already has."""
    assert aircraft.track
    now, last = aircraft.track.at(now_s), aircraft.track.poses[-1]
    return abs(now.speed_mps) > 0.01 or not now.on_ground or distance_m(now.position, last.position) > 0.01


def plan_docking(
    world: World,
    aircraft: Vehicle,
    named: Jetway | None = None,
    door: int | None = None,
    promised: Container[str] = (),
) -> dict[Jetway, Berth]:
    """In the order in which they may set off. Raises FgaiError rather than give none.

    `named`, or a namesake of it, is among them. With `door`, it goes there alone. Those that are
    `promised` to others stay.
    """
    subject = f'"{named.id}" cannot' if named else "no jetway can"
    if fault := _fault_at_once(world, aircraft, named, door):
        raise FgaiError(f'{subject} dock at "{aircraft.id}": {fault}.')
    assert aircraft.track
    apron = Apron(world, aircraft.track.at(world.now_s), aircraft.type, aircraft)
    needed = [] if named is None else [named] if door else namesakes(named, apron.arms)
    if plan := share_doors(apron, aircraft, needed, door, promised):
        return plan

    jetways = list(world.all(Jetway))
    idle = {each for each in jetways if each.aircraft not in (None, aircraft) or (door and each is not named)}
    pose, type_ = apron.pose, aircraft.type
    stop = gate_stop(jetways, pose, type_, idle=idle, needed=needed, door=door, alt_m=pose.alt_m)
    jetway = named or (next(iter(stop.doors)) if stop else _likeliest(apron, aircraft))
    fault = _fault_at_once(world, aircraft, jetway, door) or _fault(apron, aircraft, jetway, door, stop)
    raise FgaiError(f'"{jetway.id}" cannot dock at "{aircraft.id}": {fault}.')


def refuse_if_frozen(jetway: Jetway) -> None:
    if jetway.frozen:
        raise FgaiError(
            f'"{jetway.id}" cannot move while /sim/ai/ai-scenery-objects-enabled is "static". '
            'Set it to "animated".'
        )


def _fault_at_once(world: World, aircraft: Vehicle, jetway: Jetway | None, door: int | None) -> str:
    type_ = aircraft.type
    if jetway:
        refuse_if_frozen(jetway)
        if jetway.aircraft and jetway.aircraft is not aircraft:
            return f'it is at "{jetway.aircraft.id}". Retract it first'
    if aircraft.track is None:
        return "the aircraft has not been placed yet"
    if is_moving(aircraft, world.now_s):
        return "the aircraft is still moving. Wait until it has stopped"
    if type_.door is None:
        return f"no door is known for the type {type_.name}. Add a <door> to its file"
    if door and door > len(type_.doors):
        return f"the type {type_.name} has no door {door}. Its last is door {len(type_.doors)}"
    return ""


def _likeliest(apron: Apron, aircraft: Vehicle) -> Jetway:
    """The nearest to the front door, with those on its side first."""
    door = aircraft.type.doors[0]
    rotundas = {
        each: arm.rotunda for each, arm in apron.arms.items() if each.is_near(apron.pose, aircraft.type)
    }
    if not rotundas:
        raise FgaiError(f'no jetway is near "{aircraft.id}". Taxi to a gate.')
    return min(rotundas, key=lambda each: (rotundas[each].imag > 0, abs(rotundas[each] - door.forward_m)))


def _fault(apron: Apron, aircraft: Vehicle, jetway: Jetway, door: int | None, stop: GateStop | None) -> str:
    pose, type_ = apron.pose, aircraft.type
    doors = [door] if door else range(1, len(type_.doors) + 1)
    reaches = {number: jetway.reach(pose, type_, number) for number in doors}
    if in_reach := [number for number, reach in reaches.items() if reach]:
        reason, cure = _obstacle(apron, aircraft, jetway, in_reach)
        if cure:
            return f"{reason}. {cure}"
    else:
        reach = min(reaches.values(), key=lambda each: each.short_m)
        reason = reach.reason + (f" (out of reach by {reach.short_m:.1f} m)" if reach.short_m else "")
    if stop and stop.shift_m:
        way = "forward" if stop.shift_m > 0 else "back"
        return f"{reason}. Move the aircraft {abs(stop.shift_m):.1f} m {way}"
    if not in_reach and (height := _wrong_height(apron, aircraft, jetway, doors[0])):
        return f"{height}. Use another stand"
    return f"{reason}. No stop on this line is in reach: use another stand"


def _obstacle(apron: Apron, aircraft: Vehicle, jetway: Jetway, doors: Sequence[int]) -> tuple[str, str]:
    """Why it cannot go to doors that it could reach by itself, and the cure if that is not to move."""
    others = [each for each in apron.arms if each is not jetway and is_serving(each, aircraft)]
    holders = {each.door: each for each in others}
    if not (free := [number for number in doors if number not in holders]):
        return f'"{holders[doors[0]].id}" is at that door', "Retract it first"
    berth = jetway.berth(apron.pose, aircraft.type, free[0])
    other = apron.in_the_way(jetway, berth.lined_up) or apron.in_the_way(jetway, berth.docked)
    if other is None:
        return "another aircraft or jetway is in the way", ""
    return f'"{other.id}" is in the way', "" if other.state == "parked" else "Retract it first"


def _wrong_height(apron: Apron, aircraft: Vehicle, jetway: Jetway, door: int) -> str:
    """Says so if the door's height alone keeps the jetway from every stop on the line."""
    type_, floor_m = aircraft.type, jetway.geometry.lip_z_m + jetway.placement.pose.alt_m
    level_m = floor_m - type_.doors[door - 1].up_m
    stop = gate_stop([jetway], apron.pose, type_, door=door, alt_m=level_m)
    if not stop or gate_stop([jetway], apron.pose, type_, door=door, alt_m=apron.pose.alt_m):
        return ""
    short_m = jetway.reach(shifted(apron.pose, stop.shift_m), type_, door).short_m
    by = f" (out of reach by {short_m:.1f} m)" if short_m else ""
    return f"the door is too {'low' if apron.pose.alt_m < level_m else 'high'}{by}"
