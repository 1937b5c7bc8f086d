"""How fast a jetway moves: its joints second by second, with a gentle start and stop on each leg."""

import math
from itertools import accumulate, pairwise

from fgai.jetways.kinematics import Geometry, Joints

RAMP_S = 3
# A halt plays the plan ever more slowly, so it stays on the path that is known to be clear.
BRAKING_PLAN_S = tuple(accumulate((0.0, 0.9, 0.65, 0.4, 0.15)))


def leg(geometry: Geometry, start: Joints, end: Joints, speed_mps: float) -> list[Joints]:
    """The joints at each second after `start`, from rest to rest. All arrive together."""
    if start.near(end):
        return []
    pivots = [geometry.pivot(start.towards(end, step / 8)) for step in range(9)]
    at_full_speed_s = max(
        8 * max(math.dist(a, b) for a, b in pairwise(pivots)) / speed_mps,
        8 * max(abs(b[2] - a[2]) for a, b in pairwise(pivots)) / geometry.lift_mps,
        abs(end.cab_heading_deg - start.cab_heading_deg) / geometry.cab_deg_per_s,
        abs(end.hood_deg - start.hood_deg) / geometry.hood_deg_per_s,
    )
    seconds = max(math.ceil(at_full_speed_s), RAMP_S) + RAMP_S
    speeds = [min(second + 0.5, RAMP_S, seconds - second - 0.5) for second in range(seconds)]
    total = sum(speeds)
    return [start.towards(end, done / total) for done in accumulate(speeds)]
