"""How a helicopter lands."""

from fgai.airport.flight.hover import HOVER_S, come_to_hover, set_down
from fgai.behaviours import configuration
from fgai.behaviours.airfield.giving_way import POLL_S, jobs_ahead
from fgai.behaviours.airfield.ground_motion import speed_limit_mps
from fgai.behaviours.airfield.placing import seated, wheels
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.layout.model import AirportLayout
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.world.entity import Vehicle
from fgai.world.geodesy import MPS_PER_KT, LatLon, course_and_distance, offset
from fgai.world.track import Track

HOVER_M = 15.0
STACK_M = 25.0  # between the hovers of a group's units
GATE_M = 1200.0  # the approach begins this far out
GATE_HEIGHT_M = 120.0
GATE_MPS = 35.0


def hover_and_set_down(
    context: Context,
    airport: AirportLayout,
    spot: tuple[LatLon, float],
    rank: int,
    speed_mps: float,
    due_s: float | None,
) -> Steps:
    """`spot` is a position and a heading; `due_s` is when to be over it."""
    vehicle: Vehicle = context.entity
    type_, position = vehicle.type, spot[0]
    probes = wheels(type_, *spot)

    def track() -> Track:
        assert vehicle.track
        return vehicle.track

    def above_m(height_m: float) -> float:
        """While the ground is not known, it comes no lower than the airport's files say is safe."""
        if ground_m := context.world.ground.elevations_m(probes):
            return max(ground_m) + height_m + rank * STACK_M
        if airport.elevation_m is None:
            return track().at(context.now_s).alt_m
        return airport.elevation_m + GATE_HEIGHT_M + rank * STACK_M

    outward_deg, away_m = course_and_distance(position, track().at(context.now_s).position)
    if away_m > 2 * GATE_M:
        gate = offset(position, outward_deg, GATE_M)
        by_s = None if due_s is None else due_s - 2 * GATE_M / GATE_MPS
        leg = Leg(0, gate, above_m(GATE_HEIGHT_M), speed_mps=speed_mps, due_s=by_s, announce=False)
        yield from context.do(Legs(legs=(leg,)))
    configuration.set_gear(vehicle, context.now_s, down=True)
    configuration.set_lights(vehicle, strobe=True, landing=True)
    top_mps = min(type_.cruise_speed_kt * MPS_PER_KT, speed_limit_mps(vehicle))
    while True:
        vehicle.move(come_to_hover(type_, track(), context.now_s, position, above_m(HOVER_M), top_mps, due_s))
        yield track().end_s - HOVER_S + POLL_S
        ground_m = context.world.ground.elevations_m(probes)
        if ground_m and all("landed" in job.memory for job in jobs_ahead(context)):
            break
        if not ground_m and not context.memory.get("complained"):
            context.memory["complained"] = True
            context.world.emit(vehicle, "waiting", reason="the terrain there is not loaded yet")
    vehicle.move(set_down(type_, track().at(context.now_s), seated(type_, *spot, ground_m), context.now_s))
    yield track().end_s
