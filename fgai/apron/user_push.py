"""The user's pushback. The airport drives a double of their aircraft, and the add-on makes theirs follow."""

import math
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Literal

import numpy as np

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.clearances import clear, fitted
from fgai.atc.crew import CrewFirst, crewed
from fgai.atc.ground_control import cancel
from fgai.atc.participant import WAITING, Participant
from fgai.behaviours.piloting.under_control import come_to_rest, until_granted
from fgai.geometry.path import Path, Place, max_curvature, straight
from fgai.geometry.turns import Turns
from fgai.layout.stands import crossings_behind, stand_under
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.surface.router import NoRoute
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Entity, Look, Vehicle
from fgai.world.geodesy import distance_m, offset, wrap_deg
from fgai.world.track import Curve, Pose, Track
from fgai.world.types import VehicleType
from fgai.world.world import USER

Way = Literal["taxi", "straight", "left", "right"]  # the last two are the tail's

GUIDE = "/fgai/apron/guide"  # the name of the object that nasal/Pushback.nas follows
POLL_S, BRAKE_S = 0.5, 45.0  # the second is how long the tug waits for the brake at the end
LEFT_M = 8.0  # from its double: the aircraft does not follow


class Double(Vehicle):
    """It is not in the world. Its guide is, at its main gear."""

    def __init__(self, type_: VehicleType) -> None:
        super().__init__(USER, type_)
        self.brake_is_set = False
        self.has_own_tug = False  # its aircraft's own pushback does the work
        self.is_told_to_stop = False
        self.tell: Callable[[str], None] = lambda text: None


def push_route(aerodrome: Aerodrome, type_: VehicleType, place: Place, way: Way) -> TaxiRoute:
    """Onto a taxi line, if the aircraft is on a stand that has one behind it. Raises NoRoute."""
    stand, router = stand_under(aerodrome.layout, place, type_), aerodrome.router
    if stand and way != "straight":
        with suppress(NoRoute):
            pushes = aerodrome.endpoints.pushes(stand, type_, place, USER)
            if way == "taxi":
                return _to_runway(aerodrome, pushes)
            for push in pushes:
                if (
                    math.sin(push.place(push.length_m).angle - place.angle) * (1 if way == "right" else -1)
                    > 0.3
                ):
                    return push
    lines = crossings_behind(aerodrome.layout, stand, place).values() if stand else ()
    back_m = min((abs(each - place.point) for each in lines), default=1.2 * type_.length_m)
    path = straight(place.about(), back_m)
    if way in ("left", "right"):
        radius_m, turn = 2.0 / max_curvature(type_), math.pi / 2 * (1 if way == "right" else -1)
        turns = Turns(place.about(), (radius_m, radius_m), 0.0, max(back_m - radius_m, 6.0), turn)
        length_m = turns.length_m + type_.wheelbase_m
        path = Path(*turns.at(np.linspace(0.0, length_m, math.ceil(length_m) + 1)))
    leg = TaxiLeg(Path(path.points, path.angles, backwards=True), "push")
    return router.unobstructed(TaxiRoute(type_, (leg,), router.zones), USER)


def _to_runway(aerodrome: Aerodrome, pushes: list[TaxiRoute]) -> TaxiRoute:
    """That from which the way to the runway is shortest."""
    lengths_m, type_ = {}, pushes[0].type
    runways = sorted(aerodrome.choices(type_, lands=False), key=lambda each: each != aerodrome.runways.atis)
    for push in pushes:
        with suppress(NoRoute):
            route = aerodrome.stands.route_to_runway(
                type_, aerodrome.endpoints.after_push(push), runways, USER
            )
            lengths_m[push] = runways.index(route.runway or runways[0]), route.length_m
    return min(lengths_m, key=lengths_m.__getitem__, default=pushes[0])


class PushUser(Task):
    """Have a tug come, and push the user back while their parking brake is off."""

    type_name = "tug"
    performers = (Double,)

    way: Way

    def run(self, context: Context[Double]) -> Steps:
        double, world, at = context.entity, context.world, context.manager.aerodromes.of(context.entity)
        assert at
        (aerodrome, aircraft), guide = at, world.add(Entity("Pushback"))
        aircraft.tasked, aircraft.has_no_tug = True, double.has_own_tug
        try:
            route = push_route(aerodrome, double.type, aerodrome.place_of(aircraft), self.way)
            yield from _get_ready(context, aerodrome, aircraft, route)
            double.on_change = lambda _: _lead(guide, double)
            _lead(guide, double)
            world.properties.show(GUIDE, guide.id)
            double.tell("The tug is attached. Release the parking brake.")
            has_followed = yield from _push(context, aerodrome, aircraft, route)
            why = "" if has_followed else " early, as your aircraft did not follow the tug"
            double.tell(f"The pushback has ended{why}. Set the parking brake.")
            until_s = context.now_s + BRAKE_S
            while not double.brake_is_set and context.now_s < until_s:
                yield context.now_s + POLL_S
            double.tell("The tug is leaving.")
        except _Stopped:
            double.tell("The pushback is called off.")
        except NoRoute as error:
            double.tell(f"There is no pushback: {error}.")
            raise
        finally:
            double.on_change = lambda _: None
            world.properties.show(GUIDE, "")
            if world.holds(guide):
                world.remove(guide)
            cancel(aerodrome, aircraft)
            aircraft.tasked = aircraft.holds_tug = False
            aircraft.dismiss()


class _Stopped(Exception):
    pass


def _require_wanted(context: Context[Double]) -> None:
    double, user = context.entity, context.world.user_middle
    assert double.track
    if (
        double.is_told_to_stop
        or not user
        or distance_m(user.position, double.track.poses[-1].position) > LEFT_M
    ):
        raise _Stopped


def _get_ready(
    context: Context[Double], aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute
) -> Steps:
    """Until the jetways and the vehicles have gone, and the tug is attached."""
    context.entity.tell("The tug is on its way. Set the parking brake.")
    while True:
        _require_wanted(context)
        with suppress(CrewFirst):
            crewed(aerodrome, aircraft, route)
            if not context.entity.attached:
                return
        yield context.now_s + 2 * POLL_S


def _push(
    context: Context[Double], aerodrome: Aerodrome, aircraft: Participant, route: TaxiRoute
) -> Generator[float | Job | Wake, None, bool]:
    """False if it has left the aircraft behind."""
    double, aircraft.holds_tug = context.entity, True

    def ask() -> None:
        _require_wanted(context)
        if not (double.brake_is_set or double.attached):
            clear(
                aerodrome, aircraft, fitted(aerodrome, aircraft, aerodrome.router.unobstructed(route, USER))
            )

    while not aircraft.driver:
        yield from until_granted(context, aerodrome, aircraft, ask)
        yield context.now_s + POLL_S
    stand = stand_under(aerodrome.layout, route.place(0.0), double.type)
    context.world.emit(double, "pushback", stand=stand.name if stand else "")
    while driver := aircraft.driver:
        assert double.track and context.world.user_middle
        is_left = (
            distance_m(context.world.user_middle.position, double.track.at(context.now_s).position) > LEFT_M
        )
        if double.brake_is_set or double.is_told_to_stop or is_left:
            yield from come_to_rest(context, aerodrome, aircraft)
            if double.is_told_to_stop or is_left:
                return not is_left
        else:
            driver.stop_m = None
        if why := double.properties.get(WAITING):
            double.tell(f"The tug waits: {why}.")
        yield context.now_s + POLL_S
    return True


def _lead(guide: Entity, double: Double) -> None:
    """With the speed, and the degrees by which the heading changes for each metre forward."""
    track, type_ = double.track, double.type
    if not track or (guide.track and guide.track.times_s is track.times_s):
        return
    poses = [
        each._replace(**offset(each.position, each.heading_deg, type_.main_gear_forward_m)._asdict())
        for each in track.poses
    ]
    guide.show(Look("Models/fgai/marker.xml"))
    guide.move(Track(track.times_s, poses))
    guide.animate("guide/speed-mps", Curve(track.times_s, [each.speed_mps for each in poses]))
    guide.animate(
        "guide/turn-deg-per-m", Curve(track.times_s, [*map(_turn_deg_per_m, poses, poses[1:]), 0.0])
    )
    guide.set("guide/origin-m", type_.model_origin.forward_m - type_.main_gear_forward_m)
    guide.set("guide/wheelbase-m", type_.wheelbase_m)


def _turn_deg_per_m(one: Pose, other: Pose) -> float:
    return wrap_deg(other.heading_deg - one.heading_deg) / min((one.speed_mps + other.speed_mps) / 2, -0.2)
