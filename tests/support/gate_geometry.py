"""Whether jetways touch each other or an aircraft, from their curves and the stock models' measurements.

Nothing here comes from the product's geometry. Points are complex: metres north and east of some position.
"""

import cmath
import math
from functools import cache
from itertools import combinations

import numpy as np
import shapely
from pyproj import Geod

from tests.support import models
from tests.support.paths import fg_root
from tests.support.shapes import NOT_SOLID

GEOD = Geod(ellps="WGS84")
JOINTS = ("extension-m", "heading-deg", "pitch-deg", "cab-heading-deg")
# The parts of generic.ac and glass.ac. Each is what it is fixed to, then back and front, left and right (from
# the cab's pivot), then bottom and top (from the floor). None is the rotunda, or the ground.
PARTS = (
    ("tunnel", None, -1.0, -1.15, 1.15, -0.1, 2.4),
    ("tunnel", -1.5, 1.5, -1.5, 1.5, -0.1, 2.5),  # the drum, as the square round it
    ("tunnel", -3.0, -2.4, -1.35, 1.35, None, 5.3),  # legs
    ("tunnel", -8.1, -2.4, 1.1, 2.3, None, 1.0),  # stairs
    ("cab", 1.0, 1.7, -1.45, 1.35, -0.1, 2.4),  # without the soft hood
    ("cab", 1.7, 2.7, -1.3, 1.3, -0.1, 2.4),  # the hood
)
DRUM, HOOD = 1, 5


def seen_from(origin, pose):
    course_deg, _, metres = GEOD.inv(origin.lon_deg, origin.lat_deg, pose.lon_deg, pose.lat_deg)
    return cmath.rect(metres, math.radians(course_deg))


class Posed:
    """A generic jetway at each of some times."""

    def __init__(self, jetway, origin, joints):
        pose = jetway.placement.pose
        extension_m, (heading, pitch, cab) = joints[:, 0], np.radians(joints[:, 1:].T)
        axis = -cmath.rect(1, math.radians(pose.heading_deg))
        self.rotunda = seen_from(origin, pose) + (2.04 - 0.04j) * axis
        self.facing = {"tunnel": axis * np.exp(1j * heading), "cab": axis * np.exp(1j * (heading + cab))}
        self.length_m = 1.508 + (10.787 + extension_m) * np.cos(pitch)
        self.pivot = self.rotunda + self.length_m * self.facing["tunnel"]
        self.lip = self.pivot + 2.38 * self.facing["cab"]
        self.floor_m, self.slope = pose.alt_m + 3.85 + (10.787 + extension_m) * np.sin(pitch), np.tan(pitch)

    def plan(self):
        """For each time, a polygon for each part."""
        parts = []
        for index, (on, back, front, left, right, *_) in enumerate(PARTS):
            back = -self.length_m[:, None] if back is None else back
            corners = back * np.array([1, 0, 0, 1]) + [
                1j * left,
                front + 1j * left,
                front + 1j * right,
                1j * right,
            ]
            if index == DRUM:
                corners = 1.5 * np.exp(2j * np.pi * np.arange(12) / 12)
            points = self.pivot[:, None] + corners * self.facing[on][:, None]
            parts.append(shapely.polygons(np.stack([points.real, points.imag], axis=-1)))
        return shapely.multipolygons(np.stack(parts, axis=1))

    def touches(self, points, heights_m):
        """Whether any of an aircraft's points is ever inside a rigid part."""
        near = abs(points - self.rotunda) < self.length_m.max() + 4
        points, heights_m = points[near], heights_m[near]
        for step in np.unique(np.round(self.lip, 1), return_index=True)[1]:
            seen = {on: (points - self.pivot[step]) / facing[step] for on, facing in self.facing.items()}
            up_m = heights_m - self.floor_m[step] - seen["tunnel"].real * self.slope[step]
            for index, (on, back, front, left, right, bottom, top) in enumerate(PARTS[:HOOD]):
                at = seen[on]
                inside = (at.real > (back or -self.length_m[step])) & (at.real < front)
                inside &= (at.imag > left) & (at.imag < right) & (up_m > (bottom or -99)) & (up_m < top)
                if (inside & (abs(at) < 1.5) if index == DRUM else inside).any():
                    return True
        return False


class Film:
    """Runs a scene, and notes each second where these jetways are."""

    def __init__(self, scene, jetways):
        self.scene, self.rows = scene, {jetway: [] for jetway in jetways}
        self._note()

    def run(self, seconds):
        for _ in range(seconds):
            self.scene.wait(1)
            self._note()

    def run_out(self):
        for _ in range(600):
            self.run(1)
            if all(each.state not in ("docking", "retracting") for each in self.rows):
                return
        raise AssertionError("the jetways do not come to rest")

    def posed(self, jetway, origin=None):
        return Posed(jetway, origin or next(iter(self.rows)).placement.pose, np.array(self.rows[jetway]))

    def least_gap_m(self):
        """Between any two, of those that were placed clear of each other."""
        plans = [self.posed(each).plan() for each in self.rows]
        gaps_m = (shapely.distance(a, b) for a, b in combinations(plans, 2))
        return min((each.min() for each in gaps_m if each[0] > 0), default=math.inf)

    def top_acceleration_mps2(self):
        return max(abs(np.diff(self.posed(each).lip, 2)).max() for each in self.rows)

    def touches(self, aircraft):
        pose, type_ = aircraft.track.poses[-1], aircraft.type
        points, heights_m = skin(type_)
        points = points * cmath.rect(1, math.radians(pose.heading_deg))
        return any(self.posed(each, pose).touches(points, heights_m + pose.alt_m) for each in self.rows)

    def gap_m(self, jetway, aircraft, door):
        """Now, from the lip to the sill of a level aircraft."""
        pose, sill = aircraft.track.poses[-1], aircraft.type.doors[door - 1]
        posed = self.posed(jetway, pose)
        across = posed.lip[-1] - complex(sill.forward_m, sill.right_m) * cmath.rect(
            1, math.radians(pose.heading_deg)
        )
        lip_m = (
            posed.floor_m[-1]
            + 2.38 * posed.slope[-1] * (posed.facing["cab"] / posed.facing["tunnel"]).real[-1]
        )
        return math.hypot(abs(across), lip_m - 0.05 - pose.alt_m - sill.up_m)

    def _note(self):
        for jetway, rows in self.rows.items():
            rows.append([jetway.curves[f"jetway/{name}"].at(self.scene.world.now_s) for name in JOINTS])


@cache
def skin(type_):
    """Points some 0.3 m apart along the edges of a type's model (forward + i right), and their heights."""
    meshes = models.load(fg_root() / type_.model, fg_root())
    corners = models.triangles([mesh for mesh in meshes if NOT_SOLID.isdisjoint(mesh.names)])
    begins, ends = corners.reshape(-1, 3), np.roll(corners, 1, axis=1).reshape(-1, 3)
    counts = np.ceil(np.linalg.norm(ends - begins, axis=1) / 0.3).astype(int)
    shares = np.concatenate([np.arange(count) / max(count, 1) for count in counts])[:, None]
    points = np.repeat(begins, counts, axis=0) + shares * np.repeat(ends - begins, counts, axis=0)
    x, y, z = points[np.unique(np.round(points / 0.25), axis=0, return_index=True)[1]].T
    origin = type_.model_origin
    return origin.forward_m - x + 1j * (origin.right_m + y), origin.up_m + z
