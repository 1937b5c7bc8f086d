"""Doing nothing for a while."""

import math

from pydantic import NonNegativeFloat

from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Entity


class Wait(Task):
    """Wait for so many seconds, or until stopped. An aircraft circles, a helicopter hovers, others halt."""

    type_name = "wait"
    performers = (Entity,)

    seconds: NonNegativeFloat | None = None

    def run(self, context: Context) -> Steps:
        span_s = math.inf if self.seconds is None else self.seconds
        until_s = context.memory.setdefault("until_s", context.now_s + span_s)
        while context.now_s < until_s:
            yield until_s
