"""The events about terrain. Each is remembered by the parent task, so that its subtasks do not repeat it."""

import math
from typing import Any

from fgai.motion.plan import Plan
from fgai.motion.safe_altitude import Obstacle
from fgai.tasks.context import Context
from fgai.world.geodesy import M_PER_FT

TERRAIN_PATIENCE_S = 3.0
SAME_HILLS_S = 300.0  # high ground that follows sooner than this is reported only if it is much higher
MUCH_HIGHER_M = 300.0


def report_climb(context: Context, obstacle: Obstacle, circling: bool) -> None:
    memory = _memory(context)
    until_s, told_m, circled = memory.get("terrain-climb", (-math.inf, 0.0, False))
    if context.now_s > until_s + SAME_HILLS_S:
        told_m, circled = -math.inf, False
    if obstacle.altitude_m > told_m + MUCH_HIGHER_M or circling > circled:
        told_m = max(told_m, obstacle.altitude_m)
        context.world.emit(
            context.entity,
            "terrain-climb",
            terrain_ft=round(obstacle.ground_m / M_PER_FT),
            altitude_ft=round(obstacle.altitude_m / M_PER_FT),
            circling=circling,
        )
    memory["terrain-climb"] = obstacle.until_s, told_m, circled or circling


def report_unknown(context: Context, plan: Plan) -> None:
    """If the plan has waited long enough for a height that it needs now."""
    if context.now_s >= max(plan.start_s + TERRAIN_PATIENCE_S, plan.unknown_s - TERRAIN_PATIENCE_S):
        report_no_terrain(context)


def report_no_terrain(context: Context) -> None:
    memory = _memory(context)
    if not memory.get("no-terrain"):
        memory["no-terrain"] = True
        reason = "the terrain's height is not known here, so it keeps to the last known ground"
        context.world.emit(context.entity, "no-terrain", reason=reason)


def _memory(context: Context) -> dict[str, Any]:
    return (context.job.parent or context.job).memory
