"""Placing, moving and animating a script's own object."""

import math
from collections.abc import Generator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.task import Task
from fgai.world.entity import Look
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, LatLon, course_and_distance, offset, wrap_deg
from fgai.world.model_object import ModelObject
from fgai.world.notation import Latitude, Longitude
from fgai.world.signal import Signal
from fgai.world.track import Pose, Track

PATIENCE_S = 20.0
AHEAD_M = 30.0  # of the user, for an object that is given no place
SPACING_M = 10.0  # between the heights that a move over the ground follows
MAX_STEPS = 100

Metres = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Going(Task):
    performers = (ModelObject,)

    latitude_deg: Latitude | None = None
    longitude_deg: Longitude | None = None
    altitude_ft: Metres | None = None
    heading_deg: float | None = None
    forward_m: Metres | None = None
    right_m: Metres | None = None
    up_m: Metres = 0.0

    def check(self, context: Context) -> None:
        if (self.latitude_deg is None) != (self.longitude_deg is None):
            raise FgaiError("give both latitude-deg and longitude-deg, or neither.")

    def _goal(self, start: LatLon, facing_deg: float) -> LatLon:
        if self.latitude_deg is not None and self.longitude_deg is not None:
            start = LatLon(self.latitude_deg, self.longitude_deg)
        return offset(start, facing_deg, self.forward_m or 0.0, self.right_m or 0.0)


class PlaceObject(_Going):
    """Appear at a place, or in front of the user."""

    type_name = "place"

    model: Annotated[str, Field(min_length=1, max_length=300)]
    kind: Literal["static", "aircraft"] = "static"

    def check(self, context: Context) -> None:
        super().check(context)
        if self.latitude_deg is None and context.world.user is None:
            raise FgaiError(
                "the user's position is not known. Start FlightGear, or give latitude-deg and longitude-deg."
            )

    def run(self, context: Context[ModelObject]) -> Steps:
        thing = context.entity
        user = context.world.user if self.latitude_deg is None else None
        heading_deg = (user.heading_deg if user else 0.0) if self.heading_deg is None else self.heading_deg
        if user and self.forward_m is None and self.right_m is None:
            goal = offset(user.position, user.heading_deg, AHEAD_M)
        else:
            goal = (
                self._goal(user.position, user.heading_deg) if user else self._goal(LatLon(0, 0), heading_deg)
            )
        context.world.ground.known_m([goal])  # asked for while the model is looked for
        yield from self._find_model(context)
        if self.altitude_ft is None:
            (base_m,), thing.above_ground_m = (yield from _heights_m(context, [goal])), self.up_m
        else:
            base_m = self.altitude_ft * M_PER_FT
        pose = Pose(*goal, base_m + self.up_m, heading_deg % 360.0, on_ground=thing.above_ground_m == 0)
        thing.move(Track.at_rest(pose, context.now_s))
        thing.show(Look(self.model, self.kind))
        context.world.emit(thing, "activated")

    def _find_model(self, context: Context) -> Steps:
        if (simulator := context.world.properties.simulator) is None:
            return
        answers: list[bool] = []
        answered = Signal()

        def on_answer(found: bool) -> None:
            answers.append(found)
            answered.fire()

        simulator.find_model(self.model, on_answer)
        yield Wake(context.now_s + PATIENCE_S, (answered,))
        if answers == [False]:
            raise FgaiError(
                f'FlightGear finds no model "{self.model}". Give its full path, or one in the data folder.'
            )


class MoveObject(_Going):
    """Move a spawned object in a straight line, at a steady speed. On the ground it follows the terrain."""

    type_name = "move"

    pitch_deg: Annotated[float, Field(ge=-90.0, le=90.0)] | None = None
    roll_deg: Annotated[float, Field(ge=-360.0, le=360.0)] | None = None
    seconds: Annotated[float, Field(ge=0.0, le=1e7)] = 1.0

    def check(self, context: Context) -> None:
        super().check(context)
        if context.entity.track is None:
            raise FgaiError(
                f'"{context.entity.id}" has no place yet. Wait for `spawn` to end, or use `plan`.'
            )

    def run(self, context: Context[ModelObject]) -> Steps:
        self.check(context)
        thing = context.entity
        assert thing.track
        start = thing.track.at(context.now_s)
        if "goal" not in context.memory:
            context.memory["goal"] = self._end(start, thing.above_ground_m)
        end, end_above_m = context.memory["goal"]
        course_deg, length_m = course_and_distance(start.position, end.position)
        count = max(1, min(math.ceil(length_m / SPACING_M), MAX_STEPS))
        shares = [step / count for step in range(count + 1)]
        points = [offset(start.position, course_deg, share * length_m) for share in shares]
        if end_above_m is None:
            ground_m, low_m, high_m = [0.0] * len(points), start.alt_m, end.alt_m
        else:
            ground_m = yield from _heights_m(context, points)
            low_m, high_m = start.alt_m - ground_m[0], end_above_m
        left_s = context.memory.get("left_s", self.seconds)
        turn_deg = wrap_deg(end.heading_deg - start.heading_deg)
        poses = [
            Pose(
                *point,
                base_m + low_m + share * (high_m - low_m),
                (start.heading_deg + share * turn_deg) % 360.0,
                start.pitch_deg + share * (end.pitch_deg - start.pitch_deg),
                start.roll_deg + share * (end.roll_deg - start.roll_deg),
                length_m / left_s if left_s and share < 1 else 0.0,
                end_above_m == 0,
            )
            for share, point, base_m in zip(shares, points, ground_m, strict=True)
        ]
        times_s = [context.now_s + share * left_s for share in shares]
        thing.move(Track(times_s, poses) if left_s else Track.at_rest(poses[-1], context.now_s))
        thing.above_ground_m = end_above_m
        try:
            yield times_s[-1]
        except GeneratorExit:
            context.memory["left_s"] = still_s = max(times_s[-1] - context.now_s, 0.0)
            if end_above_m is not None and left_s:
                thing.above_ground_m = high_m + still_s / left_s * (low_m - high_m)
            thing.move(Track.at_rest(thing.track.at(context.now_s), context.now_s))
            raise

    def _end(self, start: Pose, above_m: float | None) -> tuple[Pose, float | None]:
        """And its height above the ground, if it keeps to that."""
        alt_m = start.alt_m if self.altitude_ft is None else self.altitude_ft * M_PER_FT
        end = Pose(
            *self._goal(start.position, start.heading_deg),
            alt_m + self.up_m,
            start.heading_deg if self.heading_deg is None else self.heading_deg,
            start.pitch_deg if self.pitch_deg is None else self.pitch_deg,
            start.roll_deg if self.roll_deg is None else self.roll_deg,
        )
        return end, None if above_m is None or self.altitude_ft is not None else above_m + self.up_m


def _heights_m(context: Context, points: Sequence[LatLon]) -> Generator[Wake, None, list[float]]:
    give_up_s = context.now_s + PATIENCE_S
    while (heights := context.world.ground.elevations_m(points)) is None:
        if context.now_s >= give_up_s:
            raise FgaiError("the ground's height there is not known. Give altitude-ft.")
        yield Wake(context.now_s + 0.25, (context.entity.terrain_heard,))
    return heights
