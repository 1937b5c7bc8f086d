"""A jetway's joints, and where they put its cab.

Everything is in the model's own axes: with all joints at 0 the tunnel runs along +x, y is to its left and z
is up. The joints nest as FlightGear's animations do: heading, pitch, extension, cab heading, hood.

FlightGear's own module lets a cab turn any way, but past 115 degrees the stock cabs cut into their tunnels.
"""

import math
from typing import Annotated, NamedTuple, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from fgai.world.geodesy import wrap_deg
from fgai.world.schema import Schema

Point = tuple[float, float, float]
Rate = Annotated[float, Field(ge=0.01)]  # any slower, and a plan would run to days of samples


class Joints(NamedTuple):
    extension_m: float = 0.0
    heading_deg: float = 0.0  # clockwise, like the cab's
    pitch_deg: float = 0.0  # positive lifts the cab
    cab_heading_deg: float = 0.0
    hood_deg: float = 0.0  # positive lowers the hood

    def towards(self, other: "Joints", fraction: float) -> "Joints":
        return Joints(*(a + fraction * (b - a) for a, b in zip(self, other, strict=True)))

    def near(self, other: "Joints") -> bool:
        return math.dist(self, other) < 1e-6


JOINT_PATHS = tuple("jetway/" + name.replace("_", "-") for name in Joints._fields)


class Geometry(Schema):
    """The `geometry` sub-tree of a property file. What it leaves out is as in jetways/generic-jetway.xml."""

    rotunda_x_m: float = 2.04
    rotunda_y_m: float = 0.04
    pitch_x_m: float = 3.548
    pitch_z_m: float = 3.945
    cab_x_m: float = 14.335
    cab_left_m: float = 0.0  # its axis, from the line along the tunnel through the rotunda's
    hood_x_m: float = 15.814
    hood_z_m: float = 3.902
    lip_x_m: float = 16.714
    lip_left_m: float = 0.0  # its middle, from the cab's axis
    lip_z_m: float = 3.852
    cab_width_m: PositiveFloat = 2.8
    tunnel_width_m: PositiveFloat = 3.0
    stairs_m: NonNegativeFloat = 0.8  # how far they stand out on the tunnel's right

    min_extension_m: float = 0.0
    max_extension_m: float = 16.0
    min_heading_deg: float = -90.0
    max_heading_deg: float = 90.0
    min_pitch_deg: float = -10.0
    max_pitch_deg: float = 10.0
    min_cab_heading_deg: float = -115.0  # any further, and the stock cabs cut into their tunnels
    max_cab_heading_deg: float = 115.0
    docked_hood_deg: float = 3.0

    drive_mps: Rate = 0.45
    creep_mps: Rate = 0.12
    lift_mps: Rate = 0.08
    cab_deg_per_s: Rate = 2.5
    hood_deg_per_s: Rate = 1.0

    @model_validator(mode="after")
    def _is_a_jetway(self) -> Self:
        if not self.rotunda_x_m <= self.pitch_x_m < self.cab_x_m < self.lip_x_m:
            raise ValueError("rotunda-x-m, pitch-x-m, cab-x-m and lip-x-m must rise in that order")
        for path, (low, high) in zip(JOINT_PATHS, self.limits, strict=False):
            if low >= high:
                raise ValueError(f"the minimum of {path} must be below its maximum")
        return self

    @property
    def limits(self) -> tuple[tuple[float, float], ...]:
        """Of each joint but the hood."""
        return (
            (self.min_extension_m, self.max_extension_m),
            (self.min_heading_deg, self.max_heading_deg),
            (self.min_pitch_deg, self.max_pitch_deg),
            (self.min_cab_heading_deg, self.max_cab_heading_deg),
        )

    @property
    def longest_m(self) -> float:
        """From the rotunda to the lip."""
        return self.lip_x_m - self.rotunda_x_m + self.max_extension_m

    def clamp(self, joints: Joints) -> Joints:
        limited = (
            min(max(value, low), high) for value, (low, high) in zip(joints, self.limits, strict=False)
        )
        return Joints(*limited)._replace(hood_deg=joints.hood_deg)

    def lip(self, joints: Joints) -> Point:
        """The middle of the front edge of the cab's floor."""
        x, z = _turned(self.lip_x_m - self.hood_x_m, self.lip_z_m - self.hood_z_m, -joints.hood_deg)
        return self._on_cab(joints, self.hood_x_m + x - self.cab_x_m, self.lip_left_m, self.hood_z_m + z)

    def pivot(self, joints: Joints) -> Point:
        """Where the cab's axis meets its floor."""
        return self._on_cab(joints, 0.0, 0.0, self.lip_z_m)

    def solve(self, target: Point, facing_deg: float, hood_deg: float) -> Joints:
        """Joints, limits aside, that put the lip at `target`, facing `facing_deg` clockwise from +x."""
        x, y = _turned(self.lip_x_m - self.cab_x_m, self.lip_left_m, -facing_deg)
        x, y, z = target[0] - x, target[1] - y, target[2]
        # The pivot has a closed form. The lip's place beside it depends a little on the pitch: iterate.
        for _ in range(30):
            joints = self.with_pivot_at((x, y, z), facing_deg)._replace(hood_deg=hood_deg)
            lip = self.lip(joints)
            if math.dist(lip, target) < 1e-8:
                break
            x, y, z = x + target[0] - lip[0], y + target[1] - lip[1], z + target[2] - lip[2]
        return joints

    def with_pivot_at(self, pivot: Point, facing_deg: float) -> Joints:
        x, y, up_m = pivot[0] - self.rotunda_x_m, pivot[1] - self.rotunda_y_m, pivot[2] - self.pitch_z_m
        along_m = math.sqrt(max(x**2 + y**2 - self.cab_left_m**2, 0.0))
        heading_deg = math.degrees(math.atan2(self.cab_left_m, along_m) - math.atan2(y, x))
        out_m, floor_m = along_m + self.rotunda_x_m - self.pitch_x_m, self.lip_z_m - self.pitch_z_m
        length_m = math.sqrt(max(out_m**2 + up_m**2 - floor_m**2, 0.0))
        return Joints(
            length_m + self.pitch_x_m - self.cab_x_m,
            heading_deg,
            math.degrees(math.atan2(up_m, out_m) - math.atan2(floor_m, length_m)),
            wrap_deg(facing_deg - heading_deg),
        )

    def _on_cab(self, joints: Joints, ahead_m: float, left_m: float, z_m: float) -> Point:
        x, y = _turned(ahead_m, left_m, -joints.cab_heading_deg)
        return self._on_tunnel(joints, self.cab_x_m + joints.extension_m + x, self.cab_left_m + y, z_m)

    def _on_tunnel(self, joints: Joints, x_m: float, left_m: float, z_m: float) -> Point:
        x, z = _turned(x_m - self.pitch_x_m, z_m - self.pitch_z_m, joints.pitch_deg)
        x, y = _turned(x + self.pitch_x_m - self.rotunda_x_m, left_m, -joints.heading_deg)
        return x + self.rotunda_x_m, y + self.rotunda_y_m, z + self.pitch_z_m


def _turned(a: float, b: float, angle_deg: float) -> tuple[float, float]:
    """Turned from the first axis towards the second."""
    cos, sin = math.cos(math.radians(angle_deg)), math.sin(math.radians(angle_deg))
    return a * cos - b * sin, a * sin + b * cos
