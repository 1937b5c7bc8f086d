"""Fits heights to a follower's level path: on the surface, or at its slot and clear of the terrain."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fgai.motion.following.steps import STEP_S, Step, closing_speed
from fgai.motion.formation import StationPoint, direction, size_m
from fgai.motion.limits import clamp
from fgai.motion.safe_altitude import HIGHEST_TERRAIN_M, NOTICEABLE_M, Obstacle
from fgai.world.geodesy import M_PER_FT, LatLon
from fgai.world.track import Pose
from fgai.world.types import VehicleType

OVERHEAD_M = {"aircraft": 300.0, "helicopter": 60.0}  # above a leader that it cannot stay beside
CLEARANCE_M, CLOSE_CLEARANCE_M = 150.0, 10.0  # above the terrain: on its own, and in its slot
MOST_UNEVEN_M = 60.0  # more clearance, for a peak that may lie between two probes
AIR_GRID_DEG, LAND_GRID_DEG = 0.001, 0.0001  # probes lie on a grid, so that the next plan finds them known

Terrain = Callable[[list[LatLon]], list[float | None]]


@dataclass
class Heights:
    type: VehicleType
    up_m: float  # of its slot, from the leader
    rank: int
    terrain: Terrain
    obstacle: Obstacle | None = None  # to the last path that was flown

    def settled(self, pose: Pose, otherwise_m: float) -> Pose:
        """On the water, or on the terrain where that is known."""
        level = pose._replace(pitch_deg=0.0, roll_deg=0.0, on_ground=True)
        if self.type.category == "ship":
            return level._replace(alt_m=0.0)
        (row, north), (column, east) = (divmod(angle / LAND_GRID_DEG, 1) for angle in pose.position)
        corners = [_on_grid(row + up, column + over, LAND_GRID_DEG) for up in (0, 1) for over in (0, 1)]
        sw, se, nw, ne = self.terrain(corners)
        if sw is None or se is None or nw is None or ne is None:
            return level._replace(alt_m=otherwise_m)
        south_m, north_m = sw + east * (se - sw), nw + east * (ne - nw)
        eastward_m = (se - sw + north * (ne - nw - se + sw)) / math.cos(math.radians(pose.lat_deg))
        slope = (
            complex(north_m - south_m, eastward_m) / (LAND_GRID_DEG * 111_200) / direction(pose.heading_deg)
        )
        return level._replace(
            alt_m=south_m + north * (north_m - south_m),
            pitch_deg=math.degrees(math.atan(slope.real)),
            roll_deg=-math.degrees(math.atan(slope.imag)),
        )

    def flown(
        self,
        start_s: float,
        steps: Sequence[Step],
        places: Sequence[StationPoint],
        climb_mps: float,
        pull_mps2: float,
    ) -> list[Pose]:
        """`climb_mps` is the rate that it starts with, and `pull_mps2` the most by which that may change."""
        type_ = self.type
        up_mps, down_mps = (0.9999 * fpm * M_PER_FT / 60 for fpm in (type_.climb_fpm, type_.descent_fpm))
        ceiling_m = type_.ceiling_ft * M_PER_FT
        ground_m = self._ground_m(steps, places)
        floors_m = _floors_m(steps, ground_m, up_mps)
        goals_m = [
            min(self._height_m(step, place.leader), ceiling_m)
            for step, place in zip(steps, places, strict=True)
        ]
        poses = [steps[0].pose]
        for index, step in enumerate(steps[1:]):
            alt_m, speed = poses[-1].alt_m, step.pose.speed_mps
            steepest_mps = 0.3 * speed if type_.category == "aircraft" else math.inf
            rise_mps = (places[index + 1].leader.alt_m - places[index].leader.alt_m) / STEP_S
            wanted = rise_mps + clamp(
                _level_off(goals_m[index] - alt_m, pull_mps2), -steepest_mps, steepest_mps
            )
            wanted = min(wanted, _level_off(ceiling_m - alt_m, pull_mps2))
            if (floor_m := floors_m[index]) > -math.inf:
                slope_mps = clamp((floors_m[index + 1] - floor_m) / STEP_S, 0.0, up_mps)
                wanted = max(wanted, min(slope_mps + _level_off(floor_m - alt_m, pull_mps2), steepest_mps))
            wanted = clamp(wanted, -down_mps, up_mps)
            climb_mps = clamp(wanted, climb_mps - pull_mps2 * STEP_S, climb_mps + pull_mps2 * STEP_S)
            pitch_deg = math.degrees(math.atan2(climb_mps, speed)) if type_.category == "aircraft" else 0.0
            poses.append(step.pose._replace(alt_m=alt_m + climb_mps * STEP_S, pitch_deg=pitch_deg))
        self.obstacle = _obstacle(start_s, poses, goals_m, ground_m, floors_m)
        return poses

    def _height_m(self, step: Step, leader: Pose) -> float:
        """Out of its slot, each rank has a level of its own, so that units pass over each other."""
        size = size_m(self.type)
        level_m = self.rank * size
        if step.astray_m == math.inf or leader.on_ground:
            return leader.alt_m + max(self.up_m, OVERHEAD_M[self.type.category]) + level_m
        if self.up_m < 0 or leader.alt_m + level_m > self.type.ceiling_ft * M_PER_FT:
            level_m = -level_m
        return leader.alt_m + self.up_m + level_m * step.joining * min(step.astray_m / size - 0.5, 1.0)

    def _ground_m(self, steps: Sequence[Step], places: Sequence[StationPoint]) -> list[float]:
        """Under each step; none above the highest terrain that there could be."""
        if (
            min(steps[0].pose.alt_m, *(place.leader.alt_m + self.up_m for place in places))
            > HIGHEST_TERRAIN_M
        ):
            return []
        cells = ([round(angle / AIR_GRID_DEG) for angle in step.pose.position] for step in steps)
        heights_m = self.terrain([_on_grid(row, column, AIR_GRID_DEG) for row, column in cells])
        return [height_m or 0.0 for height_m in heights_m]


def _floors_m(steps: Sequence[Step], ground_m: Sequence[float], up_mps: float) -> list[float]:
    """The least height at each step from which it can still climb over what lies ahead."""
    floors_m = [-math.inf] * (len(steps) + 1)
    for index in reversed(range(len(ground_m))):
        step, around_m = steps[index], ground_m[max(index - 2, 0) : index + 3]
        uneven_m = min(max(around_m) - min(around_m), MOST_UNEVEN_M)
        clearance_m = min(CLOSE_CLEARANCE_M + uneven_m + 0.2 * step.astray_m, CLEARANCE_M)
        slope_mps = 0.7 * min(up_mps, 0.3 * step.pose.speed_mps + 3)
        floors_m[index] = max(ground_m[index] + clearance_m, floors_m[index + 1] - slope_mps * STEP_S)
    return floors_m


def _obstacle(
    start_s: float,
    poses: Sequence[Pose],
    goals_m: Sequence[float],
    ground_m: Sequence[float],
    floors_m: Sequence[float],
) -> Obstacle | None:
    """Ground that its slot is in, or that it cannot climb over."""
    # Its floor keeps some climb in hand, so it can be below that for a while and still clear the ground.
    clearances_m = [pose.alt_m - m for pose, m in zip(poses, ground_m, strict=False)]
    shortfall_m = max(CLOSE_CLEARANCE_M - min(clearances_m, default=math.inf), 0.0)
    shortfall_m *= floors_m[0] > poses[0].alt_m + MOST_UNEVEN_M
    if not shortfall_m and all(
        m < goal_m + NOTICEABLE_M for m, goal_m in zip(ground_m, goals_m, strict=False)
    ):
        return None
    top = max(range(len(ground_m)), key=ground_m.__getitem__)
    return Obstacle(
        start_s, start_s + len(ground_m) * STEP_S, ground_m[top], floors_m[top], floors_m[0], shortfall_m
    )


def _level_off(rise_m: float, pull_mps2: float) -> float:
    return math.copysign(closing_speed(abs(rise_m), 0.5, 0.5 * pull_mps2)[0], rise_m)


def _on_grid(row: float, column: float, grid_deg: float) -> LatLon:
    return LatLon(clamp(row * grid_deg, -90.0, 90.0), (column * grid_deg + 180.0) % 360.0 - 180.0)
