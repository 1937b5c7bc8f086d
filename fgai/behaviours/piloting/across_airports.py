"""A ground vehicle's legs, of which the aerodromes drive the parts that lie on their airports."""

from collections.abc import Callable, Generator, Sequence

from fgai.behaviours.piloting.driving import NEAR_EDGE_M, Crossing, Stop, crossing_of, drive, find_crossing
from fgai.behaviours.piloting.on_surface import keep_clear, surface_legs
from fgai.motion.keeping_clear.watch import watch_of
from fgai.motion.patterns import hold
from fgai.motion.pilot import Mark
from fgai.motion.route import Leg
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.track import Track

SHORT_M = 15.0  # ending further than this from a waypoint is told
ON_TIME_S = 2.0

OnMark = Callable[[Mark], bool]


def position_of(context: Context[Vehicle]) -> LatLon:
    assert context.entity.track
    return context.entity.track.at(context.now_s).position


def drive_legs(
    context: Context[Vehicle], legs: Sequence[Leg], first: int, on_mark: OnMark, may_touch: str | None = None
) -> Steps:
    """A vehicle or a ship goes through legs[first:], until `on_mark` says that it is over."""
    is_over = False

    def pass_on(mark: Mark) -> bool:
        nonlocal is_over
        if mark.number < index:
            is_over = on_mark(mark)
        return is_over or (mark.number == index and mark.kind == "pass")

    while not is_over and first < len(legs):
        index, crossing = yield from _next_crossing(context, legs, first)
        if not crossing:
            context.manager.aerodromes.leave(context.entity)
            yield from surface_legs(context, legs, first, on_mark, may_touch)
            return
        leg, entry = legs[index], crossing.entry or position_of(context)
        if index > first or distance_m(position_of(context), entry) > NEAR_EDGE_M:
            context.manager.aerodromes.leave(context.entity)
            to_edge = leg._replace(position=entry, passing="end", due_s=None, announce=False)
            yield from surface_legs(context, [*legs[:index], to_edge], first, pass_on, may_touch)
            if is_over:
                return
        yield from cross(context, crossing, leg.position, leg.speed_mps)
        first = index + (crossing.exit is None)
        if crossing.exit:
            yield context.now_s + 1.0  # it may have stopped short, and be about to ask again
        else:
            is_over = yield from _arrive(context, leg, index, on_mark)


def cross(
    context: Context[Vehicle],
    crossing: Crossing,
    goal: LatLon,
    speed_mps: float = 0.0,
    stop: Stop = "anywhere",
) -> Steps:
    """To `goal` if that is on the airport, else to where the way to it leaves."""
    yield from brake(context)
    yield from drive(context, crossing.icao, crossing.exit or goal, speed_mps, stop)


def drive_to_airport(context: Context[Vehicle], icao: str, goal: LatLon) -> Steps:
    """Until it is at rest on the airport that has `goal`, or at its edge."""
    airport = yield from context.loaded(lambda: context.airport(icao))
    crossing = crossing_of(airport, position_of(context), goal)
    if crossing and crossing.entry and distance_m(position_of(context), crossing.entry) > NEAR_EDGE_M:
        yield from drive_legs(
            context, [Leg(0, crossing.entry, passing="end", announce=False)], 0, lambda mark: True
        )
    yield from brake(context)


def brake(context: Context[Vehicle]) -> Steps:
    """To rest, unless an aerodrome has it already."""
    vehicle = context.entity
    if vehicle.track and not vehicle.guided and vehicle.track.end_s > context.now_s:
        with watch_of(context.manager.surface_traffic, vehicle) as watch:
            yield from keep_clear(context, watch, hold, lambda mark: True)
        vehicle.move(Track.at_rest(vehicle.track.at(context.now_s), context.now_s))


def _next_crossing(
    context: Context[Vehicle], legs: Sequence[Leg], first: int
) -> Generator[float | Job | Wake, None, tuple[int, Crossing | None]]:
    start = position_of(context)
    for index in range(first, len(legs)):
        if crossing := (yield from find_crossing(context, start, legs[index].position)):
            return index, crossing
        start = legs[index].position
    return len(legs), None


def _arrive(context: Context[Vehicle], leg: Leg, index: int, on_mark: OnMark) -> Generator[float, None, bool]:
    if (short_m := distance_m(position_of(context), leg.position)) > SHORT_M:
        reason = "something stands there"
        context.world.emit(
            context.entity, "fell-short", number=leg.number, distance_m=round(short_m), reason=reason
        )
    if leg.due_s is not None:
        if context.now_s > leg.due_s + ON_TIME_S:
            on_mark(Mark(context.now_s, "late", index, context.now_s - leg.due_s))
        yield max(leg.due_s, context.now_s)
    return on_mark(Mark(context.now_s, "pass", index))
