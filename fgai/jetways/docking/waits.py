"""How jetways wait for each other, and aircraft for jetways."""

import math
from collections.abc import Collection

from fgai.jetways.apron import Apron
from fgai.jetways.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.world.entity import Vehicle

POLL_S = 4.0
FREE_POLL_S = 0.5
PATIENCE_S = 3 * POLL_S  # with nothing moving: enough for each of a group to see that its turn has come


def is_stuck(context: Context, apron: Apron, since_s: float) -> bool:
    """Whether nothing has moved for so long that more waiting will not clear the way."""
    return context.now_s >= max(since_s, *(each.still_from_s for each in apron.arms)) + PATIENCE_S


def while_any(context: Context, jetways: Collection[Jetway], state: str) -> Steps:
    """Until none is in `state`, whichever of their tasks take each other's place meanwhile."""
    while jetways:
        yield context.now_s  # tasks that have just been given take their first step
        if not (busy := [each for each in jetways if each.state == state and context.world.holds(each)]):
            return
        yield Wake(signals=(busy[0].changed,))


def wait_until_free(context: Context[Vehicle], until_s: float = math.inf) -> Steps:
    """Hold an aircraft until no jetway is attached to it."""
    vehicle = context.entity
    if vehicle.attached:
        names = ", ".join(f'"{name}"' for name in sorted(vehicle.attached))
        context.world.emit(vehicle, "waiting", reason=f"{names} must retract first")
    while vehicle.attached and context.now_s < until_s:
        yield context.now_s + FREE_POLL_S
