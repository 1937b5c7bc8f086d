"""What is round a parked aircraft now: the jetways, the ground that each needs, and other aircraft.

Jetways never meet because none sets off until the whole of its way is free of what the others still have
to cover. A halt stays on that way, so timing does not matter.
"""

import numpy as np

from fgai.jetways.arm import CLEARANCE_M, ArmClaim, ArmMove, first_in_the_way
from fgai.jetways.berth import Berth
from fgai.jetways.jetway import Jetway
from fgai.jetways.kinematics import Joints
from fgai.jetways.outline import Outline, place
from fgai.world.entity import Vehicle
from fgai.world.geodesy import distance_m
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.world import World

NEIGHBOURS_M = 35.0  # beyond the aircraft's nose: all that the jetways which reach it can cover
OTHER_AIRCRAFT_M = 130.0
# Each is less than the one before, so that a way that was planned, or was come by, is not lost to rounding.
IN_CLEARANCE_M = CLEARANCE_M - 0.05
HOME_CLEARANCE_M = CLEARANCE_M - 0.1


class Apron:
    def __init__(self, world: World, pose: Pose, type_: VehicleType, aircraft: Vehicle | None) -> None:
        """Points are as seen from `pose`, which is where `aircraft` stands or stood."""
        self._world, self.pose, self._aircraft = world, pose, aircraft
        within_m = type_.length_m / 2 + NEIGHBOURS_M
        self.arms = {each: each.arm(pose) for each in world.all(Jetway) if each.is_within(pose, within_m)}

    def outlines(self, type_: VehicleType) -> list[Outline]:
        """The aircraft's own, then those of the others that stand nearby."""
        found = [Outline(type_)]
        for other in self._world.all(Vehicle):
            if other is not self._aircraft and other.track and other.track.end_s <= self._world.now_s:
                pose = other.track.poses[-1]
                if other.type.flies and distance_m(pose.position, self.pose.position) < OTHER_AIRCRAFT_M:
                    centre, direction = place(pose, self.pose)
                    # One on top of this one is a fault of its own, and no reason to keep the jetways away.
                    if abs(centre.imag) > type_.span_m / 2 or abs(centre.real) > type_.length_m:
                        found.append(Outline(other.type, centre, direction))
        return found

    def lasting_claim(self, jetway: Jetway, aircraft: Vehicle) -> ArmClaim:
        """The ground that a jetway will keep from those of `aircraft`, however long they wait."""
        arm = self.arms[jetway]
        if jetway.state in ("parked", "retracting"):
            return arm.covers(arm.at_rest)
        if jetway.aircraft is not aircraft:
            return arm.covers(jetway.swept)
        target = jetway.target if jetway.state == "docking" else None
        return arm.covers(np.array([target.docked if target else jetway.destination]))

    def way_off(self, jetway: Jetway, berth: Berth | None = None) -> list[Joints]:
        """Where it is, and then where it has room to swing. Towards `berth`, that may be further in."""
        start = jetway.joints_at(self._world.now_s)
        if berth and berth.is_on_approach(start):
            return [berth.lined_up]
        start = start._replace(hood_deg=0.0)
        door = jetway.facing(start)
        return [start, door.lined_up] if door else [start]

    def way_in(self, jetway: Jetway, berth: Berth) -> list[Joints] | None:
        """From the end of `way_off` to where it lines up; None if something is in the way now."""
        claims = [
            # Another aircraft's jetway keeps its way home, or that aircraft could not leave before this one.
            arm.covers(each.ahead(self._world.now_s) if each.aircraft is jetway.aircraft else each.swept)
            for each, arm in self.arms.items()
            if each is not jetway and arm.can_meet(self.arms[jetway])
        ]
        off = self.way_off(jetway, berth)
        move = ArmMove(self.arms[jetway], off[-1], berth.lined_up)
        return move.way(self.outlines(berth.type), claims, IN_CLEARANCE_M, [off[0], berth.docked])

    def would_shut_out(self, jetway: Jetway) -> bool:
        """At rest, would it close the way home of another that is leaving too, and could go first?"""
        return any(
            each is not jetway
            and each.state == "retracting"
            and each.aircraft is jetway.aircraft
            and each.still_from_s <= self._world.now_s
            and each.target
            and not self.way_home(each, each.target, parked=jetway)
            and self.way_home(each, each.target)
            for each in self.arms
        )

    def way_home(self, jetway: Jetway, berth: Berth, parked: Jetway | None = None) -> list[Joints] | None:
        """From the end of `way_off` to its rest pose; None if another jetway is in the way now.

        `parked` is taken to be at rest.
        """
        arm, off = self.arms[jetway], self.way_off(jetway)
        claims = [
            other.covers(other.at_rest if each is parked else each.ahead(self._world.now_s))
            for each, other in self.arms.items()
            if each is not jetway and arm.can_meet(other)
        ]
        move, outlines = ArmMove(arm, off[-1], jetway.rest), self.outlines(berth.type)
        choices = [outlines, outlines[:1]] if len(outlines) > 1 else [outlines]
        if self._aircraft and self._aircraft.track:
            pose = self._aircraft.track.at(self._world.now_s)
            if pose[:4] != self.pose[:4]:  # it has moved since
                choices.insert(0, [Outline(berth.type, *place(pose, self.pose)), *outlines[1:]])
        # If an aircraft has since come across every way home, it still backs away by the way that it came.
        ways = (move.way(aircraft, claims, HOME_CLEARANCE_M, off[:1]) for aircraft in choices)
        return next(filter(None, ways), None)

    def in_the_way(self, jetway: Jetway, end: Joints) -> Jetway | None:
        """One that it would meet on going straight to `end`: the likely reason why there is no way."""
        arm, start = self.arms[jetway], jetway.joints_at(self._world.now_s)
        own = arm.covers(np.linspace(start, end, 30))
        for each, other in self.arms.items():
            poses = each.ahead(self._world.now_s) if each.aircraft is self._aircraft else each.swept
            if each is not jetway and first_in_the_way(own, [other.covers(poses)]):
                return each
        return None
